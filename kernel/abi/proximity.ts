// Whether and how near shapes are. None is empty, and each has been readied.
import { findMeeting, findMeetingAgain, Meeting } from '../midphase/mesh-mesh/mesh-pair';
import { NO_CACHE } from '../narrowphase/separation';
import { numbers, posedA, posedB, poses, warmStart } from './core/input';
import { addressOf, Static } from '../memory/pointers';
import { Mesh } from '../bvh/mesh';
import { shapeHolds } from '../queries/contains-point/contains-point';
import { findNearest } from '../queries/distance/distance';
import { Shape } from '../shapes/shape';
import { Proximity } from '../narrowphase/proximity';

export { Proximity };

const nearest = Static.of<Proximity>();

/** With trees of any one kind. */
export function meshesIntersect(a: Mesh, b: Mesh, isCached: bool): bool {
  const meeting = isCached
    ? findMeetingAgain(a, poses.at(0), b, poses.at(1), warmStart)
    : findMeeting(a, poses.at(0), b, poses.at(1));
  return meeting != Meeting.Apart;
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
