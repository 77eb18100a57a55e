// A complete four-way tree without pointers. Branches are numbered as in a heap: those under b are
// 4b + 1 to 4b + 4, and their boxes are the lanes of node b. The branches of the last level are
// slots, each holding one of the caller's boxes or none. So the depth depends on the capacity
// alone, and every subtree is a run of slots that can be rebuilt by itself.
import { addressOf, Structs, Values } from '../memory/pointers';
import { BoxLane, BoxNode } from './box-node';
import { ExactBox } from './exact-box';

/** No slot, or no box. As a box's index it finds an empty one. */
export const NONE = -1;

/** A cluster is a node two levels above the slots. Its extent tells how well its boxes belong together. */
export const CLUSTER_SLOTS = 16;

/** Slots come in multiples of this, so that every node in use has all four children. */
const LEAST_SLOTS = 4 * CLUSTER_SLOTS;

@unmanaged
export class BoxTree {
  /** Nodes hold offsets from this point. */
  originX: f64;
  originY: f64;
  originZ: f64;

  boxes: Structs<ExactBox>;
  nodes: Structs<BoxNode>;
  slotOfBox: Values<i32>;
  boxInSlot: Values<i32>;
  /** Each cluster's extent when it was last sorted, as a row. */
  sortedExtents: Values<v128>;
  /** The runtime lists the boxes that moved here. */
  moved: Values<i32>;
  /** For each box; all zero between searches. */
  isMoved: Values<u8>;
  /** A row for each box. */
  scratch: Values<v128>;

  boxCount: i32;
  slotCapacity: i32;
  /** Slots from here on are unused. */
  slotEnd: i32;
  /** The slots from here on are the tail: those filled one by one since the rest were sorted. */
  sortedEnd: i32;
  /** How many boxes have left the tail since it was last packed. */
  tailHoles: i32;
  /** Levels of nodes. */
  depth: i32;
  /** The branch that is slot 0. */
  firstSlot: i32;
  /** The slowdown, summed over the updates since the last whole rebuild. */
  summedSlowdown: f32;

  get firstLeaf(): i32 {
    return parentOf(this.firstSlot);
  }

  get firstCluster(): i32 {
    return parentOf(this.firstLeaf);
  }

  /** The box of any branch but the root. */
  laneOf(branch: i32): BoxLane {
    return laneIn(this.nodes, branch);
  }
}

const HEADER_BYTES: usize = (offsetof<BoxTree>() + 15) & ~15;

export function parentOf(branch: i32): i32 {
  return (branch - 1) >> 2;
}

export function firstChildOf(branch: i32): i32 {
  return 4 * branch + 1;
}

export function laneIn(nodes: Structs<BoxNode>, branch: i32): BoxLane {
  return nodes.at(parentOf(branch)).lane((branch - 1) & 3);
}

/** Half as many again as there are boxes, so that a rebuild is paid for by many relocations. */
function slotsFor(capacity: i32): i32 {
  return (capacity + capacity / 2 + LEAST_SLOTS) & -LEAST_SLOTS;
}

function depthFor(slots: i32): i32 {
  return (33 - clz(slots - 1)) >> 1;
}

function branchesAbove(level: i32): i32 {
  return <i32>((((<i64>1) << (2 * level)) - 1) / 3);
}

/** In float64, since it may be more than any memory holds. */
export function boxTreeBytes(capacity: i32): f64 {
  const slots = slotsFor(capacity);
  const nodes = <f64>(branchesAbove(depthFor(slots) - 1) + slots / 4) * <f64>offsetof<BoxNode>();
  const perBox = <f64>(offsetof<ExactBox>() + sizeof<v128>() + 2 * sizeof<i32>() + sizeof<u8>());
  const perSlot = <f64>(sizeof<i32>() + sizeof<v128>() / CLUSTER_SLOTS);
  return <f64>HEADER_BYTES + nodes + (<f64>capacity + 1) * perBox + <f64>slots * perSlot;
}

/** Makes an empty tree in `boxTreeBytes(capacity)` bytes. */
export function layOutBoxTree(tree: BoxTree, capacity: i32): void {
  const slots = slotsFor(capacity);
  tree.slotCapacity = slots;
  tree.depth = depthFor(slots);
  tree.firstSlot = branchesAbove(tree.depth);
  tree.boxCount = tree.slotEnd = tree.sortedEnd = tree.tailHoles = 0;
  tree.summedSlowdown = 0;

  const nodeCount = tree.firstLeaf + slots / 4;
  tree.nodes = changetype<Structs<BoxNode>>(addressOf(tree) + HEADER_BYTES);
  tree.scratch = changetype<Values<v128>>(tree.nodes.at(nodeCount));
  tree.boxes = changetype<Structs<ExactBox>>(tree.scratch.from(capacity)).from(1);
  tree.boxInSlot = changetype<Values<i32>>(tree.boxes.at(capacity));
  tree.sortedExtents = changetype<Values<v128>>(tree.boxInSlot.from(slots));
  tree.slotOfBox = changetype<Values<i32>>(tree.sortedExtents.from(slots / CLUSTER_SLOTS));
  tree.moved = tree.slotOfBox.from(capacity);
  tree.isMoved = changetype<Values<u8>>(tree.moved.from(capacity));

  for (let i = 0; i < nodeCount; i++) tree.nodes.at(i).clear();
  memory.fill(addressOf(tree.boxInSlot), <u8>NONE, <usize>slots * 4);
  memory.fill(addressOf(tree.slotOfBox), <u8>NONE, <usize>capacity * 4);
  memory.fill(addressOf(tree.isMoved), 0, <usize>capacity);
  const none = tree.boxes.at(NONE);
  none.lowX = none.lowY = none.lowZ = Infinity;
  none.highX = none.highY = none.highZ = -Infinity;
}
