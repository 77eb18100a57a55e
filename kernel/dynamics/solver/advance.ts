// Takes an island through a step, in substeps of RATTLE (Andersen, 1983): half of the forces, a solve
// that aims at the next positions, a drift, the other half, and a solve of the velocities there.
import { Body } from '../body';
import { finishPairs } from '../events';
import { drift, kick } from './free-motion';
import { resolveImpacts, timeToImpact } from './impacts';
import { Island } from '../island';
import { undoOverlap } from './overlap';
import { NONE } from '../state';
import { TOUCH } from '../tolerances';
import { partingForArcs, track } from './tracking';

const SUBSTEPS_PER_SECOND: f64 = 240;
const HURRIED_SUBSTEPS_PER_SECOND: f64 = 180;
const LEAST_SUBSTEPS: f64 = 2;
const MOST_SUBSTEPS: f64 = 64;

/** In radians: the most that a hinged body should turn in a substep. */
const HINGED_TURN: f64 = 0.05;

/** In radians a step. A body that turns less has much the same inertia throughout. */
const STEADY_TURN: f64 = 0.02;

/** An island with no more rows than this also ends its substeps at impacts. */
const MOST_CAREFUL_ROWS = 256;
const MOST_TIMED_IMPACTS = 12;

/** Forces found over a smaller share of a substep are mostly rounding, and are not kept. */
const SHORT: f64 = 0.25;

/** A remainder below this share of a substep is rounding. */
const NEGLIGIBLE: f64 = 1e-9;

function countSubsteps(island: Island): f64 {
  const state = island.state;
  let rate = island.isHurried ? HURRIED_SUBSTEPS_PER_SECOND : SUBSTEPS_PER_SECOND;
  for (let i = island.firstHinge; i != NONE; i = state.hinge(i).next) {
    const hinge = state.hinge(i);
    const spin = max(state.body(hinge.a).spin.length(), state.body(hinge.b).spin.length());
    rate = max(rate, spin / HINGED_TURN);
  }
  return min(max(ceil(rate * state.duration - NEGLIGIBLE), LEAST_SUBSTEPS), MOST_SUBSTEPS);
}

function isTumbling(body: Body, duration: f64): bool {
  return !body.isIsotropic && body.spin.taxicab() * duration > STEADY_TURN;
}

/** Kinematic bodies are shared by islands, so each tells them how far they have come. */
function follow(body: Body, elapsed: f64): void {
  if (body.isDynamic) return;
  body.moved.scale(body.velocity, elapsed);
  body.turned.scale(body.spin, elapsed);
}

function measureRows(island: Island, elapsed: f64, reweighs: bool): void {
  const duration = island.state.duration;
  for (let i = 0; i < island.rowCount; i++) {
    const row = island.rows.at(i);
    follow(row.a, elapsed);
    follow(row.b, elapsed);
    row.measureGap();
    if (reweighs && (isTumbling(row.a, duration) || isTumbling(row.b, duration))) row.weigh();
  }
}

function trackRows(island: Island, elapsed: f64): void {
  for (let i = 0; i < island.rowCount; i++) {
    const row = island.rows.at(i);
    follow(row.a, elapsed);
    follow(row.b, elapsed);
    track(row, i, min(elapsed / island.state.duration, 1));
  }
}

/** Applies forces for `time`, and solves for the drift that follows: 0 for the second half. */
function solveHalf(island: Island, time: f64, driftTime: f64): void {
  const state = island.state;
  // The arcs are those of the velocities before any force has been applied.
  for (let i = 0; i < island.rowCount && island.isTracked && driftTime > 0; i++) {
    island.rows.at(i).target = partingForArcs(island.rows.at(i), driftTime);
  }
  for (let i = island.firstBody; i != NONE; i = state.body(i).next) kick(state.body(i), time);
  for (let i = island.firstHinge; i != NONE; i = state.hinge(i).next) {
    const hinge = state.hinge(i);
    hinge.warmStart(state.body(hinge.a), state.body(hinge.b), time);
  }
  const rate = driftTime > 0 ? 1 / driftTime : 0;
  for (let i = 0; i < island.rowCount; i++) {
    const row = island.rows.at(i);
    if (driftTime > 0) {
      if (row.gap > TOUCH * row.size) row.target = ((TOUCH * row.size) / 8 - row.gap) * rate;
      else if (!island.isTracked) row.target = 0;
    } else if (row.gap <= TOUCH * row.size || (row.force > 0 && row.restitution == 0)) {
      row.target = 0;
    } else {
      // It has at most just arrived, and keeps its speed for the impact.
      row.target = -Infinity;
      row.clearForce();
    }
    if (row.force > 0) row.apply(row.force * time, row.forceU * time, row.forceV * time);
  }
  // What the second half leaves unsolved moves nothing before the next solve takes it up.
  const passes = island.isHurried && driftTime == 0 ? 1 : island.passes;
  island.solve(island.rows, island.rowCount, time, driftTime, passes);
}

export function advance(island: Island): void {
  const state = island.state;
  const duration = state.duration;
  const substep = duration / countSubsteps(island);
  const isCareful = island.rowCount <= MOST_CAREFUL_ROWS;
  let timedImpacts = isCareful ? MOST_TIMED_IMPACTS : 0;
  island.placeHinges(0);
  for (let elapsed: f64 = 0; duration - elapsed > NEGLIGIBLE * substep;) {
    const left = duration - elapsed;
    const whole = left / max(ceil(left / substep - NEGLIGIBLE), 1);
    measureRows(island, elapsed, elapsed > 0);
    resolveImpacts(island, elapsed / duration, timedImpacts > 0 ? 0 : whole, isCareful);
    const time = timedImpacts > 0 ? timeToImpact(island, whole) : whole;
    if (time < whole) timedImpacts--;

    if (time < SHORT * substep) island.setForcesAside();
    solveHalf(island, time / 2, time);
    for (let i = island.firstBody; i != NONE; i = state.body(i).next) drift(state.body(i), time);
    elapsed += time;
    island.placeHinges(min(elapsed / duration, 1));
    if (island.isTracked) trackRows(island, elapsed);
    solveHalf(island, time / 2, 0);
    if (time < SHORT * substep) island.takeForcesBack();
  }

  for (let i = island.firstBody; i != NONE; i = state.body(i).next) {
    state.body(i).isSupported = i32(island.firstHinge != NONE);
  }
  finishPairs(island);
  measureRows(island, duration, false);
  undoOverlap(island);
}
