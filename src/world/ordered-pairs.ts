import { grown } from '../geometry/allocate.js';
import type { Candidates } from './candidates.js';
import type { ColliderPair } from './types.js';

/**
 * The candidates that have some flag, in the order of their colliders' serials, which no broad
 * phase affects. Only those that were added are sorted, and then merged with the rest.
 */
export class OrderedPairs {
  /** After `settle`, the first `count` are the list. */
  items: Int32Array = new Int32Array(0);
  count = 0;
  private merged: Int32Array = new Int32Array(0);
  private added: Int32Array = new Int32Array(0);
  private addedCount = 0;

  /** The flag `listed` marks a candidate as held here, and `wanted` says that it still should be. */
  constructor(
    private readonly candidates: Candidates,
    private readonly wanted: number,
    private readonly listed: number,
  ) {}

  reserve(candidateCount: number): void {
    this.items = grown(Int32Array, this.items, candidateCount);
    this.merged = grown(Int32Array, this.merged, candidateCount);
    this.added = grown(Int32Array, this.added, candidateCount);
  }

  add(candidate: number): void {
    const { flags } = this.candidates;
    if (flags[candidate] & this.listed) return;
    flags[candidate] |= this.listed;
    this.added[this.addedCount++] = candidate;
  }

  /** Calls back with lists that hold every candidate here, in no particular order. */
  visitUnsettled(visit: (list: Int32Array, count: number) => void): void {
    visit(this.items, this.count);
    visit(this.added, this.addedCount);
  }

  /** Merges in what was added and drops what is not wanted, listing both changes if asked. */
  settle(entered?: PairsOut, left?: PairsOut): void {
    const addedCount = this.sortAdded();
    const { candidates, items, added, merged } = this;
    let count = 0;
    for (let next = 0, i = 0; next <= addedCount; next++) {
      const end = next < addedCount ? this.placeOf(added[next], i) : this.count;
      for (; i < end; i++) {
        if (this.keeps(items[i])) merged[count++] = items[i];
        else left?.push(candidates.pairOf(items[i]));
      }
      if (next === addedCount) break;
      entered?.push(candidates.pairOf(added[next]));
      merged[count++] = added[next];
    }
    this.merged = items;
    this.items = merged;
    this.count = count;
  }

  writeTo(out: PairsOut): void {
    const { candidates, items, count } = this;
    for (let i = 0; i < count; i++) out.push(candidates.pairOf(items[i]));
  }

  /** The first item from `low` on that a candidate is before, found by galloping. */
  private placeOf(candidate: number, low: number): number {
    const { candidates, items, count } = this;
    let high = low;
    for (let step = 1; high < count && !candidates.isBefore(candidate, items[high]); step *= 2) {
      low = high + 1;
      high = Math.min(high + step, count);
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (candidates.isBefore(candidate, items[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private keeps(candidate: number): boolean {
    const { flags } = this.candidates;
    if (flags[candidate] & this.wanted) return true;
    flags[candidate] &= ~this.listed;
    return false;
  }

  /** A merge sort between two kept arrays, since the built-in sort allocates a copy. */
  private sortAdded(): number {
    const { candidates } = this;
    let count = 0;
    for (let i = 0; i < this.addedCount; i++) {
      if (this.keeps(this.added[i])) this.added[count++] = this.added[i];
    }
    this.addedCount = 0;
    for (let run = 1; run < count; run *= 2) {
      const { added: from, merged: to } = this;
      for (let start = 0; start < count; start += 2 * run) {
        const middle = Math.min(start + run, count);
        const end = Math.min(middle + run, count);
        for (let at = start, left = start, right = middle; at < end; at++) {
          const takesLeft =
            right === end || (left < middle && candidates.isBefore(from[left], from[right]));
          to[at] = takesLeft ? from[left++] : from[right++];
        }
      }
      this.added = to;
      this.merged = from;
    }
    return count;
  }
}

/** Refills one of an update's lists in place, so that it keeps its storage. */
export class PairsOut {
  readonly pairs: ColliderPair<unknown>[] = [];
  private count = 0;

  push(pair: ColliderPair<unknown>): void {
    this.pairs[this.count++] = pair;
  }

  /** Ends a refill. */
  finish(): void {
    // Setting the length would give the storage back; popping keeps it while the list is short.
    while (this.pairs.length > this.count) this.pairs.pop();
    this.count = 0;
  }
}
