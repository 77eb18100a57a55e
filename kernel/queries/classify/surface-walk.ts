// Walks over a mesh by projecting each stride back onto it, which needs neither adjacency nor
// consistent winding, and so is blind to how the mesh was tessellated.
import { Triangle } from '../../math/triangle';
import { greater, lesser, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedMesh } from '../../bvh/posed-mesh';
import { nearestOnMesh, nearestTriangle } from '../../midphase/nearest-triangle';
import { childHolds } from '../contains-point/contains-point';
import { castAtChild } from '../cast-ray/child';
import { Ray, RayHit } from '../../shapes/ray';
import { PosedShape } from '../../shapes/posed-shape';
import { summit } from './summit';

const MOST_STRIDES = 48;
const MOST_STALLS = 4;
const STRIDE_GROWTH: f64 = 4;

/** A triangle that slopes less than this leads nowhere, so the walk keeps its heading. */
const LEVEL: f64 = 1e-9;

/** In tolerances: far enough to turn a corner, and too short to jump to another sheet. */
const NUDGE: f64 = 2;

/** In tolerances: crossings closer than this are one, as where a face is stored twice. */
const SAME_CROSSING: f64 = 1.0 / 64;
const MOST_CROSSINGS = 256;

const posed = Static.of<PosedMesh>();
const triangle = Static.of<Triangle>();
const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();
const here = Static.of<Vec3>();
const next = Static.of<Vec3>();
const heading = Static.of<Vec3>();
const facing = Static.of<Vec3>();
const scratch = Static.of<Vec3>();
const start = Static.of<Vec3>();

/** False for a triangle with no area. */
export function findNormal(out: Vec3, mesh: PosedShape, index: i32): bool {
  posed.place(mesh.mesh, mesh).worldTriangle(triangle, index);
  out.cross(out.subtract(triangle.b, triangle.a), scratch.subtract(triangle.c, triangle.a));
  const hasArea = out.length() > SMALLEST_LENGTH;
  out.normalise(out);
  return hasArea;
}

/** How far a triangle goes to the side of a plane that it reaches less. */
export function reachPastPlane(mesh: PosedShape, index: i32, origin: Vec3, normal: Vec3): f64 {
  posed.place(mesh.mesh, mesh).worldTriangle(triangle, index);
  let above: f64 = 0;
  let below: f64 = 0;
  for (let corner = 0; corner < 3; corner++) {
    const height = scratch.subtract(triangle.corner(corner), origin).dot(normal);
    above = greater(above, height);
    below = greater(below, -height);
  }
  return lesser(above, below);
}

/** How many sheets or walls lie between two points, each more than the tolerance from the mesh. */
export function crossingsBetween(mesh: PosedShape, from: Vec3, to: Vec3): i32 {
  // An arbitrary shift keeps the segment off the edges and faces that a walk tends to follow.
  return wallsBetween(
    mesh,
    start.addScaled(from, scratch.set(0.31, 0.43, 0.19), summit.tolerance),
    to,
  );
}

/** As `crossingsBetween`, along that very segment. */
export function wallsBetween(mesh: PosedShape, from: Vec3, to: Vec3): i32 {
  let left = from.distanceTo(to);
  ray.set(from, scratch.subtract(to, from));
  let count = 0;
  for (let i = 0; i < MOST_CROSSINGS && castAtChild(mesh.shape, mesh, ray, left, hit); i++) {
    const isExit =
      i > 0 && mesh.mesh.solid && childHolds(mesh, ray.pointAt(scratch, hit.distance / 2));
    if (!isExit) count++;
    const past = hit.distance + SAME_CROSSING * summit.tolerance;
    ray.origin.copy(ray.pointAt(scratch, past));
    left = greater(left - past, 0);
  }
  return count;
}

/** Turns the heading straight up a triangle's slope. */
function turnUphill(mesh: PosedShape, index: i32, up: Vec3): void {
  if (!findNormal(facing, mesh, index)) return;
  scratch.addScaled(up, facing, -facing.dot(up));
  if (scratch.length() > LEVEL) heading.normalise(scratch);
}

function project(mesh: PosedShape, point: Vec3): i32 {
  summit.samplesLeft--;
  return nearestTriangle(mesh, point);
}

/**
 * How far `walked` gets from `other`, going up from a point of their cut without crossing again.
 * `out` is the first point found that is clear of the tolerance.
 */
export function walkAcross(
  walked: PosedShape,
  firstTriangle: i32,
  other: PosedShape,
  origin: Vec3,
  up: Vec3,
  out: Vec3,
): f64 {
  const tolerance = summit.tolerance;
  here.copy(origin);
  turnUphill(walked, firstTriangle, up);
  let best: f64 = 0;
  let stride = NUDGE * tolerance;
  for (let step = 0, stalls = 0; step < MOST_STRIDES && stalls < MOST_STALLS; step++) {
    const isNudge = (stalls & 1) == 1 && best <= tolerance;
    next.addScaled(here, isNudge ? up : heading, isNudge ? NUDGE * tolerance : stride);
    const index = project(walked, next);
    next.copy(nearestOnMesh.pointA);
    const moved = next.distanceTo(here);
    project(other, next);
    const height = lesser(nearestOnMesh.distance, scratch.subtract(next, origin).dot(up));
    if (best > tolerance && (height <= best || crossingsBetween(other, here, next) > 0)) {
      stride /= STRIDE_GROWTH;
      stalls++;
      continue;
    }
    if (best <= tolerance) out.copy(next);
    best = greater(best, height);
    here.copy(next);
    turnUphill(walked, index, up);
    if (isNudge && moved > tolerance) stride = NUDGE * tolerance;
    if (moved < stride / 2) stalls++;
    else if (stalls == 0 || best <= tolerance) stride *= STRIDE_GROWTH;
  }
  return best;
}
