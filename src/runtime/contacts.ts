// The crossings into the kernel of `contacts`, whose results stay there until the next search.
import type { Vec3 } from '../math/vectors.js';
import { CODE } from './generated/contacts.js';
import { copyVec3, type HeldResult, holdResult } from './held-result.js';
import type { Address } from './kernel-exports.js';
import type { KernelShape } from './kernel-shape.js';
import { kernel, link } from './kernel.js';
import { sendInput } from './query-input.js';

link(CODE);

/** One point at which two shapes touch. */
export interface Contact {
  /** Midway between the two surfaces, in world space. */
  point: Vec3;
  /** Unit, from A to B. */
  normal: Vec3;
  /** Along the normal. Negative for a gap inside the margin. */
  depth: number;
  /** A's triangle or child, by index; 0 for any other shape. */
  partA: number;
  /** B's triangle or child, by index; 0 for any other shape. */
  partB: number;
}

/** Outcome, in kernel/query/contacts.ts. */
export const COMPLETE = 0;
export const NEEDS_MOVE = 2;
export const ENDLESS = 3;

/** Float64s in a Contact of kernel/contacts/contact.ts. One more, the count, comes before the first. */
const CONTACT_LENGTH = 8;

let listIndex = 0;

/** The numbers of the input are the margin and the deadline. Neither shape is empty. */
export function searchContacts(a: KernelShape, b: KernelShape, input: Float64Array): number {
  const { exports } = sendInput(input);
  listIndex ||= exports.foundContactsAddress() >>> 3;
  return exports.shapesContacts(a.ready(), b.ready());
}

/** Continues a search that needed a move, given the address of the pair's penetration. */
export function searchContactsAfterMove(a: KernelShape, b: KernelShape, move: Address): number {
  return kernel().exports.shapesContactsAfterMove(a.ready(), b.ready(), move);
}

export function countContacts(): number {
  return kernel().u32[2 * listIndex];
}

export function holdContacts(count: number): HeldResult {
  return holdResult((listIndex + 1) << 3, CONTACT_LENGTH * count);
}

export function copyContact(out: Contact, { f64, u32 }: HeldResult, index: number): void {
  const at = CONTACT_LENGTH * index;
  copyVec3(out.point, f64, at);
  copyVec3(out.normal, f64, at + 3);
  out.depth = f64[at + 6] + 0;
  out.partA = u32[2 * at + 14];
  out.partB = u32[2 * at + 15];
}
