// Exact signs for a line given by a point and a direction, which no second point could hold exactly.
import { FLOAT64_UNDERFLOW, ORIENT2D_ROUNDING, ORIENT3D_ROUNDING } from '../math/bounds';
import { Triangle } from '../math/triangle';
import { next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { exactArea, exactHeightRatio, exactVolume } from './determinants';
import { signOf } from './orientation';
import { RATIO_ACCURACY } from '../math/tolerances';

const normal = Static.of<Vec3>();
/** What the normal would be if none of its products cancelled. */
const magnitudes = Static.of<Vec3>();
const offset = Static.of<Vec3>();

function spanPlane(a: Vec3, b: Vec3, c: Vec3): void {
  const bx = b.x - a.x;
  const by = b.y - a.y;
  const bz = b.z - a.z;
  const cx = c.x - a.x;
  const cy = c.y - a.y;
  const cz = c.z - a.z;
  normal.set(by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx);
  magnitudes.set(
    abs(by * cz) + abs(bz * cy),
    abs(bz * cx) + abs(bx * cz),
    abs(bx * cy) + abs(by * cx),
  );
}

/** Bounds the error of normal . v. */
function errorAlong(v: Vec3): f64 {
  const permanent = abs(v.x) * magnitudes.x + abs(v.y) * magnitudes.y + abs(v.z) * magnitudes.z;
  return ORIENT3D_ROUNDING * permanent + FLOAT64_UNDERFLOW;
}

/** The sign of (b - a) x (c - a) . direction: 1 when it leaves through the front of a, b, c. */
export function sideAlong(a: Vec3, b: Vec3, c: Vec3, direction: Vec3): i32 {
  spanPlane(a, b, c);
  const value = normal.dot(direction);
  if (abs(value) > errorAlong(direction)) return signOf(value);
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
  spanPlane(triangle.a, triangle.b, triangle.c);
  const height = normal.dot(offset.subtract(origin, triangle.a));
  const speed = normal.dot(direction);
  const isAccurate =
    errorAlong(offset) < RATIO_ACCURACY * abs(height) &&
    errorAlong(direction) < RATIO_ACCURACY * abs(speed);
  if (isAccurate) return -height / speed;
  return -exactHeightRatio(triangle.a, triangle.b, triangle.c, origin, direction, true);
}
