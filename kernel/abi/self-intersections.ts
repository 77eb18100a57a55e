// A search for the self-intersections of a mesh, a stretch at a time.
import { Mesh } from '../bvh/mesh';
import { Tree } from '../bvh/tree';
import { Vec3 } from '../math/vec3';
import { Structs } from '../memory/pointers';
import { SelfSearch } from '../queries/self-intersections/search';

export { foundPairs } from '../midphase/mesh-mesh/pair-search';
export { SelfSearch };

const cut = changetype<Structs<Vec3>>(memory.data(2 * offsetof<Vec3>(), 16));

export function selfSearchBytes(tree: Tree, vertexCount: i32): f64 {
  return SelfSearch.bytesFor(tree, vertexCount);
}

export function layOutSelfSearch(
  search: SelfSearch,
  mesh: Mesh,
  tree: Tree,
  vertexCount: i32,
): void {
  search.layOut(mesh, tree, vertexCount);
}

export function startSelfSearch(search: SelfSearch, isOriented: bool): bool {
  return search.start(isOriented);
}

/** Returns how many pairs it wrote to `foundPairs`, which may be a few more than wanted. */
export function advanceSelfSearch(search: SelfSearch, wanted: i32, steps: i32): i32 {
  return search.advance(wanted, steps);
}

/** Both ends of one found pair's cut. */
export function cutOfSelfPair(search: SelfSearch, index: i32): Structs<Vec3> {
  search.cutFoundPair(index, cut.at(0), cut.at(1));
  return cut;
}
