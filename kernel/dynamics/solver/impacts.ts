// Impacts are resolved apart from lasting forces, one pair at a time, so that a blow travels along
// a row of bodies and is not fed back into the next warm start.
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Body } from '../body';
import { Island } from '../island';
import { Row } from './row';
import { TOUCH } from '../tolerances';

/** Enough for the corners of a face to agree. */
const PAIR_PASSES = 48;

const pull = Static.of<Vec3>();

/** Whether it is touching, or would be within `horizon` seconds. */
function isDue(row: Row, horizon: f64): bool {
  return row.gap <= TOUCH * row.size + (horizon > 0 ? max(row.approach, 0) * horizon : 0);
}

function isStriking(row: Row, horizon: f64): bool {
  return isDue(row, horizon) && row.approach > row.gentle;
}

/** Starts the second leg of its path here, if this is its first impact. */
function bendPath(body: Body, time: f64): void {
  if (!body.isDynamic || body.bend < 1) return;
  body.bend = time;
  body.firstLeg.turn.copy(body.turned);
  body.firstLeg.end(body.centre, body.rotation);
  body.secondLeg.begin(body.centre, body.rotation);
}

function compress(island: Island, rows: Structs<Row>, count: i32, horizon: f64, passes: i32): void {
  island.clearHingeForces();
  for (let i = 0; i < count; i++) {
    const row = rows.at(i);
    row.clearForce();
    row.target = isDue(row, horizon) ? 0 : -Infinity;
  }
  island.solve(rows, count, 1, 0, passes);
}

function record(rows: Structs<Row>, count: i32, time: f64): void {
  for (let i = 0; i < count; i++) {
    const row = rows.at(i);
    row.least = 0;
    if (row.force == 0) continue;
    row.struck += row.force;
    bendPath(row.a, time);
    bendPath(row.b, time);
  }
}

/** Poisson's law: the impulse that stopped the approach is given again, times the restitution. */
function bounce(island: Island, rows: Structs<Row>, count: i32, horizon: f64, time: f64): void {
  compress(island, rows, count, horizon, PAIR_PASSES);
  for (let i = 0; i < count; i++) {
    const row = rows.at(i);
    const rebound = row.restitution * row.force;
    row.apply(rebound, 0, 0);
    row.least = row.force += rebound;
  }
  island.solve(rows, count, 1, 0, PAIR_PASSES);
  record(rows, count, time);
}

/** One pass over the pairs with restitution. False if none was struck. */
function bouncePairs(island: Island, horizon: f64, time: f64): bool {
  let hasBounced = false;
  for (let first = 0; first < island.rowCount;) {
    const rows = island.rows.from(first);
    const count = rows.at(0).pair.pointCount;
    first += count;
    for (let i = 0; i < count && rows.at(0).restitution > 0; i++) {
      if (!isStriking(rows.at(i), horizon)) continue;
      rows.at(0).pair.wasStruck = 1;
      bounce(island, rows, count, horizon, time);
      hasBounced = true;
      break;
    }
  }
  return hasBounced;
}

function findStrikes(island: Island): bool {
  let isStruck = false;
  for (let i = 0; i < island.rowCount; i++) {
    const row = island.rows.at(i);
    if (!isStriking(row, 0)) continue;
    row.pair.wasStruck = 1;
    isStruck = true;
  }
  return isStruck;
}

/**
 * Resolves the impacts at a share of the step, and the bounces due within `horizon` seconds. If
 * `stopsRest`, whatever then still approaches is stopped together. The gaps have been measured.
 */
export function resolveImpacts(island: Island, time: f64, horizon: f64, stopsRest: bool): void {
  if (!island.isBouncy && !(stopsRest && findStrikes(island))) return;
  island.setForcesAside();
  for (let pass = 0; pass < island.passes && island.isBouncy; pass++) {
    if (!bouncePairs(island, horizon, time)) break;
  }
  if (stopsRest && findStrikes(island)) {
    compress(island, island.rows, island.rowCount, 0, 4 * island.passes);
    record(island.rows, island.rowCount, time);
  }
  island.takeForcesBack();
}

/** Seconds until the next impact, or `limit` if that is sooner. */
export function timeToImpact(island: Island, limit: f64): f64 {
  for (let i = 0; i < island.rowCount; i++) {
    const row = island.rows.at(i);
    if (isDue(row, 0)) continue;
    const gap = row.gap - (TOUCH * row.size) / 8;
    const speed = row.approach;
    pull.set(0, 0, 0);
    if (!row.a.isSupported) pull.add(pull, row.a.acceleration);
    if (!row.b.isSupported) pull.subtract(pull, row.b.acceleration);
    const squared = speed * speed + 2 * pull.dot(row.normal) * gap;
    if (squared <= row.gentle * row.gentle) continue;
    const mean = (speed + sqrt(squared)) / 2;
    if (gap < mean * limit) limit = gap / mean;
  }
  return limit;
}
