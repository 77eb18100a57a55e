// The trees of each geometry. They go when it is disposed of, or else when it is collected.
import type { BufferGeometry, EventDispatcher, Mesh } from 'three';
import { ElementTree } from './element-tree.js';
import type { Elements } from './elements.js';

/** So few are quicker to test than to search. */
const FEW_ELEMENTS = 12;

type Trees = Map<number, ElementTree>;

interface Cache {
  /**
   * By the mesh that deforms the geometry, or else by its `attributes`: the raycast of three.js's own
   * BatchedMesh lends those of every batch to one geometry.
   */
  byHolder: WeakMap<object, Trees>;
  all: WeakRef<Trees>[];
}

const caches = /* @__PURE__ */ new WeakMap<BufferGeometry, Cache>();

function empty(trees: Trees | undefined): void {
  trees?.forEach((tree) => tree.dispose());
  trees?.clear();
}

function forgetGeometry({ target }: { target: BufferGeometry }): void {
  for (const trees of caches.get(target)?.all ?? []) empty(trees.deref());
  caches.delete(target);
}

function forgetOwner({ target }: { target: unknown }): void {
  const owner = target as Mesh;
  empty(caches.get(owner.geometry)?.byHolder.get(owner));
}

function treesOf({ geometry, owner }: Elements): Trees {
  let cache = caches.get(geometry);
  if (!cache) {
    caches.set(geometry, (cache = { byHolder: new WeakMap(), all: [] }));
    geometry.addEventListener('dispose', forgetGeometry);
  }
  const holder = owner ?? geometry.attributes;
  let trees = cache.byHolder.get(holder);
  if (!trees) {
    cache.byHolder.set(holder, (trees = new Map()));
    cache.all = [...cache.all.filter((known) => known.deref()), new WeakRef(trees)];
    (owner as EventDispatcher<{ dispose: object }> | null)?.addEventListener(
      'dispose',
      forgetOwner,
    );
  }
  return trees;
}

/** An up-to-date tree that covers the elements; null if this ray should test them all. */
export function readyTree(elements: Elements): ElementTree | null {
  const { topology, geometryId, start, end } = elements;
  if (!Number.isInteger(start) || !(end - start > FEW_ELEMENTS * topology.stride)) return null;
  const trees = treesOf(elements);
  // A draw range that starts within an element makes other elements of the same corners.
  const key = geometryId >= 0 ? geometryId : ~(3 * topology.id + (start % topology.stride));
  let tree = trees.get(key);
  if (!tree) trees.set(key, (tree = new ElementTree()));
  return tree.ready(elements) ? tree : null;
}
