// Exact signs for a line given by a point and a direction, which no second point could hold exactly.
import { FLOAT64_UNDERFLOW, ORIENT2D_ROUNDING } from '../math/bounds';
import { Triangle } from '../math/triangle';
import { next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { exactArea, exactHeightRatio, exactVolume } from './determinants';
import { Estimate, estimateVolume, signOf } from './orientation';

const height = Static.of<Estimate>();
const speed = Static.of<Estimate>();
const offset = Static.of<Vec3>();

/** The sign of (b - a) x (c - a) . direction: 1 when it leaves through the front of a, b, c. */
export function sideAlong(a: Vec3, b: Vec3, c: Vec3, direction: Vec3): i32 {
  if (abs(estimateVolume(speed, a, b, c, direction)) > speed.error) return signOf(speed.value);
  return -signOf(exactVolume(a, b, direction, c, true));
}

/** The sign of one component of (point - origin) x direction. */
export function turnAlong(origin: Vec3, point: Vec3, direction: Vec3, axis: i32): i32 {
  const u = next3(axis);
  const v = next3(u);
  const left = (point.get(u) - origin.get(u)) * direction.get(v);
  const right = (point.get(v) - origin.get(v)) * direction.get(u);
  const error = ORIENT2D_ROUNDING * (abs(left) + abs(right)) + FLOAT64_UNDERFLOW;
  if (abs(left - right) > error) return signOf(left - right);
  return signOf(exactArea(origin, point, direction, axis, true));
}

/**
 * The multiple of `direction` that takes `origin` to the triangle's plane, which the line must cross.
 * Its sign is exact.
 */
export function timeToPlane(triangle: Triangle, origin: Vec3, direction: Vec3): f64 {
  estimateVolume(height, triangle.a, triangle.b, triangle.c, offset.subtract(origin, triangle.a));
  estimateVolume(speed, triangle.a, triangle.b, triangle.c, direction);
  if (height.isAccurate && speed.isAccurate) return -height.value / speed.value;
  return -exactHeightRatio(triangle.a, triangle.b, triangle.c, origin, direction, true);
}
