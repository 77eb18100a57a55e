import { allocate, grown, type TypedArrayType } from '../geometry/allocate.js';
import { SolidhitError } from '../math/errors.js';
import {
  badOption,
  checkOut,
  readCountLimit,
  readFlag,
  readLimit,
  readOptions,
} from '../math/options.js';
import type { Pose } from '../math/pose.js';
import { type Hierarchy, readHierarchy } from '../runtime/hierarchy.js';
import {
  advancePairSearch,
  copyFoundCuts,
  copyFoundPairs,
  pairSearchIsFinished,
  startPairSearch,
} from '../runtime/pair-search.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import { readPairPoses } from './pair-poses.js';

const OPTIONS = ['maxPairs', 'timeoutMs', 'segments', 'hierarchy'] as const;

/** The result of `trianglePairs`. */
export interface TrianglePairs {
  /** The number of pairs listed. */
  count: number;
  /** A's triangle, then B's, for each pair: 2 * count numbers. */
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

/** The pairs found so far, in arrays that grow. */
class PairList {
  count = 0;
  pairs: Uint32Array | null = null;
  segments: Float64Array | null = null;

  /** Takes the first `found` pairs of the kernel's last stretch. */
  append(found: number, withSegments: boolean): void {
    const total = this.count + found;
    if (total > MOST_PAIRS) {
      throw new SolidhitError(
        'LIMIT_EXCEEDED',
        `These meshes meet in more than ${MOST_PAIRS} triangle pairs; pass a smaller maxPairs.`,
      );
    }
    this.pairs = withRoom(Uint32Array, this.pairs, 2 * total);
    copyFoundPairs(found, this.pairs, this.count);
    if (withSegments) {
      this.segments = withRoom(Float64Array, this.segments, 6 * total);
      copyFoundCuts(found, this.segments, this.count);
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

function emptyListFor(out: TrianglePairs | undefined): PairList {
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

/** Returns whether the search ran to its end. */
function collect(list: PairList, maxPairs: number, deadline: number, segments: boolean): boolean {
  const isTimed = deadline !== Infinity;
  for (;;) {
    // One pair past the limit shows that the list is incomplete.
    const room = maxPairs - list.count;
    const wanted = Math.min(room + 1, isTimed ? TIMED_PAIRS : UNLIMITED);
    const found = advancePairSearch(wanted, isTimed ? TIMED_STEPS : UNLIMITED);
    if (found > 0) list.append(Math.min(found, room), segments);
    if (found > room) return false;
    if (pairSearchIsFinished()) return true;
    if (isTimed && performance.now() >= deadline) return false;
  }
}

/**
 * Lists the pairs of triangles that meet, in no particular order. Only surfaces are compared, so a
 * mesh wholly inside a solid gives none. For coplanar triangles, a segment joins two points of
 * their overlap. Passing an earlier result as `out` reuses it and overwrites its arrays.
 */
export function trianglePairs(
  a: TriangleMesh,
  poseA: Pose,
  b: TriangleMesh,
  poseB: Pose,
  options?: {
    /** Stop at this many pairs. Default: no limit. */
    maxPairs?: number;
    /** Stop after about this many milliseconds. Default: no limit. */
    timeoutMs?: number;
    /** Also give both ends of each pair's cut. Default: false. */
    segments?: boolean;
    /** The tree that two meshes are compared with. Default: 'obb'. */
    hierarchy?: Hierarchy;
  },
  out?: TrianglePairs,
): TrianglePairs {
  const given = readOptions(options, 'trianglePairs', OPTIONS);
  const maxPairs = readCountLimit(given.maxPairs, 'maxPairs');
  const timeoutMs = readLimit(given.timeoutMs, 'timeoutMs');
  const withSegments = readFlag(given.segments, 'segments') ?? false;
  const kind = readHierarchy(given.hierarchy);
  const deadline = timeoutMs === Infinity ? Infinity : performance.now() + timeoutMs;
  const input = readPairPoses(poseA, poseB);
  const list = emptyListFor(out);

  const isNear = startPairSearch(meshBody(a, 'a'), meshBody(b, 'b'), kind, input);
  const complete = !isNear || collect(list, maxPairs, deadline, withSegments);
  const { count } = list;
  const pairs = firstOf(Uint32Array, list.pairs, 2 * count);
  const segments = withSegments ? firstOf(Float64Array, list.segments, 6 * count) : null;
  const result = { count, pairs, segments, complete };
  return out ? Object.assign(out, result) : result;
}
