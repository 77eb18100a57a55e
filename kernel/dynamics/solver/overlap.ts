// Undoes overlap and the drift of joints by moving bodies, never by giving them speed.
import { Body, Level } from '../body';
import { RowKind } from '../joints/row';
import { JOINT_SLOP, MOST_RECOVERY, RECOVERY, SINK, SLOP, WORTH_UNDOING } from '../tolerances';
import { aimBatchOverlaps } from './batch-stages';
import { constraintAt } from './contact-constraint';
import { reweighStiffened } from './contact-geometry';
import { Island } from './island';
import { iterate, slightShare } from './iterate';
import { lengthOf, rockOf, wagOf, weighJoints } from './joint-solver';
import { isStoodOn } from './pushers';

const LEAST_PASSES = 2;

/** In radians: the equations hold only for small turns. */
const MOST_TURN: f64 = 0.2;

/** Sets each point's target to the distance that it should part by. False if none should. */
function aimContacts(island: Island): bool {
  const duration = island.state.duration;
  let overlaps = aimBatchOverlaps(island);
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    const size = contact.size;
    let furthest: f64 = 0;
    contact.friction = 0;
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      const excess = -row.gap - SLOP * size;
      row.clearImpulses();
      row.target = excess > 0 ? min(RECOVERY * excess, MOST_RECOVERY * size) : excess;
      row.push = max(row.target, 0);
      furthest = max(furthest, row.push);
      if (excess > WORTH_UNDOING * size) overlaps = true;
    }
    // As for velocities, a kinematic body pushes no harder than would move the whole island, or
    // the one body if that is deep in it. One that is jammed does not push at all.
    if (at >= island.afterPushers) continue;
    const pusher = contact.a.isDynamic ? contact.b : contact.a;
    const isLimited = pusher.isDriver || isStoodOn(island, contact);
    const allowed = isLimited ? pusher.pushForce * duration * duration : Infinity;
    const own = 1 / (contact.a.inverseMass + contact.b.inverseMass);
    const mass = contact.pair.isOverpowered ? 0 : furthest > SINK * size ? own : island.mass;
    contact.mostImpulse = min(mass * furthest, allowed / contact.pair.pointCount);
  }
  return overlaps;
}

/** Likewise for the joints. Returns the sum of their errors as a length, or 0 if all are slight. */
function aimJointRows(island: Island): f64 {
  let total: f64 = 0;
  let isSlight = true;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const length = lengthOf(island.state.body(joint.a), island.state.body(joint.b));
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      row.impulse = 0;
      row.mostImpulse = row.kind == RowKind.Driven ? 0 : Infinity;
      row.low = row.lower - row.value;
      row.high = row.upper - row.value;
      if (row.kind == RowKind.Driven) continue;
      // A joint that has come to a limit stays at it.
      if (row.isBound) row.low = row.high = abs(row.low) < abs(row.high) ? row.low : row.high;
      const error = max(max(row.low, -row.high), 0) * (row.isAngular ? length : 1);
      total += error;
      if (error > JOINT_SLOP * length) isSlight = false;
    }
  }
  return isSlight ? 0 : total;
}

/**
 * Hauling a heavy body in by the error would wag light links further than the equations hold, so
 * they are made as much harder to turn as that geometric stiffness asks.
 */
function stiffenLinks(island: Island, error: f64): void {
  for (let i = 0; i < island.bodyCount; i++) island.body(i).wag = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let side = 0; side < 2; side++) {
      const body = island.state.body(side ? joint.b : joint.a);
      body.wag += island.mass * error * wagOf(body, side ? joint.armB : joint.armA);
      for (let j = joint.heldCount; j < joint.rowCount; j++) {
        const row = joint.row(j);
        if (row.isBound) body.wag += island.mass * error * island.extent * rockOf(body, row);
      }
    }
  }
  for (let i = 0; i < island.bodyCount; i++) {
    if (island.body(i).wag > 1) island.body(i).stiffen(island.body(i).wag);
  }
  reweighStiffened(island);
}

/** How much of the solve's moves the equations still hold for. One share keeps every contact true. */
function trustedShare(island: Island, error: f64): f64 {
  let share: f64 = 1;
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    const move = body.motion(Level.Position);
    share = min(share, MOST_TURN / move.angular.length());
    share = min(share, max(error, body.radius) / move.linear.length());
  }
  return share;
}

function displace(body: Body, share: f64): void {
  const move = body.motion(Level.Position);
  if (move.linear.taxicab() + move.angular.taxicab() == 0 && !body.isStiffened) return;
  body.centre.addScaled(body.centre, move.linear, share);
  body.rotation.turnBy(move.angular, share);
  move.clear();
  // The spin turns with the body, so that its energy is unchanged.
  if (!body.isIsotropic) body.frame.pullBack(body.spin, body.spin);
  body.orient();
  if (!body.isIsotropic) body.frame.mapVector(body.spin, body.spin);
}

/** Call it last, since it uses up the constraints. */
export function undoOverlap(island: Island): void {
  const error = aimJointRows(island);
  if (!aimContacts(island) && error == 0) return;
  if (island.jointCount > 0) {
    stiffenLinks(island, error);
    weighJoints(island, Level.Position);
  }
  const passes = max(island.passes, LEAST_PASSES);
  iterate(island, island.batched, island.contactsEnd, Level.Position, passes, slightShare(island));
  const share = trustedShare(island, error);
  for (let i = 0; i < island.bodyCount; i++) displace(island.body(i), share);
}
