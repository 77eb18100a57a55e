// Conservative advancement of one pair, by the cheapest bound that gives a useful step.
import { MOTION_TOLERANCE } from '../../math/tolerances';
import { greater, lesser } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { findNearest } from '../../queries/distance/distance';
import { stepOfBall, stepOfHulls } from './bound-steps';
import { pair } from './moving-pair';
import { forgetPieces, stepOfProbe, stepOfShapes } from './piece-steps';
import { timeline } from './timeline';

/** The shares of A's size that it must travel for a step by hulls, or by a probe, to be taken. */
const HULL_TRAVEL: f64 = 0.03;
const PROBE_TRAVEL: f64 = 0.5;

/** A pair that is within the tolerance counts as touching after this many steps, and this many a metre. */
const FREE_CLOSE_STEPS: f64 = 64;
const CLOSE_STEPS_A_METRE: f64 = 1e4;

const unused = Static.of<Proximity>();

/** 0 if no bound gives a useful one. */
function stepOfBounds(): f64 {
  const byBall = stepOfBall();
  if (byBall >= lesser(timeline.stride, pair.remaining)) return byBall;
  pair.placeShapes();
  const enough = lesser(pair.timeToTravel(HULL_TRAVEL * pair.size), pair.remaining);
  const byHulls = greater(byBall, stepOfHulls(enough));
  if (byHulls >= enough) return byHulls;
  if (!pair.hasObstacle || pair.b.isConvex || pair.a.isConvex) return 0;
  const byProbe = stepOfProbe();
  return byProbe >= lesser(pair.timeToTravel(PROBE_TRAVEL * pair.size), pair.remaining)
    ? byProbe
    : 0;
}

function overlapsAt(time: f64): bool {
  pair.moveTo(time);
  pair.placeShapes();
  return findNearest(pair.shapeA, pair.shapeB, 0, 0, NO_CACHE, unused);
}

/** The last time before an overlap, by bisection. */
function lastFreeTime(free: f64, overlapping: f64): f64 {
  while ((overlapping - free) * pair.sweep.speed > pair.noise) {
    const middle = (free + overlapping) / 2;
    if (middle == free || middle == overlapping) break;
    if (overlapsAt(middle)) overlapping = middle;
    else free = middle;
  }
  return free;
}

/** When a started pair, which is free at time 0, first touches. Infinity unless that may be before `end`. */
export function advancePair(end: f64): f64 {
  forgetPieces();
  let closeSteps: f64 = 0;
  for (let time: f64 = 0; time < end;) {
    pair.moveTo(time);
    const step = stepOfBounds();
    if (step >= pair.remaining) break;
    let next = timeline.endOfStep(time, step);
    if (step == 0) {
      const pieces = stepOfShapes();
      if (pieces.gap + pair.noise <= MOTION_TOLERANCE) closeSteps++;
      if (closeSteps > FREE_CLOSE_STEPS + CLOSE_STEPS_A_METRE * time * pair.sweep.speed)
        return time;
      next = pieces.step >= pair.remaining ? 1 : time + pieces.step;
      if (pieces.passesMouth && overlapsAt(next)) return lastFreeTime(time, next);
    }
    if (!(next > time)) return time;
    time = next;
  }
  return Infinity;
}
