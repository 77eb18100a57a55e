// The points of one pair: taking them from the contact search, and carrying forces over to them.
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Body } from './body';
import { found, MOST_FOUND } from './contact-search';
import { Pair, Point } from './pair';
import { State } from './state';
import { SAME_CONTACT } from './tolerances';

const offset = Static.of<Vec3>();
const sum = Static.of<Vec3>();
const start = Static.of<Affine>();

function toLocal(out: Vec3, frame: Affine, point: Vec3): void {
  frame.pullBack(out, out.subtract(point, frame.translation));
}

/** Adds the contacts last found, for which the bodies had these frames at a share of the step. */
export function addFound(
  state: State,
  pair: Pair,
  frameA: Affine,
  frameB: Affine,
  time: f64,
): void {
  for (let i = 0; i < min(found().count, MOST_FOUND); i++) {
    const contact = found().at(i);
    const point = state.point(pair, pair.pointCount++);
    pair.curves |= contact.curves;
    point.time = time;
    point.gap = -contact.depth;
    point.force = 0;
    point.id = contact.id;
    point.friction.set(0, 0, 0);
    toLocal(point.onA, frameA, offset.addScaled(contact, contact.normal, contact.depth / 2));
    toLocal(point.onB, frameB, offset.addScaled(contact, contact.normal, -contact.depth / 2));
    frameA.pullBack(point.normal, contact.normal);
  }
}

export function leastGapOf(state: State, pair: Pair): f64 {
  let least = Infinity;
  for (let i = 0; i < pair.pointCount; i++) least = min(least, state.point(pair, i).gap);
  return least;
}

/** Writes the move of B that leaves the pair's points `clear` apart, and is at least `least` long. */
export function findLift(out: Vec3, state: State, pair: Pair, clear: f64, least: f64): Vec3 {
  if (pair.pointCount == 0) return out.set(0, 0, 0);
  const gap = leastGapOf(state, pair);
  const length = max(clear - gap, least);
  sum.set(0, 0, 0);
  for (let i = 0; i < pair.pointCount; i++) {
    const point = state.point(pair, i);
    if (point.gap <= gap + length) sum.add(sum, point.normal);
  }
  state.body(pair.a).path.frameAt(start, 0);
  return out.scale(out.normalise(start.mapVector(out, sum)), length);
}

/** Each old point's force goes to the new one with its id, or else the nearest, so that the load is kept. */
export function inheritForces(state: State, pair: Pair, oldFirst: i32, oldCount: i32): void {
  for (let i = 0; i < oldCount; i++) {
    const before = state.pointAt(oldFirst + i);
    if (before.force == 0) continue;
    let heir = changetype<Point>(0);
    let least = Infinity;
    for (let j = 0; j < pair.pointCount; j++) {
      const point = state.point(pair, j);
      const apartOnA = point.onA.squaredDistanceTo(before.onA);
      const squared =
        point.id == before.id ? 0 : min(apartOnA, point.onB.squaredDistanceTo(before.onB));
      if (squared >= least || point.normal.dot(before.normal) < SAME_CONTACT) continue;
      least = squared;
      heir = point;
    }
    if (least == Infinity) continue;
    heir.force += before.force;
    heir.friction.add(heir.friction, before.friction);
  }
}

export function rememberPlacement(pair: Pair, large: Body, small: Body): void {
  toLocal(pair.placement, large.frame, small.centre);
  for (let i = 0; i < 2; i++) large.frame.pullBack(pair.axis(i), small.frame.column(i));
}

/** About the furthest that a point of the smaller body has moved since, as the larger sees it. */
export function driftSincePlacement(pair: Pair, large: Body, small: Body): f64 {
  toLocal(offset, large.frame, small.centre);
  const shift = offset.distanceTo(pair.placement);
  let squared: f64 = 0;
  for (let i = 0; i < 2; i++) {
    squared += large.frame.pullBack(offset, small.frame.column(i)).squaredDistanceTo(pair.axis(i));
  }
  return shift + sqrt(squared) * small.radius;
}
