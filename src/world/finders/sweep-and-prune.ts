import { grown } from '../../geometry/allocate.js';
import { isEmptyBox, listNonEmpty } from './box-survey.js';
import { KeyedList } from './keyed-list.js';
import {
  boxesOverlap,
  type BoxList,
  IndexList,
  type IndexSet,
  type PairFinder,
  PairList,
} from './pair-finder.js';
import { PairReport, type PairSink } from './pair-report.js';
import { PairSet } from './pair-set.js';
import { Sweep } from './sweep.js';

/** Starting afresh costs about this many swaps for each box, and one for so many pairs swept. */
const SWAPS_PER_BOX = 100;
const TESTS_PER_SWAP = 3;

/** With more pairs than this for each box, a set of them is slower than finding them again. */
const MAX_KEPT_PAIRS_PER_BOX = 64;

/**
 * I-COLLIDE's method: the ends of the boxes stay sorted along all three axes, and a pair can begin
 * or end only where two ends swap. An end is 2 * box for a min and one more for a max. At equal
 * coordinates mins come first, so that touching boxes overlap.
 */
export class SweepAndPruneFinder implements PairFinder {
  private readonly axes = [new KeyedList(), new KeyedList(), new KeyedList()];
  private readonly overlaps = new PairSet();
  /** For each box, 1 if its ends are in the lists. */
  private isListed: Uint8Array = new Uint8Array(0);
  /** Whether the set of overlaps agrees with the order of the ends. */
  private isInStep = false;
  private swapBudget = 0;

  private readonly entering = new IndexList();
  private readonly sweep = new Sweep();
  private readonly swept = new PairList();
  private readonly report = new PairReport();
  private readonly keeper: PairSink = {
    add: (i, j) => {
      this.report.add(i, j);
      if (!this.hasTooManyPairs) this.swept.add(i, j);
    },
  };

  private get hasTooManyPairs(): boolean {
    return this.swept.count > MAX_KEPT_PAIRS_PER_BOX * this.entering.count;
  }

  findPairs(boxes: BoxList, moved: IndexSet | null, out: PairList): void {
    if (moved?.count === 0) return;
    const { report } = this;
    report.start(moved, out);
    const wasInStep = this.isInStep;
    this.isInStep = false;
    if (wasInStep && this.follow(boxes)) {
      this.isInStep = true;
      this.overlaps.listInto(report);
    } else this.startAfresh(boxes);
  }

  dispose(): void {}

  /** Reports all overlapping pairs. */
  private startAfresh(boxes: BoxList): void {
    const { entering, overlaps, swept } = this;
    listNonEmpty(boxes, entering);
    swept.clear();
    const tests = this.sweep.pairsWithin(boxes.values, entering, this.keeper);
    if (this.hasTooManyPairs) return;

    overlaps.reset(swept.count);
    for (let k = 0; k < swept.count; k++) overlaps.add(swept.items[2 * k], swept.items[2 * k + 1]);
    this.isListed = grown(Uint8Array, this.isListed, boxes.count).fill(0);
    for (let k = 0; k < entering.count; k++) this.isListed[entering.items[k]] = 1;
    for (let axis = 0; axis < 3; axis++) {
      const ends = this.axes[axis];
      ends.resize(2 * entering.count);
      // The sort is stable, so mins that go in first stay ahead of equal maxes.
      for (let k = 0; k < entering.count; k++) {
        ends.items[k] = 2 * entering.items[k];
        ends.items[entering.count + k] = 2 * entering.items[k] + 1;
      }
      readCoordinates(ends, boxes.values, axis);
      ends.sort();
    }
    this.swapBudget = SWAPS_PER_BOX * entering.count + Math.floor(tests / TESTS_PER_SWAP);
    this.isInStep = true;
  }

  /** Brings the lists and the overlaps up to date, unless starting afresh would be quicker. */
  private follow(boxes: BoxList): boolean {
    this.updateMembers(boxes);
    for (let axis = 0, swapsLeft = this.swapBudget; axis < 3; axis++) {
      readCoordinates(this.axes[axis], boxes.values, axis);
      swapsLeft = this.swapIntoOrder(this.axes[axis], boxes.values, swapsLeft);
      if (swapsLeft < 0) return false;
    }
    return true;
  }

  /** A new box starts past the end of each list, where it overlaps nothing. */
  private updateMembers({ values, count }: BoxList): void {
    const { entering } = this;
    const isListed = (this.isListed = grown(Uint8Array, this.isListed, count));
    let hasAnyLeft = false;
    entering.count = 0;
    for (let box = 0; box < isListed.length; box++) {
      const belongs = box < count && !isEmptyBox(values, box) ? 1 : 0;
      if (belongs === isListed[box]) continue;
      isListed[box] = belongs;
      if (belongs) entering.add(box);
      else hasAnyLeft = true;
    }
    if (hasAnyLeft) this.overlaps.keepFlagged(isListed);
    else if (entering.count === 0) return;
    for (const ends of this.axes) {
      let kept = 0;
      for (let k = 0; k < ends.count; k++) {
        if (isListed[ends.items[k] >>> 1]) ends.items[kept++] = ends.items[k];
      }
      ends.resize(kept + 2 * entering.count);
      for (let k = 0; k < 2 * entering.count; k++) {
        ends.items[kept + k] = 2 * entering.items[k >>> 1] + (k & 1);
      }
    }
  }

  /** An insertion sort. Returns the swaps left, and gives up once there are none. */
  private swapIntoOrder(ends: KeyedList, values: Float64Array, swapsLeft: number): number {
    const { keys, items, count } = ends;
    const { overlaps } = this;
    for (let next = 1; next < count && swapsLeft >= 0; next++) {
      const key = keys[next];
      const end = items[next];
      const isMax = end & 1;
      let at = next;
      for (; at > 0 && keys[at - 1] >= key; at--) {
        const passed = items[at - 1];
        if (keys[at - 1] === key && (passed & 1) <= isMax) break;
        keys[at] = keys[at - 1];
        items[at] = passed;
        if ((passed & 1) === isMax) continue;
        if (isMax) overlaps.delete(end >>> 1, passed >>> 1);
        else if (boxesOverlap(values, end >>> 1, passed >>> 1)) {
          overlaps.add(end >>> 1, passed >>> 1);
        }
      }
      keys[at] = key;
      items[at] = end;
      swapsLeft -= next - at;
    }
    return swapsLeft;
  }
}

function readCoordinates(ends: KeyedList, values: Float64Array, axis: number): void {
  const { keys, items, count } = ends;
  // Ends are numbered as the corners are, and a corner is three numbers.
  for (let k = 0; k < count; k++) keys[k] = values[3 * items[k] + axis];
}
