// The crossings into the kernel of `castShape`. `input` comes from takeInput, and its first number
// is the tolerance.
import type { Vec3 } from '../math/vectors.js';
import { CODE } from './generated/cast.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { KernelShape } from './kernel-shape.js';
import { kernel, link } from './kernel.js';
import type { Penetration } from './penetration.js';
import { NUMBERS_AT, sendInput } from './query-input.js';

link(CODE);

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

/** In the order of Outcome in kernel/query/cast.ts. */
const OUTCOMES = ['miss', 'hit', 'overlap', 'out of steps'] as const;

export type Outcome = (typeof OUTCOMES)[number];

export function castShapes(a: KernelShape, b: KernelShape, input: Float64Array): Outcome {
  const { exports } = sendInput(input);
  return a.isEmpty || b.isEmpty ? 'miss' : OUTCOMES[exports.castShapes(a.ready(), b.ready())];
}

/** For shapes that start in an overlap, which this move ends. */
export function castShapesOnceFreed(
  a: KernelShape,
  b: KernelShape,
  { depth, normal }: Penetration,
  input: Float64Array,
): Outcome {
  input[NUMBERS_AT + 1] = depth;
  input.set([normal.x, normal.y, normal.z], NUMBERS_AT + 3);
  return OUTCOMES[sendInput(input).exports.castShapesOnceFreed(a.ready(), b.ready())];
}

/** After a hit. The kernel keeps it as a Proximity: see kernel/exports/cast.ts. */
export function copyImpact(out: Impact): Impact {
  const held = holdResult(kernel().exports.impactAddress(), 11);
  const { f64, u32 } = held;
  out.time = f64[0];
  copyVec3(out.point, f64, 1);
  copyVec3(out.normal, f64, 7);
  out.partA = u32[20];
  out.partB = u32[21];
  releaseResult(held);
  return out;
}
