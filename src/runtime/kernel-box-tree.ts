import type { Block } from './allocator.js';
import * as abi from './generated/box-trees.js';
import type { Address } from './address.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** The first `count` of `items`. */
interface Indices {
  readonly items: Uint32Array;
  readonly count: number;
}

/** Two items to a pair. */
interface PairSink {
  readonly items: Uint32Array;
  count: number;
  reserve(more: number): void;
}

/** Takes a box's index, and returns the limit from now on. A negative one ends the visit. */
export type BoxVisitor = (index: number) => number;

/** With more than one box in this many moved, one pass over them all is quicker. */
const BOXES_PER_MOVED = 6;

const LEAST_CAPACITY = 32;
const GROWTH = 1.5;

/** Memory is given back when less than this share of it is in use. */
const LEAST_USE = 1 / 8;

/** A copy of the caller's boxes in the kernel's memory, with the tree of kernel/broadphase over them. */
export class KernelBoxTree {
  /** Any update may change it. */
  address: Address = 0;
  private block: Block | null = null;
  private capacity = 0;
  private count = 0;
  /** Whether an update has failed, so that the next must read every box. */
  private isBehind = false;
  /** The state of a visit, for each depth to which they have been nested. */
  private readonly visits: Block[] = [];
  private openVisits = 0;
  /** Goes up with each change to the tree, which ends the visits in progress. */
  private revision = 0;
  /** The part in use of the array that came last, kept because making a view is garbage. */
  private source: Float64Array | null = null;
  private sourceInUse: Float64Array | null = null;

  /** `moved` lists every box that is new or has changed; null means that any may have. */
  update(values: Float64Array, count: number, moved: Indices | null): void {
    const isAllKnown = moved !== null && !this.isBehind && count >= this.count;
    if (isAllKnown && moved.count === 0 && count === this.count && this.block) return;
    this.revision = (this.revision + 1) % 2 ** 30;
    this.isBehind = true;
    const isFresh = this.fitCapacity(count);
    const { exports, f64, u32 } = kernel();
    const words = this.address >>> 2;
    const boxesAt = u32[words + abi.BOX_TREE_BOXES_WORD] >>> 3;
    if (moved) {
      const movedAt = u32[words + abi.BOX_TREE_MOVED_WORD] >>> 2;
      for (let i = 0; i < moved.count; i++) u32[movedAt + i] = moved.items[i];
    }
    if (isAllKnown && !isFresh && moved.count * BOXES_PER_MOVED <= count) {
      for (let i = 0; i < moved.count; i++) {
        const from = 6 * moved.items[i];
        for (let k = from; k < from + 6; k++) f64[boxesAt + k] = values[k];
      }
      exports.updateMovedBoxes(this.address, count, moved.count);
    } else {
      f64.set(this.partInUse(values, 6 * count), boxesAt);
      exports.updateAllBoxes(this.address, count);
    }
    this.count = count;
    this.isBehind = false;
  }

  /**
   * Adds the overlapping pairs that have a box in `moved`, which the last update was given. False,
   * with only some added, if float32 is too coarse for these boxes.
   */
  listPairs(moved: Indices | null, out: PairSink): boolean {
    const { exports, u32 } = kernel();
    const movedCount = moved && moved.count < this.count ? moved.count : -1;
    const searchesItself = movedCount < 0 || movedCount * BOXES_PER_MOVED > this.count;
    const batchAt = abi.OVERLAPS_ADDRESS >>> 2;
    exports.startOverlaps(this.address, movedCount, searchesItself ? 1 : 0);
    try {
      let found;
      for (; (found = exports.nextOverlaps(this.address)) > 0; out.count += found) {
        out.reserve(found);
        const { items } = out;
        const at = 2 * out.count;
        for (let i = 0; i < 2 * found; i++) items[at + i] = u32[batchAt + i];
      }
      return found === 0;
    } finally {
      exports.endOverlaps(this.address);
    }
  }

  /** Nearest first: by time along the displacement or, without one, by distance. */
  visit(
    box: ArrayLike<number>,
    displacement: ArrayLike<number> | null,
    limit: number,
    visitor: BoxVisitor,
  ): void {
    if (this.count === 0 || box[0] > box[3] || box[1] > box[4] || box[2] > box[5]) return;
    const core = kernel();
    const { exports } = core;
    const { revision } = this;
    this.visits[this.openVisits] ??= core.allocate(exports.visitBytes(this.capacity));
    const state = this.visits[this.openVisits++].address | 0;
    const at = state >>> 3;
    try {
      const { f64 } = core;
      for (let k = 0; k < 3; k++) {
        f64[at + abi.VISIT_LOW + k] = box[k];
        f64[at + abi.VISIT_HIGH + k] = box[3 + k];
        if (displacement) f64[at + abi.VISIT_DISPLACEMENT + k] = displacement[k];
      }
      exports.startVisit(this.address, state, displacement ? 1 : 0);
      while (limit >= 0 && this.revision === revision) {
        core.f64[at + abi.VISIT_LIMIT] = limit;
        const index = exports.nextVisited(this.address, state);
        if (index < 0) break;
        limit = visitor(index);
      }
    } finally {
      this.openVisits--;
    }
  }

  /** Gives back all its memory, and is then empty. */
  free(): void {
    if (this.block) kernel().free(this.block);
    for (const visit of this.visits.splice(0)) if (visit) kernel().free(visit);
    this.block = this.source = this.sourceInUse = null;
    this.capacity = this.count = 0;
    this.revision++;
  }

  /** Says whether that took a new, empty tree. If it throws, the old one is as it was. */
  private fitCapacity(count: number): boolean {
    const capacity = Math.max(LEAST_CAPACITY, Math.ceil(GROWTH * count));
    const fits = this.block !== null && count <= this.capacity;
    if (fits && capacity >= LEAST_USE * this.capacity) return false;
    // What is freed holds the smaller tree, so shrinking cannot fail.
    if (fits) this.free();
    const core = kernel();
    const block = core.allocate(core.exports.boxTreeBytes(capacity));
    this.free();
    this.block = block;
    this.address = block.address | 0;
    this.capacity = capacity;
    core.exports.layOutBoxTree(this.address, capacity);
    return true;
  }

  private partInUse(values: Float64Array, length: number): Float64Array {
    if (values.length === length) return values;
    if (this.source !== values || this.sourceInUse?.length !== length) {
      this.source = values;
      this.sourceInUse = values.subarray(0, length);
    }
    return this.sourceInUse;
  }
}
