// The solver only knows the contacts that were foreseen. Afterwards the paths that fast bodies really
// took are swept, and a body that would have gone into another is halted there until the next step.
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { impact } from '../sweep/piece-cast';
import { Affine } from '../math/affine';
import { Body } from './body';
import { findLift } from './manifold';
import { Pair } from './pair';
import { castPaths, MISSES, OVERLAPS, safeTravel, sizeOfPair, travelOf } from './paths';
import { State } from './state';
import { SINK, SLOP } from './tolerances';

/** Halting one body can put it in another's way. */
const MOST_PASSES = 8;

/** Of a convex body that starts wedged, one of these shares about its centre is still swept. */
const CORE: f64 = 0.5;
const PIP: f64 = 0.01;

const lift = Static.of<Vec3>();
const point = Static.of<Vec3>();
const frame = Static.of<Affine>();
const unknown = Static.of<Pair>();

function findPair(state: State, a: i32, b: i32): Pair {
  let low = 0;
  for (let high = state.pairCount; low < high;) {
    const middle = (low + high) >> 1;
    const pair = state.pair(middle);
    if (pair.a == a && pair.b == b) return pair;
    if (pair.a < a || (pair.a == a && pair.b < b)) low = middle + 1;
    else high = middle;
  }
  return unknown;
}

function timeOfHit(state: State, pair: Pair, a: Body, b: Body): f64 {
  const size = sizeOfPair(a, b);
  const start = pair.wasStruck ? min(a.bend, b.bend) : 0;
  findLift(lift, state, pair, SLOP * size, SINK * size);
  let time = castPaths(a, b, start, lift, 1);
  // A tumbling body may not have been turned as foreseen when it was struck.
  if (time == OVERLAPS && start > 0) time = castPaths(a, b, 0, lift, 1);
  if ((a.size < b.size ? a : b).isConvex) {
    lift.set(0, 0, 0);
    if (time == OVERLAPS) time = castPaths(a, b, 0, lift, CORE);
    if (time == OVERLAPS) time = castPaths(a, b, 0, lift, PIP);
  }
  return time == OVERLAPS ? MISSES : time;
}

/** A kinematic body cannot be halted, so what it hit stays ahead of it. `way` is 1 if it is A. */
function carryAhead(body: Body, pusher: Body, time: f64, way: f64): void {
  pusher.frameAt(frame, time).pullBack(point, point.subtract(impact.pointA, frame.translation));
  pusher.frameAt(frame, 1).mapPoint(point, point).subtract(point, impact.pointA);
  const length = way * point.subtract(point, body.carry).dot(impact.normal);
  if (length > 0) body.carry.addScaled(body.carry, impact.normal, way * length);
}

function halt(body: Body, other: Body, time: f64, way: f64): bool {
  if (!body.isDynamic || !body.hasMoved) return false;
  if (!other.isDynamic && other.hasMoved) carryAhead(body, other, time, way);
  if (time >= body.halt) return false;
  body.halt = time;
  return true;
}

export function stopTunnelling(state: State): void {
  for (let pass = 0, hasHalted = true; hasHalted && pass < MOST_PASSES; pass++) {
    hasHalted = false;
    for (let i = 0; i < state.candidateCount; i++) {
      const indexA = state.candidates.get(2 * i);
      const indexB = state.candidates.get(2 * i + 1);
      const a = state.body(indexA);
      const b = state.body(indexB);
      if (pass == 0 ? !a.hasMoved && !b.hasMoved : a.halt == 1 && b.halt == 1) continue;
      if (travelOf(a, b) <= safeTravel(a, b)) continue;
      const time = timeOfHit(state, findPair(state, indexA, indexB), a, b);
      if (time == MISSES) continue;
      if (halt(a, b, time, -1)) hasHalted = true;
      if (halt(b, a, time, 1)) hasHalted = true;
    }
  }
}
