import { describe, SolidhitError } from './errors.js';
import { checkKeys } from './options.js';
import { type Pose, POSE_LENGTH, type PosePlace, posePlace, readPose } from './pose.js';

const MOTION_KEYS = ['from', 'to'] as const;

/**
 * Over time 0..1 the position moves linearly, the rotation turns evenly by the shorter arc, and any
 * scale or shear changes linearly. With no `to`, the shape is at rest.
 */
export interface Motion {
  /** The pose at time 0. */
  from: Pose;
  /** The pose at time 1. Default: the same. */
  to?: Pose;
}

/** The names of a motion argument and of its poses. */
export interface MotionPlace {
  readonly name: string;
  readonly from: PosePlace;
  readonly to: PosePlace;
}

export function motionPlace(name: string): MotionPlace {
  return { name, from: posePlace(`${name}.from`), to: posePlace(`${name}.to`) };
}

/** Checks a motion and writes its two poses to `out`. */
export function readMotion(
  motion: Motion,
  place: MotionPlace,
  out: Float64Array,
  fromAt: number,
  toAt: number,
): void {
  if (typeof motion !== 'object' || motion === null) throw notAMotion(motion, place);
  const { from, to } = motion;
  if (from === undefined) throw notAMotion(motion, place);
  checkKeys(motion, place.name, MOTION_KEYS);
  readPose(from, place.from, out, fromAt);
  if (to === undefined) {
    for (let i = 0; i < POSE_LENGTH; i++) out[toAt + i] = out[fromAt + i];
    return;
  }
  readPose(to, place.to, out, toAt);
  if (mirrors(out, fromAt) === mirrors(out, toAt)) return;
  const [mirrored, other] = mirrors(out, fromAt) ? [place.from, place.to] : [place.to, place.from];
  throw new SolidhitError(
    'INVALID_POSE',
    `${mirrored.name} is mirrored and ${other.name} is not, so the shape would be flat on the way. ` +
      'Mirror both poses or neither.',
  );
}

function mirrors(m: Float64Array, at: number): boolean {
  const x = m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7];
  const y = m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8];
  const z = m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6];
  return m[at] * x + m[at + 1] * y + m[at + 2] * z < 0;
}

function notAMotion(value: unknown, { name }: MotionPlace): SolidhitError {
  return new SolidhitError(
    'INVALID_POSE',
    `${name} is ${describe(value)}; pass { from: pose, to: pose }, or { from: pose } for a shape at rest.`,
  );
}
