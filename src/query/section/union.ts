// The outline of where a solid's section has a positive winding number, so that bodies which overlap or
// abut make one area.
import { countTo } from '../../geometry/stitch.js';
import type { Graph } from './cut.js';
import { splitAtCrossings } from './noding.js';
import { countBelow } from './sorted.js';

/** All the segments between two points, and by how many those from `from` outnumber the others. */
interface Bundle {
  from: number;
  to: number;
  count: number;
}

/** As many segments leave each point as reach it. */
export function unite(given: Graph): Graph {
  const graph = splitAtCrossings(given);
  const { flat } = graph;
  const bundles = bundlesOf(graph);
  const [xs, ys] = [0, 1].map((axis) =>
    Float64Array.from(bundles, ({ from, to }) => (flat[3 * from + axis] + flat[3 * to + axis]) / 2),
  );
  const order = countTo(bundles.length).sort((a, b) => ys[a] - ys[b]);
  const levels = Float64Array.from(order, (i) => ys[i]);

  // By a ray along x from the middle of each: the winding number on that side of it, or else above it.
  const windings = new Int32Array(bundles.length);
  bundles.forEach(({ from, to, count }, crossed) => {
    const [x, y, top] = [flat[3 * from], flat[3 * from + 1], flat[3 * to + 1]];
    const slope = (flat[3 * to] - x) / (top - y);
    for (let k = countBelow(levels, y); levels[k] < top; k++) {
      const i = order[k];
      if (i !== crossed && x + slope * (ys[i] - y) > xs[i]) windings[i] += count;
    }
  });

  const ends: number[] = [];
  bundles.forEach(({ from, to, count }, i) => {
    const isInsideRight = windings[i] > 0;
    if (isInsideRight === windings[i] + count > 0) return;
    if (isInsideRight) ends.push(to, from);
    else ends.push(from, to);
  });
  return { ...graph, ends: Uint32Array.from(ends) };
}

/** Each runs up or, if it is level, against x. So what its ray measures is to its right. */
function bundlesOf({ flat, ends }: Graph): Bundle[] {
  const bundles = new Map<number, Bundle>();
  for (let i = 0; i < ends.length; i += 2) {
    const [p, q] = [ends[i], ends[i + 1]];
    const rises = (flat[3 * q + 1] - flat[3 * p + 1] || flat[3 * p] - flat[3 * q]) > 0;
    const [from, to] = rises ? [p, q] : [q, p];
    const key = from * flat.length + to;
    const bundle = bundles.get(key) ?? { from, to, count: 0 };
    bundle.count += rises ? 1 : -1;
    bundles.set(key, bundle);
  }
  return [...bundles.values()];
}
