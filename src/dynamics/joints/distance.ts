import { SolidhitError } from '../../math/errors.js';
import { badOption, readLength, readOptions } from '../../math/options.js';
import { distance } from '../../math/vec3.js';
import { readVector, type Vec3Like } from '../../math/vectors.js';
import { readPositive } from '../mass.js';
import { JOINT_OPTIONS, type JointPlan, readJoint, readLimits } from './options.js';
import type { DistanceJointOptions } from './types.js';

const OPTIONS = [...JOINT_OPTIONS, 'anchorB', 'limits', 'frequency', 'dampingRatio'] as const;

export function readDistanceJoint(options: DistanceJointOptions): JointPlan {
  const given = readOptions(options, 'addDistanceJoint', OPTIONS);
  const plan = readJoint('distance', given);
  const anchorB = readVector(given.anchorB as Vec3Like, 'anchorB');
  const length = distance(plan.anchorA, anchorB);
  const frequency = readPositive(given.frequency, 'frequency');
  const { limits: asked, dampingRatio } = given;
  if (frequency === undefined && dampingRatio !== undefined) {
    throw badOption('frequency', frequency, 'that of the spring that dampingRatio is for');
  }
  const isRod = asked === undefined && frequency === undefined;
  const limits = readLimits(isRod ? [length, length] : asked, 'limits', 'a length');
  if (limits[1] <= 0) {
    throw new SolidhitError(
      'INVALID_OPTION',
      'The distance joint could have no length; part its anchors, pass limits, or use addBallJoint.',
    );
  }
  const motor =
    frequency === undefined
      ? null
      : {
          velocity: 0,
          position: length,
          angularFrequency: 2 * Math.PI * frequency,
          dampingRatio: readLength(dampingRatio, 'dampingRatio', 0),
          maxForce: Infinity,
        };
  return { ...plan, anchorB, limits, motor, collides: true };
}
