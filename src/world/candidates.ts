// The pairs of colliders whose boxes overlap and whose filters agree, kept from frame to frame.
import { grown } from '../geometry/allocate.js';
import type { MeetingProgress } from '../runtime/pair-search.js';
import type { ColliderNode } from './scene-node.js';
import type { ColliderPair } from './types.js';

/** A test of two meshes that ran out of time. It goes on with the poses that it started with. */
interface PausedTest {
  readonly poses: Float64Array;
  readonly revision: number;
  progress: MeetingProgress;
}

/** Records are pooled, so that boxes brushing past each other make no garbage. */
export class Candidate {
  /** `a` has the lower serial. */
  a!: ColliderNode;
  b!: ColliderNode;
  /** Their slots, kept here so that a frame's passes need not visit the colliders. */
  slotA = 0;
  slotB = 0;
  /** Where each collider's own list has this record. */
  indexInA = 0;
  indexInB = 0;
  /** In its bucket, or in the pool. */
  next: Candidate | null = null;
  /** The last update in which the broad phase reported it. */
  seenAt = 0;
  isColliding = false;
  needsTest = false;
  /** Bits for the ordered lists that hold it. */
  lists = 0;
  /** How many updates in a row have deferred it. */
  age = 0;
  paused: PausedTest | null = null;
  /** What the caller sees, made when first needed and never reused for another pair. */
  private shown: ColliderPair<unknown> | null = null;

  get pair(): ColliderPair<unknown> {
    return (this.shown ??= { a: this.a, b: this.b });
  }

  reset(a: ColliderNode, b: ColliderNode): void {
    this.a = a;
    this.b = b;
    this.age = 0;
    this.shown = null;
  }

  isBefore(other: Candidate): boolean {
    return this.a === other.a ? this.b.serial < other.b.serial : this.a.serial < other.a.serial;
  }
}

/** Stands in a pooled record, so that it keeps no removed collider alive. */
const NOBODY = null as unknown as ColliderNode;

export class Candidates {
  private buckets: (Candidate | null)[] = new Array<Candidate | null>(64).fill(null);
  private count = 0;
  private pool: Candidate | null = null;
  /** Dropped, but possibly still in an ordered list. */
  private dropped: Candidate | null = null;

  /** By slot, each collider's records, then nulls. */
  private readonly lists: (Candidate | null)[][] = [];

  /** By slot, how many records each collider has. */
  counts: Uint32Array = new Uint32Array(0);

  /** One of a collider's records, or null past the last. */
  at(slot: number, index: number): Candidate | null {
    return this.lists[slot]?.[index] ?? null;
  }

  /** The slots may come in either order. */
  find(i: number, j: number): Candidate | null {
    let record = this.buckets[this.bucketOf(i, j)];
    while (
      record &&
      !((record.slotA === i && record.slotB === j) || (record.slotA === j && record.slotB === i))
    ) {
      record = record.next;
    }
    return record;
  }

  /** Call it before adding a record for any of so many slots. */
  reserve(slotCount: number): void {
    this.counts = grown(Uint32Array, this.counts, slotCount);
    while (this.lists.length < slotCount) this.lists.push([]);
  }

  /** `a` must have the lower serial. */
  add(a: ColliderNode, b: ColliderNode): Candidate {
    if (++this.count > this.buckets.length) this.rehash();
    const record = this.pool ?? new Candidate();
    this.pool = record.next;
    record.reset(a, b);
    record.slotA = a.slot;
    record.slotB = b.slot;
    this.link(record);
    this.lists[a.slot][(record.indexInA = this.counts[a.slot]++)] = record;
    this.lists[b.slot][(record.indexInB = this.counts[b.slot]++)] = record;
    return record;
  }

  drop(record: Candidate): void {
    const bucket = this.bucketOf(record.slotA, record.slotB);
    let before = this.buckets[bucket] as Candidate;
    if (before === record) this.buckets[bucket] = record.next;
    else {
      while (before.next !== record) before = before.next as Candidate;
      before.next = record.next;
    }
    this.count--;
    this.unlist(record.slotA, record.indexInA);
    this.unlist(record.slotB, record.indexInB);
    record.isColliding = record.needsTest = false;
    record.paused = null;
    record.next = this.dropped;
    this.dropped = record;
  }

  /** Call it once no ordered list holds a dropped record. */
  recycle(): void {
    while (this.dropped) {
      const record = this.dropped;
      this.dropped = record.next;
      record.reset(NOBODY, NOBODY);
      record.next = this.pool;
      this.pool = record;
    }
  }

  private bucketOf(i: number, j: number): number {
    const mixed = Math.imul(Math.min(i, j), 0x9e3779b1) ^ Math.imul(Math.max(i, j), 0x85ebca6b);
    return (mixed ^ (mixed >>> 15)) & (this.buckets.length - 1);
  }

  private link(record: Candidate): void {
    const bucket = this.bucketOf(record.slotA, record.slotB);
    record.next = this.buckets[bucket];
    this.buckets[bucket] = record;
  }

  /** Fills the gap with the collider's last record. */
  private unlist(slot: number, index: number): void {
    const list = this.lists[slot];
    const lastIndex = --this.counts[slot];
    const last = list[lastIndex] as Candidate;
    list[index] = last;
    list[lastIndex] = null;
    if (last.slotA === slot) last.indexInA = index;
    else last.indexInB = index;
  }

  private rehash(): void {
    const old = this.buckets;
    this.buckets = new Array<Candidate | null>(2 * old.length).fill(null);
    for (let record of old) {
      while (record) {
        const { next } = record;
        this.link(record);
        record = next;
      }
    }
  }
}
