// Two posed meshes, compared exactly. Both must have trees of one kind readied.
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { PosedPair } from '../../bvh/posed-pair';
import { Affine } from '../../math/affine';
import { Triangle } from '../../math/triangle';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { NO_CACHE } from '../../narrowphase/separation';
import { WarmStart } from '../../narrowphase/warm-start';
import { findCut } from '../../predicates/cut';
import { solidHoldsPartOf, UNUSED_POINT } from '../containment';
import { NO_NODE_OFFSET } from './last-hit';
import { foundPairs, PairSearch } from './pair-search';

export enum Meeting {
  Apart,
  /** At the first of `foundPairs`. */
  Crossing,
  /** One holds part of the other. */
  Contained,
}

export const meshPairSearch = Static.of<PairSearch>();

const pair = Static.of<PosedPair>();
const a = Static.of<PosedMesh>();
const b = Static.of<PosedMesh>();
const triangleA = Static.of<Triangle>();
const triangleB = Static.of<Triangle>();

/** False when the meshes are too far apart to need a search. */
export function startMeshPair(meshA: Mesh, poseA: Affine, meshB: Mesh, poseB: Affine): bool {
  pair.place(a, meshA, poseA, b, meshB, poseB);
  if (!pair.areCentresWithin(pair.summedRadii)) return false;
  meshPairSearch.start(pair);
  return true;
}

/** If one holds part of the other, `point` is in both. A cache says where to look first. */
export function findMeeting(
  meshA: Mesh,
  poseA: Affine,
  meshB: Mesh,
  poseB: Affine,
  point: Vec3 = UNUSED_POINT,
  cache: WarmStart = NO_CACHE,
  throughHoles: bool = true,
): Meeting {
  const hitNodeA = cache == NO_CACHE ? NO_NODE_OFFSET : cache.hitNodeA;
  if (hitNodeA != NO_NODE_OFFSET) cache.hitNodeA = NO_NODE_OFFSET;
  if (!startMeshPair(meshA, poseA, meshB, poseB)) return Meeting.Apart;
  if (hitNodeA != NO_NODE_OFFSET) meshPairSearch.lookFirstAt(hitNodeA, cache.hitNodeB);
  if (!meshPairSearch.findAny())
    return isEitherContained(point, throughHoles) ? Meeting.Contained : Meeting.Apart;
  if (cache != NO_CACHE) {
    cache.hitNodeA = meshPairSearch.hitNodeA;
    cache.hitNodeB = meshPairSearch.hitNodeB;
  }
  return Meeting.Crossing;
}

/** For when the search has found no pair. The arguments are those of `solidHoldsPartOf`. */
export function isEitherContained(point: Vec3 = UNUSED_POINT, throughHoles: bool = true): bool {
  return solidHoldsPartOf(a, b, point, throughHoles) || solidHoldsPartOf(b, a, point, throughHoles);
}

export function cutFoundPair(index: i32, start: Vec3, end: Vec3): void {
  a.worldTriangle(triangleA, foundPairs.get(2 * index));
  b.worldTriangle(triangleB, foundPairs.get(2 * index + 1));
  findCut(triangleA, triangleB, start, end);
}
