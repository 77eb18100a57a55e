// The solver only knows the contacts that were foreseen. Afterwards the paths that fast bodies really
// took are swept, and a body that would have gone into another is halted there until the next step.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Affine } from '../../math/affine';
import { Body } from '../body';
import { findLift } from '../manifold';
import { Pair } from '../pair';
import { Group } from '../group';
import { spreadHalts } from './jointed-halts';
import {
  bendPath,
  castPaths,
  impact,
  MISSES,
  OVERLAPS,
  safeTravel,
  sizeOfPair,
  travelOf,
} from './paths';
import { wayOf } from '../seams';
import { NONE, State } from '../state';
import { SINK, SLOP } from '../tolerances';

/** Halting one body can put it in another's way. */
const MOST_PASSES = 8;

/** Of a convex body that starts wedged, one of these shares about its centre is still swept. */
const CORE: f64 = 0.5;
const PIP: f64 = 0.01;

/** This share of a body is clear of all that it rests on or brushes, as in a slot that fits exactly. */
const SLIM: f64 = 1 - 2 * SLOP;

const lift = Static.of<Vec3>();
const noLift = Static.of<Vec3>();
const point = Static.of<Vec3>();
const frame = Static.of<Affine>();

/** Over the whole step. */
function firstHit(a: Body, b: Body): f64 {
  let time = castPaths(a, b, 0, lift, 1);
  if (time == MISSES || castPaths(a, b, 0, noLift, SLIM) == MISSES) return MISSES;
  // Sweeping again brings back the point and the normal.
  if (time != OVERLAPS && (a.isDriver || b.isDriver)) castPaths(a, b, 0, lift, 1);
  // A kinematic body that has sunk in has given way, and must not haul the other by its core.
  if ((a.size < b.size ? a : b).isConvex && !a.isDriver && !b.isDriver) {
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

/** Puts a body where its path is at a share of the step. Its spin turns too, to keep its energy. */
function rewind(body: Body, time: f64): void {
  if (!body.isIsotropic) body.frame.pullBack(body.spin, body.spin);
  body.moveTo(time);
  if (!body.isIsotropic) body.frame.mapVector(body.spin, body.spin);
}

/**
 * A kinematic body cannot be halted, so what it hit goes on ahead of it. That path is swept in its
 * turn, so fixed geometry still wins. `way` is 1 if the pusher is A.
 */
function carryAhead(body: Body, pusher: Body, time: f64, way: f64): void {
  pusher.frameAt(frame, time).pullBack(point, point.subtract(impact.pointA, frame.translation));
  pusher.frameAt(frame, 1).mapPoint(point, point).subtract(point, impact.pointA);
  const length = max(way * point.dot(impact.normal), 0);
  const until = min(time, body.halt);
  rewind(body, until);
  body.turned.scale(body.path.turn, until < body.bend ? until / body.bend : 1);
  body.bend = body.halt = 1;
  bendPath(body, until);
  body.centre.add(body.centre, body.rebound.shift.scale(impact.normal, way * length));
  body.isCarried = 1;
}

function halt(body: Body, other: Body, time: f64, way: f64): bool {
  if (!body.isDynamic || !body.hasMoved) return false;
  if (other.isDriver && time < 1) carryAhead(body, other, time, way);
  else if (time < body.halt) body.halt = time;
  else return false;
  return true;
}

function isRerouted(body: Body): bool {
  return body.halt < 1 || body.isCarried != 0;
}

/** True if it changed either body's path. After the first pass, only paths that changed count. */
function sweep(state: State, indexA: i32, indexB: i32, pass: i32): bool {
  const a = state.body(indexA);
  const b = state.body(indexB);
  const isChanged = isRerouted(a) || isRerouted(b);
  if (!isChanged && (pass > 0 || (!a.hasMoved && !b.hasMoved))) return false;
  if (a.isSensor || b.isSensor) return false;
  // The solver's contacts know nothing of a carry, however short.
  const isCarried = a.isCarried != 0 || b.isCarried != 0;
  const travel = isCarried ? Infinity : travelOf(a, b);
  if (!isCarried && travel <= safeTravel(a, b)) return false;
  const pair = state.findPair(indexA, indexB);
  if (travel < pair.room && !pair.isSwept) return false;
  // A stray may have gone round this pair's other body, by way of one that it had no pair with.
  if (pair.isSwept && !isChanged && !a.hasStrayed && !b.hasStrayed) return false;
  if ((pair.isOverpowered != 0 || isCarried) && (a.isDriver || b.isDriver)) return false;
  const time = timeOfHit(state, pair, a, b);
  if (time == MISSES) return false;
  const haltsA = halt(a, b, time, -1);
  return halt(b, a, time, 1) || haltsA;
}

/** For one of several collision steps. */
export function sweepCluster(cluster: Group): void {
  for (let pass = 0, hasHalted = true; hasHalted && pass < MOST_PASSES; pass++) {
    hasHalted = false;
    for (let i = 0; i < cluster.pairCount; i++) {
      if (sweep(cluster.state, cluster.pair(i).a, cluster.pair(i).b, pass)) hasHalted = true;
    }
    if (hasHalted) spreadHalts(cluster);
  }
}

export function sweepCandidates(scene: Group): void {
  const state = scene.state;
  const candidates = state.candidates;
  for (let pass = 0, hasHalted = true; hasHalted && pass < MOST_PASSES; pass++) {
    hasHalted = false;
    for (let i = 0; i < state.candidateCount; i++) {
      if (sweep(state, candidates.get(2 * i), candidates.get(2 * i + 1), pass)) hasHalted = true;
    }
    if (hasHalted) spreadHalts(scene);
  }
}

/** Puts a dynamic body where the sweeps have left it, after a step of this many seconds. */
export function finishPath(body: Body, duration: f64): void {
  if (body.halt < 1) {
    const velocity = body.velocity;
    point.copy(body.centre);
    rewind(body, body.halt);
    // It does not keep the speed of a fall that it did not make.
    if (body.isSupported) {
      const unearned = 2 * point.subtract(point, body.centre).dot(body.acceleration);
      if (unearned > 0)
        velocity.scale(velocity, sqrt(max(1 - unearned / velocity.dot(velocity), 0)));
    } else velocity.addScaled(velocity, body.acceleration, (body.halt - 1) * duration);
  }
  body.isCarried = 0;
  body.poseIn(body.pose, body.frame);
}
