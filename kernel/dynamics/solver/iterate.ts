// Solves an island's constraints together. A pass is symmetric Gauss-Seidel over the contacts and the rows
// that the tree leaves out, with an exact solve of the tree of joints at its turn. Between passes, all is
// carried on by Nesterov's momentum, so a ratio of masses costs about its square root in passes.
import { Level } from '../body';
import { chooseActiveRows, solveActiveRows } from './active-set';
import { relaxBatches } from './batch-solver';
import { extrapolateBatches } from './batch-stages';
import { constraintAt } from './contact-constraint';
import { relaxContacts } from './contact-solver';
import { Island } from './island';
import { relaxJoints } from './joint-solver';
import { Static } from '../../memory/pointers';
import { Twist } from '../twist';

/** Of the energy of the first pass's changes. What a solve leaves, the next one takes up. */
const SLIGHT_SHARE: f64 = 1e-3;

const step = Static.of<Twist>();

function beyond(now: f64, last: f64, momentum: f64): f64 {
  return momentum > 0 ? now + momentum * (now - last) : now;
}

/** Goes on by a share of the change since the last call. Motions are linear in the impulses. */
function extrapolate(island: Island, from: usize, to: usize, level: Level, momentum: f64): void {
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    const motion = body.motion(level);
    step.copy(motion);
    step.addScaled(body.lastMotion, -1);
    body.lastMotion.copy(motion);
    if (momentum > 0) motion.addScaled(step, momentum);
  }
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      const impulse = row.impulse;
      row.impulse = beyond(impulse, row.lastImpulse, momentum);
      row.lastImpulse = impulse;
    }
  }
  for (let at = from; at < to; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      for (let i = 0; i < 3; i++) {
        const impulse = row.axis(i).impulse;
        row.axis(i).impulse = beyond(impulse, row.lastImpulses.get(i), momentum);
        row.lastImpulses.setAxis(i, impulse);
      }
    }
  }
}

/**
 * The share for a solve that another follows. Under a heavy body, small changes hide a large error.
 * Joints would keep what is left as drift, and a pusher's limit makes the changes shrink unevenly.
 */
export function slightShare(island: Island): f64 {
  if (island.jointCount > 0 || island.afterPushers > island.contacts) return 0;
  return (SLIGHT_SHARE * island.lightest) / island.heaviest;
}

/**
 * Solves the joints and a run of the contacts, whose targets and first impulses are set. The run is
 * either all of them, from `island.batched`, or has none that is batched. It may end once the
 * changes have shrunk to `share` both of the first pass's and of the island's tumbling, so a quiet
 * island always converges in full.
 */
export function iterate(
  island: Island,
  from: usize,
  to: usize,
  level: Level,
  passes: i32,
  share: f64,
): void {
  const isWhole = from == island.batched && to == island.contactsEnd;
  const hasBatches = from < island.contacts;
  from = max(from, island.contacts);
  const middle = min(max(island.afterPushers, from), to);
  const late = hasBatches ? island.beforeFixed : middle;
  const duration = island.state.stepDuration;
  const scale = level == Level.Position ? duration * duration : 1;
  let tolerance = island.tolerance * scale;
  // One pair of a large island is not worth a visit to every body.
  const hasMomentum = island.jointCount > 0 || isWhole;
  let lastChange: f64 = 0;
  let change: f64 = 0;
  chooseActiveRows(island);
  for (let pass = 1; ; pass += 2) {
    solveActiveRows(island, level);
    change += relaxContacts(from, middle, level, 1) + relaxJoints(island, level);
    change += relaxContacts(middle, late, level, 1);
    if (hasBatches) change += relaxBatches(island, level, 1);
    change += relaxContacts(late, to, level, 1);
    if (pass == 1) tolerance = max(tolerance, min(change, island.tumbling * scale) * share);
    if (pass + 2 > passes || !(change > tolerance)) return;
    // The slower the changes shrink, the more momentum. It restarts when they grow.
    const momentum = change < lastChange ? sqrt(change / lastChange) : 0;
    if (hasMomentum && passes > 3) extrapolate(island, from, to, level, momentum);
    if (hasBatches && passes > 3) extrapolateBatches(island, momentum);
    lastChange = change;
    // Momentum needs a symmetric method, so the way back is the same in reverse.
    change = relaxContacts(late, to, level, -1);
    if (hasBatches) change += relaxBatches(island, level, -1);
    change += relaxContacts(middle, late, level, -1);
    change += relaxJoints(island, level) + relaxContacts(from, middle, level, -1);
  }
}
