import { allocate } from '../geometry/allocate.js';
import { overlapsAmong } from './overlaps.js';

/** Covers the rounding of a posed vertex and of a distance, as a share of the numbers involved. */
export const ROUNDING_SHARE = 1e-12;

const padding = (reach: number, bound: number): number =>
  reach + ROUNDING_SHARE * (reach + Math.abs(bound));

/** Whether two parts' boxes are within `reach` of each other along every axis. */
export function areNear(boxes: Float64Array, a: number, b: number, reach: number): boolean {
  const isBeyond = (low: number, high: number): boolean => low - high > padding(reach, high);
  return ![0, 1, 2].some(
    (axis) =>
      isBeyond(boxes[6 * a + axis], boxes[6 * b + 3 + axis]) ||
      isBeyond(boxes[6 * b + axis], boxes[6 * a + 3 + axis]),
  );
}

/**
 * The wanted pairs whose boxes meet once each is grown by its reach, as a, b with a < b, ascending.
 * A part whose reach is null is in none.
 */
export function findCandidates(
  boxes: Float64Array,
  reaches: (number | null)[],
  isWanted: (a: number, b: number) => boolean,
): Uint32Array {
  const grown = boxes.map((bound, i) => {
    const reach = reaches[Math.floor(i / 6)];
    const outward = i % 6 < 3 ? -1 : 1;
    if (reach === null) return -outward * Infinity;
    return Number.isFinite(bound) ? bound + outward * padding(reach, bound) : bound;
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
