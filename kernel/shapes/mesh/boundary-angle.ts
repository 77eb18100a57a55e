// What an open mesh's boundary adds to a ray's crossings. Joining every boundary edge to a far
// point behind the ray closes the mesh, so the generalised winding number is the count of
// crossings, less the solid angle of that cone.
import { PosedMesh } from '../../bvh/posed-mesh';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { side } from '../../predicates/orientation';
import { SURE_TRIPLE_PRODUCT } from '../../math/bounds';

const from = Static.of<Vec3>();
const to = Static.of<Vec3>();
const towardFrom = Static.of<Vec3>();
const towardTo = Static.of<Vec3>();
const behind = Static.of<Vec3>();
const normal = Static.of<Vec3>();

function aimAt(out: Vec3, origin: Vec3, target: Vec3): Vec3 {
  out.subtract(target, origin);
  // Scaled first, so that the squares cannot underflow.
  const size = out.taxicab();
  if (size == 0) return out;
  out.set(out.x / size, out.y / size, out.z / size);
  return out.scale(out, 1 / out.length());
}

/** The boundary's share of the winding number at a point, for a ray from there through `far`. */
export function boundaryTurns(posed: PosedMesh, point: Vec3, far: Vec3): f64 {
  const mesh = posed.mesh;
  if (mesh.boundaryEdgeCount == 0) return 0;
  aimAt(behind, far, point);
  let halfAngles: f64 = 0;
  for (let edge = 0; edge < mesh.boundaryEdgeCount; edge++) {
    aimAt(towardFrom, point, posed.worldVertex(from, mesh.boundary.get(2 * edge)));
    aimAt(towardTo, point, posed.worldVertex(to, mesh.boundary.get(2 * edge + 1)));
    // Van Oosterom and Strackee's formula for the solid angle of a triangle.
    let sine = normal.cross(towardFrom, towardTo).dot(behind);
    const cosine = 1 + towardFrom.dot(towardTo) + towardFrom.dot(behind) + towardTo.dot(behind);
    // Here the ray grazes the edge, and the angle must jump just when the crossings do.
    if (abs(sine) < SURE_TRIPLE_PRODUCT && cosine < 0) {
      sine = copysign(sine, <f64>-side(point, from, to, far));
    }
    halfAngles += Math.atan2(sine, cosine);
  }
  return halfAngles / (2 * Math.PI);
}
