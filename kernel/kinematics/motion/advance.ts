// Conservative advancement of one pair, by the cheapest bound that gives a useful step.
import { MOTION_TOLERANCE } from '../../math/tolerances';
import { greater, lesser } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { findNearest } from '../../queries/distance/distance';
import { hullsAreApart, stepOfBall, stepOfHulls } from './bound-steps';
import { pair } from './moving-pair';
import { forgetPieces, stepOfProbe, stepOfShapes } from './piece-steps';
import { timeline } from './timeline';

/** The shares of A's size that it must travel for a step by hulls, or by a probe, to be taken. */
const HULL_TRAVEL: f64 = 0.03;
const PROBE_TRAVEL: f64 = 0.5;

/** Hulls are so much cheaper than pieces that this many of their shorter steps are taken too. */
const MOST_SHORT_STEPS = 8;

/** A pair that is within the tolerance counts as touching after this many steps, and this many a metre. */
const FREE_CLOSE_STEPS: f64 = 64;
const CLOSE_STEPS_A_METRE: f64 = 1e4;

const unused = Static.of<Proximity>();

/** Of the running pair. */
let shortSteps = 0;
let closeSteps: f64 = 0;
let entersMouth = false;

function after(step: f64): f64 {
  return step >= pair.remaining ? 1 : timeline.endOfStep(pair.time, step);
}

function overlapsAt(time: f64): bool {
  pair.moveTo(time);
  pair.placeShapes();
  return !hullsAreApart() && findNearest(pair.shapeA, pair.shapeB, 0, 0, NO_CACHE, unused);
}

/** The last time before an overlap, by bisection. */
function lastFreeTime(free: f64, overlapping: f64): f64 {
  while ((overlapping - free) * pair.sweep.speed > MOTION_TOLERANCE / 2) {
    const middle = (free + overlapping) / 2;
    if (middle == free || middle == overlapping) break;
    if (overlapsAt(middle)) overlapping = middle;
    else free = middle;
  }
  return free;
}

/** Until when the pair is surely free, given that it is for `step`. Now, if it touches. */
function nextTimeByPieces(step: f64): f64 {
  const time = pair.time;
  const pieces = stepOfShapes();
  if (pieces.gap + pair.noise <= MOTION_TOLERANCE) closeSteps++;
  const mostCloseSteps = FREE_CLOSE_STEPS + CLOSE_STEPS_A_METRE * time * pair.sweep.speed;
  if (pieces.step == 0 || closeSteps > mostCloseSteps) return time;
  if (step >= pieces.step) return time + step;
  const next = pieces.step >= pair.remaining ? 1 : time + pieces.step;
  if (!pieces.passesMouth || !overlapsAt(next)) return next;
  entersMouth = true;
  return lastFreeTime(time, next);
}

function nextTime(): f64 {
  const byBall = stepOfBall();
  if (byBall >= lesser(timeline.stride, pair.remaining)) return after(byBall);

  pair.placeShapes();
  const enough = lesser(pair.timeToTravel(HULL_TRAVEL * pair.size), pair.remaining);
  const step = greater(byBall, stepOfHulls(enough));
  if (step >= enough) shortSteps = 0;
  const isMoving = pair.travelIn(step) > MOTION_TOLERANCE && pair.time + step > pair.time;
  if (step >= enough || (isMoving && shortSteps++ < MOST_SHORT_STEPS)) return after(step);

  if (pair.hasObstacle && !pair.b.isConvex && !pair.a.isConvex) {
    const byProbe = stepOfProbe();
    if (byProbe >= lesser(pair.timeToTravel(PROBE_TRAVEL * pair.size), pair.remaining)) {
      return after(byProbe);
    }
  }
  return nextTimeByPieces(step);
}

/** When a started pair, which is free at time 0, first touches. Infinity unless that may be before `end`. */
export function advancePair(end: f64): f64 {
  forgetPieces();
  shortSteps = 0;
  closeSteps = 0;
  entersMouth = false;
  for (let time: f64 = 0; time < end;) {
    pair.moveTo(time);
    const next = nextTime();
    if (entersMouth) return next;
    if (!(next > time)) return time;
    time = next;
  }
  return Infinity;
}
