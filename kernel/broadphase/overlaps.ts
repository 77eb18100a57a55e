// Finds a box tree's overlapping pairs, a batch at a time.
//
// Each level has a queue of pairs of branches that overlap. Opening a pair appends to the next queue
// without a jump that depends on the boxes, and the deepest queue is served first, so all are short.
import { addressOf, Structs, Values } from '../memory/pointers';
import { BoxNode } from './box-node';
import { BoxTree, firstChildOf, laneIn, NONE } from './box-tree';

const QUEUE_LENGTH = 512;

/** Opening one pair writes no further than this. */
const MOST_CHILD_PAIRS = 16;

/** A queue for each level of the deepest tree that fits in memory, and one for the slots. */
const MOST_QUEUES = 16;

const BATCH_PAIRS = 4 * QUEUE_LENGTH;

/** A search gives up once float64 has refused this many pairs for each box and each real pair. */
const MOST_REFUSALS: i64 = 16;
const FREE_REFUSALS: i64 = 4096;

/** The 4 by 4 pairs of a node's lanes with each other, a bit each: once, and without i, i. */
const PAIRS_ONCE = 0x8cef;
const DISTINCT_PAIRS_ONCE = 0x08ce;

/** For each set of four bits, the lanes that are set, packed to the front. */
// prettier-ignore
const PACKED_LANES = changetype<Values<v128>>(memory.data<i32>([
  0, 0, 0, 0,  0, 0, 0, 0,  1, 0, 0, 0,  0, 1, 0, 0,  2, 0, 0, 0,  0, 2, 0, 0,  1, 2, 0, 0,  0, 1, 2, 0,
  3, 0, 0, 0,  0, 3, 0, 0,  1, 3, 0, 0,  0, 1, 3, 0,  2, 3, 0, 0,  0, 2, 3, 0,  1, 2, 3, 0,  0, 1, 2, 3,
], 16));

/** QUEUE_LENGTH first branches, then as many second ones. */
@unmanaged
class Queue {
  first(index: i32): i32 {
    return load<i32>(addressOf(this) + <usize>index * 4);
  }

  second(index: i32): i32 {
    return load<i32>(addressOf(this) + <usize>index * 4, 4 * QUEUE_LENGTH);
  }

  /** Pairs `first` with the chosen lanes' branches, which start at `seconds`. Returns the length. */
  @inline
  push(length: i32, first: i32, seconds: v128, lanes: i32): i32 {
    const at = addressOf(this) + <usize>length * 4;
    v128.store(at, i32x4.splat(first));
    v128.store(at, i32x4.add(seconds, PACKED_LANES.get(lanes)), 4 * QUEUE_LENGTH);
    return length + popcnt(lanes);
  }
}

const QUEUES = memory.data(MOST_QUEUES * 8 * QUEUE_LENGTH, 16);
const lengths = changetype<Values<i32>>(memory.data(4 * MOST_QUEUES, 16));
export const overlaps = changetype<Values<i32>>(memory.data(8 * BATCH_PAIRS, 16));

/** How many boxes are in `tree.moved`, or NONE when every pair is wanted. */
let movedCount = 0;
/** Whether the tree is searched against itself, or else once for each moved box. */
let isSelfSearch: bool = false;
let nextMoved = 0;
let steps: u32 = 0;
let refusalsLeft: i64 = 0;

function queueAt(level: i32): Queue {
  return changetype<Queue>(QUEUES + <usize>level * 8 * QUEUE_LENGTH);
}

/** Opens both branches of each pair, until the next queue is full. */
function openBoth(nodes: Structs<BoxNode>, level: i32, ownPairs: i32): void {
  const from = queueAt(level);
  const to = queueAt(level + 1);
  let left = lengths.get(level);
  let length = 0;
  while (left > 0 && length <= QUEUE_LENGTH - MOST_CHILD_PAIRS) {
    const a = from.first(--left);
    const b = from.second(left);
    const nodeA = nodes.at(a);
    const nodeB = nodes.at(b);
    const wanted = select(ownPairs, -1, a == b);
    const child = firstChildOf(a);
    const seconds = i32x4.splat(firstChildOf(b));
    length = to.push(length, child, seconds, nodeB.lanesMeeting(nodeA.lane(0)) & wanted);
    length = to.push(length, child + 1, seconds, nodeB.lanesMeeting(nodeA.lane(1)) & (wanted >> 4));
    length = to.push(length, child + 2, seconds, nodeB.lanesMeeting(nodeA.lane(2)) & (wanted >> 8));
    length = to.push(
      length,
      child + 3,
      seconds,
      nodeB.lanesMeeting(nodeA.lane(3)) & (wanted >> 12),
    );
  }
  lengths.set(level, left);
  lengths.set(level + 1, length);
}

/** As `openBoth`, where the first of each pair is a slot. */
function openSecond(nodes: Structs<BoxNode>, level: i32): void {
  const from = queueAt(level);
  const to = queueAt(level + 1);
  let left = lengths.get(level);
  let length = 0;
  while (left > 0 && length <= QUEUE_LENGTH - MOST_CHILD_PAIRS) {
    const a = from.first(--left);
    const b = from.second(left);
    const lanes = nodes.at(b).lanesMeeting(laneIn(nodes, a));
    length = to.push(length, a, i32x4.splat(firstChildOf(b)), lanes);
  }
  lengths.set(level, left);
  lengths.set(level + 1, length);
}

/** Pairs more of the moved boxes with the root. False if none are left. */
function queueMovedBoxes(tree: BoxTree): bool {
  let length = 0;
  while (nextMoved < movedCount && length <= QUEUE_LENGTH - MOST_CHILD_PAIRS) {
    const slot = tree.slotOfBox.get(tree.moved.get(nextMoved++));
    if (slot != NONE) length = queueAt(0).push(length, tree.firstSlot + slot, i32x4.splat(0), 1);
  }
  lengths.set(0, length);
  return length > 0;
}

/** Adds the queued pairs of slots that are wanted, and overlap in float64, to the batch. */
function confirm(tree: BoxTree, found: i32): i32 {
  const queue = queueAt(tree.depth);
  const boxOfBranch = tree.boxInSlot.from(-tree.firstSlot);
  const nodes = tree.nodes;
  const boxes = tree.boxes;
  const isMoved = tree.isMoved;
  let refused = 0;
  for (let k = lengths.get(tree.depth) - 1; k >= 0; k--) {
    const a = queue.first(k);
    const b = queue.second(k);
    const i = boxOfBranch.get(a);
    const j = boxOfBranch.get(b);
    const isPlain = laneIn(nodes, a).plainlyOverlaps(laneIn(nodes, b));
    if (!isPlain && !boxes.at(i).overlaps(boxes.at(j))) {
      refused++;
      continue;
    }
    let isWanted = 1;
    // Two moved boxes find each other, and each finds itself.
    if (!isSelfSearch) isWanted = i32(i < j) | (isMoved.get(j) ^ 1);
    else if (movedCount != NONE) isWanted = isMoved.get(i) | isMoved.get(j);
    const lesser = j ^ ((i ^ j) & ((i - j) >> 31));
    overlaps.set(2 * found, lesser);
    overlaps.set(2 * found + 1, i ^ j ^ lesser);
    found += isWanted;
  }
  refusalsLeft += MOST_REFUSALS * <i64>(lengths.get(tree.depth) - refused) - <i64>refused;
  lengths.set(tree.depth, 0);
  return found;
}

function markMoved(tree: BoxTree, mark: u8): void {
  for (let i = 0; i < movedCount; i++) tree.isMoved.set(tree.moved.get(i), mark);
}

/** Wants the pairs with one of the first `moved` boxes of `tree.moved`, or all pairs if that is -1. */
export function startOverlaps(tree: BoxTree, moved: i32, searchesItself: bool): void {
  movedCount = moved;
  isSelfSearch = searchesItself;
  nextMoved = 0;
  steps = 0;
  refusalsLeft = FREE_REFUSALS + MOST_REFUSALS * <i64>tree.boxCount;
  markMoved(tree, 1);
  memory.fill(addressOf(lengths), 0, 4 * MOST_QUEUES);
  if (isSelfSearch) lengths.set(0, queueAt(0).push(0, 0, i32x4.splat(0), 1));
}

/**
 * How many pairs are now in `overlaps`: 0 when there are no more, and -1 when float32 cannot
 * tell the boxes apart, so that going on would test most pairs.
 */
export function nextOverlaps(tree: BoxTree): i32 {
  let found = 0;
  let level = tree.depth;
  while (found <= BATCH_PAIRS - QUEUE_LENGTH) {
    if (lengths.get(level) == 0) {
      if (level > 0) level--;
      else if (isSelfSearch || !queueMovedBoxes(tree)) break;
    } else if (level == tree.depth) {
      found = confirm(tree, found);
      if (refusalsLeft < 0) return -1;
    } else {
      const ownPairs = level == tree.depth - 1 ? DISTINCT_PAIRS_ONCE : PAIRS_ONCE;
      if (isSelfSearch) openBoth(tree.nodes, level, ownPairs);
      else openSecond(tree.nodes, level);
      level++;
      steps += lengths.get(level);
    }
  }
  return found;
}

/** Must follow every start, even if the search is abandoned. */
export function endOverlaps(tree: BoxTree): void {
  markMoved(tree, 0);
}

/** How many pairs of branches the last search queued: its cost, on any machine. It does not ship. */
export function overlapSteps(): u32 {
  return steps;
}
