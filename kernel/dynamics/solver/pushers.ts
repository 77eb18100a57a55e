// A kinematic body cannot be stopped, and what it pushes may have nowhere to go, or be a lever that
// multiplies its speed. So its motion counts only up to the impulse that would carry the island along,
// and only as far as it flings no body. Beyond that it is a wall that stands still, which does no work
// and conflicts with nothing: fixed geometry wins. The same goes for what it drags by friction.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Body, Level } from '../body';
import { SINK } from '../tolerances';
import { Twist } from '../twist';
import { constraintAt, ContactConstraint } from './contact-constraint';
import { Island } from './island';
import { momentumOf } from './warm-start';

/** Room for a blow that is off centre, and for friction. */
const RESERVE: f64 = 2;

/** A pusher may at once give this many times the energy of its pace, as to a body crossing as fast. */
const CARRIED: f64 = 2;

/** And for levers, this many times that of the lightest body, which might come to have it all. */
const LEVERED: f64 = 16;

/** Past that, a body gains the pusher's pace in no less than this many seconds. */
const RUN_UP: f64 = 0.2;

/** As a share of the pair's size: well past resting overlap, and well short of what a sweep allows. */
const JAMMED: f64 = SINK / 8;

/** The cosine to gravity from which a contact is under a body's feet. */
const UNDERFOOT: f64 = 0.9;

const velocity = Static.of<Vec3>();
const spare = Static.of<Twist>();

/** A body of limited force holds down what it stands on with no more than that, so a lift still rises. */
export function isStoodOn(island: Island, contact: ContactConstraint): bool {
  const isA = !contact.a.isDynamic;
  if ((isA ? contact.a : contact.b).pushForce == Infinity) return false;
  const gravity = island.state.gravity;
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    if (row.normal.dot(gravity) * (isA ? 1 : -1) <= UNDERFOOT * gravity.length()) return false;
  }
  return true;
}

/** Returns the pusher's speed at the contact. A blow or a jam moves only the one body. */
function limitPush(island: Island, contact: ContactConstraint, time: f64, isBlow: bool): f64 {
  const isA = !contact.a.isDynamic;
  const pusher = isA ? contact.a : contact.b;
  const body = isA ? contact.b : contact.a;
  let speed: f64 = 0;
  let drag: f64 = 0;
  let oncoming: f64 = 0;
  let gap = Infinity;
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    velocity.cross(pusher.spin, isA ? row.armA : row.armB).add(velocity, pusher.velocity);
    if (!isA) velocity.scale(velocity, -1);
    row.push = max(velocity.dot(row.normal), 0);
    row.dragU = velocity.dot(row.u);
    row.dragV = velocity.dot(row.v);
    drag = max(drag, sqrt(row.dragU * row.dragU + row.dragV * row.dragV));
    speed = max(speed, row.push);
    oncoming = max(oncoming, row.approach - row.push);
    gap = min(gap, row.gap);
  }
  const isJammed = gap < -JAMMED * contact.size;
  const mass = RESERVE * (isJammed || isBlow ? 1 / body.inverseMass : island.mass);
  const fall = body.pull * time;
  const allowed = (pusher.pushForce * time) / contact.pair.pointCount;
  contact.mostImpulse = speed > 0 ? min(mass * (speed + oncoming + fall), allowed) : Infinity;
  contact.mostDrag = drag > 0 ? min(mass * (drag + fall), allowed) : Infinity;
  contact.pair.isOverpowered = i32(isJammed && speed > 0);
  if (!isStoodOn(island, contact)) return sqrt(speed * speed + drag * drag);
  for (let row = contact.firstRow; contact.has(row); row = row.next) row.push = Infinity;
  contact.mostImpulse = min(contact.mostImpulse, allowed);
  contact.pair.isOverpowered = 1;
  return 0;
}

/** For the impacts of a substep that lasts for `time`. */
export function limitBlows(island: Island, time: f64): void {
  for (let at = island.contacts; at < island.afterPushers; at = constraintAt(at).end) {
    limitPush(island, constraintAt(at), time, true);
  }
}

/** For a solve of forces that act for `time`. Returns the pace: the greatest speed of a pusher. */
export function limitPushes(island: Island, time: f64): f64 {
  let pace: f64 = 0;
  for (let at = island.contacts; at < island.afterPushers; at = constraintAt(at).end) {
    pace = max(pace, limitPush(island, constraintAt(at), time, false));
  }
  for (let i = 0; pace > 0 && i < island.bodyCount; i++) {
    island.body(i).keptMotion.copy(island.body(i).motion(Level.Velocity));
  }
  return pace;
}

/** The speed that has the energy of a motion, spin included. */
function speedOf(body: Body, motion: Twist): f64 {
  return sqrt(momentumOf(spare, body, motion).dot(motion) * body.inverseMass);
}

/** The most that pushers may make of a body's speed in `time`. */
function mostSpeed(island: Island, body: Body, speed: f64, pace: f64, time: f64): f64 {
  const atOnce = pace * sqrt(CARRIED + (LEVERED * island.lightest) / island.mass);
  return max(atOnce, speed + (pace / RUN_UP + RESERVE * body.pull) * time);
}

/** After a solve: whether any body has gained more than pushers may give, from them or not. */
export function mayHaveFlung(island: Island, pace: f64, time: f64): bool {
  for (let i = 0; pace > 0 && i < island.bodyCount; i++) {
    const body = island.body(i);
    const most = mostSpeed(island, body, speedOf(body, body.keptMotion), pace, time);
    if (speedOf(body, body.motion(Level.Velocity)) > most) return true;
  }
  return false;
}

/** Sets the solve's outcome aside, and goes back to its start with the pushers as standing walls. */
export function haltPushers(island: Island): void {
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    spare.copy(body.motion(Level.Velocity));
    body.motion(Level.Velocity).copy(body.keptMotion);
    body.keptMotion.copy(spare);
  }
  for (let at = island.contacts; at < island.afterPushers; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    if (!isStoodOn(island, contact)) contact.mostImpulse = contact.mostDrag = 0;
  }
}

/**
 * Goes from the solve with walls towards the one with pushers, as far as flings no body. Both keep
 * the joints and the fixed contacts, so all between them do.
 */
export function advancePushers(island: Island, pace: f64, time: f64): void {
  let share: f64 = 1;
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    const halted = speedOf(body, body.motion(Level.Velocity));
    const pushed = speedOf(body, body.keptMotion);
    const most = mostSpeed(island, body, halted, pace, time);
    if (pushed > most) share = min(share, (most - halted) / (pushed - halted));
  }
  for (let i = 0; i < island.bodyCount; i++) {
    const motion = island.body(i).motion(Level.Velocity);
    motion.addScaled(motion, -share);
    motion.addScaled(island.body(i).keptMotion, share);
  }
  if (share < 1) return;
  for (let at = island.contacts; at < island.afterPushers; at = constraintAt(at).end) {
    limitPush(island, constraintAt(at), time, false);
  }
}
