// The order in which a budget is spent.
import { grown } from '../geometry/allocate.js';

/** Every so many tests go to the pair that has waited longest, so that none starves. */
const TURNS_PER_OLDEST = 4;

/** A heap of indices: the greatest first key, then second key, then the least index. */
class Heap {
  private items: Uint32Array = new Uint32Array(0);
  private count = 0;
  private first: Float64Array = new Float64Array(0);
  private second: Float64Array = this.first;

  fill(count: number, first: Float64Array, second: Float64Array): void {
    this.items = grown(Uint32Array, this.items, count);
    this.count = count;
    this.first = first;
    this.second = second;
    for (let i = 0; i < count; i++) this.items[i] = i;
    for (let i = (count >> 1) - 1; i >= 0; i--) this.sink(i, this.items[i]);
  }

  take(): number {
    const top = this.items[0];
    this.sink(0, this.items[--this.count]);
    return top;
  }

  private outranks(i: number, j: number): boolean {
    const { first, second } = this;
    if (first[i] !== first[j]) return first[i] > first[j];
    return second[i] !== second[j] ? second[i] > second[j] : i < j;
  }

  private sink(from: number, item: number): void {
    const { items, count } = this;
    let at = from;
    for (let child = 2 * at + 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count && this.outranks(items[child + 1], items[child])) child++;
      if (!this.outranks(items[child], item)) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = item;
  }
}

export class TestQueue {
  /** The caller fills both, after `reserve` and before `start`. */
  priorities: Float64Array = new Float64Array(0);
  ages: Float64Array = new Float64Array(0);
  /** How many have not been taken. */
  remaining = 0;
  private isTaken: Uint8Array = new Uint8Array(0);
  private readonly byPriority = new Heap();
  private readonly byAge = new Heap();
  /** Runs on across updates, so that even a budget of one test is shared. */
  private turn = 0;

  reserve(count: number): void {
    this.priorities = grown(Float64Array, this.priorities, count);
    this.ages = grown(Float64Array, this.ages, count);
    this.isTaken = grown(Uint8Array, this.isTaken, count);
  }

  start(count: number): void {
    const { priorities, ages } = this;
    // Waiting raises a priority of either sign, and keeps the order of pairs that waited as long.
    for (let i = 0; i < count; i++) {
      const gain = 1 + ages[i];
      priorities[i] = priorities[i] < 0 ? priorities[i] / gain : priorities[i] * gain;
    }
    this.isTaken.fill(0, 0, count);
    this.remaining = count;
    this.byPriority.fill(count, priorities, ages);
    this.byAge.fill(count, ages, priorities);
  }

  take(): number {
    this.turn = (this.turn + 1) % TURNS_PER_OLDEST;
    const heap = this.turn === 0 ? this.byAge : this.byPriority;
    let index = heap.take();
    while (this.isTaken[index]) index = heap.take();
    this.isTaken[index] = 1;
    this.remaining--;
    return index;
  }
}
