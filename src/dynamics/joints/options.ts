// What the kinds of joint read their options with.
import { isArrayLike, SolidhitError } from '../../math/errors.js';
import { badOption, checkKeys, readLength, readLimit } from '../../math/options.js';
import { unit } from '../../math/vec3.js';
import { MAX_MAGNITUDE, readVector, type Vec3, type Vec3Like } from '../../math/vectors.js';
import type { JointKind, JointTraits, MotorSettings } from '../../runtime/joint-record.js';
import { readPositive } from '../mass.js';
import type { JointOptions, Motor } from './types.js';

export const JOINT_OPTIONS = ['a', 'b', 'anchor', 'breakForce'] as const;
const MOTOR_OPTIONS = ['velocity', 'position', 'frequency', 'dampingRatio', 'maxForce'] as const;

/** In hertz: a servo that settles in about a fifth of a second. */
const DEFAULT_MOTOR_FREQUENCY = 5;

export const NO_LIMITS = [-Infinity, Infinity] as const;

/** A joint as it was asked for, in world space. Its bodies are yet to be checked. */
export interface JointPlan extends JointTraits {
  a: unknown;
  b: unknown;
  anchorA: Vec3;
  anchorB: Vec3;
  /** Unit, or null for the line from the anchor to A's centre of mass. */
  axis: Vec3 | null;
  /** Whether its bodies still collide with each other. */
  collides: boolean;
  takesMotor: boolean;
}

/** What all kinds share. Each then replaces what is its own. */
export function readJoint(kind: JointKind, options: Partial<JointOptions>): JointPlan {
  const { a, b } = options;
  const anchor = readVector(options.anchor as Vec3Like, 'anchor');
  return {
    kind,
    a,
    b,
    anchorA: anchor,
    anchorB: anchor,
    axis: null,
    limits: NO_LIMITS,
    swingLimit: Infinity,
    motor: null,
    breakForce: readLimit(options.breakForce, 'breakForce'),
    collides: false,
    takesMotor: false,
  };
}

export function readAxis(given: Vec3Like | undefined): Vec3 {
  const axis = unit(readVector(given as Vec3Like, 'axis'));
  if (axis) return axis;
  throw new SolidhitError('INVALID_OPTION', 'axis has zero length; pass a direction.');
}

export function readLimits(
  limits: readonly [number, number] | undefined = NO_LIMITS,
  name: string,
  what: 'an angle' | 'a length',
): [number, number] {
  if (!isArrayLike(limits) || limits.length !== 2) {
    throw badOption(name, limits, `[least, greatest]${what === 'an angle' ? ' in radians' : ''}`);
  }
  const [lower, upper] = [limits[0], limits[1]];
  if (typeof lower !== 'number' || !(lower < Infinity)) throw badOption(`${name}[0]`, lower, what);
  if (typeof upper !== 'number' || !(upper >= lower && upper > -Infinity)) {
    throw badOption(`${name}[1]`, upper, `${what} from ${name}[0], which is ${lower}, up`);
  }
  return [lower, upper];
}

export function readSigned(value: number | undefined, name: string, fallback: number): number {
  if (value === undefined) return fallback;
  if (typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE) return value;
  throw badOption(name, value, `a number from -${MAX_MAGNITUDE} to ${MAX_MAGNITUDE}`);
}

/** null for none, as for one with no force. */
export function readMotor(motor: Motor | null | undefined): MotorSettings | null {
  if (motor === undefined || motor === null) return null;
  checkKeys(motor, 'motor', MOTOR_OPTIONS);
  const { velocity, position, frequency, dampingRatio, maxForce } = motor;
  if (position === undefined && (frequency !== undefined || dampingRatio !== undefined)) {
    throw new SolidhitError(
      'INVALID_OPTION',
      'motor has a frequency or a dampingRatio but no position; pass the one to spring toward.',
    );
  }
  const hertz = readPositive(frequency, 'motor.frequency') ?? DEFAULT_MOTOR_FREQUENCY;
  const settings = {
    velocity: readSigned(velocity, 'motor.velocity', 0),
    position: readSigned(position, 'motor.position', 0),
    angularFrequency: position === undefined ? 0 : 2 * Math.PI * hertz,
    dampingRatio: readLength(dampingRatio, 'motor.dampingRatio', 1),
    maxForce: readLimit(maxForce, 'motor.maxForce'),
  };
  return settings.maxForce > 0 ? settings : null;
}
