// A search for the contacts that samples miss: descent on one pair's distance, from many starts.
import type { Robot, RobotJoint } from '../robot/index.js';
import type { Sampler } from './robot-sampler.js';

export interface Approach {
  /** The least gap found, in metres. */
  distance: number;
  q: number[];
}

const FEWEST_STARTS = 6;
const MOST_STARTS = 100;
/** A pair gets the most starts once its gap has shrunk to this share of the widest that was seen. */
const NEAR_SHARE = 0.25;
const MOST_STEPS = 40;
/** In radians or metres. A longer step leaves the region that the gradient describes. */
const LONGEST_STEP = 1;
const SHORTEST_STEP = 1e-3;
/** A step aims this far past contact, as a share of the gap, so that it arrives. */
const OVERSHOOT = 0.5;
/** Below this, in metres for each radian, a gradient is rounding. */
const FLAT = 1e-9;

/** The robot must be checking one pair alone. */
export function nearestApproach(robot: Robot, sampler: Sampler): Approach {
  let best: Approach = { distance: Infinity, q: [] };
  let widest = 0;
  const startsDue = (): number =>
    best.distance < NEAR_SHARE * widest ? MOST_STARTS : FEWEST_STARTS;
  for (let start = 0; start < startsDue() && best.distance > 0; start++) {
    const { first, ...end } = descend(robot, start % 2 ? sampler.extreme() : sampler.uniform());
    widest = Math.max(widest, first);
    if (end.distance < best.distance) best = end;
  }
  return best;
}

/** Projected gradient descent, with Newton's step for a root inside a trust region. */
function descend(robot: Robot, start: number[]): Approach & { first: number } {
  const { joints } = robot;
  let q = start;
  let here = robot.distance(q);
  const first = here.distance;
  let radius = LONGEST_STEP;
  for (let step = 0; step < MOST_STEPS && here.distance > 0 && radius > SHORTEST_STEP; step++) {
    const slope = here.gradient.map((rate, j) => (isBlocked(joints[j], q[j], rate) ? 0 : rate));
    const steepness = Math.hypot(...slope);
    if (steepness < FLAT) break;
    const length = Math.min(radius, ((1 + OVERSHOOT) * here.distance) / steepness);
    const next = q.map((value, j) => clamped(joints[j], value - (length * slope[j]) / steepness));
    const there = robot.distance(next);
    if (there.distance < here.distance) {
      [q, here, radius] = [next, there, Math.min(LONGEST_STEP, 1.5 * radius)];
    } else radius = length / 4;
  }
  return { distance: here.distance, q, first };
}

const isBlocked = (joint: RobotJoint, value: number, rate: number): boolean =>
  joint.type !== 'continuous' && (rate > 0 ? value <= joint.lower : value >= joint.upper);

const clamped = ({ type, lower, upper }: RobotJoint, value: number): number =>
  type === 'continuous' ? value : Math.min(Math.max(value, lower), upper);
