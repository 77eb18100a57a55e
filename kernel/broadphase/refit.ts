// Fits a box tree's nodes to the caller's boxes.
//
// Subtracting the origin, rounding to float32 and clamping all keep the order of two numbers or make
// them equal. So boxes that overlap in float64 still do in the nodes, with no padding.
import {
  interleaveFronts,
  joinBacks,
  joinFronts,
  lanesWhere,
  max4,
  min4,
  splat,
} from '../math/simd';
import { Static, Values } from '../memory/pointers';
import { keep, touch } from '../memory/prefetch';
import { BoxNode } from './box-node';
import { BoxTree, firstChildOf, parentOf } from './box-tree';
import { ExactBox } from './exact-box';

/** The origin is the median of this many boxes, so that a few huge or distant ones do not sway it. */
const ORIGIN_SAMPLES = 15;

/** The boxes of so many slots are fetched together, since they lie all over memory. */
const FETCHED_SLOTS = 128;

const samples = changetype<Values<f64>>(memory.data(8 * ORIGIN_SAMPLES, 8));

/** The tree's origin, laid out as a box's bounds are. */
const origin = Static.of<ExactBox>();

function medianLow(tree: BoxTree, axis: i32): f64 {
  const stride = tree.boxCount / ORIGIN_SAMPLES + 1;
  let count = 0;
  for (let start = 0; start < tree.boxCount; start += stride) {
    const end = min(start + stride, tree.boxCount);
    let index = start;
    while (index < end && tree.boxes.at(index).isEmpty) index++;
    if (index == end) continue;
    const value = tree.boxes.at(index).bound(axis);
    if (!isFinite(value)) continue;
    let at = count++;
    for (; at > 0 && samples.get(at - 1) > value; at--) samples.set(at, samples.get(at - 1));
    samples.set(at, value);
  }
  return count > 0 ? samples.get(count >> 1) : 0;
}

/** Moves the origin among the boxes. Every slot must be fitted again. */
export function chooseOrigin(tree: BoxTree): void {
  tree.originX = medianLow(tree, 0);
  tree.originY = medianLow(tree, 1);
  tree.originZ = medianLow(tree, 2);
}

function narrowTwo(box: ExactBox, bound: i32): v128 {
  return f32x4.demote_f64x2_zero(f64x2.sub(box.twoBounds(bound), origin.twoBounds(bound)));
}

function finite(row: v128): v128 {
  return min4(max4(row, splat(-f32.MAX_VALUE)), splat(f32.MAX_VALUE));
}

function fitLeaf(tree: BoxTree, leaf: BoxNode, indices: Values<i32>): void {
  const a = tree.boxes.at(indices.get(0));
  const b = tree.boxes.at(indices.get(1));
  const c = tree.boxes.at(indices.get(2));
  const d = tree.boxes.at(indices.get(3));
  let ab = interleaveFronts(narrowTwo(a, 0), narrowTwo(b, 0));
  let cd = interleaveFronts(narrowTwo(c, 0), narrowTwo(d, 0));
  leaf.lowX = finite(joinFronts(ab, cd));
  leaf.lowY = finite(joinBacks(ab, cd));
  ab = interleaveFronts(narrowTwo(a, 2), narrowTwo(b, 2));
  cd = interleaveFronts(narrowTwo(c, 2), narrowTwo(d, 2));
  leaf.lowZ = finite(joinFronts(ab, cd));
  leaf.highX = finite(joinBacks(ab, cd));
  ab = interleaveFronts(narrowTwo(a, 4), narrowTwo(b, 4));
  cd = interleaveFronts(narrowTwo(c, 4), narrowTwo(d, 4));
  leaf.highY = finite(joinFronts(ab, cd));
  leaf.highZ = finite(joinBacks(ab, cd));

  const isThin = v128.or(
    v128.or(f32x4.ge(leaf.lowX, leaf.highX), f32x4.ge(leaf.lowY, leaf.highY)),
    f32x4.ge(leaf.lowZ, leaf.highZ),
  );
  for (let lanes = lanesWhere(isThin); lanes != 0; lanes &= lanes - 1) {
    if (tree.boxes.at(indices.get(ctz(lanes))).isEmpty) leaf.lane(ctz(lanes)).clear();
  }
}

/** Fits the leaves that hold these slots, and nothing above them. */
export function fitLeaves(tree: BoxTree, start: i32, end: i32): void {
  origin.lowX = origin.highX = tree.originX;
  origin.lowY = origin.highY = tree.originY;
  origin.lowZ = origin.highZ = tree.originZ;
  const leaves = tree.nodes.from(tree.firstLeaf);
  const boxes = tree.boxes;
  const boxInSlot = tree.boxInSlot;
  for (let first = start & ~3; first < end; first += FETCHED_SLOTS) {
    const last = min(first + FETCHED_SLOTS, end);
    let touched = 0;
    for (let slot = first; slot < last; slot++) touched ^= touch(boxes.at(boxInSlot.get(slot)));
    keep(touched);
    for (let slot = first; slot < last; slot += 4) {
      fitLeaf(tree, leaves.at(slot >> 2), boxInSlot.from(slot));
    }
  }
}

/** Fits every node above these slots. */
export function fitRun(tree: BoxTree, start: i32, end: i32): void {
  if (start == end) return;
  fitLeaves(tree, start, end);
  const nodes = tree.nodes;
  let first = tree.firstLeaf + (start >> 2);
  let last = tree.firstLeaf + ((end - 1) >> 2);
  while (first > 0) {
    first = parentOf(first);
    last = parentOf(last);
    for (let i = first; i <= last; i++) nodes.at(i).enclose(nodes.at(firstChildOf(i)));
  }
}

/** Fits the nodes above one slot, as far up as they change. */
export function fitSlot(tree: BoxTree, slot: i32): void {
  fitLeaves(tree, slot, slot + 1);
  let branch = tree.firstLeaf + (slot >> 2);
  while (branch > 0 && tree.laneOf(branch).enclose(tree.nodes.at(branch))) {
    branch = parentOf(branch);
  }
}
