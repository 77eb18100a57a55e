// Where a rim meets a rim, as at the mouth of a slot that fits exactly, both the front and the side
// are normals, and only the front would stop the body. A point that is in the way has overlap behind
// it. So the pair is searched a hair past each new point, and one with nothing there is dropped.
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import { SAME_NORMAL } from '../queries/contacts/tolerances';
import { Body } from './body';
import { sizeOfPair } from './ccd/paths';
import { found, searchAhead } from './contact-search';
import { Pair, Point, POINT_BYTES } from './pair';
import { State } from './state';
import { SLOP, TOUCH } from './tolerances';

/** A path that closes on a point with a lesser cosine says little about where the pair will meet. */
const CLOSING: f64 = 0.1;

/** The share of the hair that must be overlap along the normal. A corner on a corner has a third. */
const BLOCKED: f64 = 0.125;

const normal = Static.of<Vec3>();
const heading = Static.of<Vec3>();
const face = Static.of<Vec3>();
const onA = Static.of<Vec3>();
const onB = Static.of<Vec3>();
const ahead = Static.of<Affine>();

/** Bodies that turn against each other are not flush for long, and a ball has no rim. */
function mayBeFlush(a: Body, b: Body): bool {
  const swing = a.path.turn.distanceTo(b.path.turn) * min(a.radius, b.radius);
  return !a.isBall && !b.isBall && swing <= SLOP * sizeOfPair(a, b);
}

/** Whether the point has borne a load, or faces as one that has, or as one that was kept before it. */
function isSettled(state: State, pair: Pair, index: i32): bool {
  const point = state.point(pair, index);
  for (let i = 0; i < pair.pointCount; i++) {
    const other = state.point(pair, i);
    if ((i < index || other.force > 0) && other.normal.dot(point.normal) > SAME_NORMAL) return true;
  }
  return false;
}

/** Sets `heading` to A's travel against B, less any fall that the pair's other touching faces stop. */
function findHeading(state: State, pair: Pair, point: Point, hair: f64): void {
  const a = state.body(pair.a);
  heading.subtract(a.path.shift, state.body(pair.b).path.shift);
  for (let i = 0; i < pair.pointCount; i++) {
    const other = state.point(pair, i);
    if (other.time > 0 || other.gap > hair || other.normal.dot(point.normal) > CLOSING) continue;
    a.frame.mapVector(face, other.normal);
    heading.addScaled(heading, face, -max(heading.dot(face), 0));
  }
}

function isInTheWay(state: State, pair: Pair, point: Point): bool {
  const a = state.body(pair.a);
  const b = state.body(pair.b);
  const hair = TOUCH * sizeOfPair(a, b);
  a.frame.mapVector(normal, point.normal);
  a.frame.mapPoint(onA, point.onA);
  const gap = onB.subtract(b.frame.mapPoint(onB, point.onB), onA).dot(normal);
  if (gap < -hair) return true;
  findHeading(state, pair, point, hair);
  a.frameAt(ahead, 0).translation.addScaled(a.centre, heading, point.time);
  const distance = gap + hair - point.time * heading.dot(normal);
  if (heading.dot(normal) <= CLOSING * heading.length()) heading.copy(normal);
  ahead.translation.addScaled(ahead.translation, heading, distance / heading.dot(normal));
  if (!searchAhead(a, ahead, b, b.frame, 2 * hair)) return true;
  for (let i = 0; i < found().count; i++) {
    const facing = found().at(i).normal.dot(normal);
    // A sheet has no inside, and is by now on the far side of another.
    if (facing < -SAME_NORMAL) return true;
    if (facing > 0 && facing * found().at(i).depth > BLOCKED * hair) return true;
  }
  return false;
}

/** The points are new, and have inherited their forces. True if any was dropped. */
export function dropGrazes(state: State, pair: Pair): bool {
  const count = pair.pointCount;
  if (count == 0 || !mayBeFlush(state.body(pair.a), state.body(pair.b))) return false;
  for (let i = 0; i < pair.pointCount; i++) {
    const point = state.point(pair, i);
    if (isSettled(state, pair, i) || isInTheWay(state, pair, point)) continue;
    const rest = <usize>(--pair.pointCount - i) * POINT_BYTES;
    memory.copy(addressOf(point), addressOf(point) + POINT_BYTES, rest);
    i--;
  }
  return pair.pointCount < count;
}
