// Tells a section's outer loops from its holes, and finds the loop about each hole.
import type { Chain } from './chain.js';
import type { Graph } from './cut.js';
import { countBelow } from './sorted.js';

/** A line of a cross-section. */
export interface Polyline {
  /** x, y and z of each point, in world space. A closed one does not repeat its first. */
  points: Float64Array;
  /** Whether its last point is joined to its first. */
  closed: boolean;
  /**
   * What it encloses. Seen from the plane's front, an outer loop runs counter-clockwise and has a
   * positive area, and a hole runs clockwise and has a negative one. 0 if it is open.
   */
  area: number;
  /** For a hole, the index of the outer loop that it is in. Otherwise null. */
  holeOf: number | null;
}

/** Not a half, where another loop's corner is likely to touch. */
const PROBE_SHARE = 0.381966;

/** A closed chain, on the plane. */
class Loop {
  /** In the graph's unit. */
  readonly area: number = 0;
  readonly box = [Infinity, Infinity, -Infinity, -Infinity];
  /** A point of it that stands for it: within a side, since loops may touch at corners. */
  readonly x: number;
  readonly y: number;
  depth = 0;
  parent: Loop | null = null;

  constructor(
    readonly index: number,
    readonly points: number[],
    flat: Float64Array,
  ) {
    const { box } = this;
    const [originX, originY] = flat.subarray(3 * points[0]);
    for (let i = 0, from = 3 * points[points.length - 1]; i < points.length; i++) {
      const to = 3 * points[i];
      const [x, y] = [flat[to], flat[to + 1]];
      this.area +=
        ((flat[from] - originX) * (y - originY) - (flat[from + 1] - originY) * (x - originX)) / 2;
      box[0] = Math.min(box[0], x);
      box[1] = Math.min(box[1], y);
      box[2] = Math.max(box[2], x);
      box[3] = Math.max(box[3], y);
      from = to;
    }
    this.x = originX + PROBE_SHARE * (flat[3 * points[1]] - originX);
    this.y = originY + PROBE_SHARE * (flat[3 * points[1] + 1] - originY);
  }

  mayHold({ box: [left, bottom, right, top], area }: Loop): boolean {
    const { box } = this;
    const isAround = box[0] <= left && box[1] <= bottom && box[2] >= right && box[3] >= top;
    return isAround && Math.abs(area) < Math.abs(this.area);
  }
}

/** A solid's loops say what they are by their direction. Those of a surface alternate as they nest. */
export function nest({ points, flat, unit, isSolid }: Graph, chains: Chain[]): Polyline[] {
  const loops = chains.map((each, i) => (each.closed ? new Loop(i, each.points, flat) : null));
  const closed = loops.filter((loop) => loop !== null);
  const inner = closed.filter(({ area }) => !isSolid || area < 0).sort((a, b) => a.y - b.y);
  const levels = inner.map(({ y }) => y);
  for (const outer of closed.filter(({ area }) => !isSolid || area > 0)) {
    const level = inner.slice(countBelow(levels, outer.box[1]), countBelow(levels, outer.box[3]));
    for (const loop of loopsWithin(outer, level, flat)) {
      loop.depth++;
      if (!loop.parent || Math.abs(outer.area) < Math.abs(loop.parent.area)) loop.parent = outer;
    }
  }
  return chains.map((each, i) => {
    const loop = loops[i];
    const parent = loop && (isSolid || loop.depth % 2 === 1) ? loop.parent : null;
    const area = Math.abs(loop?.area ?? 0) * (parent ? -1 : 1);
    const order = area === (loop?.area ?? 0) ? each.points : each.points.reverse();
    return {
      points: new Float64Array(3 * order.length).map(
        (_, at) => points[3 * order[Math.floor(at / 3)] + (at % 3)] + 0,
      ),
      closed: each.closed,
      area: area * unit * unit,
      holeOf: parent?.index ?? null,
    };
  });
}

/** By the crossings of a ray from each. They are sorted by y, so that a side meets only those level with it. */
function loopsWithin(outer: Loop, sorted: Loop[], flat: Float64Array): Loop[] {
  const near = sorted.filter((loop) => outer.mayHold(loop));
  const levels = near.map(({ y }) => y);
  const isInside = new Uint8Array(near.length);
  const { points } = outer;
  for (let i = 0; i < points.length && near.length > 0; i++) {
    const [p, q] = [3 * points[i], 3 * points[(i + 1) % points.length]];
    const [from, to] = [countBelow(levels, flat[p + 1]), countBelow(levels, flat[q + 1])];
    for (let k = Math.min(from, to); k < Math.max(from, to); k++) {
      const share = (near[k].y - flat[p + 1]) / (flat[q + 1] - flat[p + 1]);
      if (flat[p] + share * (flat[q] - flat[p]) > near[k].x) isInside[k] ^= 1;
    }
  }
  return near.filter((_, k) => isInside[k]);
}
