// Undoes overlap and the drift of hinges by moving bodies, never by giving them speed.
import { Vec3 } from '../../math/vec3';
import { Body } from '../body';
import { relaxRows } from './contact-solver';
import { Island } from '../island';
import { NONE } from '../state';
import { CONVERGED, SLOP } from '../tolerances';

/** The share of an overlap that one step undoes. All of it would overshoot where bodies turn. */
const RECOVERY: f64 = 0.5;

/** And the most, as a share of the pair's size. */
const MOST_RECOVERY: f64 = 0.25;

const LEAST_PASSES = 2;

/** In radians: the equations hold only for small turns. */
const MOST_TURN: f64 = 0.2;

function setAside(velocity: Vec3, store: Vec3): void {
  store.copy(velocity);
  velocity.set(0, 0, 0);
}

/** The solver works on velocities, so they stand in for displacements while the real ones wait. */
function lendVelocity(body: Body): void {
  if (body.isLent) return;
  body.isLent = 1;
  setAside(body.velocity, body.localInertia.translation);
  setAside(body.spin, body.localInverseInertia.translation);
}

function returnVelocity(body: Body): void {
  if (!body.isLent) return;
  body.isLent = 0;
  if (body.isDynamic) {
    body.centre.add(body.centre, body.velocity);
    body.rotation.turnBy(body.spin, min(MOST_TURN / body.spin.length(), 1));
    // The spin turns with the body, so that its energy is unchanged.
    const spin = body.localInverseInertia.translation;
    if (!body.isIsotropic) body.frame.pullBack(spin, spin);
    body.orient();
    if (!body.isIsotropic) body.frame.mapVector(spin, spin);
  }
  body.velocity.copy(body.localInertia.translation);
  body.spin.copy(body.localInverseInertia.translation);
}

/** Sets each row's target to the distance that it should part by. False if none should. */
function aimRows(island: Island): bool {
  let overlaps = false;
  for (let i = 0; i < island.rowCount; i++) {
    const row = island.rows.at(i);
    const excess = -row.measureGap() - SLOP * row.size;
    row.clearForce();
    row.friction = 0;
    row.target = excess > 0 ? min(RECOVERY * excess, MOST_RECOVERY * row.size) : excess;
    if (excess > (SLOP * row.size) / 4) overlaps = true;
  }
  return overlaps;
}

function forEachBody(island: Island, visit: (body: Body) => void): void {
  const state = island.state;
  for (let i = 0; i < island.rowCount; i += island.rows.at(i).pair.pointCount) {
    visit(island.rows.at(i).a);
    visit(island.rows.at(i).b);
  }
  for (let i = island.firstHinge; i != NONE; i = state.hinge(i).next) {
    visit(state.body(state.hinge(i).a));
    visit(state.body(state.hinge(i).b));
  }
}

/** Call it last, since it uses up the rows. */
export function undoOverlap(island: Island): void {
  const state = island.state;
  if (!aimRows(island) && island.firstHinge == NONE) return;
  island.setForcesAside();
  island.clearHingeForces();
  forEachBody(island, lendVelocity);
  for (let pass = 0; pass < max(island.passes, LEAST_PASSES); pass++) {
    let change: f64 = 0;
    for (let i = island.firstHinge; i != NONE; i = state.hinge(i).next) {
      const hinge = state.hinge(i);
      change = max(change, hinge.realign(state.body(hinge.a), state.body(hinge.b)));
    }
    if (max(change, relaxRows(island.rows, island.rowCount, 1)) < CONVERGED) break;
  }
  forEachBody(island, returnVelocity);
  island.takeForcesBack();
}
