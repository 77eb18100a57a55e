// Pairs by sorting along one axis. It takes boxes of any size, so every finder falls back on it.
import { grown } from '../../geometry/allocate.js';
import { samplePlace } from './box-survey.js';
import { KeyedList } from './keyed-list.js';
import { boxesOverlap, type IndexList } from './pair-finder.js';
import type { PairSink } from './pair-report.js';

/** Testing each of this many boxes against all others is quicker than sorting the others. */
export const FEW_BOXES = 16;

/** Another axis must be this much better to be worth losing the last frame's order. */
const SWITCH_RATIO = 0.75;

/** The axis on which the fewest sampled pairs overlap. Unlike variance, no outlier can sway it. */
export function bestAxis(values: Float64Array, a: IndexList, b: IndexList, current = 0): number {
  const samples = b.count === 0 || a.count === 0 ? 0 : 8 + ((a.count + b.count) >> 3);
  let x = 0;
  let y = 0;
  let z = 0;
  for (let k = 0; k < samples; k++) {
    const p = 6 * a.items[samplePlace(k, a.count)];
    const q = 6 * b.items[Math.floor(((k + 0.5) / samples) * b.count)];
    x += +(values[p] <= values[q + 3]) & +(values[q] <= values[p + 3]);
    y += +(values[p + 1] <= values[q + 4]) & +(values[q + 1] <= values[p + 4]);
    z += +(values[p + 2] <= values[q + 5]) & +(values[q + 2] <= values[p + 5]);
  }
  const least = Math.min(x, y, z);
  if (least >= SWITCH_RATIO * (current === 0 ? x : current === 1 ? y : z)) return current;
  return least === x ? 0 : least === y ? 1 : 2;
}

/** Boxes, none of them empty, in order of their min along an axis. */
export class SortedBoxes {
  readonly order = new KeyedList();
  private axis = 0;
  /** In that order, min and max along each of the other two axes. */
  private sides: Float64Array = new Float64Array(0);

  /** It is quickest when `boxes` is nearly in order. */
  load(values: Float64Array, boxes: IndexList, axis: number): void {
    const { order } = this;
    const { count } = boxes;
    order.resize(count);
    const { keys, items } = order;
    for (let k = 0; k < count; k++) {
      items[k] = boxes.items[k];
      keys[k] = values[6 * items[k] + axis];
    }
    order.sort();
    const sides = (this.sides = grown(Float64Array, this.sides, 4 * count));
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    for (let k = 0; k < count; k++) {
      const at = 6 * items[k];
      sides[4 * k] = values[at + u];
      sides[4 * k + 1] = values[at + u + 3];
      sides[4 * k + 2] = values[at + v];
      sides[4 * k + 3] = values[at + v + 3];
    }
    this.axis = axis;
  }

  /** Returns how many pairs it tested. */
  pairsWithin(values: Float64Array, sink: PairSink): number {
    let tests = 0;
    for (let k = 0; k < this.order.count; k++) tests += this.scan(values, this, k, k + 1, sink);
    return tests;
  }

  /** Of each pair, the box that starts first finds the other. */
  pairsWith(values: Float64Array, other: SortedBoxes, sink: PairSink): void {
    const mine = this.order;
    const theirs = other.order;
    for (let i = 0, j = 0; i < mine.count && j < theirs.count;) {
      if (mine.keys[i] <= theirs.keys[j]) other.scan(values, this, i++, j, sink);
      else this.scan(values, other, j++, i, sink);
    }
  }

  /** Tests the kth box of `source` against those from `from` on that start before it ends. */
  private scan(
    values: Float64Array,
    source: SortedBoxes,
    k: number,
    from: number,
    sink: PairSink,
  ): number {
    const { sides } = this;
    const { keys, items, count } = this.order;
    const box = source.order.items[k];
    const end = values[6 * box + this.axis + 3];
    const minU = source.sides[4 * k];
    const maxU = source.sides[4 * k + 1];
    const minV = source.sides[4 * k + 2];
    const maxV = source.sides[4 * k + 3];
    let next = from;
    for (let at = 4 * from; next < count && keys[next] <= end; next++, at += 4) {
      // Each comparison alone is a coin toss, so one branch on all four is far quicker.
      const alongU = +(sides[at] <= maxU) & +(sides[at + 1] >= minU);
      if (alongU & +(sides[at + 2] <= maxV) & +(sides[at + 3] >= minV)) sink.add(box, items[next]);
    }
    return next - from;
  }
}

/** Sweeps lists of boxes, none of them empty, and remembers nothing between calls. */
export class Sweep {
  private readonly first = new SortedBoxes();
  private readonly second = new SortedBoxes();

  /** Returns how many pairs it tested. */
  pairsWithin(values: Float64Array, boxes: IndexList, sink: PairSink): number {
    this.first.load(values, boxes, bestAxis(values, boxes, boxes));
    return this.first.pairsWithin(values, sink);
  }

  /** Every pair with a box that a finder set aside, as too large or too crowded to place. */
  pairsOfAside(values: Float64Array, aside: IndexList, placed: IndexList, sink: PairSink): void {
    this.pairsWithin(values, aside, sink);
    if (aside.count > FEW_BOXES) {
      const axis = bestAxis(values, aside, placed);
      this.first.load(values, aside, axis);
      this.second.load(values, placed, axis);
      this.first.pairsWith(values, this.second, sink);
      return;
    }
    for (let i = 0; i < aside.count; i++) {
      const box = aside.items[i];
      for (let k = 0; k < placed.count; k++) {
        if (boxesOverlap(values, box, placed.items[k])) sink.add(box, placed.items[k]);
      }
    }
  }
}
