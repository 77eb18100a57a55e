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
import { provenGap } from '../queries/contacts/convex-pair';
import { findNearest } from '../queries/distance/distance';
import { lacksHull } from '../queries/penetration/penetration';
import { PosedShape } from '../shapes/posed-shape';
import { Primitive, PrimitiveKind } from '../shapes/shape';
import { Body } from './body';
import { BAND, FOOT_WEIGHT } from './tolerances';

/** No more contacts of one search are used. */
export const MOST_FOUND = 64;

const shapeA = Static.of<PosedShape>();
const shapeB = Static.of<PosedShape>();
const ball = Static.of<Primitive>();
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

/** After a search of two bodies that found nothing: they are at least this far apart. */
export function gapLastProven(a: Body, b: Body): f64 {
  return a.isConvex && b.isConvex ? provenGap : 0;
}

/** From one body to the ball that holds another however it turns: up to `limit`, and any under `least`. */
export function gapToBall(body: Body, other: Body, least: f64, limit: f64): f64 {
  shapeA.place(body.shape, body.pose);
  shapeB.setIdentity();
  ball.set(PrimitiveKind.Sphere, other.radius, 0, other.radius);
  shapeB.place(ball, shapeB).translation.copy(other.centre);
  return findNearest(shapeA, shapeB, limit, least, NO_CACHE, nearest) ? nearest.distance : limit;
}

export function overlapNow(a: Body, b: Body): bool {
  shapeA.place(a.shape, a.pose);
  shapeB.place(b.shape, b.pose);
  return findNearest(shapeA, shapeB, 0, 0, NO_CACHE, nearest);
}
