import { describe, SolidhitError } from '../math/errors.js';
import { readLimit } from '../math/options.js';
import { POSE, type Pose, readPose } from '../math/pose.js';
import { type Place, readVec3, type Vec3Like } from '../math/vectors.js';
import {
  DIRECTION_AT,
  LIMIT_AT,
  POINT_AT,
  returnInput,
  takeInput,
} from '../runtime/query-input.js';
import { copyRayHit, findRayHit, type RayHit } from '../runtime/surface.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { checkResult, newVec3 } from './results.js';

export type { RayHit };

/** A half-line in world space. */
export interface Ray {
  /** Where it starts. */
  origin: Vec3Like;
  /** Of any length but zero. */
  direction: Vec3Like;
  /** A length. A hit at exactly this distance counts. Default: no limit. */
  maxDistance?: number;
}

const ORIGIN: Place = { name: 'ray.origin', code: 'INVALID_GEOMETRY' };
const DIRECTION: Place = { name: 'ray.direction', code: 'INVALID_GEOMETRY' };

function rewrite(out: RayHit): void {
  out.distance += 0;
  out.point.x += 0;
  out.normal.x += 0;
}

export function readRay(ray: Ray, input: Float64Array): void {
  if (typeof ray !== 'object' || ray === null) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      `ray is ${describe(ray)}; pass { origin, direction }.`,
    );
  }
  readVec3(ray.origin, ORIGIN, input, POINT_AT);
  readVec3(ray.direction, DIRECTION, input, DIRECTION_AT);
  if (input[DIRECTION_AT] === 0 && input[DIRECTION_AT + 1] === 0 && input[DIRECTION_AT + 2] === 0) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      'ray.direction is zero; pass a vector that points somewhere, of any length.',
    );
  }
  input[LIMIT_AT] = readLimit(ray.maxDistance, 'ray.maxDistance');
}

/** A checked copy, for a caller that casts one ray at many shapes. */
export function readRayOnce(ray: Ray): {
  origin: number[];
  direction: number[];
  maxDistance: number;
} {
  const input = takeInput();
  readRay(ray, input);
  returnInput(input);
  const vectorAt = (at: number): number[] => [input[at], input[at + 1], input[at + 2]];
  return {
    origin: vectorAt(POINT_AT),
    direction: vectorAt(DIRECTION_AT),
    maxDistance: input[LIMIT_AT],
  };
}

/**
 * The first point of a shape's surface that a ray touches, from either side: from inside a solid,
 * the exit. An origin on the surface hits at distance 0. A miss is null, and leaves `out` unchanged.
 */
export function castRay(shape: Shape, pose: Pose, ray: Ray, out?: RayHit): RayHit | null {
  if (out !== undefined) checkResult(out, rewrite);
  const input = takeInput();
  readPose(pose, POSE, input, 0);
  readRay(ray, input);
  const hit = findRayHit(shapeBody(shape, 'shape'), input);
  if (hit === 0) return null;
  const result = out ?? { distance: Infinity, point: newVec3(), normal: newVec3(), part: 0 };
  return copyRayHit(result, hit);
}
