// The crossings into the kernel of `contacts`, whose results stay there until the next search.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/contacts.js';
import { copyVec3, type HeldResult, holdResult } from './held-result.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

const kernel = link(abi.CODE);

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
  /**
   * The same from call to call while the same vertex, or the same two edges, touch. Match contacts of
   * like normal by it to carry their impulses over to the next frame.
   */
  id: number;
}

export const COMPLETE: number = abi.OUTCOME_COMPLETE;
export const NEEDS_MOVE: number = abi.OUTCOME_NEEDS_MOVE;
export const ENDLESS: number = abi.OUTCOME_ENDLESS;

/** The input has the margin as its limit, and the deadline. Neither shape is empty. */
export function searchContacts(a: KernelShape, b: KernelShape, input: Float64Array): number {
  sendInput(input);
  return kernel().exports.shapesContacts(a.ready(), b.ready());
}

/** Continues a search that needed a move. Each mesh must have its hull. */
export function searchDeepContacts(a: KernelShape, b: KernelShape): number {
  return kernel().exports.shapesDeepContacts(a.ready(), b.ready());
}

export function countContacts(): number {
  return kernel().u32[(abi.FOUND_CONTACTS_ADDRESS >>> 2) + abi.CONTACT_LIST_COUNT_WORD];
}

export function holdContacts(count: number): HeldResult {
  return holdResult(
    abi.FOUND_CONTACTS_ADDRESS + 8 * abi.CONTACT_LIST_ITEMS,
    abi.CONTACT_BYTES * count,
  );
}

export function copyContact(out: Contact, { f64, u32 }: HeldResult, index: number): void {
  const at = (abi.CONTACT_BYTES * index) >>> 3;
  copyVec3(out.point, f64, at + abi.CONTACT_X);
  copyVec3(out.normal, f64, at + abi.CONTACT_NORMAL);
  out.depth = f64[at + abi.CONTACT_DEPTH] + 0;
  out.partA = u32[2 * at + abi.CONTACT_PART_A_WORD];
  out.partB = u32[2 * at + abi.CONTACT_PART_B_WORD];
  // Thirty bits, so that it is a small integer and makes no garbage.
  out.id = u32[2 * at + abi.CONTACT_ID_WORD] >>> 2;
}
