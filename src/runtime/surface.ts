// The crossings into the kernel of the queries of one shape's surface. `input` comes from takeInput.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/surface.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { Address } from './address.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

const kernel = link(abi.CODE);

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

/** The input's point is the origin. Returns 0 for a miss. */
export function findRayHit(shape: KernelShape, input: Float64Array): Address {
  sendInput(input);
  return shape.isEmpty ? 0 : kernel().exports.shapeCastRay(shape.readyForRays());
}

export function copyRayHit(out: RayHit, address: Address): RayHit {
  // All of it is read before a setter of `out` can run another query.
  const { f64, u32 } = kernel();
  const at = address >>> 3;
  const distance = f64[at + abi.RAY_HIT_DISTANCE];
  const x = f64[at + abi.RAY_HIT_POINT];
  const y = f64[at + abi.RAY_HIT_POINT + 1];
  const z = f64[at + abi.RAY_HIT_POINT + 2];
  const normalX = f64[at + abi.RAY_HIT_NORMAL];
  const normalY = f64[at + abi.RAY_HIT_NORMAL + 1];
  const normalZ = f64[at + abi.RAY_HIT_NORMAL + 2];
  out.part = u32[2 * at + abi.RAY_HIT_PART_WORD];
  // Adding zero turns -0 into 0.
  out.distance = distance + 0;
  const { point, normal } = out;
  point.x = x + 0;
  point.y = y + 0;
  point.z = z + 0;
  normal.x = normalX + 0;
  normal.y = normalY + 0;
  normal.z = normalZ + 0;
  return out;
}

/** False, with `out` unchanged, for an empty shape. */
export function projectPoint(shape: KernelShape, input: Float64Array, out: Projection): boolean {
  sendInput(input);
  if (shape.isEmpty) return false;
  const held = holdResult(kernel().exports.shapeClosestPoint(shape.ready()), abi.PROJECTION_BYTES);
  const { f64, u32 } = held;
  out.distance = f64[abi.PROJECTION_DISTANCE] + 0;
  copyVec3(out.point, f64, abi.PROJECTION_POINT);
  out.part = u32[abi.PROJECTION_PART_WORD];
  out.inside = u32[abi.PROJECTION_INSIDE_WORD] !== 0;
  releaseResult(held);
  return true;
}
