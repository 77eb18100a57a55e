// The normals from a point to an ellipsoid, an elliptic cylinder or an elliptic cone.
//
// Along its principal axes the surface is sum(k x^2) = level, with the greatest k equal to 1. A foot of
// a normal from p has x = p / (1 - k + s k) for some s. The nearest is the one root with s > 0 (Eberly,
// 2011), and at most one other is a local minimum: the first root below 0 (Martinez, 1994).
import { Affine } from './affine';
import { diagonalise } from './eigen';
import { greater, next3, Vec3 } from './vec3';
import { Static } from '../memory/pointers';

/** A point on a plane of symmetry has no root, so it is moved off by this share of the size. */
const NUDGE: f64 = 1e-30;

/** The range searched for |s|, wide enough for a nudged point and for the furthest one. */
const LEAST_ROOT: f64 = 1e-60;
const GREATEST_ROOT: f64 = 1e100;

const matrix = Static.of<Affine>();
const axes = Static.of<Affine>();
const k = Static.of<Vec3>();
const p = Static.of<Vec3>();

let level: f64 = 0;
/** The axis across which the surface is narrowest. */
let narrowest = 0;

/**
 * Chooses the surface x^2 + weightY y^2 + z^2 = radius^2, in the frame that `inverse` maps world
 * vectors into.
 */
export function setQuadric(inverse: Affine, weightY: f64, radius: f64): void {
  for (let axis = 0; axis < 3; axis++) {
    const column = inverse.column(axis);
    inverse.pullBack(matrix.column(axis), p.set(column.x, weightY * column.y, column.z));
  }
  diagonalise(matrix, axes, 0);
  k.set(matrix.xx, matrix.yy, matrix.zz);
  narrowest = i32(k.y > k.x);
  if (k.z > k.get(narrowest)) narrowest = 2;
  const greatest = k.get(narrowest);
  k.set(k.x / greatest, k.y / greatest, k.z / greatest);
  level = (radius * radius) / greatest;
}

function divisor(axis: i32, s: f64): f64 {
  return 1 - k.get(axis) + s * k.get(axis);
}

/** Whether the foot for s is outside the surface, and comes closer as s moves away from 0. */
function isBeforeRoot(s: f64): bool {
  let value: f64 = 0;
  let fall: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    const pace = 1 / divisor(axis, s);
    const x = p.get(axis) * pace;
    value += k.get(axis) * x * x;
    fall += k.get(axis) * k.get(axis) * x * x * pace;
  }
  return value > level && fall * s > 0;
}

/** Halves the range of bit patterns, so it ends at full precision in at most 63 steps. */
function normalAtRoot(out: Vec3, offset: Vec3, end: f64): Vec3 {
  axes.pullBack(p, offset);
  const least = NUDGE * (sqrt(level) + p.taxicab());
  p.setAxis(narrowest, copysign(greater(abs(p.get(narrowest)), least), p.get(narrowest)));
  let low = reinterpret<i64>(LEAST_ROOT);
  for (let high = reinterpret<i64>(abs(end)); high - low > 1;) {
    const middle = low + ((high - low) >> 1);
    if (isBeforeRoot(copysign(reinterpret<f64>(middle), end))) low = middle;
    else high = middle;
  }
  const s = copysign(reinterpret<f64>(low), end);
  for (let axis = 0; axis < 3; axis++)
    out.setAxis(axis, (k.get(axis) * p.get(axis)) / divisor(axis, s));
  return out.normalise(axes.mapVector(out, out));
}

/** The outward unit normal at the surface's nearest point, for a point inside it. */
export function normalFromInside(out: Vec3, offset: Vec3): Vec3 {
  return normalAtRoot(out, offset, 1);
}

/** Likewise for a point outside an ellipsoid. */
export function normalFromOutside(out: Vec3, offset: Vec3): Vec3 {
  return normalAtRoot(out, offset, GREATEST_ROOT);
}

/** The normal at an ellipsoid's other locally nearest point; some unit vector if it has none. */
export function normalAtFarSide(out: Vec3, offset: Vec3): Vec3 {
  const second = greater(k.get(next3(narrowest)), k.get(next3(next3(narrowest))));
  return normalAtRoot(out, offset, -greater(1 / second - 1, LEAST_ROOT));
}
