// The crossings into the kernel of the queries of one shape's surface. `input` comes from takeInput.
import type { Vec3 } from '../math/vectors.js';
import { CODE } from './generated/surface.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { Address } from './kernel-exports.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

link(CODE);

/** Where a ray meets a surface, in world space. */
export interface RayHit {
  /** From the origin, as a length whatever that of the direction. */
  distance: number;
  /** The hit. */
  point: Vec3;
  /** Unit. Out of a solid; toward the ray's origin for a two-sided surface. */
  normal: Vec3;
  /** The index of a mesh's triangle or a compound's child; otherwise 0. */
  part: number;
}

/** The nearest point of a surface, in world space. */
export interface Projection {
  /** On the surface. */
  point: Vec3;
  /** Not negative, from inside too. */
  distance: number;
  /** What `containsPoint` says of the given point. */
  inside: boolean;
  /** The index of a mesh's triangle or a compound's child; otherwise 0. */
  part: number;
}

/** The numbers of the input are the origin, the direction and the limit. Returns 0 for a miss. */
export function findRayHit(shape: KernelShape, input: Float64Array): Address {
  const { exports } = sendInput(input);
  return shape.isEmpty ? 0 : exports.shapeCastRay(shape.readyForRays());
}

/** Copies a RayHit, from kernel/ray/ray.ts. */
export function copyRayHit(out: RayHit, address: Address): RayHit {
  const held = holdResult(address, 8);
  const { f64, u32 } = held;
  out.distance = f64[0] + 0;
  copyVec3(out.point, f64, 1);
  copyVec3(out.normal, f64, 4);
  out.part = u32[14];
  releaseResult(held);
  return out;
}

/** The first numbers of the input are the point. False, with `out` unchanged, for an empty shape. */
export function projectPoint(shape: KernelShape, input: Float64Array, out: Projection): boolean {
  const core = sendInput(input);
  if (shape.isEmpty) return false;
  // A Projection, from kernel/closest/projection.ts.
  const held = holdResult(core.exports.shapeClosestPoint(shape.ready()), 5);
  const { f64, u32 } = held;
  out.distance = f64[0] + 0;
  copyVec3(out.point, f64, 1);
  out.part = u32[8];
  out.inside = u32[9] !== 0;
  releaseResult(held);
  return true;
}
