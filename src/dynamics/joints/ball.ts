import { badOption, readOptions } from '../../math/options.js';
import { JOINT_OPTIONS, type JointPlan, readAxis, readJoint, readLimits } from './options.js';
import type { BallJointOptions } from './types.js';

export function readBallJoint(options: BallJointOptions): JointPlan {
  const given = readOptions(options, 'addBallJoint', [
    ...JOINT_OPTIONS,
    'axis',
    'swingLimit',
    'twistLimits',
  ]);
  const { axis, swingLimit = Math.PI } = given;
  if (typeof swingLimit !== 'number' || !(swingLimit >= 0 && swingLimit <= Math.PI)) {
    throw badOption('swingLimit', swingLimit, 'an angle in radians, from 0 to π');
  }
  return {
    ...readJoint('ball', given),
    axis: axis === undefined ? null : readAxis(axis),
    swingLimit,
    limits: readLimits(given.twistLimits, 'twistLimits', 'an angle'),
  };
}
