import { allocate } from '../geometry/allocate.js';
import { builtInType } from '../geometry/number-array.js';
import { describe, SolidhitError } from '../math/errors.js';
import { readLimit, readOptions } from '../math/options.js';
import { POSE, type Pose, readPose } from '../math/pose.js';
import { checkNumber, MAX_MAGNITUDE } from '../math/vectors.js';
import { LIMIT_AT, takeInput } from '../runtime/query-input.js';
import { findRayHits, RAY_LENGTH, type RayHits } from '../runtime/rays.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';

export type { RayHits };

type Rays = Float32Array | Float64Array;

const OPTIONS = ['maxDistance'] as const;

const badRays = (message: string): SolidhitError => new SolidhitError('INVALID_GEOMETRY', message);

function countRays(rays: Rays): number {
  const layout = `${RAY_LENGTH} numbers for each ray: its origin, then its direction`;
  if (!ArrayBuffer.isView(rays) || !/^Float(32|64)Array$/.test(builtInType(rays))) {
    throw badRays(`rays is ${describe(rays)}; pass a Float32Array or Float64Array with ${layout}.`);
  }
  const { length } = rays;
  if (length % RAY_LENGTH === 0) return length / RAY_LENGTH;
  throw badRays(`rays has ${length} numbers; pass ${layout}.`);
}

/** The slow check behind the quick one. */
function checkRay(ray: Float64Array, index: number): void {
  ray.forEach((value, i) => {
    const field = `${i < 3 ? 'origin' : 'direction'}.${'xyz'[i % 3]}`;
    const name = `Ray ${index}'s ${field}, rays[${RAY_LENGTH * index + i}],`;
    checkNumber(value, name, 'INVALID_GEOMETRY');
  });
  if (ray[3] !== 0 || ray[4] !== 0 || ray[5] !== 0) return;
  throw badRays(
    `Ray ${index}'s direction is zero; pass a vector that points somewhere, of any length.`,
  );
}

/** Checks the copies, since another thread may be writing to `rays`. */
function copyRays(rays: Rays, start: number, end: number, to: Float64Array, at: number): void {
  for (let index = start; index < end; index++, at += RAY_LENGTH) {
    const from = RAY_LENGTH * index;
    const x = (to[at] = rays[from]);
    const y = (to[at + 1] = rays[from + 1]);
    const z = (to[at + 2] = rays[from + 2]);
    const dx = (to[at + 3] = rays[from + 3]);
    const dy = (to[at + 4] = rays[from + 4]);
    const dz = (to[at + 5] = rays[from + 5]);
    const speed = Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
    if (speed > 0 && Math.abs(x) + Math.abs(y) + Math.abs(z) + speed <= MAX_MAGNITUDE) continue;
    checkRay(to.subarray(at, at + RAY_LENGTH), index);
  }
}

/**
 * The `distance` and `part` that `castRay` gives for each of many rays, in less time. `rays` has six
 * numbers for each, in world space: its origin, then its direction, of any length but zero.
 */
export function castRays(
  shape: Shape,
  pose: Pose,
  rays: Float32Array | Float64Array,
  options?: {
    /** A length, for every ray. A hit at exactly this distance counts. Default: no limit. */
    maxDistance?: number;
  },
): RayHits {
  const limit = readLimit(readOptions(options, 'castRays', OPTIONS).maxDistance, 'maxDistance');
  const input = takeInput();
  readPose(pose, POSE, input, 0);
  input[LIMIT_AT] = limit;
  const count = countRays(rays);
  const hits = { distances: allocate(Float64Array, count), parts: allocate(Int32Array, count) };
  findRayHits(shapeBody(shape, 'shape'), input, (...range) => copyRays(rays, ...range), hits);
  return hits;
}
