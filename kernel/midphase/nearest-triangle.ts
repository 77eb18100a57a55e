import { distanceFromTriangle } from '../narrowphase/triangle-point';
import { Convex } from '../shapes/convex';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { PosedShape } from '../shapes/posed-shape';
import { horizon } from './horizon';
import { forEachTriangleNear } from './near-mesh-convex';

/** A point on a mesh. */
@unmanaged
export class MeshPoint extends Vec3 {
  distance: f64;
  triangle: i32;
}

const probe = Static.of<Convex>();

let best = changetype<MeshPoint>(0);
let enough: f64 = 0;

function measure(piece: Convex, point: Convex): void {
  const distance = distanceFromTriangle(piece, point.anchor, best.distance, best);
  if (distance >= best.distance) return;
  best.triangle = piece.triangle;
  horizon.limit = best.distance = distance;
  if (distance <= enough) horizon.close();
}

/** The nearest point to a world point, or any within `goodEnough`. It leaves the horizon as it was. */
export function nearestOnMesh(
  out: MeshPoint,
  mesh: PosedShape,
  point: Vec3,
  goodEnough: f64 = 0,
): MeshPoint {
  best = out;
  enough = goodEnough;
  const limit = horizon.limit;
  horizon.limit = out.distance = Infinity;
  forEachTriangleNear(mesh, true, probe.setPoint(point), measure);
  horizon.limit = limit;
  return out;
}
