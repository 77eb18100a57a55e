// Simulations. All that lasts between these calls is in the State, which the runtime owns.
import { collide, forgetContacts, Progress } from '../dynamics/collide';
import { countParts } from '../dynamics/parts';
import { State } from '../dynamics/state';
import { begin, settle, solve } from '../dynamics/step';
import { stopTunnelling } from '../dynamics/ccd/tunnelling';

export { Body, BODY_BYTES, BodyType, Stay } from '../dynamics/body';
export { Event } from '../dynamics/events';
export { Hinge, HINGE_BYTES } from '../dynamics/joints/hinge';
export { PAIR_BYTES, POINT_BYTES } from '../dynamics/pair';
export { Quaternion } from '../math/quaternion';
export { Row } from '../dynamics/solver/row';
export { Affine } from '../math/affine';
export { Progress, State };

/** Says how each body's box must grow to hold its path. False if nothing moves. */
export function beginStep(state: State): bool {
  return begin(state);
}

/** How many equal parts the step should be taken in, now that its candidates are known. */
export function countStepParts(state: State): i32 {
  return countParts(state);
}

/** Every shape has been readied. */
export function collideCandidates(state: State): Progress {
  return collide(state);
}

/** True if some boxes have grown again. */
export function solveIslands(state: State): bool {
  return solve(state);
}

export function finishStep(state: State): void {
  stopTunnelling(state);
  settle(state);
}

/** Derives the rest of a body from its rotation, centre, fit and local inertia. */
export function placeBody(state: State, index: i32): void {
  const body = state.body(index);
  for (let i = 0; i < 3; i++)
    body.inverseInertia.column(i).copy(body.localInverseInertia.column(i));
  body.orient();
  body.poseIn(body.pose, body.frame);
}

export function forgetBodyContacts(state: State, index: i32): void {
  forgetContacts(state, index);
}
