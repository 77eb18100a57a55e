// How deep shapes overlap. None is empty, and each has been readied.
import { NO_CACHE } from '../narrowphase/separation';
import { warmStart } from '../narrowphase/warm-start';
import { addressOf } from '../memory/pointers';
import {
  findConvexPenetration,
  findPenetration,
  penetration,
} from '../queries/penetration/penetration';
import { Shape } from '../shapes/shape';
import { posedA, posedB } from './input';

/** Neither is a mesh or a compound. Returns the address of a Penetration, or 0 when they are apart. */
export function convexPenetration(a: Shape, b: Shape, areKnownToMeet: bool, isCached: bool): usize {
  const cache = isCached ? warmStart : NO_CACHE;
  const meet = findConvexPenetration(posedA(a), posedB(b), areKnownToMeet, cache);
  return meet ? addressOf(penetration) : 0;
}

/** For shapes that meet, each with its hull if it is a mesh and otherwise itself again. */
export function concavePenetration(
  a: Shape,
  hullA: Shape,
  b: Shape,
  hullB: Shape,
  enough: f64,
): usize {
  findPenetration(posedA(a), hullA, posedB(b), hullB, enough);
  return addressOf(penetration);
}
