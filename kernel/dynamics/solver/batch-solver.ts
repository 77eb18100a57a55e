// The pass of contact-solver.ts, four pairs at a time.
import { Static } from '../../memory/pointers';
import { Level } from '../body';
import { Batch, batchAt, offsetOf } from './batch';
import { Island } from './island';
import { add, all, mul, mulDifference, mulSum, sub, WideVec3 } from './wide';

/** Keeps a slip of 0 from being divided by. */
const TINY: f64 = 1e-36;

const total = Static.of<WideVec3>();
const spinA = Static.of<WideVec3>();
const spinB = Static.of<WideVec3>();

function relaxBatch(batch: Batch, level: Level, way: i32): v128 {
  const at = offsetOf(level);
  const zero = all(0);
  // B's velocity against A's, and the two spins.
  let vx = batch.b.gatherAgainst(batch.a, at);
  let vy = batch.b.gatherAgainst(batch.a, at + 8);
  let vz = batch.b.gatherAgainst(batch.a, at + 16);
  let ax = batch.a.gather(at + 24);
  let ay = batch.a.gather(at + 32);
  let az = batch.a.gather(at + 40);
  let bx = batch.b.gather(at + 24);
  let by = batch.b.gather(at + 32);
  let bz = batch.b.gather(at + 40);
  total.set(vx, vy, vz);
  spinA.set(ax, ay, az);
  spinB.set(bx, by, bz);
  let change = zero;
  const stop = (way > 0 ? batch.lastRow : batch.firstRow).neighbour(way);
  for (let row = way > 0 ? batch.firstRow : batch.lastRow; row != stop; row = row.neighbour(way)) {
    const p = row.armA;
    const q = row.armB;
    const n = row.normal;
    const x = sub(add(vx, mulDifference(by, q.z, bz, q.y)), mulDifference(ay, p.z, az, p.y));
    const y = sub(add(vy, mulDifference(bz, q.x, bx, q.z)), mulDifference(az, p.x, ax, p.z));
    const z = sub(add(vz, mulDifference(bx, q.y, by, q.x)), mulDifference(ax, p.y, ay, p.x));
    const shortfall = sub(row.target, n.along(x, y, z));
    const impulse = f32x4.pmax(zero, add(row.impulse, mul(shortfall, row.mass)));
    if (!v128.any_true(v128.or(impulse, row.impulse))) continue;
    const more = sub(impulse, row.impulse);
    row.impulse = impulse;
    let squared = mul(more, more);
    let px = mul(n.x, more);
    let py = mul(n.y, more);
    let pz = mul(n.z, more);

    if (level == Level.Velocity) {
      const u = row.u;
      const v = row.v;
      const slipU = add(u.along(x, y, z), mul(row.slipU, more));
      const slipV = add(v.along(x, y, z), mul(row.slipV, more));
      const limit = mul(batch.friction, impulse);
      const stickU = sub(row.impulseU, mulSum(row.massUU, slipU, row.massUV, slipV));
      const stickV = sub(row.impulseV, mulSum(row.massUV, slipU, row.massVV, slipV));
      const slides = f32x4.ge(mulSum(stickU, stickU, stickV, stickV), mul(limit, limit));
      const slideU = sub(row.impulseU, mul(row.slideMass, slipU));
      const slideV = sub(row.impulseV, mul(row.slideMass, slipV));
      const length = f32x4.sqrt(f32x4.pmax(mulSum(slideU, slideU, slideV, slideV), all(TINY)));
      const share = f32x4.pmin(f32x4.div(limit, length), all(1));
      const alongU = v128.bitselect(mul(slideU, share), stickU, slides);
      const alongV = v128.bitselect(mul(slideV, share), stickV, slides);
      const moreU = sub(alongU, row.impulseU);
      const moreV = sub(alongV, row.impulseV);
      row.impulseU = alongU;
      row.impulseV = alongV;
      squared = add(squared, mulSum(moreU, moreU, moreV, moreV));
      px = add(px, mulSum(u.x, moreU, v.x, moreV));
      py = add(py, mulSum(u.y, moreU, v.y, moreV));
      pz = add(pz, mulSum(u.z, moreU, v.z, moreV));
    }

    change = add(change, mul(squared, row.inverseMass));
    vx = add(vx, px);
    vy = add(vy, py);
    vz = add(vz, pz);
    let tx = mulDifference(p.y, pz, p.z, py);
    let ty = mulDifference(p.z, px, p.x, pz);
    let tz = mulDifference(p.x, py, p.y, px);
    ax = sub(ax, batch.inverseInertiaA.mapX(tx, ty, tz));
    ay = sub(ay, batch.inverseInertiaA.mapY(tx, ty, tz));
    az = sub(az, batch.inverseInertiaA.mapZ(tx, ty, tz));
    tx = mulDifference(q.y, pz, q.z, py);
    ty = mulDifference(q.z, px, q.x, pz);
    tz = mulDifference(q.x, py, q.y, px);
    bx = add(bx, batch.inverseInertiaB.mapX(tx, ty, tz));
    by = add(by, batch.inverseInertiaB.mapY(tx, ty, tz));
    bz = add(bz, batch.inverseInertiaB.mapZ(tx, ty, tz));
  }
  if (!v128.any_true(change)) return zero;
  total.set(sub(vx, total.x), sub(vy, total.y), sub(vz, total.z));
  spinA.set(sub(ax, spinA.x), sub(ay, spinA.y), sub(az, spinA.z));
  spinB.set(sub(bx, spinB.x), sub(by, spinB.y), sub(bz, spinB.z));
  batch.scatter(level, total, spinA, spinB);
  return mul(change, batch.weight);
}

/** Forwards if `way` is 1 and backwards if it is -1. Returns about twice the energy of its changes. */
export function relaxBatches(island: Island, level: Level, way: i32): f64 {
  let change = all(0);
  for (let from = island.batches, to = island.batchesEnd; from < to;) {
    const batch = batchAt(way > 0 ? from : (to = batchAt(to).previous));
    if (way > 0) from = batch.end;
    change = add(change, relaxBatch(batch, level, way));
  }
  change = add(change, f32x4.shuffle(change, change, 2, 3, 0, 1));
  return island.mass * (f32x4.extract_lane(change, 0) + f32x4.extract_lane(change, 1));
}
