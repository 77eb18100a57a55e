// The impacts of pairs that bounce, or that close too fast for a substep, are resolved at their own
// moment and one pair at a time, so that a blow travels along a row of bodies.
import { Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { Level } from '../body';
import { bendPath } from '../ccd/paths';
import { AIMED_GAP, TOUCH } from '../tolerances';
import { breakOverloaded } from './breaking';
import { constraintAt, ContactConstraint, ContactRow } from './contact-constraint';
import { track } from './contact-geometry';
import { addToImpact } from './impact-report';
import { Island } from './island';
import { iterate } from './iterate';
import { aimJoints, recordJoints } from './joint-solver';

/** Enough for the corners of a face to agree. */
const PAIR_PASSES = 48;

const pull = Static.of<Vec3>();

/** Whether it is touching, or would be within `horizon` seconds. */
function isDue(contact: ContactConstraint, row: ContactRow, horizon: f64): bool {
  return row.gap <= TOUCH * contact.size + max(row.approach, 0) * horizon;
}

function isStriking(contact: ContactConstraint, horizon: f64): bool {
  if (!contact.isTimed || contact.pair.isOverpowered) return false;
  contact.close(Level.Velocity, 0);
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    if (isDue(contact, row, horizon) && row.approach > contact.restitutionThreshold) return true;
  }
  return false;
}

/** Poisson's law: the impulse that stopped the approach is given again, times the restitution. */
function bounce(island: Island, contact: ContactConstraint, horizon: f64): void {
  // Stale masses would not keep the energy.
  if (contact.turn > 0) track(contact, island.time);
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    row.clearImpulses();
    row.target = isDue(contact, row, horizon) ? 0 : -Infinity;
  }
  aimJoints(island, 0, 0);
  iterate(island, addressOf(contact), contact.end, Level.Velocity, PAIR_PASSES, 0);
  // What broke a joint is not given back. The pair then strikes afresh, without that joint.
  if (!breakOverloaded(island, addressOf(contact), contact.end) && contact.restitution > 0) {
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      contact.apply(row, Level.Velocity, contact.restitution * row.normal.impulse, 0, 0);
      row.least = row.normal.impulse;
    }
    iterate(island, addressOf(contact), contact.end, Level.Velocity, PAIR_PASSES, 0);
    breakOverloaded(island, addressOf(contact), contact.end);
  }
  recordJoints(island, 0);
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    if (row.normal.impulse > 0) addToImpact(island, contact, row);
    if (row.normal.impulse >= contact.mostImpulse) contact.pair.isOverpowered = 1;
  }
  contact.isPressed = contact.pair.wasStruck = 1;
  bendPath(contact.a, island.time);
  bendPath(contact.b, island.time);
}

/** Whether an impact is due within `horizon` seconds. */
export function isImpactDue(island: Island, horizon: f64): bool {
  if (!island.hasTimedPairs) return false;
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    if (isStriking(constraintAt(at), horizon)) return true;
  }
  return false;
}

export function resolveImpacts(island: Island, horizon: f64): void {
  for (let pass = 0, hasBounced = true; hasBounced && pass < island.passes; pass++) {
    hasBounced = false;
    for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
      if (!isStriking(constraintAt(at), horizon)) continue;
      bounce(island, constraintAt(at), horizon);
      hasBounced = true;
    }
  }
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    constraintAt(at).close(Level.Velocity, 0);
  }
}

/** Seconds until the next impact, or `limit` if that is sooner. The velocities are `lag` seconds old. */
export function timeToImpact(island: Island, lag: f64, limit: f64): f64 {
  if (!island.hasTimedPairs) return limit;
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    if (!contact.isTimed) continue;
    const threshold = contact.restitutionThreshold;
    pull.set(0, 0, 0);
    if (!contact.a.isSupported) pull.add(pull, contact.a.acceleration);
    if (!contact.b.isSupported) pull.subtract(pull, contact.b.acceleration);
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      if (isDue(contact, row, 0)) continue;
      const gap = row.gap - AIMED_GAP * contact.size;
      const speed = row.approach + pull.dot(row.normal) * lag;
      const squared = speed * speed + 2 * pull.dot(row.normal) * gap;
      if (squared <= threshold * threshold) continue;
      const mean = (speed + sqrt(squared)) / 2;
      if (gap < mean * limit) limit = gap / mean;
    }
  }
  return limit;
}
