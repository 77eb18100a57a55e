// Moves a tree between the kernel and a form that does not depend on its layout there.
import * as abi from './generated/saved-trees.js';
import { CD, type HierarchyKind, OBB } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** As Plan in kernel/bvh/build/plan.ts, with what is costly to find again. */
export interface SavedTree {
  order: Uint32Array;
  steps: Uint8Array;
  /** Three axes for each oriented box, children before parents. Empty for other trees. */
  axes: Float32Array;
}

export const NUMBERS_PER_BOX = 9;

/** Lends `use` a view of the tree, which lasts until it returns. It must not call the kernel. */
export function withSavedTree<T>(
  mesh: KernelMesh,
  kind: HierarchyKind,
  use: (tree: SavedTree) => T,
): T {
  const core = kernel();
  const tree = mesh.treeAddress(kind);
  const words = tree >>> 2;
  // One node only holds the root, and is not saved.
  const nodeCount = core.u32[words + abi.TREE_NODE_COUNT_WORD] - 1;
  const boxCount = kind === OBB ? nodeCount + core.u32[words + abi.TREE_LEAF_COUNT_WORD] : 0;
  return withRoom(mesh.triangleCount, 1 + 4 * nodeCount, NUMBERS_PER_BOX * boxCount, (room) => {
    core.exports.saveTree(tree, room.order.byteOffset, room.steps.byteOffset, room.axes.byteOffset);
    return use(room);
  });
}

/**
 * Gives the mesh a tree of a kind that it lacks. The plan and the axes must have been checked.
 * False, with the mesh unchanged, if a patch is not convex.
 */
export function restoreTree(mesh: KernelMesh, kind: HierarchyKind, saved: SavedTree): boolean {
  const core = kernel();
  const { exports } = core;
  return withRoom(saved.order.length, saved.steps.length, saved.axes.length, (room) => {
    room.order.set(saved.order);
    room.steps.set(saved.steps);
    room.axes.set(saved.axes);
    // Allocating the tree may detach these views.
    const axes = room.axes.byteOffset;
    const plan = exports.restorePlan(
      room.order.byteOffset,
      room.steps.byteOffset,
      room.steps.length,
    );
    const tree = core.allocate(exports.treeBytes(plan, kind));
    exports.layOutTree(tree.address, plan, kind);

    if (kind === OBB) exports.fitTreeAlong(tree.address, mesh.address, axes);
    else exports.fitTree(tree.address, mesh.address);
    const isSound = kind !== CD || exports.leavesArePatches(tree.address, mesh.address) === 1;
    if (isSound) mesh.adoptTree(kind, tree);
    else core.free(tree);
    return isSound;
  });
}

function withRoom<T>(
  orderLength: number,
  stepsLength: number,
  axesLength: number,
  use: (room: SavedTree) => T,
): T {
  const core = kernel();
  const block = core.allocate(4 * (orderLength + axesLength) + stepsLength);
  try {
    const { buffer } = core.u32;
    const axesAt = block.address + 4 * orderLength;
    return use({
      order: new Uint32Array(buffer, block.address, orderLength),
      axes: new Float32Array(buffer, axesAt, axesLength),
      steps: new Uint8Array(buffer, axesAt + 4 * axesLength, stepsLength),
    });
  } finally {
    core.free(block);
  }
}
