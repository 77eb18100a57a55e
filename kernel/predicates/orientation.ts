// Exact signs: float64 with a proven bound first, integers when that is unsure.
import { FLOAT64_UNDERFLOW, ORIENT2D_ROUNDING, ORIENT3D_ROUNDING } from '../math/bounds';
import { RATIO_ACCURACY } from '../math/tolerances';
import { Triangle } from '../math/triangle';
import { next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { exactArea, exactHeightRatio, exactVolume } from './determinants';

@unmanaged
class Estimate {
  value: f64;
  error: f64;

  get isAccurate(): bool {
    return this.error < RATIO_ACCURACY * abs(this.value);
  }
}

const volume = Static.of<Estimate>();
const offset = Static.of<Vec3>();
const height = Static.of<Estimate>();

export function signOf(value: f64): i32 {
  return i32(value > 0) - i32(value < 0);
}

/** (b - a) x (c - a) . d, in float64. */
function estimateVolume(out: Estimate, a: Vec3, b: Vec3, c: Vec3, d: Vec3): f64 {
  const bx = b.x - a.x;
  const by = b.y - a.y;
  const bz = b.z - a.z;
  const cx = c.x - a.x;
  const cy = c.y - a.y;
  const cz = c.z - a.z;
  const permanent =
    abs(d.x) * (abs(by * cz) + abs(bz * cy)) +
    abs(d.y) * (abs(bz * cx) + abs(bx * cz)) +
    abs(d.z) * (abs(bx * cy) + abs(by * cx));
  out.error = ORIENT3D_ROUNDING * permanent + FLOAT64_UNDERFLOW;
  return (out.value =
    d.x * (by * cz - bz * cy) + d.y * (bz * cx - bx * cz) + d.z * (bx * cy - by * cx));
}

/** The ties that meshes are full of: a repeated point, or a plane square to an axis. */
function isPlainlyFlat(a: Vec3, b: Vec3, c: Vec3, d: Vec3): bool {
  for (let axis = 0; axis < 3; axis++) {
    const level = a.get(axis);
    if (b.get(axis) == level && c.get(axis) == level && d.get(axis) == level) return true;
  }
  return d.equals(a) || d.equals(b) || d.equals(c) || c.equals(a) || c.equals(b) || b.equals(a);
}

/** 1 when the point sees a, b, c counter-clockwise, -1 when clockwise, 0 when all are coplanar. */
export function side(a: Vec3, b: Vec3, c: Vec3, point: Vec3): i32 {
  const value = estimateVolume(volume, a, b, c, offset.subtract(point, a));
  if (abs(value) > volume.error) return signOf(value);
  return isPlainlyFlat(a, b, c, point) ? 0 : signOf(exactVolume(a, b, c, point));
}

/** The sign of one component of the normal of a, b, c: their turn when seen down that axis. */
export function turn(a: Vec3, b: Vec3, c: Vec3, axis: i32): i32 {
  const u = next3(axis);
  const v = next3(u);
  const bu = b.get(u) - a.get(u);
  const bv = b.get(v) - a.get(v);
  const cu = c.get(u) - a.get(u);
  const cv = c.get(v) - a.get(v);
  const value = bu * cv - bv * cu;
  const error = ORIENT2D_ROUNDING * (abs(bu * cv) + abs(bv * cu)) + FLOAT64_UNDERFLOW;
  if (abs(value) > error) return signOf(value);
  // A difference of doubles is zero only when they are equal, so these products are truly zero.
  if ((bu == 0 || cv == 0) && (bv == 0 || cu == 0)) return 0;
  return b.equals(c) ? 0 : signOf(exactArea(a, b, c, axis));
}

export function isInLine(a: Vec3, b: Vec3, c: Vec3): bool {
  return turn(a, b, c, 0) == 0 && turn(a, b, c, 1) == 0 && turn(a, b, c, 2) == 0;
}

/** The height of a point above the plane of a, b, c, as a share of that of a point off the plane. */
export function shareOfHeight(a: Vec3, b: Vec3, c: Vec3, point: Vec3, apex: Vec3): f64 {
  estimateVolume(height, a, b, c, offset.subtract(point, a));
  estimateVolume(volume, a, b, c, offset.subtract(apex, a));
  const isAccurate = height.error + volume.error < RATIO_ACCURACY * abs(volume.value);
  return isAccurate ? height.value / volume.value : exactHeightRatio(a, b, c, point, apex, false);
}

/** How far along from..to the plane of a, b, c is met. The ends must be on opposite sides of it. */
export function crossing(a: Vec3, b: Vec3, c: Vec3, from: Vec3, to: Vec3): f64 {
  return 1 / (1 - shareOfHeight(a, b, c, to, from));
}

// Exact signs for a line given by a point and a direction, which no second point could hold exactly.

/** The sign of (b - a) x (c - a) . direction: 1 when it leaves through the front of a, b, c. */
export function sideAlong(a: Vec3, b: Vec3, c: Vec3, direction: Vec3): i32 {
  const value = inline.always(estimateVolume(volume, a, b, c, direction));
  if (abs(value) > volume.error) return signOf(value);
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
  const a = triangle.a;
  const b = triangle.b;
  const c = triangle.c;
  offset.subtract(origin, a);
  inline.always(estimateVolume(height, a, b, c, offset));
  inline.always(estimateVolume(volume, a, b, c, direction));
  if (height.isAccurate && volume.isAccurate) return -height.value / volume.value;
  return -exactHeightRatio(a, b, c, origin, direction, true);
}
