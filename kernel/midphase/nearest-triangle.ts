import { distanceFromTriangle, findFoot } from '../narrowphase/triangle-point';
import { Convex } from '../shapes/convex';
import { Proximity } from '../narrowphase/proximity';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { PosedShape } from '../shapes/posed-shape';
import { horizon } from './horizon';
import { forEachTriangleNear } from './near-mesh-convex';

const probe = Static.of<Convex>();

/** After `nearestTriangle`, its `distance`, and in `pointA` the nearest point of the mesh. */
export const nearestOnMesh = Static.of<Proximity>();

let found = 0;
let enough: f64 = 0;

function measure(piece: Convex, point: Convex): void {
  const distance = distanceFromTriangle(piece, point.anchor, nearestOnMesh.distance);
  if (distance >= nearestOnMesh.distance) return;
  findFoot(nearestOnMesh.pointA, piece);
  found = piece.triangle;
  horizon.limit = nearestOnMesh.distance = distance;
  if (distance <= enough) horizon.close();
}

/**
 * The triangle of a mesh that is nearest a world point, or any within `goodEnough` of it. It leaves
 * the horizon as it was.
 */
export function nearestTriangle(mesh: PosedShape, point: Vec3, goodEnough: f64 = 0): i32 {
  enough = goodEnough;
  const limit = horizon.limit;
  horizon.limit = nearestOnMesh.distance = Infinity;
  forEachTriangleNear(mesh, true, probe.setPoint(point), measure);
  horizon.limit = limit;
  return found;
}
