// Bodies that are jointed together halt together. One left behind would tear its joints open, and
// closing them again would lift the others for nothing.
import { Body } from '../body';
import { Group } from '../group';
import { Joint } from '../joints/joint';
import { State } from '../state';

/** A body this many times heavier than a halted loose end goes on, and merely pulls that after it. */
const OUTWEIGHS: f64 = 4;

function binds(joint: Joint): bool {
  return joint.heldCount > 0 || (joint.rowCount > 0 && joint.isLimited);
}

function countTies(group: Group): void {
  for (let i = 0; i < group.bodyCount; i++) group.body(i).ties = 0;
  for (let i = 0; i < group.jointCount; i++) {
    const joint = group.joint(i);
    for (let side = 0; side < 2 && binds(joint); side++) {
      const body = group.state.body(side ? joint.b : joint.a);
      if (body.isDynamic) body.ties++;
    }
  }
}

/** True if it halted the follower sooner. */
function follow(follower: Body, leader: Body): bool {
  if (leader.halt >= follower.halt || !follower.isDynamic || !follower.hasMoved) return false;
  const outweighs = leader.inverseMass > OUTWEIGHS * follower.inverseMass;
  if (follower.isCarried || (outweighs && leader.ties == 1)) return false;
  follower.halt = leader.halt;
  return true;
}

function shareHalt(state: State, joint: Joint): bool {
  const a = state.body(joint.a);
  const b = state.body(joint.b);
  return binds(joint) && (follow(a, b) || follow(b, a));
}

/** Goes through the joints from both ends, so that a chain takes one round. */
export function spreadHalts(group: Group): void {
  countTies(group);
  for (let hasSpread = true; hasSpread;) {
    hasSpread = false;
    for (let i = 0, last = group.jointCount - 1; i <= last; i++) {
      if (shareHalt(group.state, group.joint(i))) hasSpread = true;
      if (shareHalt(group.state, group.joint(last - i))) hasSpread = true;
    }
  }
}
