// Starts a solve from the forces of the last one.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Body, Level } from '../body';
import { Twist } from '../twist';
import { applyBatchForces } from './batch-stages';
import { constraintAt } from './contact-constraint';
import { Island } from './island';

/** Constraints take energy, apart from the little that a joint's aim gives back. */
export const MOST_GAIN: f64 = 1.003;

/**
 * Light bodies under a heavy load are jolted by forces that are nearly right, and must keep those. So
 * the start may also add the energy of the island's fall for this many times as long as it acts.
 */
const JOLT: f64 = 10;

const local = Static.of<Vec3>();
const momentum = Static.of<Twist>();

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
  applyBatchForces(island, time);
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      if (row.force == 0 || row.target == -Infinity) continue;
      contact.apply(row, Level.Velocity, row.force * time, row.forceU * time, row.forceV * time);
    }
  }
}

/** Writes the momentum of a motion. */
export function momentumOf(out: Twist, body: Body, motion: Twist): Twist {
  out.linear.scale(motion.linear, 1 / body.inverseMass);
  if (body.isIsotropic) out.angular.scale(motion.angular, body.localInertia.xx);
  else {
    body.localInertia.mapVector(local, body.frame.pullBack(local, motion.angular));
    body.frame.mapVector(out.angular, local);
  }
  return out;
}

/** Twice the island's kinetic energy. */
export function energyOf(island: Island): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < island.bodyCount; i++) {
    const motion = island.body(i).motion(Level.Velocity);
    sum += momentumOf(momentum, island.body(i), motion).dot(motion);
  }
  return sum;
}

/**
 * The targets are set, and the impulses are 0. A solve that is cut short may not undo a start that
 * is far off, so such a one is scaled back until it adds no energy. Returns `energyOf` the island
 * before the start.
 */
export function warmStart(island: Island, time: f64): f64 {
  for (let i = 0; i < island.bodyCount; i++) {
    island.body(i).lastMotion.copy(island.body(i).motion(Level.Velocity));
  }
  applyForces(island, time);
  let before: f64 = 0;
  let mixed: f64 = 0;
  let after: f64 = 0;
  let jolt: f64 = 0;
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    const motion = body.motion(Level.Velocity);
    before += momentumOf(momentum, body, body.lastMotion).dot(body.lastMotion);
    const fall = JOLT * body.pull * time;
    jolt += (fall * fall) / body.inverseMass;
    mixed += momentum.dot(motion);
    after += momentumOf(momentum, body, motion).dot(motion);
  }
  if (!(after > MOST_GAIN * before + jolt)) return before;
  // The energy is a parabola in the share, and this is its other crossing of `before`.
  const share = max((2 * (before - mixed)) / (before - 2 * mixed + after), 0);
  applyForces(island, (share - 1) * time);
  return before;
}
