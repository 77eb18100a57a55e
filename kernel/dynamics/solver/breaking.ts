// A joint breaks within the solve that overloads it, so it takes no more of a blow than it can bear.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Level } from '../body';
import { Joint, JointKind } from '../joints/joint';
import { NONE } from '../state';
import { constraintAt } from './contact-constraint';
import { Island } from './island';
import { growTree } from './joint-tree';

const latest = Static.of<Vec3>();
const total = Static.of<Vec3>();

/** Sets `latest` to the impulse of this solve, and returns that of the whole step so far. */
function impulseOn(joint: Joint): Vec3 {
  return total.add(joint.impulse, joint.sumImpulses(latest));
}

/** The joint that is furthest past its `breakForce`, or NONE. */
function findOverloaded(island: Island): i32 {
  let worst = NONE;
  let most: f64 = 1;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    if (joint.breakForce == Infinity || joint.kind == JointKind.Vacant) continue;
    const load = impulseOn(joint).length() / island.state.stepDuration / joint.breakForce;
    if (!(load > most)) continue;
    most = load;
    worst = i;
  }
  return worst;
}

/** Takes back a share of every impulse of the solve. */
function takeBack(island: Island, from: usize, to: usize, share: f64): void {
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a).motion(Level.Velocity);
    const b = island.state.body(joint.b).motion(Level.Velocity);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      row.apply(a, b, -share * row.impulse);
      row.impulse -= share * row.impulse;
    }
  }
  for (let at = from; at < to; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      const normal = -share * row.normal.impulse;
      contact.apply(row, Level.Velocity, normal, -share * row.u.impulse, -share * row.v.impulse);
    }
  }
}

/**
 * After a solve of the velocities with a run of the contacts. If that overloaded any joints, it goes
 * back to where the worst gave way, and returns true: the rest may then hold. That joint keeps the
 * impulse that was asked of it, which marks it as broken.
 */
export function breakOverloaded(island: Island, from: usize, to: usize): bool {
  const worst = findOverloaded(island);
  if (worst == NONE) return false;
  const joint = island.joint(worst);
  const left = max(joint.breakForce * island.state.stepDuration - joint.impulse.length(), 0);
  joint.impulse.copy(impulseOn(joint));
  takeBack(island, from, to, left < latest.length() ? 1 - left / latest.length() : 0);
  joint.kind = JointKind.Vacant;
  joint.rowCount = joint.heldCount = 0;
  growTree(island);
  return true;
}
