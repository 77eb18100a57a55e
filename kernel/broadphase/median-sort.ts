// Orders points so that every aligned run of 4, 8, 16... is a cell of a k-d tree.
// A point is a row: x, y, z and an integer that travels with it.
import { max4, min4, splat, sub4, xOf, yOf, zOf } from '../math/simd';
import { addressOf, Values } from '../memory/pointers';

/** Runs up to this long are sorted by comparing all with all, which takes no jumps. A power of 2. */
const MOST_RANKED = 32;

/** How many points a longer run is judged by. */
const SAMPLES = 16;

const keys = changetype<Values<i32>>(memory.data(4 * (MOST_RANKED + 4), 16));
const ranks = changetype<Values<i32>>(memory.data(4 * (MOST_RANKED + 4), 16));
const copies = changetype<Values<v128>>(memory.data(16 * MOST_RANKED, 16));
const samples = changetype<Values<v128>>(memory.data(16 * SAMPLES, 16));

/** Samples are scattered, so that no regular order of the input is slow. */
let seed: u32 = 1;

function coordinate(points: Values<v128>, index: i32, axis: i32): f32 {
  return changetype<Values<f32>>(points.from(index)).get(axis);
}

/** Without its integer, which as a float would be subnormal and slow. */
function position(point: v128): v128 {
  return v128.and(point, i32x4(-1, -1, -1, 0));
}

function drawSamples(points: Values<v128>, count: i32): void {
  const stride = count / SAMPLES;
  for (let i = 0; i < SAMPLES; i++) {
    seed = seed * 1664525 + 1013904223;
    samples.set(i, points.get(i * stride + <i32>((<u64>seed * <u64>stride) >> 32)));
  }
}

function longestAxis(extent: v128): i32 {
  const x = xOf(extent);
  const y = yOf(extent);
  const z = zOf(extent);
  return select(2, i32(y > x), i32(z > x) & i32(z > y));
}

function extentOf(points: Values<v128>, count: i32): v128 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let i = 0; i < count; i++) {
    low = min4(low, position(points.get(i)));
    high = max4(high, position(points.get(i)));
  }
  return sub4(high, low);
}

/** Leaves out the extremes, or one distant point would have its neighbours cut into thin slices. */
function trimmedExtentOfSamples(): v128 {
  let lowest = splat(Infinity);
  let highest = splat(-Infinity);
  let low = lowest;
  let high = highest;
  for (let i = 0; i < SAMPLES; i++) {
    const point = position(samples.get(i));
    low = min4(low, max4(lowest, point));
    high = max4(high, min4(highest, point));
    lowest = min4(lowest, point);
    highest = max4(highest, point);
  }
  return sub4(high, low);
}

function sortFew(points: Values<v128>, count: i32, axis: i32): void {
  const base = coordinate(points, 0, axis);
  for (let i = 0; i < count; i++) {
    const bits = reinterpret<i32>(coordinate(points, i, axis) - base);
    // Ordered as the float is, and made unique by its lowest bits.
    keys.set(i, ((bits ^ ((bits >> 31) >>> 1)) & -MOST_RANKED) | i);
    copies.set(i, points.get(i));
  }
  for (let i = 0; i < count; i += 8) {
    const front = v128.load(addressOf(keys.from(i)));
    const back = v128.load(addressOf(keys.from(i + 4)));
    let frontRanks = i32x4.splat(0);
    let backRanks = frontRanks;
    for (let j = 0; j < count; j++) {
      const key = v128.load32_splat(addressOf(keys.from(j)));
      frontRanks = i32x4.sub(frontRanks, i32x4.gt_s(front, key));
      backRanks = i32x4.sub(backRanks, i32x4.gt_s(back, key));
    }
    v128.store(addressOf(ranks.from(i)), frontRanks);
    v128.store(addressOf(ranks.from(i + 4)), backRanks);
  }
  for (let i = 0; i < count; i++) points.set(ranks.get(i), copies.get(i));
}

/** Moves the points below the pivot to the front, and counts them. */
function partition(points: Values<v128>, count: i32, axis: i32, pivot: f32): i32 {
  let below = 0;
  for (let i = 0; i < count; i++) {
    const point = points.get(i);
    const isBelow = i32(coordinate(points, i, axis) < pivot);
    points.set(i, points.get(below));
    points.set(below, point);
    below += isBelow;
  }
  return below;
}

function nextAbove(value: f32): f32 {
  if (value == 0) return f32.MIN_VALUE;
  return reinterpret<f32>(reinterpret<i32>(value) + (value > 0 ? 1 : -1));
}

/** Moves the `wanted` lowest points to the front. */
function selectLowest(points: Values<v128>, count: i32, axis: i32, wanted: i32): void {
  while (count > MOST_RANKED) {
    drawSamples(points, count);
    sortFew(samples, SAMPLES, axis);
    // Aiming a little towards the middle tends to leave the target in the shorter part.
    const aim = 1 + <i32>((<f32>(SAMPLES - 2) * <f32>wanted) / <f32>count);
    const pivot = coordinate(samples, aim, axis);
    let below = partition(points, count, axis, pivot);
    if (below == 0) {
      below = partition(points, count, axis, nextAbove(pivot));
      // Those are all equal, so any of them will do.
      if (wanted <= below) return;
    }
    if (below == wanted) return;
    if (below > wanted) {
      count = below;
    } else {
      points = points.from(below);
      count -= below;
      wanted -= below;
    }
  }
  sortFew(points, count, axis);
}

function sortCell(points: Values<v128>, count: i32): void {
  while (count > 4) {
    const half = 1 << (31 - clz(count - 1));
    if (count > MOST_RANKED) {
      drawSamples(points, count);
      selectLowest(points, count, longestAxis(trimmedExtentOfSamples()), half);
    } else {
      sortFew(points, count, longestAxis(extentOf(points, count)));
    }
    sortCell(points.from(half), count - half);
    count = half;
  }
}

/** Coordinates must be finite. The same input always gets the same order. */
export function sortByMedians(points: Values<v128>, count: i32): void {
  seed = 1;
  sortCell(points, count);
}
