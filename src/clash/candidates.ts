import { allocate } from '../geometry/allocate.js';
import { overlapsAmong } from './overlaps.js';

/** Covers the rounding of a posed vertex and of a distance, as a share of the numbers involved. */
export const ROUNDING_SHARE = 1e-12;

/** The wanted pairs whose boxes meet once each is grown by its reach, as a, b with a < b, ascending. */
export function findCandidates(
  boxes: Float64Array,
  reaches: number[],
  isWanted: (a: number, b: number) => boolean,
): Uint32Array {
  const grown = boxes.map((bound, i) => {
    if (!Number.isFinite(bound)) return bound;
    const reach = reaches[Math.floor(i / 6)];
    const padding = reach + ROUNDING_SHARE * (reach + Math.abs(bound));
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
