import { SolidhitError } from '../math/errors.js';
import {
  badOption,
  checkOut,
  readCountLimit,
  readLength,
  readLimit,
  readOptions,
} from '../math/options.js';
import type { Pose } from '../math/pose.js';
import {
  COMPLETE,
  type Contact,
  copyContact,
  countContacts,
  ENDLESS,
  holdContacts,
  NEEDS_MOVE,
  searchContacts,
  searchDeepContacts,
} from '../runtime/contacts.js';
import { releaseResult } from '../runtime/held-result.js';
import { DEADLINE_AT, LIMIT_AT, sendInput } from '../runtime/query-input.js';
import { readyHulls } from '../shapes/mesh-hull.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { readPairPoses } from './pair-poses.js';
import { newVec3 } from './results.js';

export type { Contact };

const OPTIONS = ['margin', 'maxContacts', 'timeoutMs'] as const;

/** The result of `contacts`. */
export interface Contacts {
  /** Deepest first. */
  contacts: Contact[];
  /** False when maxContacts or timeoutMs left some out. */
  complete: boolean;
}

/** Only objects that we made for a result are written to, and they outlast a frame with fewer. */
const poolOfResult = /* @__PURE__ */ new WeakMap<Contacts, Contact[]>();

function newContact(): Contact {
  return { point: newVec3(), normal: newVec3(), depth: 0.5, partA: 0, partB: 0, id: 0 };
}

function poolFor(out: Contacts): Contact[] {
  checkOut(out);
  if (!Array.isArray(out.contacts) || !Object.isExtensible(out.contacts)) {
    throw badOption('out', out, 'an earlier result of the same query');
  }
  let pool = poolOfResult.get(out);
  if (pool === undefined) poolOfResult.set(out, (pool = []));
  return pool;
}

/**
 * Up to four contacts for each region where two shapes touch, or are within `margin`. The list is
 * empty exactly when `intersects` with that margin is false, unless a limit cut it short. Passing
 * an earlier result as `out` reuses it and overwrites its contacts.
 */
export function contacts(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: {
    /** A length: gaps up to this count too. Default: 0. */
    margin?: number;
    /** Keep only this many, the deepest. Default: no limit. */
    maxContacts?: number;
    /** Stop after about this many milliseconds. Default: no limit. */
    timeoutMs?: number;
  },
  out?: Contacts,
): Contacts {
  const given = readOptions(options, 'contacts', OPTIONS);
  const margin = readLength(given.margin, 'margin', 0);
  const maxContacts = readCountLimit(given.maxContacts, 'maxContacts');
  const timeoutMs = readLimit(given.timeoutMs, 'timeoutMs');
  const pool = out === undefined ? null : poolFor(out);
  const result = out ?? { contacts: [], complete: true };
  const list = result.contacts;
  const input = readPairPoses(poseA, poseB);
  input[LIMIT_AT] = margin;
  input[DEADLINE_AT] = timeoutMs === Infinity ? Infinity : performance.now() + timeoutMs;
  const bodyA = shapeBody(a, 'a');
  const bodyB = shapeBody(b, 'b');

  let outcome = COMPLETE;
  let found = 0;
  if (bodyA.isEmpty || bodyB.isEmpty) {
    sendInput(input);
  } else {
    outcome = searchContacts(bodyA, bodyB, input);
    if (outcome === NEEDS_MOVE) {
      readyHulls(bodyA, bodyB);
      outcome = searchDeepContacts(bodyA, bodyB);
    }
    found = countContacts();
  }
  if (outcome === ENDLESS) {
    throw new SolidhitError(
      'UNSUPPORTED',
      `a (a ${a.kind}) and b (a ${b.kind}) overlap without end, so their contacts have no depth; ` +
        'use intersects, or a large box in place of a half-space.',
    );
  }

  const count = Math.min(found, maxContacts);
  const held = holdContacts(count);
  // Asking each reused contact whether it is frozen would cost more than filling it.
  try {
    for (let i = 0; i < count; i++) {
      const contact = pool === null ? newContact() : (pool[i] ??= newContact());
      copyContact(contact, held, i);
      list[i] = contact;
    }
    if (list.length !== count) list.length = count;
  } catch {
    throw badOption('out', out, 'an earlier result whose contacts are not frozen');
  }
  releaseResult(held);
  result.complete = outcome === COMPLETE && count === found;
  return result;
}
