// How deep shapes overlap. None is empty, and each has been readied.
import { NO_CACHE } from '../narrowphase/separation';
import { warmStart } from '../narrowphase/warm-start';
import { findConvexPenetration, findPenetration } from '../queries/penetration/penetration';
import { Penetration } from '../narrowphase/proximity';
import { Shape } from '../shapes/shape';
import { posedA, posedB } from './core/input';
import { Static } from '../memory/pointers';

export { setPolytopeRoom } from '../narrowphase/epa-polytope';
export { meshFillsHull } from '../queries/penetration/convex-mesh';
export { Penetration };

const penetration = Static.of<Penetration>();

/** Neither is a mesh or a compound. Returns address 0 when they are apart. */
export function convexPenetration(
  a: Shape,
  b: Shape,
  areKnownToMeet: bool,
  isCached: bool,
): Penetration {
  const cache = isCached ? warmStart : NO_CACHE;
  const meet = findConvexPenetration(posedA(a), posedB(b), areKnownToMeet, cache, penetration);
  return meet ? penetration : changetype<Penetration>(0);
}

/** For shapes that meet, each with its hull if it is a mesh and otherwise itself again. */
export function concavePenetration(
  a: Shape,
  hullA: Shape,
  b: Shape,
  hullB: Shape,
  enough: f64,
): Penetration {
  findPenetration(posedA(a), hullA, posedB(b), hullB, enough, penetration);
  return penetration;
}
