// Union-find. An item holds its parent, or if it is a root, minus the size of its set.
import { allocate } from './allocate.js';

export function separateSets(count: number): Int32Array {
  return allocate(Int32Array, count).fill(-1);
}

export function findRoot(parents: Int32Array, item: number): number {
  let root = item;
  while (parents[root] >= 0) root = parents[root];
  if (root !== item) parents[item] = root;
  return root;
}

/** Hangs the smaller set under the larger, which keeps paths short, and returns the new root. */
export function unite(parents: Int32Array, rootA: number, rootB: number): number {
  if (rootA === rootB) return rootA;
  const larger = parents[rootA] <= parents[rootB] ? rootA : rootB;
  const smaller = rootA + rootB - larger;
  parents[larger] += parents[smaller];
  parents[smaller] = larger;
  return larger;
}

/** As `unite`, for any two items. */
export function joinSets(parents: Int32Array, a: number, b: number): void {
  unite(parents, findRoot(parents, a), findRoot(parents, b));
}
