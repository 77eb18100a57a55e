// What every broad phase implements, and the buffers that it works with.
import { grown } from '../../geometry/allocate.js';

/**
 * Box i is min xyz, max xyz at 6i. Boxes are closed, so touching overlaps. A bound may be infinite
 * but is never NaN. A box with any min above its max is empty, and overlaps nothing.
 */
export interface BoxList {
  values: Float64Array;
  count: number;
}

/** Box indices, in the first `count` of `items`. */
export class IndexList {
  items: Uint32Array = new Uint32Array(16);
  count = 0;

  add(index: number): void {
    if (this.count === this.items.length) this.reserve(this.count + 1);
    this.items[this.count++] = index;
  }

  reserve(length: number): void {
    this.items = grown(Uint32Array, this.items, length);
  }
}

/** A set of small whole numbers, which lists them in the order that they came. */
export class IndexSet {
  items: Uint32Array = new Uint32Array(16);
  count = 0;
  /** Never longer than `items`. */
  private flags: Uint8Array = new Uint8Array(16);

  has(index: number): boolean {
    return index < this.flags.length && this.flags[index] === 1;
  }

  add(index: number): void {
    if (this.has(index)) return;
    if (index >= this.flags.length) {
      this.items = grown(Uint32Array, this.items, index + 1);
      this.flags = grown(Uint8Array, this.flags, index + 1);
    }
    this.flags[index] = 1;
    this.items[this.count++] = index;
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.flags[this.items[i]] = 0;
    this.count = 0;
  }
}

/** Pairs of indices, the smaller of each first. */
export class PairList {
  items: Uint32Array = new Uint32Array(64);
  count = 0;

  clear(): void {
    this.count = 0;
  }

  /** Makes room for this many more pairs. A subclass may drop some for that, or throw. */
  reserve(more: number): void {
    this.items = grown(Uint32Array, this.items, 2 * (this.count + more));
  }

  add(i: number, j: number): void {
    if (2 * this.count === this.items.length) this.reserve(1);
    this.items[2 * this.count] = i < j ? i : j;
    this.items[2 * this.count++ + 1] = i < j ? j : i;
  }
}

export interface PairFinder {
  /**
   * Adds to the empty `out`, once each and in any order, the overlapping pairs that have a box in `moved`.
   * That set holds every box that is new or has changed since the last call; null means that any
   * may have, and asks for all pairs. The count may have gone up or, with null, down.
   */
  findPairs(boxes: BoxList, moved: IndexSet | null, out: PairList): void;
  dispose(): void;
}

export function boxesOverlap(values: Float64Array, i: number, j: number): boolean {
  for (let a = 6 * i, b = 6 * j, end = a + 3; a < end; a++, b++) {
    const low = values[a] > values[b] ? values[a] : values[b];
    if (low > values[a + 3] || low > values[b + 3]) return false;
  }
  return true;
}
