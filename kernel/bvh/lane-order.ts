// Orders a node's branches without a jump, by sorting keys that carry their own lane.
import { addressOf } from '../memory/pointers';
import { Node } from './tree';

/** Keys give up their lowest bits to hold the byte offset of their lane. */
const LANE_BITS = memory.data<i32>([15, 15, 15, 15], 16);

/** The offsets are one too high, so that a chosen key of zero still sorts before the rest. */
const LANE_MARKS = memory.data<i32>([1, 5, 9, 13], 16);
const BYTES_FROM_MARK = memory.data<i8>([-1, 0, 1, 2, -1, 0, 1, 2, -1, 0, 1, 2, -1, 0, 1, 2], 16);

/**
 * The chosen keys, each marked with its lane and packed to the front, with the least last: the order
 * to push them in. Keys are float32 and not negative, so they sort as integers.
 */
export function sortKeys(keys: v128, chosen: v128): v128 {
  const marked = v128.or(v128.andnot(keys, v128.load(LANE_BITS)), v128.load(LANE_MARKS));
  let row = v128.and(marked, chosen);

  let other = v128.shuffle<i32>(row, row, 1, 0, 3, 2);
  row = v128.shuffle<i32>(i32x4.max_s(row, other), i32x4.min_s(row, other), 0, 5, 2, 7);
  other = v128.shuffle<i32>(row, row, 2, 3, 0, 1);
  row = v128.shuffle<i32>(i32x4.max_s(row, other), i32x4.min_s(row, other), 0, 1, 6, 7);
  other = v128.shuffle<i32>(row, row, 0, 2, 1, 3);
  return v128.shuffle<i32>(i32x4.max_s(row, other), i32x4.min_s(row, other), 0, 1, 6, 7);
}

export function branchesOf(node: Node, sortedKeys: v128): v128 {
  return i32x4.add(
    v128.and(sortedKeys, v128.load(LANE_BITS)),
    i32x4.splat(<i32>addressOf(node) - 1),
  );
}

/** For each set of lanes, their byte offsets, packed to the front. */
// prettier-ignore
const OFFSETS_OF_LANES = memory.data<u8>([
  0, 0, 0, 0,   0, 0, 0, 0,    4, 0, 0, 0,    0, 4, 0, 0,
  8, 0, 0, 0,   0, 8, 0, 0,    4, 8, 0, 0,    0, 4, 8, 0,
  12, 0, 0, 0,  0, 12, 0, 0,   4, 12, 0, 0,   0, 4, 12, 0,
  8, 12, 0, 0,  0, 8, 12, 0,   4, 8, 12, 0,   0, 4, 8, 12,
], 4);

/** The branches with a bit in `lanes`, packed to the front, for when their order does not matter. */
export function branchesIn(node: Node, lanes: i32): v128 {
  const bytes = v128.load32_zero(OFFSETS_OF_LANES + 4 * <usize>lanes);
  const offsets = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes));
  return i32x4.add(offsets, i32x4.splat(<i32>addressOf(node)));
}

/** Another row's lanes, in the order of sorted keys. */
export function inOrderOf(row: v128, sortedKeys: v128): v128 {
  const marks = v128.and(sortedKeys, v128.load(LANE_BITS));
  const bytes = i8x16.shuffle(marks, marks, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
  return i8x16.swizzle(row, i8x16.add(bytes, v128.load(BYTES_FROM_MARK)));
}

/** Of a `leastKey`: its lane's byte offset, and its flag. */
export const LANE_OFFSET_BITS = 12;
export const FLAG_BIT = 2;

/** The key that `sortKeys` would put last, carrying that lane of a mask. One must be chosen. */
export function leastKey(keys: v128, chosen: v128, flags: v128): i32 {
  const marks = v128.or(v128.load(LANE_MARKS), i32x4.shl(i32x4.shr_u(flags, 31), 1));
  const marked = v128.or(v128.andnot(keys, v128.load(LANE_BITS)), marks);
  let row = v128.or(marked, v128.not(chosen));
  row = i32x4.min_u(row, v128.shuffle<i32>(row, row, 1, 0, 3, 2));
  return i32x4.extract_lane(i32x4.min_u(row, v128.shuffle<i32>(row, row, 2, 3, 0, 1)), 0);
}
