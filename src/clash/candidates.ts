import { allocate } from '../geometry/allocate.js';
import { overlapsAmong } from './overlaps.js';

/** Covers the rounding of a posed vertex and of a distance, as a share of the numbers involved. */
export const ROUNDING_SHARE = 1e-12;

/** Of the box around all parts but the empty and the unbounded. */
export function diagonalOf(boxes: Float64Array): number {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < boxes.length; at += 6) {
    if (!boxes.subarray(at, at + 6).every(Number.isFinite)) continue;
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], boxes[at + axis]);
      high[axis] = Math.max(high[axis], boxes[at + 3 + axis]);
    }
  }
  return low[0] > high[0] ? 0 : Math.hypot(...high.map((value, axis) => value - low[axis]));
}

/** The wanted pairs whose boxes are within `reach`, as a, b with a < b, in ascending order. */
export function findCandidates(
  boxes: Float64Array,
  reach: number,
  isWanted: (a: number, b: number) => boolean,
): Uint32Array {
  const grown = boxes.map((bound, i) => {
    if (!Number.isFinite(bound)) return bound;
    const padding = reach / 2 + ROUNDING_SHARE * (reach + Math.abs(bound));
    return i % 6 < 3 ? bound - padding : bound + padding;
  });
  const near = overlapsAmong(grown);

  const partCount = boxes.length / 6;
  const keys = allocate(Float64Array, near.length / 2);
  let count = 0;
  for (let i = 0; i < near.length; i += 2) {
    if (isWanted(near[i], near[i + 1])) keys[count++] = near[i] * partCount + near[i + 1];
  }
  const pairs = allocate(Uint32Array, 2 * count);
  for (const [i, key] of keys.subarray(0, count).sort().entries()) {
    pairs[2 * i] = Math.floor(key / partCount);
    pairs[2 * i + 1] = key % partCount;
  }
  return pairs;
}
