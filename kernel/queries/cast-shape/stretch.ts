// What a changing stretch does to a body's placed convex set. Each needs `findGrowth` first.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Body } from './body';

const direction = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const u = Static.of<Vec3>();
const v = Static.of<Vec3>();
const movedU = Static.of<Vec3>();
const movedV = Static.of<Vec3>();

/** How much the radius of the set's ball grows. `Convex` takes it from the first column. */
export function radiusGain(body: Body): f64 {
  if (!body.motion.stretches) return 0;
  body.motion.growth.mapVector(offset, offset.normalise(body.posed.column(0)));
  return body.convex.rounding * (offset.length() - 1);
}

/** No offset changes by more than this share of its length. */
export function mostGain(body: Body): f64 {
  let squares: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    offset.copy(body.motion.growth.column(axis)).setAxis(axis, offset.get(axis) - 1);
    squares += offset.dot(offset);
  }
  return sqrt(squares);
}

/** How far the set's furthest point along a normal advances. In between it is behind that rate. */
export function extentGain(body: Body, normal: Vec3): f64 {
  const convex = body.convex;
  body.motion.growth.pullBack(direction, normal);
  offset.subtract(convex.anchor, body.motion.pose.translation);
  const gain = offset.dot(direction) - offset.dot(normal);
  if (convex.isHalfSpace) return gain;
  return gain + radiusGain(body) + convex.extentAlong(direction) - convex.extentAlong(normal);
}

/**
 * Bounds the tangent of the angle by which a shear tilts a half-space, and in between that share of
 * it. The normal is the cross product of two tangents, and so quadratic in time.
 */
export function tiltOf(body: Body): f64 {
  const normal = body.convex.normal;
  v.cross(normal, u.perpendicularTo(normal));
  movedU.subtract(body.motion.growth.mapVector(movedU, u), u);
  movedV.subtract(body.motion.growth.mapVector(movedV, v), v);
  const linear = u.add(offset.cross(movedU, v), direction.cross(u, movedV));
  const square = v.cross(movedU, movedV);
  const upright = 1 + lesser(linear.dot(normal), 0) + lesser(square.dot(normal), 0);
  const across = offset.cross(linear, normal).length() + offset.cross(square, normal).length();
  return across == 0 ? 0 : across / greater(upright, 0);
}
