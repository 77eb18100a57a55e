import { readOptions } from '../../math/options.js';
import { JOINT_OPTIONS, type JointPlan, readJoint } from './options.js';
import type { JointOptions } from './types.js';

export function readFixedJoint(options: JointOptions): JointPlan {
  return readJoint('fixed', readOptions(options, 'addFixedJoint', JOINT_OPTIONS));
}
