// The crossings into the kernel of `castShape`. `input` comes from takeInput, and its limit is
// the tolerance.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/cast.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import type { Penetration } from './penetration.js';
import { DIRECTION_AT, sendInput } from './query-input.js';

const kernel = link(abi.CODE);

/** The first contact of two moving shapes. */
export interface Impact {
  /** From 0 to 1. */
  time: number;
  /** Where they touch at that time, in world space. */
  point: Vec3;
  /** Unit, from A to B. */
  normal: Vec3;
  /** A's triangle or child, by index; 0 for any other shape. */
  partA: number;
  /** B's triangle or child, by index; 0 for any other shape. */
  partB: number;
}

export type Outcome = (typeof abi.OUTCOME_NAMES)[number];

export function castShapes(a: KernelShape, b: KernelShape, input: Float64Array): Outcome {
  sendInput(input);
  if (a.isEmpty || b.isEmpty) return 'miss';
  return abi.OUTCOME_NAMES[kernel().exports.castShapes(a.ready(), b.ready())];
}

/** For a mover, which may brush B by as much as the tolerance. Neither is empty. */
export function castShapesWithSkin(a: KernelShape, b: KernelShape, input: Float64Array): Outcome {
  sendInput(input);
  return abi.OUTCOME_NAMES[kernel().exports.castShapesWithSkin(a.ready(), b.ready())];
}

/** For shapes that start in an overlap, which this move ends. */
export function castShapesOnceFreed(
  a: KernelShape,
  b: KernelShape,
  { depth, normal }: Penetration,
  input: Float64Array,
): Outcome {
  input.set([normal.x, normal.y, normal.z], DIRECTION_AT);
  sendInput(input);
  return abi.OUTCOME_NAMES[kernel().exports.castShapesOnceFreed(a.ready(), b.ready(), depth)];
}

/** After a hit. The kernel keeps it as a Proximity: see kernel/abi/cast.ts. */
export function copyImpact(out: Impact): Impact {
  const held = holdResult(abi.IMPACT_ADDRESS, abi.PROXIMITY_BYTES);
  const { f64, u32 } = held;
  out.time = f64[abi.PROXIMITY_DISTANCE];
  copyVec3(out.point, f64, abi.PROXIMITY_POINT_A);
  copyVec3(out.normal, f64, abi.PROXIMITY_NORMAL);
  out.partA = u32[abi.PROXIMITY_PART_A_WORD];
  out.partB = u32[abi.PROXIMITY_PART_B_WORD];
  releaseResult(held);
  return out;
}
