// A result leaves the kernel whole before any of it is written to the caller's object, whose setters
// may run other queries. One of those finds this copy taken, and so gets its own.
import type { Vec3 } from '../math/vectors.js';
import type { Address } from './address.js';
import { kernel } from './kernel.js';

export interface HeldResult {
  readonly f64: Float64Array;
  readonly u32: Uint32Array;
}

/** Room for any one result, or for a few contacts. */
const LEAST_LENGTH = 64;

let spare: HeldResult | null = null;

function newResult(length: number): HeldResult {
  const f64 = new Float64Array(Math.max(2 * length, LEAST_LENGTH));
  return { f64, u32: new Uint32Array(f64.buffer) };
}

/** Indices and flags keep their bits, being too small to spell a NaN. */
export function holdResult(address: Address, bytes: number): HeldResult {
  const length = (bytes + 7) >>> 3;
  const held = spare !== null && spare.f64.length >= length ? spare : newResult(length);
  spare = null;
  const from = kernel().f64;
  const to = held.f64;
  const at = address >>> 3;
  for (let i = 0; i < length; i++) to[i] = from[at + i];
  return held;
}

export function releaseResult(held: HeldResult): void {
  spare = held;
}

export function copyVec3(out: Vec3, f64: Float64Array, at: number): void {
  // Adding zero turns -0, which would surprise an equality test, into 0.
  out.x = f64[at] + 0;
  out.y = f64[at + 1] + 0;
  out.z = f64[at + 2] + 0;
}
