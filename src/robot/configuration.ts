import { describe, isArrayLike, SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { checkNumber, MAX_MAGNITUDE } from '../math/vectors.js';
import type { Configuration, RobotJoint } from './types.js';

/** Checks a configuration and writes it to `out`, from index `at`. Limits are not its concern. */
export function readConfiguration(
  q: Configuration,
  name: string,
  joints: readonly RobotJoint[],
  out: Float64Array,
  at: number,
): void {
  const count = joints.length;
  if (!isArrayLike(q) || q.length !== count) {
    throw badOption(
      name,
      q,
      `${count} number${count === 1 ? '' : 's'}, one for each of robot.joints`,
    );
  }
  for (let i = 0; i < count; i++) {
    const value = q[i];
    if (typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE) out[at + i] = value;
    else refuse(value, `${name}[${i}]`, joints[i]);
  }
}

/** Checks configurations that lie end to end, and counts them. */
export function countConfigurations(qs: Float64Array, joints: readonly RobotJoint[]): number {
  const { length } = qs;
  if (length > 0 && length % joints.length !== 0) {
    throw new SolidhitError(
      'INVALID_OPTION',
      `qs has ${length} numbers; pass ${joints.length} for each configuration, one for each of robot.joints.`,
    );
  }
  for (let i = 0; i < length; i++) {
    if (!(Math.abs(qs[i]) <= MAX_MAGNITUDE)) refuse(qs[i], `qs[${i}]`, joints[i % joints.length]);
  }
  return length && length / joints.length;
}

function refuse(value: unknown, place: string, joint: RobotJoint): void {
  checkNumber(value, `${place}, for the joint ${describe(joint.name)},`, 'INVALID_OPTION');
}
