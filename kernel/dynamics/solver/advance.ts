// Takes an island through a collision step, in leapfrog substeps: forces act, a solve aims at the
// next positions, and the bodies drift. Velocities run half a substep behind positions, and a last
// solve catches them up. That is RATTLE (Andersen, 1983), with its neighbouring solves made one.
import { Level } from '../body';
import { AIMED_GAP, CONVERGED, PARTED, SLOP, TOUCH } from '../tolerances';
import { batchAt } from './batch';
import { aimBatches, recordBatches } from './batch-stages';
import { breakOverloaded } from './breaking';
import { constraintAt, ContactConstraint } from './contact-constraint';
import { buildContacts, reweighStiffened, saveForces, trackContacts } from './contact-geometry';
import { drift, kick } from './free-motion';
import { addToImpact, finishImpact } from './impact-report';
import { isImpactDue, resolveImpacts, timeToImpact } from './impacts';
import { Island } from './island';
import { iterate, slightShare } from './iterate';
import {
  aimAlongArcs,
  aimJoints,
  dropAimsAtBlow,
  layOutJoints,
  measureWag,
  recordJoints,
  weighJoints,
} from './joint-solver';
import { growTree } from './joint-tree';
import { measureMotors, rateForSprings } from './motors';
import { undoOverlap } from './overlap';
import { advancePushers, haltPushers, limitBlows, limitPushes, mayHaveFlung } from './pushers';
import { warmStart } from './warm-start';
import { markLimbs, resistRolling } from './rolling';

/** Substeps a second: the usual number, and the most that fast or tense joints can ask for. */
const USUAL_RATE: f64 = 240;
const MOST_RATE: f64 = 1920;

/** Joints are stiff at any rate, so bodies of like masses that are mostly jointed start from this. */
const JOINTED_RATE: f64 = 120;

/** In radians: the most that a jointed body should turn in a substep. */
const JOINTED_TURN: f64 = 0.1;

/** Leapfrog is stable while a vibration's squared phase in a substep is below 4. This leaves room. */
const MOST_SQUARED_PHASE: f64 = 2;

/** A solve may relax this many rows in all, so small islands converge and large ones stay quick. */
const WORK: f64 = 4096;

/**
 * Joints that are left unconverged drift, and undoing that lifts weight. So a jointed island's work
 * grows with its ratio of masses, between these shares of the usual, which it has at this ratio.
 */
const USUAL_RATIO: f64 = 64;
const LEAST_EFFORT: f64 = 0.25;
const MOST_EFFORT: f64 = 8;

/** There, back and there again. With one, a heap is visibly softer and spreads further. */
const LEAST_PASSES: f64 = 3;

/** Each loop of joints adds a pass, up to this many, or a net would stretch like rubber. */
const MOST_LOOP_PASSES = 48;

/** Enough for one body. Others take more, by the square root of the load on the lightest. */
const PASSES_ALONE: f64 = 24;

/** How much a joint may multiply that load, as a door does on its stop. */
const LEVERAGE: f64 = 25;

/** A joint counts as this many rows. */
const JOINT_WORK = 12;

/** Each impact that ends a substep early costs a solve, so a large island times fewer. */
const MOST_TIMED_IMPACTS = 12;

/** Forces found over a smaller share of a substep are mostly rounding, and are not kept. */
const SHORT: f64 = 0.125;

/** A remainder below this share of a substep is rounding. */
const NEGLIGIBLE: f64 = 1e-9;

function measureBodies(island: Island): void {
  const duration = island.state.stepDuration;
  const first = island.body(0).centre;
  island.mass = island.momentum = island.heaviest = island.extent = island.elapsed = 0;
  island.tumbling = 0;
  island.tolerance = island.lightest = Infinity;
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    const mass = 1 / body.inverseMass;
    const speed = body.velocity.taxicab() + body.spin.taxicab() * body.radius;
    const slight = (CONVERGED * body.size) / duration;
    island.mass += mass;
    island.tumbling += mass * body.spin.dot(body.spin) * body.size * body.size;
    island.momentum += mass * (speed + body.pull * duration);
    island.extent = max(island.extent, 2 * (body.centre.distanceTo(first) + body.radius));
    island.tolerance = min(island.tolerance, mass * slight * slight);
    island.lightest = min(island.lightest, mass);
    island.heaviest = max(island.heaviest, mass);
  }
}

/** The joints have been laid out. */
function chooseSubstep(island: Island): f64 {
  const state = island.state;
  const isFigure =
    2 * island.jointCount > island.bodyCount && island.heaviest < USUAL_RATIO * island.lightest;
  let rate = isFigure ? JOINTED_RATE : USUAL_RATE;
  if (island.jointCount > 0)
    rate = max(max(rate, sqrt(measureWag(island))), rateForSprings(island));
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const spin = max(state.body(joint.a).spin.length(), state.body(joint.b).spin.length());
    rate = max(rate, spin / JOINTED_TURN);
  }
  return state.duration / max(ceil(min(rate, MOST_RATE) * state.duration - NEGLIGIBLE), 1);
}

/**
 * Tension that would wag a link faster than the substeps can follow is taken implicitly (Tournier
 * and others, 2015): the link keeps its angular momentum, but is harder to turn.
 */
function stiffenTenseLinks(island: Island): void {
  const scale = (island.substep * island.substep) / MOST_SQUARED_PHASE;
  if (!(measureWag(island) * scale > 1)) return;
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    if (body.wag * scale <= 1) continue;
    body.stiffen(body.wag * scale);
    body.spin.scale(body.spin, 1 / (body.wag * scale));
  }
  reweighStiffened(island);
}

/** Sets the targets. A gap may close in the coming drift, but no further. */
function aimContact(contact: ContactConstraint, driftTime: f64): void {
  const size = contact.size;
  const rate = 1 / driftTime;
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    if (driftTime > 0) {
      row.isResting = i32(row.gap <= TOUCH * size);
      row.target = row.isResting ? 0 : (AIMED_GAP * size - row.gap) * rate;
    } else {
      // One that is not resting has at most just arrived, and keeps its speed for the impact.
      row.target = row.isResting ? 0 : -Infinity;
    }
    row.clearImpulses();
  }
}

/** An impact's impulse is reported, and kept out of the warm start, as are all if `rate` is 0. */
function recordContact(island: Island, contact: ContactConstraint, rate: f64): void {
  const pair = contact.pair;
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    const impulse = row.normal.impulse;
    if (impulse > 0) {
      contact.isPressed = 1;
      if (contact.restitution == 0) row.isResting = 1;
      if (impulse >= contact.mostImpulse) pair.isOverpowered = 1;
      const isSunk = pair.wasPressed != 0 && row.gap < -SLOP * contact.size;
      if (row.approach > contact.restitutionThreshold && !isSunk) {
        if (contact.restitution == 0) addToImpact(island, contact, row);
        continue;
      }
    }
    if (rate == 0) continue;
    row.force = impulse * rate;
    row.forceU = row.u.impulse * rate;
    row.forceV = row.v.impulse * rate;
  }
}

function solveVelocities(island: Island, time: f64, driftTime: f64): void {
  aimJoints(island, time, driftTime);
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    aimContact(constraintAt(at), driftTime);
  }
  aimBatches(island, driftTime);
  const energy = warmStart(island, time);
  const share = slightShare(island);
  do iterate(island, island.batched, island.contactsEnd, Level.Velocity, island.passes, share);
  while (
    (driftTime > 0 && dropAimsAtBlow(island, energy)) ||
    breakOverloaded(island, island.contacts, island.contactsEnd)
  );
}

/** Applies forces for `time`, and solves for the drift that follows: 0 to catch the velocities up. */
function solveForces(island: Island, time: f64, driftTime: f64): void {
  for (let i = 0; i < island.bodyCount; i++) kick(island.body(i), time);
  const pace = limitPushes(island, time);
  solveVelocities(island, time, driftTime);
  if (mayHaveFlung(island, pace, time)) {
    haltPushers(island);
    solveVelocities(island, time, driftTime);
    advancePushers(island, pace, time);
  }
  const isKept = time >= SHORT * island.substep;
  recordJoints(island, isKept ? time : 0);
  recordBatches(island, isKept ? 1 / time : 0, driftTime);
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    recordContact(island, constraintAt(at), isKept ? 1 / time : 0);
    if (driftTime > 0) constraintAt(at).close(Level.Velocity, driftTime);
  }
}

function driftBodies(island: Island, time: f64): void {
  for (let i = 0; i < island.bodyCount; i++) drift(island.body(i), time);
  island.elapsed += time;
  trackContacts(island, time);
  if (island.jointCount == 0) return;
  layOutJoints(island);
  stiffenTenseLinks(island);
  aimAlongArcs(island, time);
  weighJoints(island, Level.Velocity);
}

function countPasses(island: Island): i32 {
  const isJointed = island.jointCount > 0;
  const load = (island.mass / island.lightest) * (isJointed ? LEVERAGE : 1);
  const effort = max(island.heaviest / island.lightest / USUAL_RATIO, LEAST_EFFORT);
  const budget = WORK * (isJointed ? min(effort, MOST_EFFORT) : 1);
  const work = island.pointCount + JOINT_WORK * island.jointCount + 1;
  const least = LEAST_PASSES + min(island.loopCount, MOST_LOOP_PASSES);
  return <i32>max(min(budget / work, PASSES_ALONE * sqrt(load)), least);
}

function open(island: Island): void {
  measureBodies(island);
  layOutJoints(island);
  growTree(island);
  island.substep = chooseSubstep(island);
  buildContacts(island);
  island.passes = countPasses(island);
  if (island.jointCount == 0) return;
  measureMotors(island);
  stiffenTenseLinks(island);
  weighJoints(island, Level.Velocity);
}

function close(island: Island): void {
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    body.isSupported = i32(island.jointCount > 0);
    if (body.isStiffened) body.orient();
  }
  markLimbs(island);
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    for (let lane = 0; lane < batchAt(at).laneCount; lane++) batchAt(at).writeBack(lane);
  }
  for (let at = island.batched; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    const pair = contact.pair;
    const touch = (pair.wasTouching ? PARTED : TOUCH) * contact.size;
    for (let row = contact.firstRow; contact.has(row); row = row.next) {
      if (row.force > 0) contact.a.isSupported = contact.b.isSupported = 1;
      if (contact.isPressed || row.gap <= touch) pair.isTouching = 1;
    }
    pair.wasPressed = contact.isPressed;
    saveForces(contact);
    finishImpact(island.state, contact);
    resistRolling(contact, island.state.duration);
  }
}

export function advance(island: Island): void {
  const duration = island.state.duration;
  open(island);
  let timedImpacts = min(island.passes - <i32>LEAST_PASSES, MOST_TIMED_IMPACTS);
  let lag: f64 = 0;
  while (duration - island.elapsed > NEGLIGIBLE * island.substep) {
    const left = duration - island.elapsed;
    const whole = left / max(ceil(left / island.substep - NEGLIGIBLE), 1);
    if (island.hasTimedPairs) limitBlows(island, whole);
    const horizon = timedImpacts > 0 ? 0 : whole;
    if (isImpactDue(island, horizon)) {
      if (lag > 0) {
        solveForces(island, lag, 0);
        // That solve had the limits of a push, which are far above those of a blow.
        limitBlows(island, whole);
      }
      lag = 0;
      resolveImpacts(island, horizon);
    }
    const time = timedImpacts > 0 ? timeToImpact(island, lag, whole) : whole;
    if (time < whole) timedImpacts--;
    solveForces(island, lag + time / 2, time);
    driftBodies(island, time);
    lag = time / 2;
  }
  solveForces(island, lag, 0);
  close(island);
  undoOverlap(island);
}
