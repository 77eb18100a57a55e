// Motors and springs. An implicit spring is damped, so a spring is explicit wherever the substeps can
// follow it, and they are shortened until they can.
import { Values } from '../../memory/pointers';
import { Level } from '../body';
import { Joint, JointKind, MOST_ROWS } from '../joints/joint';
import { JointRow, RowKind } from '../joints/row';
import { Island } from './island';

/** In radians, for a substep. With more, each change of the substep would pump a spring a little. */
const RINGING_PHASE: f64 = 0.1;

/** One that is critically damped does not ring, and asks for no more substeps a second than this. */
const DAMPED_RATE: f64 = 240;

/** The squared phase past which a spring turns implicit. Sixteen on one body are then still stable. */
const EXPLICIT_PHASE: f64 = 0.25;

/** A row is a target and a compliance, which would both be infinite for a wholly explicit spring. */
const LEAST_LEAD: f64 = 1e-6;

const block = changetype<Values<f64>>(memory.data(8 * MOST_ROWS * MOST_ROWS, 8));

/** The substeps a second that the springs ask for. */
export function rateForSprings(island: Island): f64 {
  let most: f64 = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    if (joint.motorMaxForce == 0) continue;
    const rate = joint.motorFrequency / RINGING_PHASE;
    most = max(most, joint.motorDampingRatio < 1 ? rate : min(rate, DAMPED_RATE));
  }
  return most;
}

/** For the dampers, at the start of a step: velocities may have been set since the last solve. */
export function measureMotors(island: Island): void {
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const row = joint.row(joint.heldCount);
    if (joint.rowCount == joint.heldCount || row.kind != RowKind.Driven) continue;
    const a = island.state.body(joint.a).motion(Level.Velocity);
    row.lastRate = row.rate(a, island.state.body(joint.b).motion(Level.Velocity));
  }
}

/** The rate that a unit impulse gives the motor's row while the rows before it hold, by elimination. */
function mobilityOfMotor(joint: Joint): f64 {
  const last = joint.heldCount;
  for (let i = 0; i <= last; i++) {
    const row = joint.row(i);
    for (let j = 0; j <= i; j++) {
      let entry = joint.row(j).rate(row.responseA, row.responseB);
      for (let k = 0; k < j; k++) {
        const pivot = block.get(k * MOST_ROWS + k) + joint.row(k).compliance;
        entry -= (block.get(i * MOST_ROWS + k) * block.get(j * MOST_ROWS + k)) / pivot;
      }
      block.set(i * MOST_ROWS + j, entry);
    }
  }
  return block.get(last * MOST_ROWS + last);
}

/** Sets the target of a motor that acts for `time`. */
export function aimMotor(island: Island, joint: Joint, row: JointRow, time: f64): void {
  const frequency = joint.motorFrequency;
  let target = joint.motorVelocity;
  if (frequency > 0 && row.load < Infinity) {
    const stiffness = row.load * frequency * frequency;
    const damping = 2 * row.load * joint.motorDampingRatio * frequency;
    const substep = island.substep;
    const mobility = mobilityOfMotor(joint);
    const phase = stiffness * mobility * substep * substep;
    const lead = substep * min(max(2 * (phase - EXPLICIT_PHASE), LEAST_LEAD), 1);
    // Half of the damper acts on the rate before the solve, or as much as would not reverse that.
    const early = mobility > 0 ? min(damping / 2, 1 / (mobility * time)) : 0;
    const resistance = damping - early + stiffness * lead;
    const stretch = row.value - joint.motorPosition;
    target = (damping * target - early * row.lastRate - stiffness * stretch) / resistance;
    row.compliance = 1 / (time * resistance);
  }
  const lever = row.isAngular ? island.extent : 1;
  row.low = target;
  row.high = joint.kind == JointKind.Push ? Infinity : target;
  row.mostImpulse = min(
    joint.motorMaxForce * time,
    lever * island.mostImpulse(abs(target) * lever),
  );
}
