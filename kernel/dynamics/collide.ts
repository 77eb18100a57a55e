// Finds the points of each candidate pair for the coming step. A point may have a gap, which the
// solver lets close. The points of a pair that has yet to meet are found where it will meet.
import { setDeadline } from '../queries/contacts/clock';
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import {
  findContacts,
  findDeepContacts,
  foundContacts,
  Outcome,
} from '../queries/contacts/contacts';
import { PosedShape } from '../shapes/posed-shape';
import { Body, BodyType } from './body';
import {
  addFound,
  driftSincePlacement,
  findLift,
  inheritForces,
  leastGapOf,
  MOST_FOUND,
  rememberPlacement,
} from './manifold';
import { Pair, PAIR_BYTES, POINT_BYTES, unknownPair } from './pair';
import { castPaths, safeTravel, sizeOfPair, travelOf } from './ccd/paths';
import { NONE, State } from './state';
import { BAND, FOOT_WEIGHT, MARGIN, REUSE, REUSE_CURVED, SLOP, TOUCH } from './tolerances';
import { lacksHull } from '../queries/penetration/penetration';

/** All but the first stop at the pair `pairCount`. */
export enum Progress {
  Done,
  NeedsRoom,
  /** It is the first deep overlap of a mesh, whose hull takes memory. */
  NeedsHulls,
}

const MOST_WARY_PAIRS = 256;

const shapeA = Static.of<PosedShape>();
const shapeB = Static.of<PosedShape>();
const frameA = Static.of<Affine>();
const frameB = Static.of<Affine>();
const lift = Static.of<Vec3>();
const arm = Static.of<Vec3>();
const closing = Static.of<Vec3>();

function isMoving(body: Body): bool {
  if (body.isDynamic) return !body.isAsleep;
  return body.type == BodyType.Kinematic && body.velocity.taxicab() + body.spin.taxicab() > 0;
}

function keepPoints(state: State, pair: Pair, old: Pair): void {
  const to = addressOf(state.point(pair, 0));
  const from = addressOf(state.oldPoint(old, 0));
  const bytes = <usize>old.pointCount * POINT_BYTES;
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
  pair.pointCount = old.pointCount;
}

/** Finds the contacts of the foreseen poses, and leaves their frames in `frameA` and `frameB`. */
function findContactsAt(a: Body, b: Body, time: f64, margin: f64): Outcome {
  a.placeShape(shapeA, a.frameAt(frameA, time));
  b.placeShape(shapeB, b.frameAt(frameB, time));
  return findContacts(shapeA, shapeB, margin, FOOT_WEIGHT, BAND);
}

/** The pair is apart now, and should touch at `time`. If it is then in too deep to tell, the present must do. */
function addPointsAhead(state: State, pair: Pair, a: Body, b: Body, time: f64): void {
  if (findContactsAt(a, b, time, pair.margin) != Outcome.Complete || foundContacts.count == 0) {
    findContactsAt(a, b, (time = 0), pair.margin);
  }
  addFound(state, pair, frameA, frameB, time);
  pair.margin = -1;
}

/** The share of the step at which the first of the contacts last found would all but close. */
function firstClosing(a: Body, b: Body): f64 {
  const hair = (TOUCH * sizeOfPair(a, b)) / 2;
  let first = Infinity;
  for (let i = 0; i < foundContacts.count; i++) {
    const contact = foundContacts.at(i);
    closing.subtract(a.firstLeg.shift, b.firstLeg.shift);
    closing.add(closing, arm.cross(a.firstLeg.turn, arm.subtract(contact, a.centre)));
    closing.subtract(closing, arm.cross(b.firstLeg.turn, arm.subtract(contact, b.centre)));
    const rate = closing.dot(contact.normal);
    if (rate > 0) first = min(first, (-contact.depth - hair) / rate);
  }
  return first;
}

/** For a pair too fast for its present contacts to say where it will hit. */
function addPointsOfCast(state: State, pair: Pair, a: Body, b: Body): void {
  const size = sizeOfPair(a, b);
  // The plane of a gap would stop a body that is only passing.
  if (leastGapOf(state, pair) > SLOP * size) pair.pointCount = 0;
  pair.margin = -1;
  const time = castPaths(a, b, 0, findLift(lift, state, pair, SLOP * size, 0), 1);
  if (time <= 0 || time > 1) return;
  findContactsAt(a, b, time, safeTravel(a, b));
  addFound(state, pair, frameA, frameB, time);
}

/** Bodies that fall side by side close in when a third stops one. A large scene leaves that to `undoOverlap`. */
function travelIfStopped(state: State, a: Body, b: Body): f64 {
  if (state.candidateCount > MOST_WARY_PAIRS || !a.isDynamic || !b.isDynamic) return 0;
  return max(a.firstLeg.shift.length(), b.firstLeg.shift.length());
}

/** False if it needs a hull that is missing. */
function findPoints(state: State, pair: Pair, old: Pair): bool {
  const a = state.body(pair.a);
  const b = state.body(pair.b);
  const large = a.radius < b.radius ? b : a;
  const small = a.radius < b.radius ? a : b;
  const size = sizeOfPair(a, b);
  const travel = travelOf(a, b);
  const safe = safeTravel(a, b);
  const fall = (max(a.pull, b.pull) * state.duration * state.duration) / 2;
  const reach = min(max(travel, travelIfStopped(state, a, b)) + fall, safe);
  const isFast = travel > safe;

  if (!isFast && old.margin >= reach) {
    const drift = driftSincePlacement(old, large, small);
    const reuse = old.pointCount == 0 ? Infinity : a.isCurved || b.isCurved ? REUSE_CURVED : REUSE;
    if (drift <= min(reuse * size, old.margin - reach)) {
      keepPoints(state, pair, old);
      return true;
    }
  }

  pair.margin = MARGIN * size + (isFast && old.pointCount == 0 ? 0 : reach);
  rememberPlacement(pair, large, small);
  shapeA.place(a.shape, a.pose);
  shapeB.place(b.shape, b.pose);
  if (findContacts(shapeA, shapeB, pair.margin, FOOT_WEIGHT, BAND) == Outcome.NeedsMove) {
    if (lacksHull(a.shape) || lacksHull(b.shape)) return false;
    findDeepContacts(shapeA, shapeB);
  }
  const isApart = foundContacts.greatestDepth < -SLOP * size;
  const time = isApart && !isFast ? firstClosing(a, b) : Infinity;
  if (time <= 1) addPointsAhead(state, pair, a, b, time);
  else addFound(state, pair, a.frame, b.frame, 0);
  if (isFast) addPointsOfCast(state, pair, a, b);
  inheritForces(state, pair, old);
  return true;
}

function comesBefore(pair: Pair, a: i32, b: i32): bool {
  return pair.a < a || (pair.a == a && pair.b < b);
}

/** Goes on from where it last stopped. */
export function collide(state: State): Progress {
  setDeadline(Infinity);
  unknownPair.margin = -1;
  unknownPair.flushWith = NONE;
  for (let cursor = 0; state.pairCount < state.candidateCount; state.pairCount++) {
    if (state.pointCount + 2 * MOST_FOUND > state.pointCapacity) return Progress.NeedsRoom;
    const indexA = state.candidates.get(2 * state.pairCount);
    const indexB = state.candidates.get(2 * state.pairCount + 1);
    while (cursor < state.oldPairCount && comesBefore(state.oldPair(cursor), indexA, indexB))
      cursor++;
    let old = state.oldPair(cursor);
    if (cursor == state.oldPairCount || old.a != indexA || old.b != indexB) old = unknownPair;

    const pair = state.pair(state.pairCount);
    for (let at: usize = 0; at < PAIR_BYTES; at += 16) {
      v128.store(addressOf(pair) + at, v128.load(addressOf(old) + at));
    }
    pair.a = indexA;
    pair.b = indexB;
    pair.firstPoint = state.pointCount;
    pair.pointCount = pair.wasStruck = 0;

    const a = state.body(indexA);
    const b = state.body(indexB);
    if (!isMoving(a) && !isMoving(b) && old.margin >= 0) {
      keepPoints(state, pair, old);
    } else {
      if (!findPoints(state, pair, old)) return Progress.NeedsHulls;
      const sleeper = a.isAsleep ? a : b;
      const other = a.isAsleep ? b : a;
      // A dynamic body wakes its whole island anyway.
      const disturbs = !other.isDynamic && (isMoving(other) || old.margin < 0);
      if (sleeper.isAsleep && disturbs && pair.pointCount + old.pointCount > 0) sleeper.wake();
    }
    if (pair.pointCount == 0) pair.wasPressed = 0;
    state.pointCount += pair.pointCount;
  }
  return Progress.Done;
}

/** For a body that has been moved, changed or removed: drops its points, and wakes what it touched. */
export function forgetContacts(state: State, index: i32): void {
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    if (pair.a != index && pair.b != index) continue;
    if (pair.pointCount > 0) state.body(pair.a + pair.b - index).wake();
    pair.pointCount = pair.wasPressed = 0;
    pair.margin = -1;
  }
}
