// Splits a pose into the rigid motion that a body can change, and the stretch that it keeps.
import { columnsOf, IDENTITY, transformOf, translationOf } from '../math/affine.js';
import { type Axes, rotationOf, toFrame, turnBetween } from '../math/frames.js';
import { copyPose, type Pose } from '../math/pose.js';
import { cross, distance, length, times, vec3, vectorAt } from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';

/** Stretches closer than this share are one: a float32 matrix is no more exact. */
const SAME_STRETCH = 2e-6;

/** In radians: well above what reading a rotation adds to it. */
const SAME_TURN = 1e-14;

export interface Placement {
  position: Vec3;
  rotation: Quat;
  /** Twelve numbers, with no translation. */
  stretch: Float64Array;
}

export function isSameStretch(one: Float64Array, other: Float64Array): boolean {
  return one.every((value, i) => {
    return Math.abs(value - other[i]) <= SAME_STRETCH * length(vectorAt(one, i - (i % 3)));
  });
}

export function isSamePlace(one: Placement, other: Placement): boolean {
  return (
    distance(one.position, other.position) === 0 &&
    length(turnBetween(one.rotation, other.rotation)) <= SAME_TURN
  );
}

/** A rotation that was given is kept. A matrix is made orthogonal, and mirrors along x if at all. */
export function readPlacement(pose: Pose | undefined): Placement {
  const numbers = copyPose(pose ?? null);
  const isScaled = pose && 'scale' in pose && !('elements' in pose || 'm' in pose);
  const [, up, forward] = columnsOf(isScaled ? copyPose({ rotation: pose.rotation }) : numbers);
  const unit = (v: Vec3): Vec3 => times(v, 1 / length(v));
  const y = unit(up);
  const x = unit(cross(y, forward));
  const frame: Axes = [x, y, cross(x, y)];
  const [u, v, w] = columnsOf(numbers).map((column) => toFrame(frame, column));
  const stretch = transformOf(u, v, w, vec3(0, 0, 0));
  const scale = isSameStretch(IDENTITY, stretch) ? 1 : stretch[4];
  const even = IDENTITY.map((value) => value * scale);
  return {
    position: translationOf(numbers),
    rotation: rotationOf(frame),
    stretch: isSameStretch(even, stretch) ? even : stretch,
  };
}
