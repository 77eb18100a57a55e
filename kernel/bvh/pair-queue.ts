// A binary heap of pairs of subtrees, with the least lower bound on top.
import { addressOf, structsAfter } from '../memory/pointers';

const CAPACITY = 2048;

/** A row for the header, and one for each entry. */
export const PAIR_QUEUE_BYTES = 16 * (CAPACITY + 2);

/** It fills a row, so that one load and one store move it. */
@unmanaged
export class WaitingPair<Part> {
  lowerBound: f32;
  a: Part;
  b: Part;
  private padding: u32;

  /** A bound is not negative, so it sorts as an integer. */
  get key(): i32 {
    return load<i32>(addressOf(this));
  }

  copy(other: WaitingPair<Part>): void {
    v128.store(addressOf(this), v128.load(addressOf(other)));
  }
}

/** Entries count from 1. Entry 0 holds the pair that was taken last. */
@unmanaged
export class PairQueue<Part> {
  count: i32;
  private padding: u32;
  private morePadding: u64;

  /** How many more it can take. */
  get room(): i32 {
    return CAPACITY - this.count;
  }

  /** Infinity when it is empty. */
  get leastBound(): f32 {
    return select<f32>(this.at(1).lowerBound, Infinity, this.count > 0);
  }

  @inline
  add(lowerBound: f32, a: Part, b: Part): void {
    let hole = ++this.count;
    for (; hole > 1 && this.at(hole >> 1).lowerBound > lowerBound; hole >>= 1) {
      this.at(hole).copy(this.at(hole >> 1));
    }
    const entry = this.at(hole);
    entry.lowerBound = lowerBound;
    entry.a = a;
    entry.b = b;
  }

  @inline
  take(): WaitingPair<Part> {
    this.at(0).copy(this.at(1));
    const end = this.count--;
    const last = this.at(end);
    let hole = 1;
    for (let child = 2; child < end; child = 2 * hole) {
      child += i32(this.at(child + 1).key < this.at(child).key);
      if (this.at(child).key >= last.key) break;
      this.at(hole).copy(this.at(child));
      hole = child;
    }
    this.at(hole).copy(last);
    return this.at(0);
  }

  private at(index: i32): WaitingPair<Part> {
    return structsAfter<WaitingPair<Part>, PairQueue<Part>>(this).at(index);
  }
}
