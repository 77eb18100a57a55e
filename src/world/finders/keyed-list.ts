import { grown } from '../../geometry/allocate.js';

/** Runs this short are sorted by insertion before merging begins. */
const RUN = 12;

/** Whole numbers, each with a key to sort by. Sorting is stable and makes no garbage. */
export class KeyedList {
  keys: Float64Array = new Float64Array(16);
  items: Uint32Array = new Uint32Array(16);
  count = 0;
  private spareKeys: Float64Array = new Float64Array(0);
  private spareItems: Uint32Array = new Uint32Array(0);

  /** Keeps what the list holds, up to the new count. */
  resize(count: number): void {
    this.keys = grown(Float64Array, this.keys, count);
    this.items = grown(Uint32Array, this.items, count);
    this.count = count;
  }

  /** A merge sort, which does little for runs that are already in order. */
  sort(): void {
    this.spareKeys = grown(Float64Array, this.spareKeys, this.count);
    this.spareItems = grown(Uint32Array, this.spareItems, this.count);
    this.sortRange(0, this.count);
  }

  private sortRange(from: number, to: number): void {
    if (to - from <= RUN) return this.insertionSort(from, to);
    const middle = (from + to) >>> 1;
    this.sortRange(from, middle);
    this.sortRange(middle, to);
    this.merge(from, middle, to);
  }

  private insertionSort(from: number, to: number): void {
    const { keys, items } = this;
    for (let next = from + 1; next < to; next++) {
      const key = keys[next];
      const item = items[next];
      let at = next;
      for (; at > from && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        items[at] = items[at - 1];
      }
      keys[at] = key;
      items[at] = item;
    }
  }

  private merge(from: number, middle: number, to: number): void {
    const { keys, items, spareKeys, spareItems } = this;
    // Only the end of the first run that reaches into the second has to move.
    let left = middle;
    for (const least = keys[middle]; left > from && keys[left - 1] > least; left--) {
      spareKeys[left - 1] = keys[left - 1];
      spareItems[left - 1] = items[left - 1];
    }
    for (let at = left, right = middle; left < middle; at++) {
      if (right < to && keys[right] < spareKeys[left]) {
        keys[at] = keys[right];
        items[at] = items[right++];
      } else {
        keys[at] = spareKeys[left];
        items[at] = spareItems[left++];
      }
    }
  }
}
