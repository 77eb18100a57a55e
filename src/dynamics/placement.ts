// Splits a pose into the rigid motion that a body can change, and the stretch that it keeps.
import { IDENTITY } from '../math/affine.js';
import { rotationOf } from '../math/frames.js';
import { POSE, type Pose, POSE_LENGTH, readPose } from '../math/pose.js';
import { addScaled, cross, dot, length, times, vectorAt } from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';

/** Stretches closer than this share are one: a float32 matrix is no more exact. */
const SAME_STRETCH = 2e-6;

export interface Placement {
  position: Vec3;
  rotation: Quat;
  /** Twelve numbers, with no translation. */
  stretch: Float64Array;
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  return addScaled(v, cross(q, addScaled(cross(q, v), v, q.w)), 2);
}

/** The shorter turn between two rotations, as an axis times an angle. */
export function turnBetween(from: Quat, to: Quat): Vec3 {
  const w = dot(from, to) + from.w * to.w;
  const axis = addScaled(addScaled(cross(from, to), to, from.w), from, -to.w);
  const sine = length(axis);
  return sine === 0
    ? axis
    : times(axis, (2 * Math.atan2(sine, Math.abs(w))) / (w < 0 ? -sine : sine));
}

export function isSameStretch(one: Float64Array, other: Float64Array): boolean {
  return one.every((value, i) => {
    return Math.abs(value - other[i]) <= SAME_STRETCH * length(vectorAt(one, i - (i % 3)));
  });
}

/** A rotation that was given is kept. A matrix is made orthogonal, and mirrors along x if at all. */
export function readPlacement(pose: Pose | undefined): Placement {
  const numbers = new Float64Array(POSE_LENGTH);
  readPose(pose ?? null, POSE, numbers, 0);
  const turned = numbers.slice();
  if (pose && 'scale' in pose && !('elements' in pose || 'm' in pose)) {
    readPose({ rotation: pose.rotation }, POSE, turned, 0);
  }
  const unit = (v: Vec3): Vec3 => times(v, 1 / length(v));
  const y = unit(vectorAt(turned, 3));
  const x = unit(cross(y, vectorAt(turned, 6)));
  const z = cross(x, y);
  const stretch = numbers.map((_, i) =>
    i < 9 ? dot([x, y, z][i % 3], vectorAt(numbers, i - (i % 3))) : 0,
  );
  const scale = isSameStretch(IDENTITY, stretch) ? 1 : stretch[4];
  const even = IDENTITY.map((value) => value * scale);
  return {
    position: vectorAt(numbers, 9),
    rotation: rotationOf([x, y, z]),
    stretch: isSameStretch(even, stretch) ? even : stretch,
  };
}
