// Simulations. All that lasts between steps is in the State, which the runtime owns.
import { Progress } from '../dynamics/cluster';
import { measureJoint } from '../dynamics/joints/dispatch';
import { endTouches, forgetContacts } from '../dynamics/pairs';
import { State } from '../dynamics/state';
import { advanceClusters, begin, coverStrays, findClusters, finish, sweep } from '../dynamics/step';

export { Body, BODY_BYTES, BodyType, MOST_STATE, Stay } from '../dynamics/body';
export { GROUP_LEVELS } from '../dynamics/group';
export { Joint, JOINT_BYTES, JointKind } from '../dynamics/joints/joint';
export { Pair, PAIR_BYTES, POINT_BYTES } from '../dynamics/pair';
export { Touch } from '../dynamics/pairs';
export { CONSTRAINT_BYTES } from '../dynamics/solver/contact-geometry';
export { Impact } from '../dynamics/solver/impact-report';
export { NODE_BYTES } from '../dynamics/solver/joint-tree';
export { Affine } from '../math/affine';
export { Quaternion } from '../math/quaternion';
export { Progress, State };

/** Says how each body's box must grow to hold its path. False if nothing moves. */
export function beginStep(state: State): bool {
  return begin(state);
}

/** The candidates have been found, and the pairs and points swapped with the old ones. */
export function groupCandidates(state: State): void {
  findClusters(state);
}

/** Every shape has been readied. */
export function solveIslands(): Progress {
  return advanceClusters();
}

/** True if some boxes have grown again. */
export function growStrayBoxes(state: State): bool {
  return coverStrays(state);
}

/** True if some paths have been laid anew. */
export function sweepPaths(state: State): bool {
  return sweep(state);
}

/** True if the next step must run even if nothing moves. */
export function finishStep(state: State): bool {
  return finish(state);
}

export function areBodiesInRange(state: State): bool {
  for (let i = 1; i < state.bodyCount; i++) if (!state.body(i).isInRange) return false;
  return true;
}

/** Derives the rest of a body from its rotation, centre, fit and local inertia. */
export function placeBody(state: State, index: i32): void {
  const body = state.body(index);
  body.isStiffened = 1;
  body.orient();
  body.poseIn(body.pose, body.frame);
}

/** Derives a joint's position from those of its bodies. */
export function placeJoint(state: State, index: i32): void {
  const joint = state.joint(index);
  measureJoint(joint, state.body(joint.a), state.body(joint.b));
}

export function forgetBodyContacts(state: State, index: i32): void {
  forgetContacts(state, index);
}

/** Replaces the state's touches with the ends of this body's. */
export function endBodyTouches(state: State, index: i32): void {
  endTouches(state, index);
}
