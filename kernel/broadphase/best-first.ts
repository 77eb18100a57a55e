// Hands out a box tree's boxes one at a time, nearest first. All its state is in the Visit, so any
// other query may run in between.
import { BOX_KEY_ROUNDING, BOX_ROUNDING, BOX_UNDERFLOW } from '../math/bounds';
import { abs4, add4, joinBacks, lanesWhere, mul4, splat, sub4 } from '../math/simd';
import { addressOf, Static, Values } from '../memory/pointers';
import { BoxNode } from './box-node';
import { BoxTree, firstChildOf, NONE } from './box-tree';
import { ExactBox } from './exact-box';

/** Gaps are cut off here, so that their squares are finite. */
const WIDEST_GAP: f64 = 1e150;

/** A box that may move. The runtime writes up to `limit`. A heap of branches follows the fields. */
@unmanaged
export class Visit extends ExactBox {
  displacementX: f64;
  displacementY: f64;
  displacementZ: f64;
  limit: f64;
  /** Whether keys are times along the displacement, or else distances. */
  isAlong: i32;
  length: i32;

  get low(): Values<f64> {
    return changetype<Values<f64>>(this);
  }

  get high(): Values<f64> {
    return this.low.from(3);
  }

  get displacement(): Values<f64> {
    return this.low.from(6);
  }

  /** An entry is the upper half of its key's bits, then its branch inverted: deepest first. */
  get heap(): Values<u64> {
    return changetype<Values<u64>>(addressOf(this) + offsetof<Visit>());
  }

  push(key: f64, branch: i32): void {
    const heap = this.heap;
    const entry = ((reinterpret<u64>(abs(key)) >> 32) << 32) | (<u64>(<u32>~branch));
    let at = this.length++;
    for (; at > 0 && heap.get((at - 1) >> 1) > entry; at = (at - 1) >> 1) {
      heap.set(at, heap.get((at - 1) >> 1));
    }
    heap.set(at, entry);
  }

  get leastKey(): f64 {
    return reinterpret<f64>((this.heap.get(0) >> 32) << 32);
  }

  pop(): i32 {
    const heap = this.heap;
    const branch = ~(<i32>heap.get(0));
    const length = --this.length;
    const entry = heap.get(length);
    let at = 0;
    for (let child = 1; child < length; child = 2 * at + 1) {
      child += i32(heap.get(child + 1) < heap.get(child));
      if (heap.get(child) >= entry) break;
      heap.set(at, heap.get(child));
      at = child;
    }
    heap.set(at, entry);
    return branch;
  }
}

/** The node being opened, rounded outward. */
const padded = Static.of<BoxNode>();
/** For each of its lanes: NaN if the box is never met. */
const keys = changetype<Values<f64>>(memory.data(32, 16));

/** A clamped bound becomes infinite. */
function padding(row: v128): v128 {
  return add4(mul4(abs4(row), splat(BOX_ROUNDING)), splat(BOX_UNDERFLOW));
}

function widenHalf(row: v128, half: i32): v128 {
  return f64x2.promote_low_f32x4(half == 0 ? row : joinBacks(row, row));
}

/** How far the visit's box must move up an axis to reach two of the lanes. */
function shiftToEnter(visit: Visit, axis: i32, half: i32): v128 {
  return f64x2.sub(widenHalf(padded.low.row(axis), half), f64x2.splat(visit.high.get(axis)));
}

function shiftToLeave(visit: Visit, axis: i32, half: i32): v128 {
  return f64x2.sub(widenHalf(padded.high.row(axis), half), f64x2.splat(visit.low.get(axis)));
}

// In both of these, pmin and pmax pass over a NaN in second place, which errs towards a visit.

function entryTimes(visit: Visit, half: i32): v128 {
  let entry = f64x2.splat(0);
  let exit = f64x2.splat(f64.MAX_VALUE);
  for (let axis = 0; axis < 3; axis++) {
    const speed = visit.displacement.get(axis);
    const toEnter = f64x2.div(shiftToEnter(visit, axis, half), f64x2.splat(speed));
    const toLeave = f64x2.div(shiftToLeave(visit, axis, half), f64x2.splat(speed));
    const isBackwards = reinterpret<i64>(speed) < 0;
    entry = f64x2.pmax(entry, isBackwards ? toLeave : toEnter);
    exit = f64x2.pmin(exit, isBackwards ? toEnter : toLeave);
  }
  entry = f64x2.mul(entry, f64x2.splat(1 - BOX_KEY_ROUNDING));
  return v128.or(entry, f64x2.gt(entry, exit));
}

function distances(visit: Visit, half: i32): v128 {
  let sum = f64x2.splat(0);
  for (let axis = 0; axis < 3; axis++) {
    let gap = f64x2.pmax(f64x2.splat(0), shiftToEnter(visit, axis, half));
    gap = f64x2.pmax(gap, f64x2.neg(shiftToLeave(visit, axis, half)));
    gap = f64x2.pmin(gap, f64x2.splat(WIDEST_GAP));
    sum = f64x2.add(sum, f64x2.mul(gap, gap));
  }
  return f64x2.mul(f64x2.sqrt(sum), f64x2.splat(1 - BOX_KEY_ROUNDING));
}

function open(visit: Visit, node: BoxNode, firstChild: i32): void {
  for (let axis = 0; axis < 3; axis++) {
    padded.low.setRow(axis, sub4(node.low.row(axis), padding(node.low.row(axis))));
    padded.high.setRow(axis, add4(node.high.row(axis), padding(node.high.row(axis))));
  }
  let lanes = 0;
  for (let half = 0; half < 2; half++) {
    const two = visit.isAlong ? entryTimes(visit, half) : distances(visit, half);
    v128.store(addressOf(keys.from(2 * half)), two);
    lanes |= i64x2.bitmask(f64x2.le(two, f64x2.splat(visit.limit))) << (2 * half);
  }
  for (lanes &= lanesWhere(f32x4.le(node.lowX, node.highX)); lanes != 0; lanes &= lanes - 1) {
    visit.push(keys.get(ctz(lanes)), firstChild + ctz(lanes));
  }
}

function moveToOrigin(visit: Visit, axis: i32, origin: f64): void {
  const low = visit.low.get(axis) - origin;
  const high = visit.high.get(axis) - origin;
  visit.low.set(axis, low - BOX_KEY_ROUNDING * min(abs(low), f64.MAX_VALUE));
  visit.high.set(axis, high + BOX_KEY_ROUNDING * min(abs(high), f64.MAX_VALUE));
}

/** The heap's branches share no box and none is empty, so there is at most one for each box. */
export function visitBytes(capacity: i32): f64 {
  return <f64>offsetof<Visit>() + 8 * (<f64>capacity + 1);
}

export function startVisit(tree: BoxTree, visit: Visit, isAlong: bool): void {
  moveToOrigin(visit, 0, tree.originX);
  moveToOrigin(visit, 1, tree.originY);
  moveToOrigin(visit, 2, tree.originZ);
  visit.isAlong = <i32>isAlong;
  visit.length = 0;
  visit.push(0, 0);
}

/** The next box within the visit's limit, or -1. */
export function nextVisited(tree: BoxTree, visit: Visit): i32 {
  while (visit.length > 0 && visit.leastKey <= visit.limit) {
    const branch = visit.pop();
    if (branch >= tree.firstSlot) return tree.boxInSlot.get(branch - tree.firstSlot);
    open(visit, tree.nodes.at(branch), firstChildOf(branch));
  }
  return NONE;
}
