import { allocate } from '../geometry/allocate.js';
import { builtInType, invalidGeometry } from '../geometry/number-array.js';
import { DISPOSE } from '../math/dispose.js';
import { describe, SolidhitError } from '../math/errors.js';
import { badOption, isList, readOptions } from '../math/options.js';
import { type BroadPhaseKind, createFinder } from './finders/kinds.js';
import type { PairFinder } from './finders/pair-finder.js';
import { LimitedPairList } from './limited-pair-list.js';

/** Room for more pairs than this is given back after a call that needs little of it. */
const KEPT_PAIRS = 2 ** 20;

const BOUND_NAMES = ['min x', 'min y', 'min z', 'max x', 'max y', 'max z'];

/** Finds which of many axis-aligned boxes overlap. Keep one and call it every frame. */
export class BroadPhase implements Disposable {
  private finder: PairFinder | null;
  private pairs = new LimitedPairList();
  /** Where float32 boxes are widened. */
  private widened = new Float64Array(0);

  constructor(options?: {
    /** Default: 'bvh'. */
    kind?: BroadPhaseKind;
    /** A length: the longest edge that the finest cell of the 'grid' takes. Default: automatic. */
    cellSize?: number;
  }) {
    if (isList(options)) {
      throw badOption('options', options, 'an object, and give the boxes to findPairs');
    }
    const { kind, cellSize } = readOptions(options, 'BroadPhase', ['kind', 'cellSize']);
    this.finder = createFinder(kind, 'kind', cellSize);
  }

  /**
   * Box i is min xyz, max xyz at 6i, and keeps its index between calls. Returns a new array that
   * holds i, j with i < j for each overlap, in no set order. Touching counts, bounds may be
   * infinite, and a box with a min above its max overlaps nothing.
   */
  findPairs(boxes: Float32Array | Float64Array): Uint32Array {
    const view = plainView(boxes);
    const { finder, pairs } = this;
    if (!finder) {
      throw new SolidhitError('DISPOSED', 'This BroadPhase was disposed of; make a new one.');
    }
    const values = this.read(view);
    pairs.count = 0;
    finder.findPairs({ values, count: view.length / 6 }, null, pairs);
    const found = allocate(Uint32Array, 2 * pairs.count);
    found.set(pairs.items.subarray(0, found.length));
    if (pairs.items.length > 8 * Math.max(pairs.count, KEPT_PAIRS)) {
      this.pairs = new LimitedPairList();
    }
    return found;
  }

  /** Gives back its memory. A second call does nothing. */
  dispose(): void {
    this.finder?.dispose();
    this.finder = null;
    this.pairs = new LimitedPairList();
    this.widened = new Float64Array(0);
  }

  /** `Symbol.dispose`, for `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  private read(boxes: Float32Array | Float64Array): Float64Array {
    if (boxes.length % 6 !== 0) {
      throw invalidGeometry(
        `boxes has ${boxes.length} numbers, which is not a multiple of 6; ` +
          'give min xyz, max xyz for each box.',
      );
    }
    let values = boxes as Float64Array;
    if (boxes instanceof Float32Array) {
      if (this.widened.length < boxes.length) {
        this.widened = allocate(Float64Array, Math.max(boxes.length, 2 * this.widened.length));
      }
      values = this.widened;
      values.set(boxes);
    }
    refuseNaN(values, boxes.length);
    return values;
  }
}

/** A subclass's getters would otherwise run in the middle of the search. */
function plainView(boxes: Float32Array | Float64Array): Float32Array | Float64Array {
  const type = builtInType(boxes);
  if (!ArrayBuffer.isView(boxes) || (type !== 'Float32Array' && type !== 'Float64Array')) {
    throw invalidGeometry(
      `boxes is ${describe(boxes)} (${type}); pass a Float32Array or a Float64Array.`,
    );
  }
  const { buffer, byteOffset, length } = boxes;
  // A buffer that has been transferred allows no view.
  if (length === 0) return new Float64Array(0);
  return type === 'Float32Array'
    ? new Float32Array(buffer, byteOffset, length)
    : new Float64Array(buffer, byteOffset, length);
}

function refuseNaN(values: Float64Array, length: number): void {
  for (let at = 0; at < length; at += 6) {
    // One test for the box. Opposite infinities also fail it, so the bounds are then looked at.
    const low = values[at] + values[at + 1] + values[at + 2];
    const high = values[at + 3] + values[at + 4] + values[at + 5];
    if (low <= high) continue;
    for (let k = 0; k < 6; k++) {
      if (!Number.isNaN(values[at + k])) continue;
      throw invalidGeometry(
        `boxes[${at + k}], the ${BOUND_NAMES[k]} of box ${at / 6}, is NaN; ` +
          'to leave a box out, give it a min above its max.',
      );
    }
  }
}
