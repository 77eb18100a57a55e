// How far apart a part of a posed robot is from another or from an obstacle, by ever dearer means:
// balls, boxes, hulls and the shapes themselves. None of these counts padding or margins.
import { greater, Vec3 } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import { UNUSED_POINT } from '../midphase/containment';
import { findMeeting, Meeting } from '../midphase/mesh-mesh/mesh-pair';
import { Proximity } from '../narrowphase/proximity';
import { leastGap, NO_CACHE } from '../narrowphase/separation';
import { findNearest } from '../queries/distance/distance';
import { Convex } from '../shapes/convex';
import { Hull } from '../shapes/hull/hull';
import { MeshShape } from '../shapes/mesh/mesh-shape';
import { Bound, gapBetween } from './bound';
import { isCloudBeyond, isLoneCloud } from './cloud-cull';
import { placeBound, placeShape } from './forward';
import { Obstacle } from './obstacles';
import { Part } from './robot';
import { Solid } from './solid';

const offset = Static.of<Vec3>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const unused = Static.of<Proximity>();

/** A lower bound. */
export function ballGap(a: Part, b: Part): f64 {
  return a.bound.centre.distanceTo(b.bound.centre) - a.radius - b.radius;
}

function gapFromBound(part: Part, bound: Bound, enough: f64): f64 {
  const fromBall = bound.gapTo(part.bound.centre) - part.radius;
  if (fromBall > enough) return fromBall;
  return greater(fromBall, gapBetween(placeBound(part).bound, bound, enough));
}

/** A lower bound, which is not improved once it is over `enough`. */
export function partGap(a: Part, b: Part, enough: f64): f64 {
  const large = a.radius > b.radius ? a : b;
  return gapFromBound(large == a ? b : a, placeBound(large).bound, enough);
}

/** Likewise. It is -Infinity for a compound that has a half-space. */
export function obstacleGap(part: Part, obstacle: Obstacle, enough: f64): f64 {
  const bound = obstacle.bound;
  if (obstacle.isHalfSpace) {
    const normal = bound.column(1);
    const height = offset.subtract(part.bound.centre, bound.centre).dot(normal) - bound.rounding;
    return height - min(part.radius, placeBound(part).bound.extentAlong(normal));
  }
  return gapFromBound(part, bound, enough);
}

/** Whether their bounds show them to be more than `gap` apart. A cloud's own box would seldom do that. */
export function isSurelyClear(part: Part, obstacle: Obstacle, gap: f64): bool {
  if (isLoneCloud(obstacle)) return isCloudBeyond(obstacle, placeBound(part).bound, gap);
  return obstacleGap(part, obstacle, gap) > gap;
}

function placed(solid: Solid): Solid {
  return solid.id < 0 ? solid : placeShape(changetype<Part>(solid));
}

/** A robot's own meshes have been given theirs. Address 0 for any other kind of shape. */
function hullOf(solid: Solid): Hull {
  return changetype<Hull>(solid.isMesh ? addressOf(changetype<MeshShape>(solid.shape).hull) : 0);
}

function convexAround(out: Convex, solid: Solid): Convex {
  if (solid.isConvex) return out.setShape(solid);
  out.copy(solid);
  return out.finishHull(hullOf(solid));
}

/** A lower bound, or Infinity beyond `limit`. It is 0 where hulls are lacking, or would save nothing. */
export function hullGap(part: Part, other: Solid, limit: f64): f64 {
  const hulls = i32(addressOf(hullOf(part)) != 0) + i32(addressOf(hullOf(other)) != 0);
  if (hulls == 0 || hulls + i32(part.isConvex) + i32(other.isConvex) < 2) return 0;
  const a = convexAround(convexA, placeShape(part));
  const b = convexAround(convexB, placed(other));
  // A mesh's bound is grown by nothing but what covers the rounding of its vertices.
  const slack = (part.isMesh ? part.bound.rounding : 0) + (other.isMesh ? other.bound.rounding : 0);
  return leastGap(a, b, limit + slack) - slack;
}

/** Whether they are two meshes, of which one may be entered through a hole. */
export function areLeakyMeshes(a: Part, b: Part): bool {
  return a.isMesh && b.isMesh && (a.mesh.leaky || b.mesh.leaky);
}

/** Whether two meshes meet, as far as can be told without searching their holes. */
export function plainlyMeet(a: Part, b: Part): bool {
  placeShape(a);
  placeShape(b);
  return findMeeting(a.mesh, a, b.mesh, b, UNUSED_POINT, NO_CACHE, false) != Meeting.Apart;
}

/** As `intersects` with a margin. */
export function areWithin(part: Part, other: Solid, gap: f64): bool {
  const a = placeShape(part);
  const b = placed(other);
  if (gap == 0 && a.isMesh && b.isMesh) return findMeeting(a.mesh, a, b.mesh, b) != Meeting.Apart;
  return findNearest(a, b, gap, gap, NO_CACHE, unused);
}

/** As `distance`: false beyond `limit`. It settles for any points within `goodEnough`. */
export function measureGap(
  part: Part,
  other: Solid,
  limit: f64,
  goodEnough: f64,
  out: Proximity,
): bool {
  return findNearest(placeShape(part), placed(other), limit, goodEnough, NO_CACHE, out);
}
