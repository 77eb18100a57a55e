// The numbers of a query are gathered here, and copied to the kernel only once every one of the
// caller's getters has run. A getter that starts another query finds this buffer taken, and so
// gets its own.
import { copyFloatMatrix, POSE_LENGTH } from '../math/pose.js';
import * as abi from './generated/kernel.js';
import { kernel } from './kernel.js';

/** Four poses come first, and then the Numbers of kernel/abi/core/input.ts. */
const NUMBERS_AT = (abi.NUMBERS_ADDRESS - abi.POSES_ADDRESS) / 8;
const INPUT_LENGTH = NUMBERS_AT + abi.NUMBERS_BYTES / 8;

export const LIMIT_AT = NUMBERS_AT + abi.NUMBERS_LIMIT;
export const DEADLINE_AT = NUMBERS_AT + abi.NUMBERS_DEADLINE;
export const POINT_AT = NUMBERS_AT + abi.NUMBERS_POINT;
export const DIRECTION_AT = NUMBERS_AT + abi.NUMBERS_DIRECTION;

let spare: Float64Array | null = null;

export function takeInput(): Float64Array {
  const input = spare ?? new Float64Array(INPUT_LENGTH);
  spare = null;
  return input;
}

/** For a caller that only needed somewhere to read a pose. */
export function returnInput(input: Float64Array): void {
  spare = input;
}

/** Hands the numbers to the kernel, and the buffer back. */
export function sendInput(input: Float64Array): void {
  kernel().f64.set(input, abi.POSES_ADDRESS >>> 3);
  spare = input;
}

/**
 * In place of an input, for a query of two poses and a limit of 0: typed arrays have no getters, so
 * they go straight to the kernel. False when a matrix needs a closer look.
 */
export function sendMatrices(
  a: Float32Array | Float64Array,
  b: Float32Array | Float64Array,
): boolean {
  const { f64 } = kernel();
  const at = abi.POSES_ADDRESS >>> 3;
  f64[at + LIMIT_AT] = 0;
  return copyFloatMatrix(a, 0, f64, at) && copyFloatMatrix(b, 0, f64, at + POSE_LENGTH);
}
