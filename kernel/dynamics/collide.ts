// Finds the points of a pair for the coming collision step. They are speculative: a point may have a
// gap, which the solver lets close. Those of a pair that has yet to meet are found where it will.
import { Affine } from '../math/affine';
import { greater, lesser, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { CURVED_A, CURVED_B } from '../narrowphase/contact';
import { Body, BodyType } from './body';
import { castPaths, safeTravel, sizeOfPair, travelOf } from './ccd/paths';
import { found, gapLastProven, gapToBall, searchAhead, searchNow } from './contact-search';
import { dropGrazes } from './grazes';
import {
  addFound,
  driftSincePlacement,
  findLift,
  inheritForces,
  leastGapOf,
  rememberPlacement,
} from './manifold';
import { Pair } from './pair';
import { State } from './state';
import { MARGIN, REUSE, REUSE_CURVED, SLOP, TOUCH } from './tolerances';

/** A body in the open looks this many steps' travel around it, and then not again until it has gone so far. */
const STEPS_AHEAD: f64 = 6;

const frameA = Static.of<Affine>();
const frameB = Static.of<Affine>();
const lift = Static.of<Vec3>();
const arm = Static.of<Vec3>();
const closing = Static.of<Vec3>();

function isMoving(body: Body): bool {
  if (body.isDynamic) return !body.isAsleep;
  return body.type == BodyType.Kinematic && body.velocity.taxicab() + body.spin.taxicab() > 0;
}

/** Searches the foreseen poses, and leaves their frames in `frameA` and `frameB`. */
function findContactsAt(a: Body, b: Body, time: f64, margin: f64): bool {
  return searchAhead(a, a.frameAt(frameA, time), b, b.frameAt(frameB, time), margin);
}

/** The pair is apart now, and should touch at `time`. If it is then in too deep to tell, the present must do. */
function addPointsAhead(state: State, pair: Pair, a: Body, b: Body, time: f64): void {
  if (!findContactsAt(a, b, time, pair.margin) || found().count == 0) {
    findContactsAt(a, b, (time = 0), pair.margin);
  }
  addFound(state, pair, frameA, frameB, time);
  pair.margin = -1;
}

/** The share of the step at which the first of the contacts last found would all but close. */
function firstClosing(a: Body, b: Body): f64 {
  const hair = (TOUCH * sizeOfPair(a, b)) / 2;
  let first = Infinity;
  for (let i = 0; i < found().count; i++) {
    const contact = found().at(i);
    closing.subtract(a.path.shift, b.path.shift);
    closing.add(closing, arm.cross(a.path.turn, arm.subtract(contact, a.centre)));
    closing.subtract(closing, arm.cross(b.path.turn, arm.subtract(contact, b.centre)));
    const rate = closing.dot(contact.normal);
    if (rate > 0) first = lesser(first, (-contact.depth - hair) / rate);
  }
  return first;
}

/** For a pair too fast for its present contacts to say where it will hit. */
function addPointsOfCast(state: State, pair: Pair, a: Body, b: Body, fall: f64): void {
  const size = sizeOfPair(a, b);
  // The plane of a gap would stop a body that is only passing.
  if (leastGapOf(state, pair) > SLOP * size) pair.pointCount = 0;
  pair.margin = -1;
  // A path may foresee a fall, which the points that touch will stop.
  const time = castPaths(a, b, 0, findLift(lift, state, pair, SLOP * size + fall, 0), 1);
  if (time <= 0 || time > 1) return;
  findContactsAt(a, b, time, safeTravel(a, b));
  addFound(state, pair, frameA, frameB, time);
}

/** Bodies that fall side by side close in when a third stops one. */
function travelIfStopped(a: Body, b: Body): f64 {
  return a.isDynamic && b.isDynamic ? greater(a.path.shift.length(), b.path.shift.length()) : 0;
}

/** How far a pair with no points is known to be from having any. */
export function roomOf(pair: Pair, a: Body, b: Body): f64 {
  if (pair.pointCount > 0 || pair.margin <= 0) return 0;
  const isASmall = a.radius < b.radius;
  return pair.margin - driftSincePlacement(pair, isASmall ? b : a, isASmall ? a : b);
}

/** Whether a pair with no points can travel so far and need none. A level's box holds all that flies in it. */
function hasRoom(pair: Pair, a: Body, b: Body, travel: f64): bool {
  let room = roomOf(pair, a, b);
  const large = a.radius < b.radius ? b : a;
  const small = a.radius < b.radius ? a : b;
  if (room <= travel && !large.isConvex && small.radius < Infinity) {
    const spare = MARGIN * sizeOfPair(a, b);
    room =
      gapToBall(large, small, travel + spare, STEPS_AHEAD * travel + small.radius + spare) - spare;
    if (room <= travel) return false;
    pair.margin = room;
    rememberPlacement(pair, large, small);
  }
  if (room > travel) pair.room = room;
  return room > travel;
}

/** New points go at the end of the state's. False, with nothing changed, if a hull is missing. */
function findPoints(state: State, pair: Pair, isWary: bool): bool {
  const a = state.body(pair.a);
  const b = state.body(pair.b);
  const large = a.radius < b.radius ? b : a;
  const small = a.radius < b.radius ? a : b;
  const size = sizeOfPair(a, b);
  const travel = travelOf(a, b);
  const safe = safeTravel(a, b);
  const fall = (greater(a.pull, b.pull) * state.duration * state.duration) / 2;
  const furthest = greater(travel, isWary ? travelIfStopped(a, b) : 0) + fall;
  const reach = lesser(furthest, safe);
  const isFast = travel > safe;
  const oldFirst = pair.firstPoint;
  const oldCount = pair.pointCount;

  if (oldCount == 0 && hasRoom(pair, a, b, isFast ? furthest : reach)) return true;
  if (oldCount > 0 && !isFast && pair.margin >= reach) {
    const reuse = pair.curves ? REUSE_CURVED : REUSE;
    const drift = driftSincePlacement(pair, large, small);
    if (drift <= lesser(reuse * size, pair.margin - reach)) return true;
  }

  const margin = MARGIN * size + (isFast && oldCount == 0 ? 0 : reach);
  if (!searchNow(a, b, margin)) return false;
  pair.margin = found().count > 0 ? margin : greater(margin, gapLastProven(a, b) - MARGIN * size);
  pair.curves = (a.isCurved ? CURVED_A : 0) | (b.isCurved ? CURVED_B : 0);
  pair.firstPoint = state.pointCount;
  pair.pointCount = 0;
  rememberPlacement(pair, large, small);
  const isApart = found().greatestDepth < -SLOP * size;
  const time = isApart && !isFast ? firstClosing(a, b) : Infinity;
  if (time <= 1) addPointsAhead(state, pair, a, b, time);
  else addFound(state, pair, a.frame, b.frame, 0);
  if (isFast) addPointsOfCast(state, pair, a, b, fall);
  inheritForces(state, pair, oldFirst, oldCount);
  if (dropGrazes(state, pair)) pair.margin = min(pair.margin, reach + SLOP * size);
  state.pointCount += pair.pointCount;
  return true;
}

/**
 * Brings a pair's points up to date, and wakes what an immovable body disturbs. `isWary` looks as
 * far as either body travels. False, with nothing changed, if a hull is missing.
 */
export function collide(state: State, pair: Pair, isWary: bool): bool {
  const a = state.body(pair.a);
  const b = state.body(pair.b);
  const isUnknown = pair.margin < 0;
  const oldCount = pair.pointCount;
  pair.wasStruck = pair.isOverpowered = 0;
  pair.room = 0;
  if (!isMoving(a) && !isMoving(b) && !isUnknown) return true;
  if (!findPoints(state, pair, isWary)) return false;
  const sleeper = a.isAsleep ? a : b;
  const other = a.isAsleep ? b : a;
  // A dynamic body wakes its whole island anyway.
  const disturbs = !other.isDynamic && (isMoving(other) || isUnknown);
  if (sleeper.isAsleep && disturbs && pair.pointCount + oldCount > 0) sleeper.wake();
  if (pair.pointCount == 0) pair.wasPressed = 0;
  return true;
}
