import { readOptions } from '../../math/options.js';
import {
  JOINT_OPTIONS,
  type JointPlan,
  readAxis,
  readJoint,
  readLimits,
  readMotor,
} from './options.js';
import type { SliderOptions } from './types.js';

export function readSlider(options: SliderOptions): JointPlan {
  const given = readOptions(options, 'addSlider', [...JOINT_OPTIONS, 'axis', 'limits', 'motor']);
  return {
    ...readJoint('slider', given),
    axis: readAxis(given.axis),
    limits: readLimits(given.limits, 'limits', 'a length'),
    motor: readMotor(given.motor),
    takesMotor: true,
  };
}
