// Pairs up a section's loose ends, nearest first: a surface's across seams, and a solid's across
// whatever cracks and holes it has.
import { findRoot, joinSets, separateSets } from '../../geometry/disjoint-sets.js';
import { PointTree } from '../../geometry/point-tree.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
import { countTo, gapBetween, GROWTH } from '../../geometry/stitch.js';
import type { Graph } from './cut.js';

/** Twin vertices are paired before detail that is as fine as a seam. */
const FIRST_REACH = SEAM_WIDTH / GROWTH ** 4;

/** The two sides of a seam become one point, and a wider gap gets a segment. */
export function closeGaps(graph: Graph): Graph {
  const { flat } = graph;
  const bridges = findBridges(graph);
  if (bridges.length === 0) return graph;
  const sets = separateSets(flat.length / 3);
  for (const [from, to] of bridges)
    if (gapBetween(flat, from, to) <= SEAM_WIDTH) joinSets(sets, from, to);
  const ends = Uint32Array.from([...graph.ends, ...bridges.flat()], (end) => findRoot(sets, end));
  return { ...graph, ends: ends.filter((end, i) => end !== ends[i ^ 1]) };
}

function findBridges({ flat, ends, isSolid }: Graph): number[][] {
  const count = flat.length / 3;
  const arrivals = new Int32Array(count);
  const departures = new Int32Array(count);
  const neighbours = new Uint32Array(count);
  for (let i = 0; i < ends.length; i += 2) {
    departures[ends[i]]++;
    arrivals[ends[i + 1]]++;
    neighbours[ends[i]] = ends[i + 1];
    neighbours[ends[i + 1]] = ends[i];
  }
  // How many segments must yet leave each point, and reach it. A surface's may run either way.
  const toLeave = arrivals.map((arriving, point) =>
    isSolid
      ? Math.max(arriving - departures[point], 0)
      : Number(arriving + departures[point] === 1),
  );
  const toReach = isSolid
    ? departures.map((leaving, point) => Math.max(leaving - arrivals[point], 0))
    : toLeave;

  const bridges: number[][] = [];
  let [tails, heads] = [countTo(count), countTo(count)];
  for (let reach = FIRST_REACH; isSolid || reach <= SEAM_WIDTH; reach *= GROWTH) {
    tails = tails.filter((point) => toLeave[point] > 0);
    heads = heads.filter((point) => toReach[point] > 0);
    if (tails.length === 0) break;
    const tree = new PointTree(flat, heads);
    for (const tail of tails) {
      const [x, y] = flat.subarray(3 * tail);
      let [nearest, gap] = [-1, reach];
      tree.search(
        (boxes, at) =>
          Math.max(boxes[at] - x, boxes[at + 1] - y, x - boxes[at + 3], y - boxes[at + 4]) < gap,
        (head) => {
          const isOwn = !isSolid && (head === tail || head === neighbours[tail]);
          if (toReach[head] === 0 || isOwn || gapBetween(flat, tail, head) >= gap) return;
          [nearest, gap] = [head, gapBetween(flat, tail, head)];
        },
      );
      while (nearest >= 0 && toLeave[tail] > 0 && toReach[nearest] > 0) {
        toLeave[tail]--;
        toReach[nearest]--;
        bridges.push([tail, nearest]);
      }
    }
  }
  return bridges;
}
