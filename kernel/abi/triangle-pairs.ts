// A search for the triangle pairs of two meshes, a stretch at a time.
import {
  cutFoundPair,
  isEitherContained,
  meshPairSearch,
  startMeshPair,
} from '../midphase/mesh-mesh/mesh-pair';
import { PAIR_BATCH } from '../midphase/mesh-mesh/pair-search';
import { Vec3 } from '../math/vec3';
import { Structs } from '../memory/pointers';
import { Mesh } from '../bvh/mesh';
import { poses } from './core/input';

export { foundPairs } from '../midphase/mesh-mesh/pair-search';
export { branchesA, branchesB, PairStack, pairStack } from '../midphase/mesh-mesh/pair-stack';

const cut = changetype<Structs<Vec3>>(memory.data(2 * offsetof<Vec3>(), 16));

/** False when the meshes are too far apart to need a search. */
export function startPairSearch(a: Mesh, b: Mesh): bool {
  return startMeshPair(a, poses.at(0), b, poses.at(1));
}

/** Returns how many pairs it wrote to `foundPairs`, which may be a few more than wanted. */
export function advancePairSearch(wanted: i32, steps: i32): i32 {
  return meshPairSearch.advance(min(wanted, PAIR_BATCH), steps);
}

/** Both ends of one found pair's cut. */
export function cutOfFoundPair(index: i32): Structs<Vec3> {
  cutFoundPair(index, cut.at(0), cut.at(1));
  return cut;
}

export function searchedMeshIsContained(): bool {
  return isEitherContained();
}
