// Reports the pairs that met in a step, and keeps every pair's forces for the next.
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Structs } from '../memory/pointers';
import { Island } from './island';
import { resistRolling } from './solver/rolling';
import { geometryAsFound } from './solver/tracking';

/** What the runtime reports as an impact. It extends its four vectors. */
@unmanaged
export class Event extends Affine {
  impulse: f64;
  a: i32;
  b: i32;

  get point(): Vec3 {
    return this.column(0);
  }

  get offsetA(): Vec3 {
    return this.column(1);
  }

  get offsetB(): Vec3 {
    return this.column(2);
  }

  get normal(): Vec3 {
    return this.column(3);
  }
}

/** The event is the mean of the pair's points, weighted by their impulses. */
function report(island: Island, first: i32, count: i32, byImpact: bool): void {
  const state = island.state;
  const rows = island.rows.from(first);
  const event = changetype<Structs<Event>>(state.events).at(state.eventCount++);
  for (let i = 0; i < 4; i++) event.column(i).set(0, 0, 0);
  event.a = rows.at(0).pair.a;
  event.b = rows.at(0).pair.b;
  event.impulse = 0;
  const point = event.point;
  for (let i = 0; i < count; i++) {
    const row = rows.at(i);
    const found = island.isTracked ? geometryAsFound(first + i) : row.geometry;
    const weight = max(byImpact ? row.struck : row.impulse, 0);
    event.impulse += weight;
    // The smaller body's arm is the one that a curved surface cannot have slid away from.
    const isOnA = row.a.radius < row.b.radius;
    const body = isOnA ? row.a : row.b;
    const leg = body.firstLeg;
    point.addScaled(point, leg.start, weight).addScaled(point, found.column(isOnA ? 0 : 1), weight);
    point.addScaled(
      point,
      leg.shift,
      weight * min(body.shareOfLeg(min(row.point.time, body.bend)), 1),
    );
    event.offsetA.addScaled(event.offsetA, found.column(0), weight);
    event.offsetB.addScaled(event.offsetB, found.column(1), weight);
    event.normal.addScaled(event.normal, found.column(2), weight);
  }
  for (let i = 0; i < 3; i++) event.column(i).scale(event.column(i), 1 / event.impulse);
  event.normal.normalise(event.normal);
}

export function finishPairs(island: Island): void {
  for (let first = 0; first < island.rowCount;) {
    const rows = island.rows.from(first);
    const pair = rows.at(0).pair;
    let struck: f64 = 0;
    let isPressed = false;
    let isIncoming = false;
    for (let i = 0; i < pair.pointCount; i++) {
      const row = rows.at(i);
      row.save();
      struck += row.struck;
      if (row.force > 0) row.a.isSupported = row.b.isSupported = 1;
      if (row.impulse <= row.mass * row.gentle * f32.EPSILON) continue;
      isPressed = true;
      if (row.isIncoming) isIncoming = true;
    }
    const byImpact = pair.wasStruck != 0 && struck > 0;
    if (byImpact || (isIncoming && !pair.wasPressed)) {
      report(island, first, pair.pointCount, byImpact);
    }
    resistRolling(rows, island.state.duration);
    pair.wasPressed = i32(isPressed);
    first += pair.pointCount;
  }
}
