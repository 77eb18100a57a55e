import { PosedShape } from '../shapes/posed-shape';
import { solidHoldsConvex } from './containment';
import { findMeeting, Meeting } from './mesh-mesh/mesh-pair';

/**
 * Whether one lies in the other, which is a solid mesh: what no pair of pieces shows. It may also be
 * so when they cross. Neither is a compound.
 */
export function liesInside(a: PosedShape, b: PosedShape): bool {
  if (a.isMesh != b.isMesh) return solidHoldsConvex(a, b);
  if (!a.isMesh || !(a.mesh.solid || b.mesh.solid)) return false;
  return findMeeting(a.mesh, a, b.mesh, b) == Meeting.Contained;
}
