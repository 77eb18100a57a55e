// The recursion that the octree, the k-d tree and the BSP tree share. They differ in their planes.
import { grown } from '../../geometry/allocate.js';
import { listNonEmpty, longestEdge, SizeSample } from './box-survey.js';
import {
  type BoxList,
  IndexList,
  type IndexSet,
  type PairFinder,
  type PairList,
} from './pair-finder.js';
import { PairReport, type PairSink } from './pair-report.js';
import { Sweep } from './sweep.js';

/** A node's boxes are those of `items` from `from` up to `to`. All are finite and none is empty. */
export interface TreeNode {
  values: Float64Array;
  items: Uint32Array;
  from: number;
  to: number;
}

/** A plane is a normal, with no component beyond ±1, and its dot product with the plane's points. */
export const PLANE_LENGTH = 4;

export interface SplitRule {
  /** Writes up to three planes from `at` on, which together cut the node, and says how many. */
  choosePlanes(node: TreeNode, planes: Float64Array, at: number): number;
}

const MOST_PLANES = 3;

/** A node with no more boxes than this is swept. */
const LEAF_BOXES = 64;

/** Only coordinates spread over dozens of orders of magnitude lead this deep. */
const MAX_DEPTH = 96;

/** One for each plane on the way to a node that had boxes on both sides. */
const MARK_BITS = 32;

/** A box this many times the size of nine in ten would be copied into too many leaves. */
const HUGE_RATIO = 16;

/** Up to here, no sum of squares of coordinates overflows. */
const FARTHEST = 1e100;

/** A plane may cut as many boxes as lie wholly on its emptier side, and this share of all. */
const SPARE_CUTS = 1 / 16;

const BELOW = 1;
const ABOVE = 2;
const BOTH = BELOW | ABOVE;

/**
 * Splits space until few boxes share a cell. A box that a plane cuts goes to both sides, with that
 * plane's bit marked in one copy. Two boxes with a mark in common also meet on the other side, so
 * each pair is reported in just one leaf. The tree is made anew by every call, and never stored.
 */
export class SpaceTreeFinder implements PairFinder, PairSink {
  /** The boxes of the open nodes, with the node in hand on top. */
  private readonly stack = new IndexList();
  private marks: Int32Array = new Int32Array(0);
  private sides: Uint8Array = new Uint8Array(0);
  private readonly planes = new Float64Array((MAX_DEPTH + 1) * MOST_PLANES * PLANE_LENGTH);
  private readonly node: TreeNode = {
    values: new Float64Array(0),
    items: this.stack.items,
    from: 0,
    to: 0,
  };
  /** How many of the node's boxes lie BELOW, ABOVE and on BOTH sides of the plane in hand. */
  private readonly tally = new Int32Array(BOTH + 1);
  private readonly leaf = new IndexList();
  /** By box, for the leaf in hand. */
  private leafMarks: Int32Array = new Int32Array(0);
  private readonly aside = new IndexList();
  private readonly sizes = new SizeSample();
  private readonly sweep = new Sweep();
  private readonly report = new PairReport();

  constructor(private readonly rule: SplitRule) {}

  findPairs(boxes: BoxList, moved: IndexSet | null, out: PairList): void {
    if (moved?.count === 0) return;
    const { stack, report } = this;
    this.node.values = boxes.values;
    listNonEmpty(boxes, stack);
    this.setAside(boxes.values);
    report.start(moved, out);
    this.sweep.pairsOfAside(boxes.values, this.aside, stack, report);
    this.marks = grown(Int32Array, this.marks, stack.count).fill(0, 0, stack.count);
    this.sides = grown(Uint8Array, this.sides, stack.count);
    this.leafMarks = grown(Int32Array, this.leafMarks, boxes.count);
    this.visit(0, stack.count, 0, 0, 0, 0);
  }

  dispose(): void {}

  /** Takes a pair from the leaf in hand. */
  add(i: number, j: number): void {
    if ((this.leafMarks[i] & this.leafMarks[j]) === 0) this.report.add(i, j);
  }

  private setAside(values: Float64Array): void {
    const { stack, aside, sizes } = this;
    sizes.take(values, stack);
    const hugeEdge = HUGE_RATIO * sizes.quantile(0.9);
    let kept = 0;
    aside.count = 0;
    for (let k = 0; k < stack.count; k++) {
      const box = stack.items[k];
      let fits = longestEdge(values, box) <= hugeEdge;
      for (let at = 6 * box; at < 6 * box + 6; at++) fits &&= Math.abs(values[at]) <= FARTHEST;
      if (fits) stack.items[kept++] = box;
      else aside.add(box);
    }
    stack.count = kept;
  }

  /** The planes from `plane` up to `planesEnd` were chosen higher up, and are yet to be applied. */
  private visit(
    from: number,
    to: number,
    depth: number,
    bit: number,
    plane: number,
    planesEnd: number,
  ): void {
    if (to - from <= LEAF_BOXES || depth === MAX_DEPTH || bit === MARK_BITS) {
      return this.sweepLeaf(from, to);
    }
    const { node, tally } = this;
    node.items = this.stack.items;
    node.from = from;
    node.to = to;
    plane = this.firstUsefulPlane(plane, planesEnd);
    if (plane === planesEnd) {
      plane = depth * MOST_PLANES * PLANE_LENGTH;
      planesEnd = plane + PLANE_LENGTH * this.rule.choosePlanes(node, this.planes, plane);
      plane = this.firstUsefulPlane(plane, planesEnd);
      if (plane === planesEnd) return this.sweepLeaf(from, to);
    }
    // The larger side stays in place, so the stack grows only by the smaller.
    const smaller = tally[BELOW] < tally[ABOVE] ? BELOW : ABOVE;
    const smallerEnd = to + tally[smaller] + tally[BOTH];
    const largerEnd = to - tally[smaller];
    const nextBit = tally[BOTH] > 0 ? bit + 1 : bit;
    this.partition(smaller, smallerEnd, 1 << bit);
    this.visit(to, smallerEnd, depth + 1, nextBit, plane + PLANE_LENGTH, planesEnd);
    this.visit(from, largerEnd, depth + 1, nextBit, plane + PLANE_LENGTH, planesEnd);
  }

  /** Leaves the node classified by the plane that it returns; `planesEnd` if there is none. */
  private firstUsefulPlane(plane: number, planesEnd: number): number {
    const { node, tally } = this;
    for (; plane < planesEnd; plane += PLANE_LENGTH) {
      this.classify(plane);
      const parted = Math.min(tally[BELOW], tally[ABOVE]);
      if (parted > 0 && tally[BOTH] <= parted + SPARE_CUTS * (node.to - node.from)) break;
    }
    return plane;
  }

  /**
   * Rounded products and sums never reverse an order, so a point that two boxes share falls
   * between the computed extremes of both. No tolerance is needed for them to share a side.
   */
  private classify(plane: number): void {
    const { planes, sides, tally } = this;
    const { values, items, from, to } = this.node;
    const x = planes[plane];
    const y = planes[plane + 1];
    const z = planes[plane + 2];
    const offset = planes[plane + 3];
    const lowX = x < 0 ? 3 : 0;
    const lowY = y < 0 ? 4 : 1;
    const lowZ = z < 0 ? 5 : 2;
    let below = 0;
    let above = 0;
    for (let k = from; k < to; k++) {
      const at = 6 * items[k];
      const low = x * values[at + lowX] + y * values[at + lowY] + z * values[at + lowZ];
      const high =
        x * values[at + 3 - lowX] + y * values[at + 5 - lowY] + z * values[at + 7 - lowZ];
      const reachesBelow = +(low <= offset);
      const reachesAbove = +(high > offset);
      sides[k - from] = reachesBelow * BELOW + reachesAbove * ABOVE;
      below += reachesBelow;
      above += reachesAbove;
    }
    tally[BOTH] = below + above - (to - from);
    tally[BELOW] = below - tally[BOTH];
    tally[ABOVE] = above - tally[BOTH];
  }

  /** Moves the boxes of one side to the top of the stack, and copies the cut ones there. */
  private partition(side: number, top: number, mark: number): void {
    const { sides, stack } = this;
    const { from, to } = this.node;
    // Every box is written to both places, to save a branch, so one more slot is needed.
    stack.reserve(top + 1);
    const marks = (this.marks = grown(Int32Array, this.marks, top + 1));
    const { items } = stack;
    for (let k = from, kept = from, copied = to; k < to; k++) {
      const found = sides[k - from];
      items[copied] = items[kept] = items[k];
      marks[copied] = (marks[kept] = marks[k]) | (mark & -(found === BOTH));
      copied += +((found & side) !== 0);
      kept += +(found !== side);
    }
  }

  private sweepLeaf(from: number, to: number): void {
    const { leaf, leafMarks, marks } = this;
    const { items } = this.stack;
    leaf.count = 0;
    for (let k = from; k < to; k++) {
      leaf.add(items[k]);
      leafMarks[items[k]] = marks[k];
    }
    this.sweep.pairsWithin(this.node.values, leaf, this);
  }
}
