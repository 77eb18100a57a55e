// The crossings into the kernel of `castRays`, one for each chunk of rays.
import * as abi from './generated/rays.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

const kernel = link(abi.CODE);

/** An origin, then a direction. */
export const RAY_LENGTH = 6;

/** Where each of many rays first meets a surface. */
export interface RayHits {
  /** From each ray's origin, as a length. Infinity for a miss. */
  distances: Float64Array;
  /** The index of a mesh's triangle or a compound's child; otherwise 0. -1 for a miss. */
  parts: Int32Array;
}

/**
 * Fills `out`. `readRays` checks the rays from `start` up to `end` and writes them to `to`, from
 * index `at`. It must run none of the caller's code unless it throws.
 */
export function findRayHits(
  shape: KernelShape,
  input: Float64Array,
  readRays: (start: number, end: number, to: Float64Array, at: number) => void,
  { distances, parts }: RayHits,
): void {
  sendInput(input);
  const address = shape.isEmpty ? 0 : shape.readyForRays();
  const { exports, f64 } = kernel();
  // See RayBatch in kernel/shapes/ray-batch.ts.
  const raysAt = abi.CHUNK_ADDRESS >>> 3;
  const distancesAt = raysAt + RAY_LENGTH * abi.CHUNK_RAYS;
  const partsAt = distancesAt + abi.CHUNK_RAYS;
  for (let start = 0; start < distances.length; start += abi.CHUNK_RAYS) {
    const count = Math.min(abi.CHUNK_RAYS, distances.length - start);
    readRays(start, start + count, f64, raysAt);
    if (address === 0) continue;
    exports.shapeCastRays(address, count);
    distances.set(f64.subarray(distancesAt, distancesAt + count), start);
    parts.set(new Int32Array(f64.buffer, 8 * partsAt, count), start);
  }
  if (address !== 0) return;
  distances.fill(Infinity);
  parts.fill(-1);
}
