// A push that stops at a speed, as a hand's does.
import { badOption, checkKeys, readLength } from '../math/options.js';
import { length, unit } from '../math/vec3.js';
import { readVector, type Vec3 } from '../math/vectors.js';
import { type JointPlan, NO_LIMITS } from './joints/options.js';
import type { PushOptions } from './types.js';

export interface Push {
  velocity: Vec3;
  maxForce: number;
  point: Vec3 | undefined;
}

export function readPush(options: PushOptions): Push {
  checkKeys(options, 'push', ['velocity', 'maxForce', 'point']);
  const { velocity, maxForce, point } = options;
  const vector = readVector(velocity, 'velocity');
  if (maxForce === undefined) throw badOption('maxForce', maxForce, 'the most force to push with');
  return {
    velocity: vector,
    maxForce: readLength(maxForce, 'maxForce', 0),
    point: point === undefined ? undefined : readVector(point, 'point'),
  };
}

/** A push is a motor on the world, so the solver counts all that it moves. Null if it does nothing. */
export function planOfPush({ velocity, maxForce, point }: Push, centre: Vec3): JointPlan | null {
  const axis = unit(velocity);
  if (!axis || maxForce === 0) return null;
  const anchor = point ?? centre;
  return {
    kind: 'push',
    a: null,
    b: null,
    anchorA: anchor,
    anchorB: anchor,
    axis,
    limits: NO_LIMITS,
    swingLimit: Infinity,
    motor: {
      velocity: length(velocity),
      position: 0,
      angularFrequency: 0,
      dampingRatio: 0,
      maxForce,
    },
    breakForce: Infinity,
    collides: true,
    takesMotor: false,
  };
}
