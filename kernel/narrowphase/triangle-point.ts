// The point of a triangle that is nearest another, without the iterations of GJK.
import { Convex } from '../shapes/convex';
import { TOUCHING } from '../math/tolerances';
import { greater, lesser, ORIGIN, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';

/** From the nearest point to the given one. */
const away = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const across = Static.of<Vec3>();
const edge = Static.of<Vec3>();
const trial = Static.of<Vec3>();

/** Of the nearest point, from the triangle's anchor. */
const foot = Static.of<Vec3>();

/**
 * Splitting along perpendicular axes, unlike barycentric areas, stays accurate on slivers.
 * It leaves in `away` the offset from the triangle's plane.
 */
function isOverFace(ab: Vec3, ac: Vec3): bool {
  const perBase = 1 / ab.dot(ab);
  const apex = ac.dot(ab) * perBase;
  const along = offset.dot(ab) * perBase;
  across.addScaled(ac, ab, -apex);
  const rest = away.addScaled(offset, ab, -along);
  const up = rest.dot(across) / across.dot(across);
  rest.addScaled(rest, across, -up);
  foot.addScaled(foot.scale(ab, along), across, up);
  // A triangle with no area gives NaN, and fails.
  return up >= 0 && along >= up * apex && along <= 1 - up * (1 - apex);
}

function tryEdge(start: Vec3, span: Vec3, leastSquared: f64): f64 {
  const along = trial.subtract(offset, start).dot(span);
  const share = along > 0 ? lesser(along / span.dot(span), 1) : 0;
  const squared = trial.addScaled(trial, span, -share).dot(trial);
  if (squared >= leastSquared) return leastSquared;
  away.copy(trial);
  foot.addScaled(start, span, share);
  return squared;
}

/**
 * Past the limit it may be Infinity; under it, the point is written to `nearest`. Within rounding of
 * none it is 0, as it is for `separate`.
 */
export function distanceFromTriangle(
  triangle: Convex,
  point: Vec3,
  limit: f64 = Infinity,
  nearest: Vec3 = trial,
): f64 {
  const ab = triangle.column(0);
  const ac = triangle.column(1);
  const size = greater(triangle.reach, offset.subtract(point, triangle.anchor).taxicab());
  if (!isOverFace(ab, ac)) {
    if (away.dot(away) > limit * limit) return Infinity;
    const squared = tryEdge(ORIGIN, ac, tryEdge(ORIGIN, ab, Infinity));
    tryEdge(ab, edge.subtract(ac, ab), squared);
  }
  let distance = away.length();
  if (!(distance > 2 * TOUCHING * size)) distance = 0;
  if (distance < limit) nearest.add(triangle.anchor, foot);
  return distance;
}
