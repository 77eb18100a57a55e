// Plans a 4-wide tree top-down: each node splits its largest group until it has four.
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { LEAF_CAPACITY } from '../leaf';
import { Mesh } from '../mesh';
import { MAX_DEPTH } from '../tree';
import { Item, writeItems } from './item';
import { Piece } from './piece';
import { EMPTY_STEP, mostSteps, NODE_STEP, Plan } from './plan';
import { splitByArea } from './sah-split';
import { splitByRule } from './split-rules';
import { splitRule } from './tuning';

/** From here on groups are halved, which ends within 14 levels for 2^26 triangles. */
const LAST_FREE_DEPTH = MAX_DEPTH - 16;

/** For each depth, the five bounds of a node's four groups. */
const groupBounds = changetype<Values<i32>>(memory.data(20 * (MAX_DEPTH + 1), 4));

const plan = Static.of<Plan>();

/** A group of at most this many members becomes a leaf. */
let membersPerLeaf = 0;

function largestGroup(bounds: Values<i32>, groupCount: i32): i32 {
  let largest = 0;
  for (let group = 1; group < groupCount; group++) {
    const size = bounds.get(group + 1) - bounds.get(group);
    if (size > bounds.get(largest + 1) - bounds.get(largest)) largest = group;
  }
  return largest;
}

// Members are items or pieces. Which is known at compile time, so these tests cost nothing.

function split<T>(members: Structs<T>, count: i32): i32 {
  return members.at(0) instanceof Piece
    ? splitByRule(changetype<Structs<Piece>>(members), count, splitRule)
    : splitByArea(changetype<Structs<Item>>(members), count);
}

function trianglesIn<T>(members: Structs<T>, count: i32): i32 {
  if (!(members.at(0) instanceof Piece)) return count;
  let triangles = 0;
  for (let i = 0; i < count; i++) triangles += changetype<Piece>(members.at(i)).triangleCount;
  return triangles;
}

function planGroup<T>(members: Structs<T>, start: i32, end: i32, depth: i32): void {
  if (end - start <= membersPerLeaf) {
    return plan.add(trianglesIn<T>(members.from(start), end - start));
  }

  const bounds = groupBounds.from(5 * depth);
  bounds.set(0, start);
  bounds.set(1, end);
  let groupCount = 1;
  for (; groupCount < 4; groupCount++) {
    const group = largestGroup(bounds, groupCount);
    const first = bounds.get(group);
    const count = bounds.get(group + 1) - first;
    if (count <= membersPerLeaf) break;
    const kept = depth > LAST_FREE_DEPTH ? count >> 1 : split<T>(members.from(first), count);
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
export function partition<T>(members: Structs<T>, count: i32, perLeaf: i32, steps: usize): Plan {
  membersPerLeaf = perLeaf;
  plan.start(changetype<Values<i32>>(members), changetype<Values<u8>>(steps));
  planGroup<T>(members, 0, count, 0);
  return plan;
}

export function planningBytes(triangleCount: i32): usize {
  return <usize>triangleCount * offsetof<Item>() + mostSteps(triangleCount);
}

/** The plan lives in `scratch`, which holds `planningBytes`. */
export function planTree(mesh: Mesh, scratch: usize): Plan {
  const count = mesh.triangleCount;
  const items = changetype<Structs<Item>>(scratch);
  writeItems(items, mesh);
  partition<Item>(items, count, LEAF_CAPACITY, addressOf(items.at(count)));
  // The order overwrites the items, each after it has been read.
  for (let i = 0; i < count; i++) plan.order.set(i, items.at(i).id);
  return plan;
}
