import { allocate, grown, type TypedArrayType } from '../geometry/allocate.js';
import { SolidhitError } from '../math/errors.js';
import { badOption, checkOut, readCountLimit, readFlag, readLimit } from '../math/options.js';

/** The result of `trianglePairs` and of `selfIntersections`. */
export interface TrianglePairs {
  /** The number of pairs listed. */
  count: number;
  /** Two triangles for each pair, A's before B's: 2 * count numbers. */
  pairs: Uint32Array;
  /** With `segments: true`, both ends of each pair's cut in world space: 6 * count numbers. */
  segments: Float64Array | null;
  /** False when maxPairs or timeoutMs stopped the search. What is listed is still right. */
  complete: boolean;
}

/** With their segments, this many pairs take 2.8 GB. */
const MOST_PAIRS = 50_000_000;

/** Between two looks at the clock: about 50 microseconds of searching, or of cutting. */
const TIMED_STEPS = 1024;
const TIMED_PAIRS = 64;

/** The largest integer that every engine passes to the kernel unboxed. */
const UNLIMITED = 2 ** 30 - 1;

/** A search of the kernel's that has been started. */
export interface PairSource {
  /** Returns how many pairs it found: possibly a few more than wanted, or none if the steps ran out. */
  advance(wanted: number, steps: number): number;
  isFinished(): boolean;
  /** Copies the first `count` pairs of the last advance, to follow `listed` earlier ones. */
  copyPairs(count: number, out: Uint32Array, listed: number): void;
  copyCuts(count: number, out: Float64Array, listed: number): void;
}

interface PairLimits {
  maxPairs: number;
  deadline: number;
  withSegments: boolean;
}

export function readPairLimits(given: {
  maxPairs?: number;
  timeoutMs?: number;
  segments?: boolean;
}): PairLimits {
  const maxPairs = readCountLimit(given.maxPairs, 'maxPairs');
  const timeoutMs = readLimit(given.timeoutMs, 'timeoutMs');
  const withSegments = readFlag(given.segments, 'segments') ?? false;
  const deadline = timeoutMs === Infinity ? Infinity : performance.now() + timeoutMs;
  return { maxPairs, deadline, withSegments };
}

/** The pairs found so far, in arrays that grow. */
class PairList {
  count = 0;
  pairs: Uint32Array | null = null;
  segments: Float64Array | null = null;

  /** Returns whether the search ran to its end. */
  collect(search: PairSource, { maxPairs, deadline, withSegments }: PairLimits): boolean {
    const isTimed = deadline !== Infinity;
    for (;;) {
      // One pair past the limit shows that the list is incomplete.
      const room = maxPairs - this.count;
      const wanted = Math.min(room + 1, isTimed ? TIMED_PAIRS : UNLIMITED);
      const found = search.advance(wanted, isTimed ? TIMED_STEPS : UNLIMITED);
      if (found > 0) this.append(search, Math.min(found, room), withSegments);
      if (found > room) return false;
      if (search.isFinished()) return true;
      if (isTimed && performance.now() >= deadline) return false;
    }
  }

  toResult(complete: boolean, { withSegments }: PairLimits, out?: TrianglePairs): TrianglePairs {
    const { count } = this;
    const pairs = firstOf(Uint32Array, this.pairs, 2 * count);
    const segments = withSegments ? firstOf(Float64Array, this.segments, 6 * count) : null;
    const result = { count, pairs, segments, complete };
    return out ? Object.assign(out, result) : result;
  }

  /** Takes the first `found` pairs of the search's last stretch. */
  private append(search: PairSource, found: number, withSegments: boolean): void {
    const total = this.count + found;
    if (total > MOST_PAIRS) {
      throw new SolidhitError(
        'LIMIT_EXCEEDED',
        `More than ${MOST_PAIRS} pairs of triangles meet; pass a smaller maxPairs.`,
      );
    }
    this.pairs = withRoom(Uint32Array, this.pairs, 2 * total);
    search.copyPairs(found, this.pairs, this.count);
    if (withSegments) {
      this.segments = withRoom(Float64Array, this.segments, 6 * total);
      search.copyCuts(found, this.segments, this.count);
    }
    this.count = total;
  }
}

function withRoom<T extends Uint32Array | Float64Array>(
  Type: TypedArrayType<T>,
  array: T | null,
  length: number,
): T {
  return array === null ? allocate(Type, length) : grown(Type, array, length);
}

function firstOf<T extends Uint32Array | Float64Array>(
  Type: TypedArrayType<T>,
  array: T | null,
  length: number,
): T {
  if (array === null) return new Type(0);
  return array.length === length ? array : (array.subarray(0, length) as T);
}

/** Storage is reused only where we made it, so a caller's own arrays are never written to. */
const listOfResult = /* @__PURE__ */ new WeakMap<TrianglePairs, PairList>();

export function emptyListFor(out: TrianglePairs | undefined): PairList {
  if (out === undefined) return new PairList();
  checkOut(out);
  // Or else any object would be written over, a BroadPhase and its `pairs` among them.
  if (!('complete' in out && 'pairs' in out)) {
    throw badOption('out', out, 'an earlier result of the same query');
  }
  let list = listOfResult.get(out);
  if (!list) listOfResult.set(out, (list = new PairList()));
  list.count = 0;
  return list;
}
