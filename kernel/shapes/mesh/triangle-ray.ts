// A ray against one closed triangle. Whether they meet is decided exactly.
import { Triangle } from '../../math/triangle';
import { greater, lesser, next3, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { sideAlong, signOf, timeToPlane, turnAlong } from '../../predicates/orientation';
import { triangleHolds } from '../../predicates/triangles';
import { Ray } from '../ray';

/** How a ray's line passes a triangle. Unless it misses, this is the sign of normal . direction. */
export enum Crossing {
  FrontToBack = -1,
  /** In the triangle's plane, where it may yet miss. */
  EdgeOn,
  BackToFront,
  Miss,
}

const sides = Static.of<Vec3>();
const heights = Static.of<Vec3>();
const times = Static.of<Vec3>();
const offset = Static.of<Vec3>();

/** When the ray leaves the last triangle that `timeToTriangle` found it to touch edge-on. */
export let edgeOnExit: f64 = 0;

export function lineCrossing(triangle: Triangle, ray: Ray): Crossing {
  // Neighbours get opposite signs for the edge that they share, so no ray passes between them.
  const ab = sideAlong(triangle.a, triangle.b, ray.origin, ray.direction);
  const bc = sideAlong(triangle.b, triangle.c, ray.origin, ray.direction);
  const ca = sideAlong(triangle.c, triangle.a, ray.origin, ray.direction);
  if (ab * bc < 0 || bc * ca < 0 || ca * ab < 0) return Crossing.Miss;
  return signOf(<f64>(ab + bc + ca));
}

/** When the ray first touches a triangle that its line does not miss; negative if it never does. */
export function timeToTriangle(triangle: Triangle, ray: Ray, crossing: Crossing): f64 {
  return crossing == Crossing.EdgeOn
    ? timeEdgeOn(triangle, ray)
    : timeToPlane(triangle, ray.origin, ray.direction);
}

/** Finds each corner's side of the ray, in a projection that shows it. All are 0 if all are in line. */
function findSides(triangle: Triangle, ray: Ray): void {
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 0; i < 3; i++) {
      sides.setAxis(i, <f64>turnAlong(ray.origin, triangle.corner(i), ray.direction, axis));
    }
    if (sides.taxicab() > 0) return;
  }
}

/** For a triangle, of any area, that shares a plane with the ray. */
function timeEdgeOn(triangle: Triangle, ray: Ray): f64 {
  findSides(triangle, ray);
  if (abs(sides.x + sides.y + sides.z) == 3) return -1;
  for (let i = 0; i < 3; i++) {
    offset.subtract(triangle.corner(i), ray.origin);
    times.setAxis(i, offset.dot(ray.direction) / ray.direction.dot(ray.direction));
    heights.setAxis(i, offset.cross(offset, ray.direction).length() + f64.MIN_VALUE);
  }
  let first = Infinity;
  let last = -Infinity;
  for (let i = 0; i < 3; i++) {
    const j = next3(i);
    let time = times.get(i);
    if (sides.get(i) * sides.get(j) < 0) {
      time += (times.get(j) - time) * (heights.get(i) / (heights.get(i) + heights.get(j)));
    } else if (sides.get(i) != 0) continue;
    first = lesser(first, time);
    last = greater(last, time);
  }
  edgeOnExit = last;
  if (triangleHolds(triangle, ray.origin)) return 0;
  // The origin is off the triangle, so the line's stretch in it is all ahead or all behind.
  return first + last > 0 ? greater(first, 0) : -1;
}
