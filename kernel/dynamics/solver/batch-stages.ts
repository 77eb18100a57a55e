// What comes before, between and after the passes of a solve, for the contacts that are in batches.
import { Static } from '../../memory/pointers';
import { Level } from '../body';
import { AIMED_GAP, MOST_RECOVERY, RECOVERY, SLOP, TOUCH, WORTH_UNDOING } from '../tolerances';
import { Batch, batchAt, BatchRow, reducedMass } from './batch';
import { addToImpact } from './impact-report';
import { Island } from './island';
import { add, all, dot, getLane, mul, sub, WideVec3 } from './wide';

/** The target that leaves a point out. It is finite, as a lane with no point multiplies it by 0. */
const LEFT_OUT: f64 = -1e30;

const linear = Static.of<WideVec3>();
const angularA = Static.of<WideVec3>();
const angularB = Static.of<WideVec3>();
const part = Static.of<WideVec3>();
const lever = Static.of<WideVec3>();

/** Applies the forces of the last solve for a time. */
function applyForces(batch: Batch, time: v128): void {
  const zero = all(0);
  let hasForce = false;
  linear.set(zero, zero, zero);
  angularA.set(zero, zero, zero);
  angularB.set(zero, zero, zero);
  for (let row = batch.firstRow; batch.has(row); row = row.next) {
    const span = v128.and(time, f32x4.gt(row.target, all(LEFT_OUT)));
    const n = mul(row.force, span);
    if (!v128.any_true(n)) continue;
    const u = mul(row.forceU, span);
    const v = mul(row.forceV, span);
    hasForce = true;
    row.impulse = add(row.impulse, n);
    row.impulseU = add(row.impulseU, u);
    row.impulseV = add(row.impulseV, v);
    part.x = dot(row.normal.x, row.u.x, row.v.x, n, u, v);
    part.y = dot(row.normal.y, row.u.y, row.v.y, n, u, v);
    part.z = dot(row.normal.z, row.u.z, row.v.z, n, u, v);
    linear.add(part);
    angularA.add(lever.cross(part, row.armA));
    angularB.add(lever.cross(row.armB, part));
  }
  if (!hasForce) return;
  batch.inverseInertiaA.map(angularA, angularA);
  batch.inverseInertiaB.map(angularB, angularB);
  batch.scatter(Level.Velocity, linear, angularA, angularB);
}

export function applyBatchForces(island: Island, time: f64): void {
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    applyForces(batchAt(at), all(time));
  }
}

/** Sets the targets. A gap may close in the coming drift, but no further. */
export function aimBatches(island: Island, driftTime: f64): void {
  const rate = all(1 / driftTime);
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    const batch = batchAt(at);
    const touch = mul(batch.size, all(TOUCH));
    const aimedGap = mul(batch.size, all(AIMED_GAP));
    for (let row = batch.firstRow; batch.has(row); row = row.next) {
      if (driftTime > 0) row.isResting = f32x4.le(row.gap, touch);
      const target = driftTime > 0 ? mul(sub(aimedGap, row.gap), rate) : all(LEFT_OUT);
      row.target = v128.andnot(target, row.isResting);
      row.impulse = row.impulseU = row.impulseV = all(0);
    }
  }
}

/** Sets each target to the distance that its point should part by. False if none should. */
export function aimBatchOverlaps(island: Island): bool {
  const zero = all(0);
  let overlaps = zero;
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    const batch = batchAt(at);
    const most = mul(batch.size, all(MOST_RECOVERY));
    for (let row = batch.firstRow; batch.has(row); row = row.next) {
      const excess = sub(mul(batch.size, all(-SLOP)), row.gap);
      row.target = f32x4.pmin(
        excess,
        f32x4.pmin(mul(f32x4.pmax(excess, zero), all(RECOVERY)), most),
      );
      row.impulse = row.impulseU = row.impulseV = zero;
      overlaps = v128.or(overlaps, f32x4.gt(excess, mul(batch.size, all(WORTH_UNDOING))));
    }
  }
  return v128.any_true(overlaps);
}

function beyond(now: v128, last: v128, momentum: f64): v128 {
  return momentum > 0 ? add(now, mul(all(momentum), sub(now, last))) : now;
}

/** Takes the impulses on by a share of their change since the last call. */
export function extrapolateBatches(island: Island, momentum: f64): void {
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    const batch = batchAt(at);
    for (let row = batch.firstRow; batch.has(row); row = row.next) {
      const n = row.impulse;
      const u = row.impulseU;
      const v = row.impulseV;
      row.impulse = beyond(n, row.lastImpulse, momentum);
      row.impulseU = beyond(u, row.lastImpulseU, momentum);
      row.impulseV = beyond(v, row.lastImpulseV, momentum);
      row.lastImpulse = n;
      row.lastImpulseU = u;
      row.lastImpulseV = v;
    }
  }
}

/** Sets each row's `approach`, and closes its gap at that rate for a time. */
export function closeBatch(batch: Batch, time: f64): void {
  const a = batch.a;
  const b = batch.b;
  const span = all(time);
  linear.set(a.gatherAgainst(b, 0), a.gatherAgainst(b, 8), a.gatherAgainst(b, 16));
  angularA.set(a.gather(24), a.gather(32), a.gather(40));
  angularB.set(b.gather(24), b.gather(32), b.gather(40));
  for (let row = batch.firstRow; batch.has(row); row = row.next) {
    part.cross(angularA, row.armA).add(lever.cross(row.armB, angularB)).add(linear);
    row.approach = part.dot(row.normal);
    row.gap = sub(row.gap, mul(row.approach, span));
  }
  const rate = add(
    mul(angularA.taxicab(), batch.frailtyA),
    mul(angularB.taxicab(), batch.frailtyB),
  );
  batch.turn = add(batch.turn, mul(rate, span));
}

/** Reports the impulses of some lanes of the row at an index. `lanes` has a bit for each. */
function reportImpacts(island: Island, batch: Batch, index: i32, lanes: i32): void {
  for (; lanes != 0; lanes &= lanes - 1) {
    const contact = batch.contacts.get(ctz(lanes));
    const row = contact.firstRow.neighbour(index);
    const impulse = getLane(
      batch.firstRow.neighbour(index),
      offsetof<BatchRow>('impulse'),
      ctz(lanes),
    );
    row.normal.impulse = impulse * reducedMass(contact);
    addToImpact(island, contact, row);
  }
}

/** An impact's impulse is reported, and kept out of the warm start, as are all if `rate` is 0. */
export function recordBatches(island: Island, rate: f64, driftTime: f64): void {
  const scale = all(rate);
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    const batch = batchAt(at);
    for (let row = batch.firstRow, i = 0; batch.has(row); row = row.next, i++) {
      const isPressed = f32x4.gt(row.impulse, all(0));
      const isFast = f32x4.gt(row.approach, batch.restitutionThreshold);
      const isStruck = v128.and(v128.and(isPressed, isFast), f32x4.ge(row.gap, batch.sunkGap));
      batch.isPressed = v128.or(batch.isPressed, isPressed);
      row.isResting = v128.or(row.isResting, isPressed);
      if (v128.any_true(isStruck)) reportImpacts(island, batch, i, i32x4.bitmask(isStruck));
      if (rate == 0) continue;
      row.force = v128.bitselect(row.force, mul(row.impulse, scale), isStruck);
      row.forceU = v128.bitselect(row.forceU, mul(row.impulseU, scale), isStruck);
      row.forceV = v128.bitselect(row.forceV, mul(row.impulseV, scale), isStruck);
    }
    if (driftTime > 0) closeBatch(batch, driftTime);
  }
}
