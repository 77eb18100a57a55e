// Whether a solid holds part of a shape whose surface does not meet its own. If so, `point` is
// in both.
import { PosedMesh } from '../bvh/posed-mesh';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { meshHolds } from '../shapes/mesh/winding';
import { PosedShape } from '../shapes/posed-shape';
import { reachesThroughHole } from './holes';

/** For a caller that does not want the point. */
export const UNUSED_POINT = Static.of<Vec3>();

const direction = Static.of<Vec3>();
const posedSolid = Static.of<PosedMesh>();
const convex = Static.of<Convex>();

/** A shell that crosses no surface is all inside or all outside, so one vertex speaks for it. */
export function solidHoldsPartOf(solid: PosedMesh, other: PosedMesh, point: Vec3): bool {
  if (!solid.mesh.solid) return false;
  const mesh = other.mesh;
  for (let shell = 0; shell < mesh.shellCount; shell++) {
    if (meshHolds(solid, other.worldVertex(point, mesh.shellVertices.get(shell)))) return true;
  }
  return solid.mesh.leaky && reachesThroughHole(solid, other, point);
}

/**
 * Likewise for a mesh and a convex shape, in either order. One that enters through a hole is caught
 * by its extreme points.
 */
export function solidHoldsConvex(a: PosedShape, b: PosedShape, point: Vec3 = UNUSED_POINT): bool {
  const solid = b.isConvex ? a : b;
  const other = b.isConvex ? b : a;
  if (!solid.mesh.solid || convex.setShape(other).isHalfSpace) return false;
  if (meshHolds(posedSolid.place(solid.mesh, solid).invert(), point.copy(convex.anchor)))
    return true;
  if (!solid.mesh.leaky) return false;
  for (let way = 0; way < 27; way++) {
    direction.normalise(
      direction.set(<f64>(way % 3) - 1, <f64>((way / 3) % 3) - 1, <f64>(way / 9) - 1),
    );
    convex.support(point, direction);
    point.addScaled(point, direction, convex.rounding).add(point, convex.anchor);
    if (meshHolds(posedSolid, point)) return true;
  }
  return false;
}
