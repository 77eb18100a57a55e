import { BufferAttribute, BufferGeometry, Matrix4 } from 'three';
import { CENTER, ExtendedTriangle, MeshBVH, SAH } from 'three-mesh-bvh';
import { timerOf } from '../measure/race.js';
import { ordersOf } from '../measure/tuning.js';
import { memoize } from '../memoize.js';

/** @import { BVHOptions } from 'three-mesh-bvh' */
/** @import { Geometry, Query, Setup, Timer, Workload } from '../types.js' */

/**
 * @typedef {object} Choices
 * @property {ReturnType<typeof treeKind>} tree
 * @property {'bvhcast' | 'intersectsGeometry'} method
 * @property {boolean} swapped Whether the method is called on B's tree.
 */

/**
 * Building reorders the index, so each tree gets a copy.
 * @param {Geometry} geometry
 */
function bufferGeometryOf({ positions, indices }) {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices.slice(), 1));
}

/**
 * @param {string} name
 * @param {BVHOptions} options
 */
function treeKind(name, options) {
  /** @type {(geometry: Geometry) => MeshBVH} */
  const of = memoize((source) => {
    const geometry = bufferGeometryOf(source);
    const tree = new MeshBVH(geometry, { ...options, verbose: false });
    geometry.boundsTree = tree;
    return tree;
  });
  return { name, of };
}

const DEFAULT_SAH = treeKind('SAH, leaves of 10', { strategy: SAH, targetLeafSize: 10 });
const TREES = [
  treeKind('SAH, leaves of 4', { strategy: SAH, targetLeafSize: 4 }),
  treeKind('SAH, leaves of 2', { strategy: SAH, targetLeafSize: 2 }),
  treeKind('SAH, leaves of 1', { strategy: SAH, targetLeafSize: 1 }),
  DEFAULT_SAH,
  treeKind('CENTER, leaves of 4', { strategy: CENTER, targetLeafSize: 4 }),
];

/**
 * For each triangle of the reordered index, its number in the original.
 * @param {Geometry} geometry
 * @param {MeshBVH} tree
 */
function originalTriangles({ indices }, tree) {
  /** @type {(index: ArrayLike<number>) => number[]} */
  const sortedByCorners = (index) =>
    Array.from({ length: index.length / 3 }, (_, triangle) => triangle).sort(
      (s, t) =>
        index[3 * s] - index[3 * t] ||
        index[3 * s + 1] - index[3 * t + 1] ||
        index[3 * s + 2] - index[3 * t + 2],
    );
  const before = sortedByCorners(indices);
  const original = new Uint32Array(before.length);
  sortedByCorners(tree.geometry.index?.array ?? []).forEach((triangle, rank) => {
    original[triangle] = before[rank];
  });
  return original;
}

/**
 * @param {Query} query
 * @param {Workload} workload
 * @param {Choices} choices
 * @returns {Setup}
 */
function setupOf(query, { scene, posesA, posesB }, { tree, method, swapped }) {
  const sides = [
    { bvh: tree.of(scene.a), poses: posesA.map((pose) => new Matrix4().fromArray(pose)) },
    { bvh: tree.of(scene.b), poses: posesB.map((pose) => new Matrix4().fromArray(pose)) },
  ];
  const [own, other] = swapped ? sides.reverse() : sides;
  const relative = new Matrix4();
  /** @type {number[]} */
  const pairs = [];
  const callbacks = {
    /** @type {(s: ExtendedTriangle, t: ExtendedTriangle, i: number, j: number) => boolean} */
    intersectsTriangles(s, t, i, j) {
      if (!s.intersectsTriangle(t)) return false;
      if (query === 'intersects') return true;
      pairs.push(swapped ? j : i, swapped ? i : j);
      return false;
    },
  };
  /** @param {number} pose */
  function ask(pose) {
    if (query === 'pairs') pairs.length = 0;
    relative.copy(own.poses[pose]).invert().multiply(other.poses[pose]);
    return method === 'bvhcast'
      ? own.bvh.bvhcast(other.bvh, relative, callbacks)
      : own.bvh.intersectsGeometry(other.bvh.geometry, relative);
  }
  /** @type {Uint32Array[] | undefined} */
  let original;
  return {
    description: `${method}${swapped ? ' from B' : ''}, ${tree.name}`,
    ask,
    lastPairs() {
      const numbers = (original ??= [scene.a, scene.b].map((mesh) =>
        originalTriangles(mesh, tree.of(mesh)),
      ));
      return pairs.map((triangle, at) => numbers[at % 2][triangle]);
    },
  };
}

/**
 * @param {Query} query
 * @param {Workload} workload
 */
export function threeMeshBvhSetups(query, workload) {
  /** @type {Choices['method'][]} */
  const methods = query === 'intersects' ? ['bvhcast', 'intersectsGeometry'] : ['bvhcast'];
  return methods.flatMap((method) =>
    TREES.flatMap((tree) =>
      ordersOf(workload.scene).map((swapped) =>
        setupOf(query, workload, { tree, method, swapped }),
      ),
    ),
  );
}

/**
 * Times an SAH build with the default leaf size. Making the BufferGeometry is left out.
 * @param {Geometry} source
 * @returns {Timer}
 */
export function threeMeshBvhBuildTimer(source) {
  return (passes) => {
    const geometries = Array.from({ length: passes }, () => bufferGeometryOf(source));
    const start = performance.now();
    for (const geometry of geometries) new MeshBVH(geometry, { strategy: SAH, verbose: false });
    return performance.now() - start;
  };
}

/**
 * Vertices, index and an SAH tree with the default leaf size.
 * @param {Geometry} geometry
 */
export function threeMeshBvhByteLength(geometry) {
  const { roots } = MeshBVH.serialize(DEFAULT_SAH.of(geometry), { cloneBuffers: false });
  const arrays = [geometry.positions, geometry.indices, ...roots];
  return arrays.reduce((sum, array) => sum + array.byteLength, 0);
}

/**
 * Times `refit` alone, in each tree that queries are tried with and in the default one. The vertices are already in place.
 * @param {Geometry} geometry
 * @returns {{ description: string, time: Timer }[]}
 */
export function threeMeshBvhRefitters(geometry) {
  return [...TREES, treeKind('CENTER, leaves of 10', { strategy: CENTER })].map((tree) => {
    const bvh = tree.of(geometry);
    return { description: tree.name, time: timerOf(() => bvh.refit()) };
  });
}

/** @param {Geometry} geometry */
export const threeMeshBvhTrees = (geometry) =>
  TREES.map(({ name, of }) => ({ name, tree: of(geometry) }));

/**
 * A tree's `bvhcast` against itself, in each tree that queries are tried with. Pairs that share a
 * vertex are passed over before they are read, which is the least work, and misses folds.
 * @param {Geometry} geometry
 * @returns {{ description: string, time: Timer, listPairs: () => number[] }[]}
 */
export function threeMeshBvhSelfSearches(geometry) {
  const identity = new Matrix4();
  const position = new BufferAttribute(geometry.positions, 3);
  const [s, t] = [new ExtendedTriangle(), new ExtendedTriangle()];
  return TREES.map(({ name, of }) => {
    const tree = of(geometry);
    const index = /** @type {Uint32Array} */ (tree.geometry.index?.array);
    /** @type {number[]} */
    const pairs = [];
    /** @type {(triangle: ExtendedTriangle, at: number) => ExtendedTriangle} */
    const read = (triangle, at) => {
      triangle.setFromAttributeAndIndices(position, index[at], index[at + 1], index[at + 2]);
      triangle.needsUpdate = true;
      return triangle;
    };
    /** @type {(at: number, vertex: number) => boolean} */
    const has = (at, vertex) =>
      index[at] === vertex || index[at + 1] === vertex || index[at + 2] === vertex;
    const callbacks = {
      /** @type {(first: number, count: number, other: number, otherCount: number) => boolean} */
      intersectsRanges(first, count, other, otherCount) {
        for (let i = 3 * first; i < 3 * (first + count); i += 3) {
          let isRead = false;
          for (let j = Math.max(3 * other, i + 3); j < 3 * (other + otherCount); j += 3) {
            if (has(j, index[i]) || has(j, index[i + 1]) || has(j, index[i + 2])) continue;
            if (!isRead) read(s, i);
            isRead = true;
            if (s.intersectsTriangle(read(t, j))) pairs.push(i / 3, j / 3);
          }
        }
        return false;
      },
    };
    const search = () => {
      pairs.length = 0;
      tree.bvhcast(tree, identity, callbacks);
    };
    const listPairs = () => {
      const numbers = originalTriangles(geometry, tree);
      search();
      return pairs.map((triangle) => numbers[triangle]);
    };
    return { description: name, time: timerOf(search), listPairs };
  });
}
