// A push that stops at a speed, as a hand's does.
import { checkKeys, readLength } from '../math/options.js';
import { add, cross, dot, length, times, unit } from '../math/vec3.js';
import { readVector, type Vec3 } from '../math/vectors.js';
import type { BodyRecord } from '../runtime/body-record.js';
import type { PushOptions } from './types.js';

export interface Push {
  velocity: Vec3;
  maxForce: number;
  point: Vec3 | undefined;
}

export function readPush(options: PushOptions): Push {
  checkKeys(options, 'push', ['velocity', 'maxForce', 'point']);
  const { velocity, maxForce = NaN, point } = options;
  return {
    velocity: readVector(velocity, 'velocity'),
    maxForce: readLength(maxForce, 'maxForce', 0),
    point: point === undefined ? undefined : readVector(point, 'point'),
  };
}

/** The force for a step, at the end of an arm from the centre of mass. */
export function forceOfPush(push: Push, record: BodyRecord, arm: Vec3, seconds: number): Vec3 {
  const direction = unit(push.velocity);
  if (!direction) return push.velocity;
  const speed = dot(add(record.velocity, cross(record.spin, arm)), direction);
  const shortfall = Math.max(length(push.velocity) - speed, 0);
  const needed = shortfall / (record.inverseMassAt(cross(arm, direction)) * seconds);
  return times(direction, Math.min(needed, push.maxForce));
}
