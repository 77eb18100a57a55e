// Whether a solid mesh is the same set as its convex hull.
import { Convex } from '../../shapes/convex';
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { findUnitNormal } from '../../narrowphase/simplex';
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Hull } from '../../shapes/hull/hull';
import { meshHolds } from '../../shapes/mesh/winding';
import { MeshShape } from '../../shapes/mesh/mesh-shape';

const identity = Static.of<Affine>();
const posed = Static.of<PosedMesh>();
const outline = Static.of<Convex>();
const middle = Static.of<Convex>();
const point = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const measured = Static.of<Proximity>();

/** A triangle's middle is on the hull's surface only if all of it is. */
function liesOnHull(a: Vec3, b: Vec3, c: Vec3, tolerance: f64): bool {
  middle.setPoint(point.lerp(point.lerp(a, b, 0.5), c, 1.0 / 3));
  if (findUnitNormal(normal, a, b, c)) {
    const height = point.subtract(point, outline.anchor).dot(normal);
    if (outline.extentAlong(normal) - height <= tolerance) return true;
  }
  // Rounding tilts a sliver's own normal too far to go by.
  return measureOverlap(outline, middle, Infinity, NO_CACHE, measured) >= -tolerance;
}

function fillsHull(mesh: Mesh, hull: Hull, tolerance: f64): bool {
  identity.setIdentity();
  if (mesh.leaky || !mesh.solid) return false;
  if (!meshHolds(posed.place(mesh, identity).invert(), hull.centre)) return false;
  outline.copy(identity);
  outline.finishHull(hull);
  for (let i = 0; i < mesh.triangleCount; i++) {
    const a = mesh.corner(i, 0);
    if (!liesOnHull(a, mesh.corner(i, 1), mesh.corner(i, 2), tolerance)) return false;
  }
  return true;
}

/** The mesh must be readied. It counts as convex if it has no dent deeper than `tolerance`. */
export function setMeshHull(mesh: MeshShape, hull: Hull, tolerance: f64): void {
  mesh.hull = hull;
  mesh.fillsHull = i32(fillsHull(mesh, hull, tolerance));
}
