// Whether and how near shapes are. None is empty, and each has been readied.
import {
  findMeeting,
  findMeetingAgain,
  Meeting,
  meshPairSearch,
  startMeshPair,
} from '../midphase/mesh-mesh/mesh-pair';
import { NO_CACHE } from '../narrowphase/separation';
import { warmStart } from '../narrowphase/warm-start';
import { addressOf, Static } from '../memory/pointers';
import { Mesh } from '../bvh/mesh';
import { PosedMesh } from '../bvh/posed-mesh';
import { shapeHolds } from '../queries/contains-point/contains-point';
import { findNearest, nearestPair } from '../queries/distance/distance';
import { Shape } from '../shapes/shape';
import { meshHolds } from '../shapes/mesh/winding';
import { numbers, posedA, posedB, poses, vectors } from './input';

const posedMesh = Static.of<PosedMesh>();

/** With trees of any one kind. */
export function meshesIntersect(a: Mesh, b: Mesh, isCached: bool): bool {
  const meeting = isCached
    ? findMeetingAgain(a, poses.at(0), b, poses.at(1), warmStart)
    : findMeeting(a, poses.at(0), b, poses.at(1));
  return meeting != Meeting.Apart;
}

/** As `meshesIntersect`, of the triangles alone. */
export function meshSurfacesMeet(a: Mesh, b: Mesh): bool {
  return startMeshPair(a, poses.at(0), b, poses.at(1)) && meshPairSearch.findAny();
}

/** The first number is the margin. */
export function shapesAreWithin(a: Shape, b: Shape, isCached: bool): bool {
  const margin = numbers.get(0);
  return findNearest(posedA(a), posedB(b), margin, margin, isCached ? warmStart : NO_CACHE);
}

/** The first number is the limit. Returns the address of a Proximity, or 0 beyond the limit. */
export function shapesDistance(a: Shape, b: Shape, isCached: bool): usize {
  const cache = isCached ? warmStart : NO_CACHE;
  return findNearest(posedA(a), posedB(b), numbers.get(0), 0, cache) ? addressOf(nearestPair) : 0;
}

/** The first vector is the point. */
export function shapeContainsPoint(shape: Shape): bool {
  return shapeHolds(posedA(shape), vectors.at(0));
}

/** As `shapeContainsPoint`, without the code for other shapes. */
export function meshContainsPoint(mesh: Mesh): bool {
  return meshHolds(posedMesh.place(mesh, poses.at(0)).invert(), vectors.at(0));
}
