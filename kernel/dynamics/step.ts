// The stages of a step, other than collision: before it, the solve, and after.
import { advance } from './solver/advance';
import { Body, BodyType } from './body';
import { findIslands, island } from './island';
import { coverPath, foresee } from './ccd/paths';
import { smoothSeams } from './seams';
import { isAwake, sleepIfStill } from './sleep';
import { NONE, State } from './state';
import { MARGIN } from './tolerances';

/** Foresees every path. False when nothing can move, and the step is over. */
export function begin(state: State): bool {
  let isActive = false;
  state.eventCount = 0;
  for (let i = 1; i < state.bodyCount; i++) {
    const body = state.body(i);
    if (body.type == BodyType.Vacant) continue;
    if (body.isDynamic) {
      body.pull = body.acceleration.addScaled(state.gravity, body.force, body.inverseMass).length();
    }
    const speed = body.velocity.taxicab() + body.spin.taxicab();
    body.hasMoved = i32(body.isDynamic ? !body.isAsleep : speed > 0);
    if (body.hasMoved) isActive = true;
    body.moved.set(0, 0, 0);
    body.turned.set(0, 0, 0);
    body.carry.set(0, 0, 0);
    foresee(body, state.duration);
  }
  for (let i = 0; i < state.hingeCount; i++) {
    const a = state.body(state.hinge(i).a);
    const b = state.body(state.hinge(i).b);
    if (!a.isDynamic && a.hasMoved) b.wake();
    if (!b.isDynamic && b.hasMoved) a.wake();
  }
  return isActive;
}

function countBusyPoints(state: State): i32 {
  let count = 0;
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    if (state.body(pair.a).hasMoved || state.body(pair.b).hasMoved) count += pair.pointCount;
  }
  return count;
}

/** Replaces the foreseen path with the one taken. True if that left the body's box. */
function recordPath(body: Body): bool {
  const leg = body.legAt(1);
  if (body.bend < 1) leg.turn.subtract(body.turned, body.firstLeg.turn);
  else leg.turn.copy(body.turned);
  leg.end(body.centre, body.rotation);
  return coverPath(body, 0, body.size / 4 + MARGIN * body.size);
}

/** Moves every island that is awake. True if the candidates must be found again for `finish`. */
export function solve(state: State): bool {
  let hasStrayed = false;
  const busyPoints = countBusyPoints(state);
  smoothSeams(state);
  findIslands(state);
  for (let root = 1; root < state.bodyCount; root++) {
    const first = state.body(root);
    if (!first.isDynamic || first.parent != root || !isAwake(state, root)) continue;
    for (let i = root; i != NONE; i = state.body(i).next) {
      state.body(i).isAsleep = 0;
      state.body(i).hasMoved = 1;
    }
    advance(island.open(state, root, busyPoints));
    sleepIfStill(state, root);
    for (let i = root; i != NONE; i = state.body(i).next) {
      if (recordPath(state.body(i))) hasStrayed = true;
    }
  }
  return hasStrayed;
}

/** Puts every body where it ends the step. */
export function settle(state: State): void {
  for (let i = 1; i < state.bodyCount; i++) {
    const body = state.body(i);
    if (body.type == BodyType.Vacant || !body.hasMoved) continue;
    if (!body.isDynamic) body.moveTo(1);
    else if (body.halt < 1) {
      // The spin turns back with the body, so that its energy is unchanged.
      if (!body.isIsotropic) body.frame.pullBack(body.spin, body.spin);
      body.moveTo(body.halt);
      if (!body.isIsotropic) body.frame.mapVector(body.spin, body.spin);
      body.centre.add(body.centre, body.carry);
      // Nor does it keep the speed of a fall that it did not make.
      const lost = body.isSupported ? 0 : (1 - body.halt) * state.duration;
      body.velocity.addScaled(body.velocity, body.acceleration, -lost);
    }
    body.poseIn(body.pose, body.frame);
  }
  for (let i = 0; i < state.hingeCount; i++) {
    const hinge = state.hinge(i);
    const a = state.body(hinge.a);
    const b = state.body(hinge.b);
    if (a.hasMoved || b.hasMoved) hinge.place(a, b);
  }
}
