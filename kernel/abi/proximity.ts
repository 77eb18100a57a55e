// Whether and how near shapes are. None is empty, and each has been readied.
import { Mesh } from '../bvh/mesh';
import { addressOf, Static } from '../memory/pointers';
import { UNUSED_POINT } from '../midphase/containment';
import { findMeeting, Meeting } from '../midphase/mesh-mesh/mesh-pair';
import { Proximity } from '../narrowphase/proximity';
import { NO_CACHE } from '../narrowphase/separation';
import { shapeHolds } from '../queries/contains-point/contains-point';
import { findNearest } from '../queries/distance/distance';
import { Shape } from '../shapes/shape';
import { numbers, posedA, posedB, poses, warmStart } from './core/input';

export { Proximity };

const nearest = Static.of<Proximity>();

/** With trees of any one kind. */
export function meshesIntersect(a: Mesh, b: Mesh, isCached: bool): bool {
  const cache = isCached ? warmStart : NO_CACHE;
  return findMeeting(a, poses.at(0), b, poses.at(1), UNUSED_POINT, cache) != Meeting.Apart;
}

/** The limit is the margin. */
export function shapesAreWithin(a: Shape, b: Shape, isCached: bool): bool {
  const margin = numbers.limit;
  const cache = isCached ? warmStart : NO_CACHE;
  return findNearest(posedA(a), posedB(b), margin, margin, cache, nearest);
}

/** Returns the address of a Proximity, or 0 beyond the limit. */
export function shapesDistance(a: Shape, b: Shape, isCached: bool): usize {
  const cache = isCached ? warmStart : NO_CACHE;
  return findNearest(posedA(a), posedB(b), numbers.limit, 0, cache, nearest)
    ? addressOf(nearest)
    : 0;
}

export function shapeContainsPoint(shape: Shape): bool {
  return shapeHolds(posedA(shape), numbers.point);
}
