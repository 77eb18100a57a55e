import { mergeNearVertices } from './cluster.js';
import { findRoot, joinSets, separateSets } from './disjoint-sets.js';

/** As a share of the mesh's size, rims nearer than this are two sides of a crack, not two holes. */
const WIDEST_CRACK = 0.02;

/**
 * For each edge of a rim, the middle of its hole. A fan from there closes a flat hole exactly. The
 * points lie within ±1/2.
 */
export function findHoleCentres(points: Float64Array, rims: Uint32Array): number[][] {
  if (rims.length === 0) return [];
  const merged = rims.slice();
  const inUnitCube = points.map((value) => value + 0.5);
  mergeNearVertices(inUnitCube, merged, WIDEST_CRACK);
  const holes = separateSets(points.length / 3);
  for (let at = 0; at < merged.length; at += 2) joinSets(holes, merged[at], merged[at + 1]);
  const sums = new Map<number, { middle: number[]; length: number }>();
  const centres: number[][] = [];
  for (let at = 0; at < rims.length; at += 2) {
    const root = findRoot(holes, merged[at]);
    const hole = sums.get(root) ?? { middle: [0, 0, 0], length: 0 };
    sums.set(root, hole);
    centres.push(hole.middle);
    const [from, to] = [3 * rims[at], 3 * rims[at + 1]];
    const [x, y, z] = [0, 1, 2].map((i) => points[to + i] - points[from + i]);
    const length = Math.sqrt(x * x + y * y + z * z);
    hole.length += length;
    for (let i = 0; i < 3; i++)
      hole.middle[i] += (length * (points[from + i] + points[to + i])) / 2;
  }
  for (const { middle, length } of sums.values()) {
    for (let i = 0; i < 3; i++) middle[i] /= length || 1;
  }
  return centres;
}
