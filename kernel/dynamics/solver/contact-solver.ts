// Projected Gauss-Seidel on contact points. This is the hot loop, so it is written in scalars.
import { greater } from '../../math/vec3';
import { Structs } from '../../memory/pointers';
import { Row } from './row';

/**
 * One pass over rows whose forces act for `time`. Returns the greatest change of speed that it
 * made, in sizes per second.
 */
export function relaxRows(rows: Structs<Row>, count: i32, time: f64): f64 {
  const rate = 1 / time;
  let change: f64 = 0;
  for (let i = 0; i < count; i++) {
    const row = rows.at(i);
    if (row.target == -Infinity) continue;
    const velocityA = row.a.velocity;
    const velocityB = row.b.velocity;
    const spinA = row.a.spin;
    const spinB = row.b.spin;
    const x =
      velocityB.x -
      velocityA.x +
      (spinB.y * row.bz - spinB.z * row.by) -
      (spinA.y * row.az - spinA.z * row.ay);
    const y =
      velocityB.y -
      velocityA.y +
      (spinB.z * row.bx - spinB.x * row.bz) -
      (spinA.z * row.ax - spinA.x * row.az);
    const z =
      velocityB.z -
      velocityA.z +
      (spinB.x * row.by - spinB.y * row.bx) -
      (spinA.x * row.ay - spinA.y * row.ax);

    const shortfall = row.target - (x * row.nx + y * row.ny + z * row.nz);
    const force = greater(row.force + shortfall * (row.mass * rate), row.least);
    if (force == 0 && row.force == 0) continue;
    const more = force - row.force;

    // Friction stops the slip if it can. Otherwise a step against the slip, with one mass for every
    // direction, settles on the edge of the cone exactly opposite to it.
    const slipU = (x * row.ux + y * row.uy + z * row.uz) * rate + row.slipU * more;
    const slipV = (x * row.vx + y * row.vy + z * row.vz) * rate + row.slipV * more;
    const limit = row.friction * force;
    let u = row.forceU - (row.massUU * slipU + row.massUV * slipV);
    let v = row.forceV - (row.massUV * slipU + row.massVV * slipV);
    if (u * u + v * v > limit * limit) {
      u = row.forceU - row.slideMass * slipU;
      v = row.forceV - row.slideMass * slipV;
      const squared = u * u + v * v;
      const share = squared > limit * limit ? limit / sqrt(squared) : 1;
      u *= share;
      v *= share;
    }
    const moreU = u - row.forceU;
    const moreV = v - row.forceV;
    row.force = force;
    row.forceU = u;
    row.forceV = v;
    row.apply(more * time, moreU * time, moreV * time);
    change = greater(change, (abs(more) + abs(moreU) + abs(moreV)) * row.pace);
  }
  return change * time;
}
