// The numbers of a query are gathered here, and copied to the kernel only once every one of the
// caller's getters has run. A getter that starts another query finds this buffer taken, and so
// gets its own.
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
