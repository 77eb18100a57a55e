// A plan is a tree's shape without its volumes. Every hierarchy is assembled from one.
import { Static, Structs, Values } from '../../memory/pointers';
import { LEAF_CAPACITY } from '../leaf';
import { MAX_DEPTH } from '../tree';

/** A step that is neither of these is a leaf of that many triangles. */
export const EMPTY_STEP: i32 = 0;
export const NODE_STEP: i32 = LEAF_CAPACITY + 1;

@unmanaged
export class Plan {
  /** The triangles, in the order that the leaves hold them. */
  order: Values<i32>;
  /** The root's step. Each node's step is followed by those of its four branches, depth first. */
  steps: Values<u8>;
  stepCount: i32;
  leafCount: i32;
  nodeCount: i32;

  start(order: Values<i32>, steps: Values<u8>): void {
    this.order = order;
    this.steps = steps;
    this.stepCount = this.leafCount = this.nodeCount = 0;
  }

  add(step: i32): void {
    this.steps.set(this.stepCount++, <u8>step);
    if (step == NODE_STEP) this.nodeCount++;
    else if (step != EMPTY_STEP) this.leafCount++;
  }
}

/** Every node has two branches or more, so there are fewer nodes than triangles. */
export function mostSteps(triangleCount: i32): usize {
  return 4 * <usize>triangleCount;
}

// Plans a 4-wide tree top-down: each node splits its groups until it has four.

/** From here on groups are halved, which ends within 14 levels for 2^26 triangles. */
const LAST_FREE_DEPTH = MAX_DEPTH - 16;

/** For each depth, the five bounds of a node's four groups. */
const groupBounds = changetype<Values<i32>>(memory.data(20 * (MAX_DEPTH + 1), 4));

const plan = Static.of<Plan>();

/** A group of at most this many members becomes a leaf. */
let membersPerLeaf = 0;

/**
 * The group to split next, or -1. It is the largest while that needs more than a node of leaves.
 * Then it is the smallest that is no leaf, since that is the way to do without a node.
 */
function groupToSplit(bounds: Values<i32>, groupCount: i32): i32 {
  let largest = 0;
  let smallest = 0;
  let most = 0;
  let least = i32.MAX_VALUE;
  for (let group = 0; group < groupCount; group++) {
    const size = bounds.get(group + 1) - bounds.get(group);
    if (size > most) {
      most = size;
      largest = group;
    }
    if (size > membersPerLeaf && size < least) {
      least = size;
      smallest = group;
    }
  }
  if (most <= membersPerLeaf) return -1;
  if (most > 4 * membersPerLeaf) return largest;
  // With one lane left, halving a full node would only make two of it.
  return groupCount == 3 && least > 3 * membersPerLeaf ? -1 : smallest;
}

/** What a builder sorts into a tree. It is a type parameter, so these calls are direct. */
interface Member {
  readonly triangleCount: i32;
  /** Reorders two or more, from this one on, into two groups, neither empty. Returns the size of the first. */
  splitRun(count: i32): i32;
}

function planGroup<T extends Member>(members: Structs<T>, start: i32, end: i32, depth: i32): void {
  if (end - start <= membersPerLeaf) {
    let triangles = 0;
    for (let i = start; i < end; i++) triangles += members.at(i).triangleCount;
    return plan.add(triangles);
  }

  const bounds = groupBounds.from(5 * depth);
  bounds.set(0, start);
  bounds.set(1, end);
  let groupCount = 1;
  for (; groupCount < 4; groupCount++) {
    const group = groupToSplit(bounds, groupCount);
    if (group < 0) break;
    const first = bounds.get(group);
    const count = bounds.get(group + 1) - first;
    const kept = depth > LAST_FREE_DEPTH ? count >> 1 : members.at(first).splitRun(count);
    for (let later = groupCount; later > group; later--) bounds.set(later + 1, bounds.get(later));
    bounds.set(group + 1, first + kept);
  }

  plan.add(NODE_STEP);
  for (let group = 0; group < 4; group++) {
    if (group < groupCount)
      planGroup<T>(members, bounds.get(group), bounds.get(group + 1), depth + 1);
    else plan.add(EMPTY_STEP);
  }
}

/** Reorders the members and writes the plan's steps. Its order is left to the caller, to go over them. */
export function partition<T extends Member>(
  members: Structs<T>,
  count: i32,
  perLeaf: i32,
  steps: usize,
): Plan {
  membersPerLeaf = perLeaf;
  plan.start(changetype<Values<i32>>(members), changetype<Values<u8>>(steps));
  planGroup<T>(members, 0, count, 0);
  return plan;
}
