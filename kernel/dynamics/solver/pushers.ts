// A kinematic body cannot be stopped, and what it pushes may have nowhere to go. So its advance
// counts only up to the impulse that would move the whole island, and once it has sunk in, up to
// that which would move the one body. Beyond that it is a wall that stands still, which conflicts
// with nothing: fixed geometry wins, and no force builds up to shoot anything out. The same goes for
// what it drags by friction.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { SINK } from '../tolerances';
import { constraintAt, ContactConstraint } from './contact-constraint';
import { Island } from './island';

/** Room for a blow that is off centre, and for friction. */
const RESERVE: f64 = 2;

/** As a share of the pair's size: well past resting overlap, and well short of what a sweep allows. */
const JAMMED: f64 = SINK / 8;

/** The cosine to gravity from which a contact is under a body's feet. */
const UNDERFOOT: f64 = 0.9;

const velocity = Static.of<Vec3>();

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

/** The most that one point may give in `time`, to bring what it pushes to a speed. */
function toMove(
  island: Island,
  contact: ContactConstraint,
  speed: f64,
  time: f64,
  isJammed: bool,
): f64 {
  const body = contact.a.isDynamic ? contact.a : contact.b;
  const mass = isJammed ? 1 / body.inverseMass : island.mass;
  const fall = body.pull * time;
  if (island.jointCount == 0) return RESERVE * mass * (speed + fall);
  // Joints are levers, by which a light link could take all the work. So past the first blow, the
  // points share a force that would take a whole step.
  const gain = (speed * time) / island.state.stepDuration + fall;
  const blow = isJammed || contact.pair.wasPressed ? 0 : speed / body.inverseMass;
  return RESERVE * max(blow, (mass * gain) / contact.pair.pointCount);
}

function limitPush(island: Island, contact: ContactConstraint, time: f64): void {
  const isA = !contact.a.isDynamic;
  const pusher = isA ? contact.a : contact.b;
  let speed: f64 = 0;
  let drag: f64 = 0;
  let gap = Infinity;
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    velocity.cross(pusher.spin, isA ? row.armA : row.armB).add(velocity, pusher.velocity);
    if (!isA) velocity.scale(velocity, -1);
    row.push = max(velocity.dot(row.normal), 0);
    row.dragU = velocity.dot(row.u);
    row.dragV = velocity.dot(row.v);
    drag = max(drag, sqrt(row.dragU * row.dragU + row.dragV * row.dragV));
    speed = max(speed, row.push);
    gap = min(gap, row.gap);
  }
  const isJammed = gap < -JAMMED * contact.size;
  const allowed = (pusher.pushForce * time) / contact.pair.pointCount;
  contact.mostImpulse =
    speed > 0 ? min(toMove(island, contact, speed, time, isJammed), allowed) : Infinity;
  contact.mostDrag =
    drag > 0 ? min(toMove(island, contact, drag, time, isJammed), allowed) : Infinity;
  contact.pair.isOverpowered = i32(isJammed && speed > 0);
  if (!isStoodOn(island, contact)) return;
  for (let row = contact.firstRow; contact.has(row); row = row.next) row.push = Infinity;
  contact.mostImpulse = min(contact.mostImpulse, allowed);
  contact.pair.isOverpowered = 1;
}

/** For a solve of forces that act for `time`. */
export function limitPushes(island: Island, time: f64): void {
  for (let at = island.contacts; at < island.afterPushers; at = constraintAt(at).end) {
    limitPush(island, constraintAt(at), time);
  }
}
