// The paths of bodies through a step, and when two of them first meet.
import { Affine } from '../../math/affine';
import { MOST_ROUND_DISTORTION } from '../../math/tolerances';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { findImpact, Outcome } from '../../queries/cast-shape/cast-shape';
import { Primitive, PrimitiveKind } from '../../shapes/shape';
import { Body as SweptBody, bodyA, bodyB } from '../../queries/cast-shape/body';
import { Body, BodyType } from '../body';
import { MARGIN, TOUCH } from '../tolerances';
import { Proximity } from '../../narrowphase/proximity';
import { Segment } from './segment';

/** What `castPaths` returns when it has no time. */
export const MISSES: f64 = Infinity;
export const OVERLAPS: f64 = -1;

/** A cast takes the shorter arc, so a path is cut into turns of at most this many radians. */
const MOST_TURN: f64 = 1;

/** Bodies that are still spinning against each other after this many casts are taken to hit. */
const MOST_CASTS = 256;

/** A cast moves a shape's origin straight. Its arc about the centre may bulge by this share of the size. */
const MOST_BULGE: f64 = 0.05;

const frame = Static.of<Affine>();
const from = Static.of<Affine>();
const to = Static.of<Affine>();
const offset = Static.of<Vec3>();
const bound = Static.of<Primitive>();
const other = Static.of<Vec3>();

export function sizeOfPair(a: Body, b: Body): f64 {
  return lesser(a.size, b.size);
}

/** How far a pair can travel in a step and still be understood from its contacts at the start. */
export function safeTravel(a: Body, b: Body): f64 {
  return (
    greater(sizeOfPair(a, b), lesser(a.thickness + b.thickness, lesser(a.radius, b.radius))) / 2
  );
}

/** The angle of a segment's turn that moves the body's surface: none about an axis of symmetry. */
export function turnOf(body: Body, segment: Segment): f64 {
  if (body.isBall) return 0;
  const isRevolved = body.isCurved && body.fit.distortion() <= MOST_ROUND_DISTORTION;
  return isRevolved ? segment.tilt : segment.angle;
}

/** How far turning moves the surface, out to this distance from the centre. */
function swingOf(body: Body, arm: f64): f64 {
  if (body.type == BodyType.Fixed) return 0;
  const angle = turnOf(body, body.path) + (body.bend < 1 ? turnOf(body, body.rebound) : 0);
  return angle == 0 ? 0 : lesser(angle, 2) * lesser(body.radius, arm);
}

function shiftAt(out: Vec3, body: Body, time: f64): Vec3 {
  const until = lesser(time, body.halt);
  const segment = body.segmentAt(until);
  return out.addScaled(
    out.subtract(segment.start, body.path.start),
    segment.shift,
    body.shareOfSegment(until),
  );
}

function apartAt(a: Body, b: Body, time: f64): f64 {
  return shiftAt(offset, a, time).distanceTo(shiftAt(other, b, time));
}

/** About the furthest that the surfaces move against each other. */
export function travelOf(a: Body, b: Body): f64 {
  const isPlain = a.bend == 1 && b.bend == 1 && a.halt == 1 && b.halt == 1;
  let shift = isPlain ? a.path.shift.distanceTo(b.path.shift) : apartAt(a, b, 1);
  if (a.bend < 1) shift = greater(shift, apartAt(a, b, a.bend));
  if (b.bend < 1) shift = greater(shift, apartAt(a, b, b.bend));
  const apart = a.path.start.distanceTo(b.path.start) + shift;
  return shift + swingOf(a, apart + b.radius) + swingOf(b, apart + a.radius);
}

/** Grows the body's box to hold its path with room to spare. True if it grew by more than `slack`. */
export function coverPath(body: Body, room: f64, slack: f64): bool {
  const pad = swingOf(body, Infinity) + room;
  let hasGrown = false;
  shiftAt(offset, body, 1);
  shiftAt(other, body, body.bend);
  for (let axis = 0; axis < 3; axis++) {
    const low = lesser(lesser(offset.get(axis), other.get(axis)), 0) - pad;
    const high = greater(greater(offset.get(axis), other.get(axis)), 0) + pad;
    if (low >= body.growLow.get(axis) - slack && high <= body.growHigh.get(axis) + slack) continue;
    body.growLow.setAxis(axis, low);
    body.growHigh.setAxis(axis, high);
    hasGrown = true;
  }
  return hasGrown;
}

/** Lays out the path that a body would take if it met nothing new. */
export function foresee(body: Body, duration: f64): void {
  const segment = body.path;
  const fall = (duration * duration) / 2;
  segment.begin(body.centre, body.rotation);
  segment.shift.scale(body.velocity, duration);
  segment.turn.scale(body.spin, duration);
  if (!body.isSupported && !body.isAsleep)
    segment.shift.addScaled(segment.shift, body.acceleration, fall);
  body.bend = body.halt = 1;
  body.turned.set(0, 0, 0);
}

/** Starts the body's box afresh, to hold its foreseen path and what gravity may add. */
export function coverForeseenPath(body: Body, duration: f64): void {
  body.growLow.set(0, 0, 0);
  body.growHigh.set(0, 0, 0);
  const fall = (body.pull * duration * duration) / 2;
  coverPath(body, body.isDynamic ? MARGIN * body.size + fall : 0, 0);
}

/** Replaces the foreseen path with the one that the solver has taken the body along. */
export function recordPath(body: Body): void {
  const segment = body.segmentAt(1);
  if (body.bend < 1) segment.turn.subtract(body.turned, body.path.turn);
  else segment.turn.copy(body.turned);
  segment.end(body.centre, body.rotation);
}

/** Starts `rebound` where the body is, at a share of the step, unless an earlier impact has. */
export function bendPath(body: Body, time: f64): void {
  if (!body.isDynamic || body.bend < 1) return;
  body.bend = time;
  body.path.turn.copy(body.turned);
  body.path.end(body.centre, body.rotation);
  body.rebound.begin(body.centre, body.rotation);
}

/** The next time after `time` at which the body's path has a corner. */
function nextCorner(body: Body, time: f64): f64 {
  return time >= body.halt ? 1 : time < body.bend ? lesser(body.bend, body.halt) : body.halt;
}

/** Likewise, or at which it has turned as far as one cast can follow. */
function nextCut(body: Body, time: f64, size: f64): f64 {
  const corner = nextCorner(body, time);
  if (body.isBall || time >= body.halt) return corner;
  const rate =
    time < body.bend ? body.path.angle / body.bend : body.rebound.angle / (1 - body.bend);
  if (rate == 0) return corner;
  const turn = min(MOST_TURN, sqrt((8 * MOST_BULGE * size) / body.fit.translation.length()));
  return lesser(corner, time + turn / rate);
}

function poseAt(out: Affine, body: Body, time: f64, scale: f64): Affine {
  body.frameAt(frame, time);
  if (body.isBall) for (let i = 0; i < 3; i++) frame.column(i).copy(body.frame.column(i));
  for (let i = 0; i < 3; i++) frame.column(i).scale(frame.column(i), scale);
  return body.poseIn(out, frame);
}

function startShape(swept: SweptBody, body: Body, start: f64, end: f64, scale: f64): void {
  swept.start(body.shape, poseAt(from, body, start, scale), poseAt(to, body, end, scale));
}

/** Starts the ball that holds the body however it turns. */
function startBound(swept: SweptBody, body: Body, start: f64, end: f64): void {
  bound.set(PrimitiveKind.Sphere, body.radius, 0, body.radius);
  from.setIdentity();
  to.setIdentity();
  from.translation.copy(body.frameAt(frame, start).translation);
  to.translation.copy(body.frameAt(frame, end).translation);
  swept.start(bound, from, to);
}

export const impact = Static.of<Proximity>();

/** Paths that are not proved free past a time have no point or normal there, so nothing is carried. */
function stopAt(time: f64): f64 {
  impact.pointA.set(0, 0, 0);
  impact.normal.set(0, 0, 0);
  return time;
}

/**
 * The share of the step, from `start` on, at which two paths meet. B's is moved by `lift`, and the
 * thinner body is scaled about its centre. `impact` then has the point and the normal.
 */
export function castPaths(a: Body, b: Body, start: f64, lift: Vec3, scale: f64): f64 {
  const size = sizeOfPair(a, b);
  const small = a.radius < b.radius ? a : b;
  const large = small == a ? b : a;
  let time = start;
  for (let casts = 0; time < 1; casts++) {
    if (casts == MOST_CASTS) return stopAt(time);
    // Many turns are skipped at once while the smaller body is out of reach.
    const far = lesser(nextCut(large, time, size), nextCorner(small, time));
    if (far - time > 2 * (nextCut(small, time, size) - time)) {
      startBound(small == a ? bodyA : bodyB, small, time, far);
      startShape(small == a ? bodyB : bodyA, large, time, far, 1);
      bodyB.shift(lift, 1);
      const outcome = findImpact(TOUCH * size, impact);
      if (outcome == Outcome.Hit) time += impact.distance * (far - time);
      if (outcome == Outcome.Miss) time = far;
      if (time == far) continue;
    }
    const end = lesser(far, nextCut(small, time, size));
    startShape(bodyA, a, time, end, a.size < b.size ? scale : 1);
    startShape(bodyB, b, time, end, a.size < b.size ? 1 : scale);
    bodyB.shift(lift, 1);
    const outcome = findImpact(TOUCH * size, impact);
    if (outcome == Outcome.Hit) return time + impact.distance * (end - time);
    if (outcome != Outcome.Miss) return time == start ? OVERLAPS : stopAt(time);
    time = end;
  }
  return MISSES;
}
