// How deep shapes overlap. None is empty, and each has been readied.
import { NO_CACHE } from '../narrowphase/separation';
import { posedA, posedB, warmStart } from './core/input';
import { findPenetration, Overlap } from '../queries/penetration/penetration';
import { Penetration } from '../narrowphase/proximity';
import { Shape } from '../shapes/shape';
import { Static } from '../memory/pointers';

export { setPolytopeRoom } from '../narrowphase/epa-polytope';
export { setMeshHull } from '../queries/penetration/convex-mesh';
export { Overlap, Penetration };

export const penetration = Static.of<Penetration>();

/** Unless both are convex, they are known to meet and each mesh has its hull. */
export function shapesPenetration(a: Shape, b: Shape, isCached: bool): Overlap {
  return findPenetration(posedA(a), posedB(b), isCached ? warmStart : NO_CACHE, 0, penetration);
}
