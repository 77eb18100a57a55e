// The crossings into the kernel of one pair of shapes at many poses.
import { MATRIX_LENGTH, POSE_LENGTH } from '../math/pose.js';
import { vectorAt } from '../math/vec3.js';
import type { Address } from './address.js';
import * as abi from './generated/batches.js';
import type { HierarchyKind } from './hierarchy.js';
import { KernelMesh } from './kernel-mesh.js';
import type { KernelShape } from './kernel-shape.js';
import { type Kernel, link } from './kernel.js';
import type { Separation } from './proximity.js';

const kernel = link(abi.CODE);

/** Matrices as the caller packed them. */
export interface RawMatrices {
  matrices: Float32Array | Float64Array;
  /** Checks them as any pose is checked, for when the kernel doubts one. It runs no getter. */
  check(): Float64Array;
}

/** One side of a chunk: a checked pose for each query, one for all, or a matrix for each. */
export type ChunkPoses = Float64Array | RawMatrices;

/** The queries of one crossing. */
export interface Chunk {
  count: number;
  posesA: ChunkPoses;
  posesB: ChunkPoses;
}

/** How many numbers `measureEach` gives for a query. */
export const NEAREST_LENGTH = abi.NEAREST_BYTES / 8;

const lengthOf = (poses: ChunkPoses, count: number): number =>
  'matrices' in poses ? MATRIX_LENGTH * count : poses.length;

function sendPoses(
  core: Kernel & { exports: abi.Exports },
  poses: ChunkPoses,
  count: number,
  at: number,
): void {
  if (!('matrices' in poses)) return core.f64.set(poses, at / 8);
  // None are left if a getter has given their buffer away.
  if (poses.matrices.length > 0) {
    core.f64.set(poses.matrices, at / 8);
    if (core.exports.unpackMatrices(at | 0, count) !== 0) return;
  }
  core.f64.set(poses.check(), at / 8);
}

/** Returns a copy of the answers. */
function cross(
  query: (a: Address, b: Address, chunk: Address) => void,
  a: Address,
  b: Address,
  { count, posesA, posesB }: Chunk,
  limit: number,
  answerBytes: number,
): Uint8Array {
  const core = kernel();
  const lengthA = lengthOf(posesA, count);
  const lengthB = lengthOf(posesB, count);
  const inputBytes = abi.CHUNK_BYTES + 8 * (lengthA + lengthB);
  const block = core.allocate(inputBytes + count * answerBytes);
  const { address } = block;
  const posesAAt = address + abi.CHUNK_BYTES;
  const posesBAt = posesAAt + 8 * lengthA;
  const { f64, u32 } = core;
  f64[address / 8 + abi.CHUNK_LIMIT] = limit;
  u32[address / 4 + abi.CHUNK_COUNT_WORD] = count;
  u32[address / 4 + abi.CHUNK_POSES_A_WORD] = posesAAt;
  u32[address / 4 + abi.CHUNK_POSES_B_WORD] = posesBAt;
  u32[address / 4 + abi.CHUNK_STEP_A_WORD] = Number(lengthA > POSE_LENGTH);
  u32[address / 4 + abi.CHUNK_STEP_B_WORD] = Number(lengthB > POSE_LENGTH);
  u32[address / 4 + abi.CHUNK_ANSWERS_WORD] = address + inputBytes;
  try {
    sendPoses(core, posesA, count, posesAAt);
    sendPoses(core, posesB, count, posesBAt);
    query(a, b, address | 0);
    return new Uint8Array(core.f64.buffer, address + inputBytes, count * answerBytes).slice();
  } finally {
    core.free(block);
  }
}

/** An empty shape is never passed to the kernel, but a bad pose is still refused. */
function hasEmptyShape(a: KernelShape, b: KernelShape, { posesA, posesB }: Chunk): boolean {
  if (!a.isEmpty && !b.isEmpty) return false;
  for (const poses of [posesA, posesB]) if ('matrices' in poses) poses.check();
  return true;
}

/** 1 for each query whose shapes are within the margin. */
export function intersectEach(
  a: KernelShape,
  b: KernelShape,
  chunk: Chunk,
  margin: number,
  kind: HierarchyKind,
): Uint8Array {
  if (hasEmptyShape(a, b, chunk)) return new Uint8Array(chunk.count);
  const { meshesIntersectEach, shapesAreWithinEach } = kernel().exports;
  return a instanceof KernelMesh && b instanceof KernelMesh && margin === 0
    ? cross(meshesIntersectEach, a.readyWith(kind), b.readyWith(kind), chunk, 0, 1)
    : cross(shapesAreWithinEach, a.ready(), b.ready(), chunk, margin, 1);
}

/** Records for `distanceAt` and `separationsIn`. */
export function measureEach(
  a: KernelShape,
  b: KernelShape,
  chunk: Chunk,
  maxDistance: number,
): Float64Array {
  if (hasEmptyShape(a, b, chunk))
    return new Float64Array(NEAREST_LENGTH * chunk.count).fill(Infinity);
  const query = kernel().exports.shapesDistanceEach;
  const bytes = cross(query, a.ready(), b.ready(), chunk, maxDistance, abi.NEAREST_BYTES);
  return new Float64Array(bytes.buffer);
}

export function distanceAt(records: Float64Array, query: number): number {
  return records[NEAREST_LENGTH * query + abi.NEAREST_DISTANCE];
}

/** Each as `distance` gives it. */
export function separationsIn(records: Float64Array): Separation[] {
  const words = new Uint32Array(records.buffer, records.byteOffset, 2 * records.length);
  return Array.from({ length: records.length / NEAREST_LENGTH }, (_, query) => {
    const at = NEAREST_LENGTH * query;
    const distance = distanceAt(records, query);
    const isFound = distance !== Infinity;
    return {
      distance,
      pointA: isFound ? vectorAt(records, at + abi.NEAREST_POINT_A) : { x: 0, y: 0, z: 0 },
      pointB: isFound ? vectorAt(records, at + abi.NEAREST_POINT_B) : { x: 0, y: 0, z: 0 },
      normal: isFound ? vectorAt(records, at + abi.NEAREST_NORMAL) : { x: 0, y: 1, z: 0 },
      partA: isFound ? words[2 * at + abi.NEAREST_PART_A_WORD] : 0,
      partB: isFound ? words[2 * at + abi.NEAREST_PART_B_WORD] : 0,
    };
  });
}
