// The solver only knows the contacts that were foreseen. Afterwards the paths that fast bodies really
// took are swept, and a body that would have gone into another is halted there until the next step.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Affine } from '../../math/affine';
import { Body } from '../body';
import { findLift } from '../manifold';
import { Pair } from '../pair';
import { castPaths, impact, MISSES, OVERLAPS, safeTravel, sizeOfPair, travelOf } from './paths';
import { wayOf } from '../seams';
import { NONE, State } from '../state';
import { SINK, SLOP } from '../tolerances';

/** Halting one body can put it in another's way. */
const MOST_PASSES = 8;

/** Of a convex body that starts wedged, one of these shares about its centre is still swept. */
const CORE: f64 = 0.5;
const PIP: f64 = 0.01;

const lift = Static.of<Vec3>();
const noLift = Static.of<Vec3>();
const point = Static.of<Vec3>();
const frame = Static.of<Affine>();

/** Over the whole step. */
function firstHit(a: Body, b: Body): f64 {
  let time = castPaths(a, b, 0, lift, 1);
  if ((a.size < b.size ? a : b).isConvex) {
    if (time == OVERLAPS) time = castPaths(a, b, 0, noLift, CORE);
    if (time == OVERLAPS) time = castPaths(a, b, 0, noLift, PIP);
  }
  return time == OVERLAPS ? MISSES : time;
}

function timeOfHit(state: State, pair: Pair, a: Body, b: Body): f64 {
  const size = sizeOfPair(a, b);
  // A tile that the body has yet to reach is cleared by the same lift as the one that it is on.
  const touched =
    pair.pointCount == 0 && pair.flushWith != NONE ? state.pair(pair.flushWith) : pair;
  findLift(lift, state, touched, SLOP * size, SINK * size);
  lift.scale(lift, wayOf(state, pair) * wayOf(state, touched));
  const first = firstHit(a, b);
  const struck = pair.wasStruck ? min(a.bend, b.bend) : 0;
  // A hit just before the solver's impact is that impact. Long before, it is one that came too late.
  if (first >= struck || (struck - first) * travelOf(a, b) > safeTravel(a, b)) return first;
  const later = castPaths(a, b, struck, lift, 1);
  // Sweeping again brings back the point and the normal.
  return later == OVERLAPS ? firstHit(a, b) : later;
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
      const time = timeOfHit(state, state.findPair(indexA, indexB), a, b);
      if (time == MISSES) continue;
      if (halt(a, b, time, -1)) hasHalted = true;
      if (halt(b, a, time, 1)) hasHalted = true;
    }
  }
}
