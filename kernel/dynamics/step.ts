// The stages of a step, other than collision: before it, the solve, and after.
import { advance } from './advance';
import { Body, BodyType } from './body';
import { findIslands, island } from './island';
import { coverPath, foresee } from './paths';
import { NONE, State } from './state';
import { MARGIN } from './tolerances';

/** In seconds. */
const TIME_TO_SLEEP: f64 = 0.5;

/** A supported body is still below this many radii a second, and this many seconds of its fall. */
const STILL_RADII: f64 = 0.02;
const STILL_FALL: f64 = 2e-3;

/** Below this share of that, speed is the noise of the solver. */
const JITTER: f64 = 0.02;

/** Any other must truly have stopped, or sleep would take its momentum. */
const STOPPED_RADII: f64 = 1e-9;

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

/** Counts the time for which a body is almost still, but not that in which it gathers speed. */
function watchStillness(body: Body, duration: f64): void {
  const speed = body.velocity.length() + body.spin.length() * body.radius;
  const pace = body.centre.distanceTo(body.firstLeg.start) / duration;
  const still = body.isSupported ? min(STILL_RADII * body.radius, STILL_FALL * body.pull) : 0;
  if (max(speed, pace) > max(still, STOPPED_RADII * body.radius)) body.stillFor = 0;
  else if (speed <= max(body.speed, JITTER * still)) body.stillFor += duration;
  body.speed = speed;
}

function countBusyPoints(state: State): i32 {
  let count = 0;
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    if (state.body(pair.a).hasMoved || state.body(pair.b).hasMoved) count += pair.pointCount;
  }
  return count;
}

function isAwake(state: State, root: i32): bool {
  for (let i = root; i != NONE; i = state.body(i).next) if (!state.body(i).isAsleep) return true;
  return false;
}

function sleepIfStill(state: State, root: i32): void {
  let least = Infinity;
  for (let i = root; i != NONE; i = state.body(i).next) {
    const body = state.body(i);
    watchStillness(body, state.duration);
    least = min(least, body.stillFor);
  }
  for (let i = root; i != NONE && least >= TIME_TO_SLEEP; i = state.body(i).next) {
    const body = state.body(i);
    body.isAsleep = 1;
    body.velocity.set(0, 0, 0);
    body.spin.set(0, 0, 0);
  }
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
