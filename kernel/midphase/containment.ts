// Whether a solid holds part of a shape whose surface does not meet its own. If so, `point` is
// in both.
import { PosedMesh } from '../bvh/posed-mesh';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { meshHolds } from '../shapes/mesh/winding';
import { PosedShape } from '../shapes/posed-shape';
import { convexEntersHole, meshEntersHole } from './holes';
import { solidHoldsShell } from './shells';

/** For a caller that does not want the point. */
export const UNUSED_POINT = Static.of<Vec3>();

const posedSolid = Static.of<PosedMesh>();
const convex = Static.of<Convex>();

/** Without `throughHoles`, a shape that is only partly inside a leaky solid may be missed. */
export function solidHoldsPartOf(
  solid: PosedMesh,
  other: PosedMesh,
  point: Vec3,
  throughHoles: bool = true,
): bool {
  if (!solid.mesh.solid) return false;
  if (solidHoldsShell(solid, other, point)) return true;
  return throughHoles && solid.mesh.leaky && meshEntersHole(solid, other, point);
}

/** Likewise for a mesh and a convex shape, in either order. */
export function solidHoldsConvex(
  a: PosedShape,
  b: PosedShape,
  point: Vec3 = UNUSED_POINT,
  throughHoles: bool = true,
): bool {
  const solid = b.isConvex ? a : b;
  const other = b.isConvex ? b : a;
  if (!solid.mesh.solid || convex.setShape(other).isHalfSpace) return false;
  if (meshHolds(posedSolid.place(solid.mesh, solid).invert(), point.copy(convex.anchor)))
    return true;
  return throughHoles && entersHole(a, b, point);
}

/** What `throughHoles` adds to `solidHoldsConvex`. */
export function entersHole(a: PosedShape, b: PosedShape, point: Vec3): bool {
  const solid = b.isConvex ? a : b;
  if (!solid.mesh.leaky || convex.setShape(b.isConvex ? b : a).isHalfSpace) return false;
  return convexEntersHole(posedSolid.place(solid.mesh, solid).invert(), convex, point);
}
