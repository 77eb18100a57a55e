// The pairs of colliders whose boxes overlap and whose filters agree, kept from frame to frame.
// A candidate is an index into flat arrays, so that a frame's passes visit no objects. Candidate c
// has two ends: 2c for the collider with the lower serial, and 2c + 1 for the other.
import { allocate, grown } from '../geometry/allocate.js';
import type { MeetingProgress } from '../runtime/pair-search.js';
import type { ColliderNode } from './scene-node.js';
import type { ColliderPair } from './types.js';

/** No candidate, or no end. The first of each array is left unused for it. */
export const NONE = 0;

/** A candidate's flags. Each of the first two has an ordered list, which marks what it holds. */
export const IS_COLLIDING = 1;
export const NEEDS_TEST = 2;
export const LISTED_UNTESTED = 4;
export const LISTED_COLLIDING = 8;

/** A test of two meshes that ran out of time. It goes on with the poses that it started with. */
interface PausedTest {
  readonly poses: Float64Array;
  readonly revision: number;
  progress: MeetingProgress;
}

export class Candidates {
  count = 0;
  readonly paused = new Map<number, PausedTest>();

  // By candidate.
  flags: Uint8Array = new Uint8Array(0);
  /** The last update in which the broad phase reported it. */
  seenAt: Int32Array = new Int32Array(0);
  /** How many updates in a row have deferred it. */
  ages: Float64Array = new Float64Array(0);
  /** The next in its bucket, or among those that are dropped or free. */
  private chain: Int32Array = new Int32Array(0);
  /** What the caller sees, made when first needed and never reused for another pair. */
  private readonly shown: (ColliderPair<unknown> | null)[] = [null];

  // By end.
  slots: Int32Array = new Int32Array(0);
  /** A dropped candidate keeps its place in the order, though others may inherit its slots. */
  private serials: Float64Array = new Float64Array(0);
  /** The ends at one collider make a doubly linked list. */
  nextEnds: Int32Array = new Int32Array(0);
  private previousEnds: Int32Array = new Int32Array(0);

  // By slot.
  firstEnds: Int32Array = new Int32Array(0);
  endCounts: Int32Array = new Int32Array(0);

  private buckets = new Int32Array(64);
  private free = NONE;
  /** Dropped, but possibly still in an ordered list. */
  private dropped = NONE;

  constructor(private readonly colliders: readonly (ColliderNode | null)[]) {}

  /** Every candidate is below this. */
  get end(): number {
    return this.shown.length;
  }

  colliderAt(end: number): ColliderNode {
    return this.colliders[this.slots[end]] as ColliderNode;
  }

  /** A dropped candidate must have been shown before. */
  pairOf(candidate: number): ColliderPair<unknown> {
    return (this.shown[candidate] ??= {
      a: this.colliderAt(2 * candidate),
      b: this.colliderAt(2 * candidate + 1),
    });
  }

  isBefore(one: number, other: number): boolean {
    const { serials } = this;
    return serials[2 * one] === serials[2 * other]
      ? serials[2 * one + 1] < serials[2 * other + 1]
      : serials[2 * one] < serials[2 * other];
  }

  /** Any one of a collider's candidates. */
  firstOf(slot: number): number {
    return slot < this.firstEnds.length ? this.firstEnds[slot] >> 1 : NONE;
  }

  /** The slots may come in either order, so a pair is known by their sum and their distance. */
  find(i: number, j: number): number {
    const { slots, chain } = this;
    let candidate = this.buckets[this.bucketOf(i, j)];
    for (; candidate !== NONE; candidate = chain[candidate]) {
      const a = slots[2 * candidate];
      const b = slots[2 * candidate + 1];
      if (a + b === i + j && Math.abs(a - b) === Math.abs(i - j)) break;
    }
    return candidate;
  }

  /** Makes room for so many slots, and so many more candidates. */
  reserve(slotCount: number, more: number): void {
    const end = this.end + more;
    this.firstEnds = grown(Int32Array, this.firstEnds, slotCount);
    this.endCounts = grown(Int32Array, this.endCounts, slotCount);
    this.flags = grown(Uint8Array, this.flags, end);
    this.seenAt = grown(Int32Array, this.seenAt, end);
    this.ages = grown(Float64Array, this.ages, end);
    this.chain = grown(Int32Array, this.chain, end);
    this.slots = grown(Int32Array, this.slots, 2 * end);
    this.serials = grown(Float64Array, this.serials, 2 * end);
    this.nextEnds = grown(Int32Array, this.nextEnds, 2 * end);
    this.previousEnds = grown(Int32Array, this.previousEnds, 2 * end);
    if (2 * (this.count + more) > this.buckets.length) this.rehash(2 * (this.count + more));
  }

  /** There must be room. */
  add(slotP: number, slotQ: number): number {
    const p = this.colliders[slotP] as ColliderNode;
    const q = this.colliders[slotQ] as ColliderNode;
    let candidate = this.free;
    if (candidate === NONE) candidate = this.shown.push(null) - 1;
    else this.free = this.chain[candidate];
    this.count++;
    this.ages[candidate] = 0;
    this.attach(2 * candidate, p.serial < q.serial ? p : q);
    this.attach(2 * candidate + 1, p.serial < q.serial ? q : p);
    this.link(candidate);
    return candidate;
  }

  drop(candidate: number): void {
    const { buckets, chain, slots } = this;
    const bucket = this.bucketOf(slots[2 * candidate], slots[2 * candidate + 1]);
    let before = buckets[bucket];
    if (before === candidate) buckets[bucket] = chain[candidate];
    else {
      while (chain[before] !== candidate) before = chain[before];
      chain[before] = chain[candidate];
    }
    this.count--;
    this.detach(2 * candidate);
    this.detach(2 * candidate + 1);
    this.flags[candidate] &= ~(NEEDS_TEST | IS_COLLIDING);
    this.forgetPause(candidate);
    chain[candidate] = this.dropped;
    this.dropped = candidate;
  }

  forgetPause(candidate: number): void {
    if (this.paused.size > 0) this.paused.delete(candidate);
  }

  /** Call it once no ordered list holds a dropped candidate. */
  recycle(): void {
    const { chain } = this;
    while (this.dropped !== NONE) {
      const candidate = this.dropped;
      this.dropped = chain[candidate];
      this.shown[candidate] = null;
      chain[candidate] = this.free;
      this.free = candidate;
    }
  }

  private bucketOf(i: number, j: number): number {
    const mixed = Math.imul(Math.imul(i + j, 0x9e3779b1) ^ Math.abs(i - j), 0x85ebca6b);
    return (mixed ^ (mixed >>> 15)) & (this.buckets.length - 1);
  }

  private link(candidate: number): void {
    const bucket = this.bucketOf(this.slots[2 * candidate], this.slots[2 * candidate + 1]);
    this.chain[candidate] = this.buckets[bucket];
    this.buckets[bucket] = candidate;
  }

  private attach(end: number, { slot, serial }: ColliderNode): void {
    const next = this.firstEnds[slot];
    this.slots[end] = slot;
    this.serials[end] = serial;
    this.nextEnds[end] = next;
    this.previousEnds[end] = NONE;
    this.previousEnds[next] = this.firstEnds[slot] = end;
    this.endCounts[slot]++;
  }

  private detach(end: number): void {
    const slot = this.slots[end];
    const next = this.nextEnds[end];
    const previous = this.previousEnds[end];
    if (previous === NONE) this.firstEnds[slot] = next;
    else this.nextEnds[previous] = next;
    this.previousEnds[next] = previous;
    this.endCounts[slot]--;
  }

  private rehash(leastBuckets: number): void {
    const old = this.buckets;
    this.buckets = allocate(Int32Array, 2 ** Math.ceil(Math.log2(leastBuckets)));
    for (let candidate of old) {
      while (candidate !== NONE) {
        const next = this.chain[candidate];
        this.link(candidate);
        candidate = next;
      }
    }
  }
}
