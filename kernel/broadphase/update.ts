// Keeps a box tree fit to search while its boxes move, come and go.
//
// When many move, all nodes are refitted, and the tree is rebuilt once its looseness has cost about
// as much as that does. When few move, only the nodes above them are. A box that strays from its
// neighbours moves to the end of the slots, where new boxes go too, and each subtree there is
// sorted as it fills up (Bentley and Saxe's logarithmic method).
import { add4, mul4, splat } from '../math/simd';
import { rowOf } from './box-node';
import { BoxTree, CLUSTER_SLOTS, NONE } from './box-tree';
import { sortByMedians } from './median-sort';
import { hasStrayed, noteSorted, slowdownOf } from './quality';
import { chooseOrigin, fitLeaves, fitRun, fitSlot } from './refit';

/** A rebuild takes about as long as this much slowdown adds to a search for all pairs. */
const REBUILD_COST: f32 = 2.5;

/** Clusters can drift into each other undistorted, so moving every box adds at least this slowdown. */
const UNSEEN_SLOWDOWN: f32 = REBUILD_COST / 64;

/** With more than one box in this many new, rebuilding is quicker than adding each. */
const BOXES_PER_NEWCOMER = 8;

/** Rebuilds the subtree of these slots, whose leaves are fitted. Returns how many boxes it has. */
function sortRun(tree: BoxTree, start: i32, end: i32): i32 {
  const points = tree.scratch;
  let count = 0;
  for (let slot = start; slot < end; slot++) {
    const index = tree.boxInSlot.get(slot);
    if (index == NONE) continue;
    tree.boxInSlot.set(slot, NONE);
    const box = tree.laneOf(tree.firstSlot + slot);
    if (box.isEmpty) {
      tree.slotOfBox.set(index, NONE);
    } else {
      // A quarter of the sum, so that no difference of two overflows.
      const centre = add4(mul4(rowOf(box.low), splat(0.25)), mul4(rowOf(box.high), splat(0.25)));
      points.set(count++, i32x4.replace_lane(centre, 3, index));
    }
  }
  sortByMedians(points, count);
  for (let i = 0; i < count; i++) place(tree, i32x4.extract_lane(points.get(i), 3), start + i);
  fitRun(tree, start, end);
  noteSorted(tree, start, end);
  return count;
}

function place(tree: BoxTree, index: i32, slot: i32): void {
  tree.boxInSlot.set(slot, index);
  tree.slotOfBox.set(index, slot);
}

function sortAll(tree: BoxTree): void {
  tree.slotEnd = tree.sortedEnd = sortRun(tree, 0, tree.slotEnd);
  tree.tailHoles = 0;
  tree.summedSlowdown = 0;
}

/** Closes the tail's holes, so that a few restless boxes do not use up the slots. */
function packTail(tree: BoxTree): void {
  const start = tree.sortedEnd & -CLUSTER_SLOTS;
  tree.slotEnd = start + sortRun(tree, start, tree.slotEnd);
  tree.sortedEnd = min(tree.sortedEnd, tree.slotEnd);
  tree.tailHoles = 0;
}

function rebuild(tree: BoxTree): void {
  for (let i = 0; i < tree.boxCount; i++) place(tree, i, i);
  for (let slot = tree.boxCount; slot < tree.slotEnd; slot++) tree.boxInSlot.set(slot, NONE);
  tree.slotEnd = max(tree.slotEnd, tree.boxCount);
  chooseOrigin(tree);
  fitLeaves(tree, 0, tree.slotEnd);
  sortAll(tree);
}

/** There must be a slot left. */
function append(tree: BoxTree, index: i32): void {
  const slot = tree.slotEnd++;
  place(tree, index, slot);
  fitSlot(tree, slot);
  const filled = 1 << (ctz(tree.slotEnd) & ~1);
  if (filled < CLUSTER_SLOTS) {
    noteSorted(tree, slot, slot + 1);
    return;
  }
  const start = tree.slotEnd - filled;
  sortRun(tree, start, tree.slotEnd);
  // Or else packing the tail could have this subtree fill up, and be sorted, again and again.
  if (start < tree.sortedEnd) {
    tree.sortedEnd = tree.slotEnd;
    tree.tailHoles = 0;
  }
}

function vacate(tree: BoxTree, index: i32): void {
  const slot = tree.slotOfBox.get(index);
  if (slot != NONE) tree.boxInSlot.set(slot, NONE);
  if (slot >= tree.sortedEnd) tree.tailHoles++;
  tree.slotOfBox.set(index, NONE);
}

function isWaiting(tree: BoxTree, index: i32): bool {
  return tree.slotOfBox.get(index) == NONE && !tree.boxes.at(index).isEmpty;
}

/** Whether most slots were filled since the last rebuild, and enough of them to pay for another. */
function isOutgrown(tree: BoxTree): bool {
  return tree.slotEnd > 2 * tree.sortedEnd + tree.boxCount / BOXES_PER_NEWCOMER + CLUSTER_SLOTS;
}

/** Any of the boxes may have changed, and their count too. */
export function updateAllBoxes(tree: BoxTree, count: i32): void {
  for (let i = count; i < tree.boxCount; i++) vacate(tree, i);
  tree.boxCount = count;
  let waiting = 0;
  for (let i = 0; i < count; i++) if (isWaiting(tree, i)) waiting++;
  const room = min(count / BOXES_PER_NEWCOMER, tree.slotCapacity - tree.slotEnd);
  if (waiting > room || tree.slotEnd > 2 * count) {
    rebuild(tree);
    return;
  }
  chooseOrigin(tree);
  fitRun(tree, 0, tree.slotEnd);
  for (let i = 0; waiting > 0 && i < count; i++) if (isWaiting(tree, i)) append(tree, i);
  tree.summedSlowdown += slowdownOf(tree) + UNSEEN_SLOWDOWN;
  if (tree.summedSlowdown > REBUILD_COST) sortAll(tree);
}

/** Only the boxes listed in `tree.moved` are new or have changed. */
export function updateMovedBoxes(tree: BoxTree, count: i32, movedCount: i32): void {
  tree.boxCount = count;
  tree.summedSlowdown += (UNSEEN_SLOWDOWN * <f32>movedCount) / <f32>max(count, 1);
  if (
    tree.slotEnd + movedCount > tree.slotCapacity ||
    isOutgrown(tree) ||
    tree.summedSlowdown > REBUILD_COST
  ) {
    rebuild(tree);
    return;
  }
  for (let i = 0; i < movedCount; i++) {
    const index = tree.moved.get(i);
    const slot = tree.slotOfBox.get(index);
    if (slot == NONE) continue;
    fitSlot(tree, slot);
    if (hasStrayed(tree, slot)) {
      vacate(tree, index);
      fitSlot(tree, slot);
    }
  }
  if (2 * tree.tailHoles > tree.slotEnd - tree.sortedEnd + CLUSTER_SLOTS) packTail(tree);
  for (let i = 0; i < movedCount; i++) {
    if (isWaiting(tree, tree.moved.get(i))) append(tree, tree.moved.get(i));
  }
}
