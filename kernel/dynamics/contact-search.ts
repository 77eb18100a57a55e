// All that a simulation asks of the contact and distance queries.
import { Affine } from '../math/affine';
import { Static } from '../memory/pointers';
import { ContactList } from '../narrowphase/contact';
import { Proximity } from '../narrowphase/proximity';
import { NO_CACHE } from '../narrowphase/separation';
import { setDeadline } from '../queries/contacts/clock';
import {
  findContacts,
  findDeepContacts,
  foundContacts,
  Outcome,
} from '../queries/contacts/contacts';
import { findNearest } from '../queries/distance/distance';
import { lacksHull } from '../queries/penetration/penetration';
import { PosedShape } from '../shapes/posed-shape';
import { Body } from './body';
import { BAND, FOOT_WEIGHT } from './tolerances';

/** No more contacts of one search are used. */
export const MOST_FOUND = 64;

const shapeA = Static.of<PosedShape>();
const shapeB = Static.of<PosedShape>();
const nearest = Static.of<Proximity>();

/** The contacts of the last search, deepest first. */
export function found(): ContactList {
  return foundContacts;
}

function search(margin: f64): Outcome {
  setDeadline(Infinity);
  return findContacts(shapeA, shapeB, margin, FOOT_WEIGHT, BAND);
}

/** Where the bodies are. False if they overlap deeply, and a mesh lacks the hull for that. */
export function searchNow(a: Body, b: Body, margin: f64): bool {
  shapeA.place(a.shape, a.pose);
  shapeB.place(b.shape, b.pose);
  if (search(margin) != Outcome.NeedsMove) return true;
  if (lacksHull(a.shape) || lacksHull(b.shape)) return false;
  findDeepContacts(shapeA, shapeB);
  return true;
}

/** Where the bodies would be with these frames. False if they are then in too deep to tell. */
export function searchAhead(a: Body, frameA: Affine, b: Body, frameB: Affine, margin: f64): bool {
  a.placeShape(shapeA, frameA);
  b.placeShape(shapeB, frameB);
  return search(margin) == Outcome.Complete;
}

export function overlapNow(a: Body, b: Body): bool {
  shapeA.place(a.shape, a.pose);
  shapeB.place(b.shape, b.pose);
  return findNearest(shapeA, shapeB, 0, 0, NO_CACHE, nearest);
}
