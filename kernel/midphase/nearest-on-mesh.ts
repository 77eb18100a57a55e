import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { distanceFromTriangle } from '../narrowphase/triangle-point';
import { Convex } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { cutoff } from './cutoff';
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
  best.distance = distance;
  cutoff.distance = min(cutoff.distance, distance);
  if (distance <= enough) cutoff.stop();
}

/** The nearest point to a world point, or any within `goodEnough`. It leaves the cutoff as it was. */
export function nearestOnMesh(
  out: MeshPoint,
  mesh: PosedShape,
  point: Vec3,
  goodEnough: f64 = 0,
): MeshPoint {
  nearestOnMeshWithin(out, mesh, point, Infinity, goodEnough);
  return out;
}

/** Likewise, but false if the mesh is further than `limit`. */
export function nearestOnMeshWithin(
  out: MeshPoint,
  mesh: PosedShape,
  point: Vec3,
  limit: f64,
  goodEnough: f64,
): bool {
  best = out;
  enough = goodEnough;
  const before = cutoff.distance;
  cutoff.distance = limit;
  out.distance = Infinity;
  forEachTriangleNear(mesh, true, probe.setPoint(point), measure);
  cutoff.distance = before;
  return out.distance <= limit;
}
