import { readOptions } from '../../math/options.js';
import {
  JOINT_OPTIONS,
  type JointPlan,
  readAxis,
  readJoint,
  readLimits,
  readMotor,
} from './options.js';
import type { HingeOptions } from './types.js';

export function readHinge(options: HingeOptions): JointPlan {
  const given = readOptions(options, 'addHinge', [...JOINT_OPTIONS, 'axis', 'limits', 'motor']);
  return {
    ...readJoint('hinge', given),
    axis: readAxis(given.axis),
    limits: readLimits(given.limits, 'limits', 'an angle'),
    motor: readMotor(given.motor),
    takesMotor: true,
  };
}
