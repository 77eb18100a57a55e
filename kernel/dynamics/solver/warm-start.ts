// Starts a solve from the forces of the last one.
import { Level } from '../body';
import { Twist } from '../twist';
import { constraintAt } from './contact-constraint';
import { Island } from './island';

/** Forces that would multiply the kinetic energy by more than this are those of another situation. */
const MOST_GAIN: f64 = 2;

function applyForces(island: Island, time: f64): void {
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a).motion(Level.Velocity);
    const b = island.state.body(joint.b).motion(Level.Velocity);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      row.impulse += row.force * time;
      row.apply(a, b, row.force * time);
    }
  }
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      if (row.force == 0 || row.target == -Infinity) continue;
      contact.apply(row, Level.Velocity, row.force * time, row.forceU * time, row.forceV * time);
    }
  }
}

/** Roughly, the product of two motions under a body's mass. */
function product(one: Twist, other: Twist, mass: f64, moment: f64): f64 {
  return mass * one.linear.dot(other.linear) + moment * one.angular.dot(other.angular);
}

/**
 * The targets are set, and the impulses are 0. A solve that is cut short may not undo a start that
 * is far off, so such a one is scaled back to where it leaves the least energy.
 */
export function warmStart(island: Island, time: f64): void {
  for (let i = 0; i < island.bodyCount; i++) {
    island.body(i).lastMotion.copy(island.body(i).motion(Level.Velocity));
  }
  applyForces(island, time);
  let before: f64 = 0;
  let mixed: f64 = 0;
  let after: f64 = 0;
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    const motion = body.motion(Level.Velocity);
    const mass = 1 / body.inverseMass;
    const trace = body.inverseInertia.xx + body.inverseInertia.yy + body.inverseInertia.zz;
    const moment = trace > 0 ? 3 / trace : 0;
    before += product(body.lastMotion, body.lastMotion, mass, moment);
    mixed += product(body.lastMotion, motion, mass, moment);
    after += product(motion, motion, mass, moment);
  }
  if (!(after > MOST_GAIN * before)) return;
  const share = max((before - mixed) / (before - 2 * mixed + after), 0);
  applyForces(island, (share - 1) * time);
}
