// Projected Gauss-Seidel on contact points. This is the hot loop, so a pair's motions stay in
// registers from its first point to its last.
import { greater } from '../../math/vec3';
import { Level } from '../body';
import { constraintAt, ContactRow } from './contact-constraint';
import { dotLanes, lanes, motionLanes, mulAdd, storeMotionLanes } from './lanes';

/** The share of a kinematic body's drag that must be left out, for friction to give no more than `most`. */
function excessDrag(row: ContactRow, slipU: f64, slipV: f64, most: f64): f64 {
  const u = row.dragU;
  const v = row.dragV;
  const byU = row.massUU * u + row.massUV * v;
  const byV = row.massUV * u + row.massVV * v;
  const wanted = row.u.impulse * u + row.v.impulse * v - (byU * slipU + byV * slipV);
  const excess = wanted - most * sqrt(u * u + v * v);
  return excess > 0 ? min(excess / (byU * u + byV * v), 1) : 0;
}

/**
 * One pass over a run of constraints, forwards if `way` is 1 and backwards if it is -1. Returns
 * about twice the kinetic energy of its changes.
 */
export function relaxContacts(from: usize, to: usize, level: Level, way: i32): f64 {
  let change: f64 = 0;
  while (from < to) {
    const contact = constraintAt(way > 0 ? from : (to = constraintAt(to).previous));
    if (way > 0) from = contact.end;
    const a = contact.a.motion(level);
    const b = contact.b.motion(level);
    const inverseMass = lanes(contact.a.inverseMass, contact.b.inverseMass);
    let vx = motionLanes(a, b, 0);
    let vy = motionLanes(a, b, 1);
    let vz = motionLanes(a, b, 2);
    let wx = motionLanes(a, b, 3);
    let wy = motionLanes(a, b, 4);
    let wz = motionLanes(a, b, 5);
    const stop = (way > 0 ? contact.lastRow : contact.firstRow).neighbour(way);
    for (
      let row = way > 0 ? contact.firstRow : contact.lastRow;
      row != stop;
      row = row.neighbour(way)
    ) {
      const n = row.normal;
      const shortfall = row.target - n.rate(vx, vy, vz, wx, wy, wz);
      let wanted = n.impulse + shortfall * row.mass;
      if (wanted > contact.mostImpulse) {
        wanted = greater(wanted - row.push * row.mass, contact.mostImpulse);
      }
      const impulse = greater(wanted, row.least);
      if (impulse == 0 && n.impulse == 0) continue;
      const more = impulse - n.impulse;

      // Friction stops the slip if it can. Otherwise a step against the slip, with one mass for
      // every direction, settles on the edge of the cone exactly opposite to it.
      const u = row.u;
      const v = row.v;
      let slipU = u.rate(vx, vy, vz, wx, wy, wz) + row.slipU * more;
      let slipV = v.rate(vx, vy, vz, wx, wy, wz) + row.slipV * more;
      if (contact.mostDrag < Infinity) {
        const share = excessDrag(row, slipU, slipV, contact.mostDrag);
        slipU += share * row.dragU;
        slipV += share * row.dragV;
      }
      const limit = contact.friction * impulse;
      let alongU = u.impulse - (row.massUU * slipU + row.massUV * slipV);
      let alongV = v.impulse - (row.massUV * slipU + row.massVV * slipV);
      if (alongU * alongU + alongV * alongV > limit * limit) {
        alongU = u.impulse - row.slideMass * slipU;
        alongV = v.impulse - row.slideMass * slipV;
        const squared = alongU * alongU + alongV * alongV;
        const share = squared > limit * limit ? limit / sqrt(squared) : 1;
        alongU *= share;
        alongV *= share;
      }
      const moreU = alongU - u.impulse;
      const moreV = alongV - v.impulse;
      n.impulse = impulse;
      u.impulse = alongU;
      v.impulse = alongV;
      change += (more * more + moreU * moreU + moreV * moreV) * row.inverseMass;

      const byN = f64x2.splat(more);
      const byU = f64x2.splat(moreU);
      const byV = f64x2.splat(moreV);
      vx = mulAdd(vx, inverseMass, dotLanes(n.bothX, u.bothX, v.bothX, byN, byU, byV));
      vy = mulAdd(vy, inverseMass, dotLanes(n.bothY, u.bothY, v.bothY, byN, byU, byV));
      vz = mulAdd(vz, inverseMass, dotLanes(n.bothZ, u.bothZ, v.bothZ, byN, byU, byV));
      wx = f64x2.add(wx, dotLanes(n.turnX, u.turnX, v.turnX, byN, byU, byV));
      wy = f64x2.add(wy, dotLanes(n.turnY, u.turnY, v.turnY, byN, byU, byV));
      wz = f64x2.add(wz, dotLanes(n.turnZ, u.turnZ, v.turnZ, byN, byU, byV));
    }
    storeMotionLanes(a, b, 0, vx);
    storeMotionLanes(a, b, 1, vy);
    storeMotionLanes(a, b, 2, vz);
    storeMotionLanes(a, b, 3, wx);
    storeMotionLanes(a, b, 4, wy);
    storeMotionLanes(a, b, 5, wz);
  }
  return change;
}
