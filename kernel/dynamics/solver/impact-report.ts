// What the runtime reports of the pairs that struck each other in a step.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { NONE, State } from '../state';
import { ContactConstraint, ContactRow } from './contact-constraint';
import { Island } from './island';

const spare = Static.of<Affine>();

/** The mean of a pair's points, weighted by their impulses. It extends its four vectors. */
@unmanaged
export class Impact extends Affine {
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

function impactAt(state: State, index: i32): Impact {
  return changetype<Structs<Impact>>(state.impacts).at(index);
}

/** Adds the row's impulse, which is above 0, to its pair's impact. */
export function addToImpact(island: Island, contact: ContactConstraint, row: ContactRow): void {
  const isFirst = contact.impact == NONE;
  if (isFirst) contact.impact = island.state.impactCount++;
  const impact = impactAt(island.state, contact.impact);
  if (isFirst) {
    for (let i = 0; i < 4; i++) impact.column(i).set(0, 0, 0);
    impact.a = contact.pair.a;
    impact.b = contact.pair.b;
    impact.impulse = 0;
  }
  const weight = row.normal.impulse;
  // A speculative contact acts before its gap has closed, and the slower body is then the nearer.
  const isOnA = contact.a.path.shift.taxicab() < contact.b.path.shift.taxicab();
  const centre = (isOnA ? contact.a : contact.b).frameWhen(island.time, spare).translation;
  impact.impulse += weight;
  impact.point.addScaled(impact.point, centre, weight);
  impact.point.addScaled(impact.point, isOnA ? row.armA : row.armB, weight);
  impact.offsetA.addScaled(impact.offsetA, row.armA, weight);
  impact.offsetB.addScaled(impact.offsetB, row.armB, weight);
  impact.normal.addScaled(impact.normal, row.normal, weight);
}

export function finishImpact(state: State, contact: ContactConstraint): void {
  if (contact.impact == NONE) return;
  const impact = impactAt(state, contact.impact);
  for (let i = 0; i < 3; i++) impact.column(i).scale(impact.column(i), 1 / impact.impulse);
  impact.normal.normalise(impact.normal.scale(impact.normal, 1 / impact.impulse));
}
