// Builds a cloud's tree: each node's points are split at the median of their widest axis.
import { narrow } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { Cloud, Extent, ROOT } from './cloud';

/** A node with no more points than this is not split further. */
const BUCKET_POINTS = 6;

/** Of a 64-bit linear congruential generator. */
const MULTIPLIER: u64 = ((<u64>0x5851f42d) << 32) | 0x4c957f2d;

const extent = Static.of<Extent>();
const offset = Static.of<Vec3>();

export function countBoxes(pointCount: i32): i32 {
  let buckets = 1;
  while (buckets * BUCKET_POINTS < pointCount) buckets *= 2;
  return 2 * buckets;
}

function keyOf(points: Values<v128>, index: i32, axis: i32): f32 {
  return load<f32>(addressOf(points.from(index)) + 4 * <usize>axis);
}

/** Moves the points below the pivot to the front, with no jump that depends on them. Returns their end. */
function partition(points: Values<v128>, start: i32, end: i32, axis: i32, pivot: f32): i32 {
  let front = start;
  for (let i = start; i < end; i++) {
    const isBelow = keyOf(points, i, axis) < pivot;
    const point = points.get(i);
    points.set(i, points.get(front));
    points.set(front, point);
    front += i32(isBelow);
  }
  return front;
}

function nextAbove(value: f32): f32 {
  if (value == 0) return f32.MIN_VALUE;
  return reinterpret<f32>(reinterpret<i32>(value) + (value > 0 ? 1 : -1));
}

/** Quickselect. Pivots are scattered, since fixed places take quadratic time on some regular scans. */
function splitAt(rank: i32, points: Values<v128>, start: i32, end: i32, axis: i32): void {
  for (let seed = <u64>rank; start < rank && rank < end;) {
    seed = seed * MULTIPLIER + 1;
    const size = <u64>(end - start);
    const a = keyOf(points, start + <i32>(((seed >> 48) * size) >> 16), axis);
    const b = keyOf(points, start + <i32>((((seed >> 32) & 0xffff) * size) >> 16), axis);
    const c = keyOf(points, start + <i32>((((seed >> 16) & 0xffff) * size) >> 16), axis);
    const pivot = max(min(a, b), min(max(a, b), c));
    let split = partition(points, start, end, axis, pivot);
    if (split == start) {
      // The pivot is the least, and any number of points may share it.
      split = partition(points, start, end, axis, nextAbove(pivot));
      if (split >= rank) return;
    }
    if (split <= rank) start = split;
    else end = split;
  }
}

function buildNode(cloud: Cloud, node: i32): void {
  const start = cloud.boundary(node, 0);
  const end = cloud.boundary(node, 1);
  extent.around(cloud.points, start, end);
  const boxes = cloud.boxes.at(node >> 2);
  for (let side = 0; side < 6; side++) boxes.setSide(node & 3, side, extent.side(side));
  let widest = 0;
  for (let axis = 1; axis < 3; axis++) {
    const width = extent.side(axis + 3) - extent.side(axis);
    if (width > extent.side(widest + 3) - extent.side(widest)) widest = axis;
  }
  splitAt(cloud.boundary(2 * node, 1), cloud.points, start, end, widest);
  if (2 * node >= cloud.boxCount) return;
  buildNode(cloud, 2 * node);
  buildNode(cloud, 2 * node + 1);
}

/** All but the contents of `points` and `boxes` must be set. A skipped position has NaN as its x. */
export function buildTree(cloud: Cloud, positionCount: i32): void {
  const perUnit = 1 / cloud.unit;
  let count = 0;
  for (let i = 0; i < positionCount; i++) {
    const position = cloud.positions.at(i);
    if (isNaN(position.x)) continue;
    offset.scale(offset.subtract(position, cloud.centre), perUnit);
    cloud.points.set(count++, i32x4.replace_lane(narrow(offset), 3, i));
  }
  if (count == 1) cloud.points.set(1, cloud.points.get(0));
  buildNode(cloud, ROOT);
}
