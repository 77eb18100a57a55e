import { describe, SolidhitError } from '../math/errors.js';
import { readOptions } from '../math/options.js';
import type { BodyData } from '../runtime/kernel-robot.js';
import { castRobotMotion } from '../runtime/robot-motion.js';
import { CHECK_OPTIONS, type Checker } from './checker.js';
import { readConfiguration } from './configuration.js';
import type { CheckOptions, Configuration, RobotImpact, RobotJoint } from './types.js';

/** In radians. Every turn has to be followed, so the work grows with this. */
const LONGEST_TURN = 1e4;

function readEnd(q: Configuration, name: string, joints: readonly RobotJoint[]): Float64Array {
  const values = new Float64Array(joints.length);
  readConfiguration(q, name, joints, values, 0);
  return values;
}

function checkTurn(
  body: BodyData,
  from: Float64Array,
  to: Float64Array,
  joints: readonly RobotJoint[],
): void {
  const turn = Math.abs(body.multiplier * (to[body.joint] - from[body.joint]));
  if (body.slides || turn <= LONGEST_TURN) return;
  throw new SolidhitError(
    'LIMIT_EXCEEDED',
    `The joint ${describe(joints[body.joint].name)} turns a link by ${turn} radians; split the motion into parts of ${LONGEST_TURN} at most.`,
  );
}

export function castMotion(
  checker: Checker,
  from: Configuration,
  to: Configuration,
  options: CheckOptions | undefined,
): RobotImpact | null {
  const { world, margin, mask } = readOptions(options, 'robot.castMotion', CHECK_OPTIONS);
  const { joints } = checker;
  const start = readEnd(from, 'from', joints);
  const end = readEnd(to, 'to', joints);
  const record = checker.prepare({ world, margin, mask }, start, 'from');
  for (const body of record.data.bodies) checkTurn(body, start, end, joints);
  const impact = castRobotMotion(record, end);
  if (!impact) return null;
  const { a, b } = checker.pairOf(impact, world);
  return { time: impact.time, a, b };
}
