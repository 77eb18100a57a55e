// One pair of shapes at many poses.
import { allocate, type TypedArrayType } from '../geometry/allocate.js';
import { builtInType } from '../geometry/number-array.js';
import { badOption, readLength, readLimit, readOptions } from '../math/options.js';
import { POSE_LENGTH } from '../math/pose.js';
import { type Chunk, distanceAt, intersectEach, measureEach } from '../runtime/batches.js';
import { OBB } from '../runtime/hierarchy.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { pairLists, type Poses } from './pose-list.js';

/** The most queries in one crossing: enough that it costs nothing, and few enough for the cache. */
const CHUNK_SIZE = 512;

/** Where each side's poses are gathered. A getter that starts another batch finds it taken. */
let spareRooms: Float64Array[] | null = null;

type AnswersType<T> = TypedArrayType<T> & { readonly name: string };

function checkRoom<T extends ArrayLike<number>>(out: T, Type: AnswersType<T>, total: number): void {
  if (ArrayBuffer.isView(out) && builtInType(out) === Type.name && out.length >= total) return;
  throw badOption('out', out, `a ${Type.name} with room for ${total} answers`);
}

function runBatch<T extends Uint8Array | Float64Array>(
  a: Shape,
  posesA: Poses,
  b: Shape,
  posesB: Poses,
  Type: AnswersType<T>,
  out: T | undefined,
  answer: (a: KernelShape, b: KernelShape, chunk: Chunk, answers: T, start: number) => void,
): T {
  const [listA, listB, total] = pairLists(posesA, posesB);
  if (out !== undefined) checkRoom(out, Type, total);
  // Not in `out`, which a bad pose must leave as it was, and which may share the poses' memory.
  const answers = allocate(Type, total);
  const rooms = spareRooms ?? [0, 1].map(() => new Float64Array(POSE_LENGTH * CHUNK_SIZE));
  spareRooms = null;
  let start = 0;
  // Once even with no poses, so that the shapes are checked.
  do {
    const end = Math.min(start + CHUNK_SIZE, total);
    const chunk = {
      count: end - start,
      posesA: (listA.lend ?? listA.read)(start, end, rooms[0]),
      posesB: (listB.lend ?? listB.read)(start, end, rooms[1]),
    };
    answer(shapeBody(a, 'a'), shapeBody(b, 'b'), chunk, answers, start);
    start = end;
  } while (start < total);
  spareRooms = rooms;
  if (out === undefined) return answers;
  // A getter may have given its buffer away since.
  checkRoom(out, Type, total);
  if (total > 0) out.set(answers);
  return out;
}

/**
 * What `intersects` answers at each pair of poses, as 1 or 0. The answers go to the start of `out`,
 * if that is given.
 */
export function intersectsMany(
  a: Shape,
  posesA: Poses,
  b: Shape,
  posesB: Poses,
  options?: {
    /** A length: gaps up to this count too. Default: 0. */
    margin?: number;
  },
  out?: Uint8Array,
): Uint8Array {
  const given = readOptions(options, 'intersectsMany', ['margin']);
  const margin = readLength(given.margin, 'margin', 0);
  return runBatch(a, posesA, b, posesB, Uint8Array, out, (bodyA, bodyB, chunk, hits, start) =>
    hits.set(intersectEach(bodyA, bodyB, chunk, margin, OBB), start),
  );
}

/**
 * The `distance` at each pair of poses: 0 when they intersect, and Infinity past `maxDistance` or
 * for an empty shape. The answers go to the start of `out`, if that is given.
 */
export function distanceMany(
  a: Shape,
  posesA: Poses,
  b: Shape,
  posesB: Poses,
  options?: {
    /** A length: look no further than this. Default: no limit. */
    maxDistance?: number;
  },
  out?: Float64Array,
): Float64Array {
  const given = readOptions(options, 'distanceMany', ['maxDistance']);
  const maxDistance = readLimit(given.maxDistance, 'maxDistance');
  return runBatch(a, posesA, b, posesB, Float64Array, out, (bodyA, bodyB, chunk, gaps, start) => {
    const records = measureEach(bodyA, bodyB, chunk, maxDistance);
    for (let i = 0; i < chunk.count; i++) gaps[start + i] = distanceAt(records, i);
  });
}
