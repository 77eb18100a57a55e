import { NO_CACHE } from '../narrowphase/separation';
import { Pairing, pairingOf, PosedShape } from '../shapes/posed-shape';
import { solidHoldsConvex, UNUSED_POINT } from './containment';
import { findMeeting, Meeting } from './mesh-mesh/mesh-pair';

/**
 * Whether one lies in the other, which is a solid mesh: what no pair of pieces shows. It may also be
 * so when they cross. Neither is a compound.
 */
export function liesInside(a: PosedShape, b: PosedShape, throughHoles: bool = true): bool {
  switch (pairingOf(a, b)) {
    case Pairing.MeshAndConvex:
      return solidHoldsConvex(a, b, UNUSED_POINT, throughHoles);
    case Pairing.Meshes:
      return (
        (a.mesh.solid || b.mesh.solid) &&
        findMeeting(a.mesh, a, b.mesh, b, UNUSED_POINT, NO_CACHE, throughHoles) == Meeting.Contained
      );
    case Pairing.Convex:
  }
  return false;
}
