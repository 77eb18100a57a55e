import { SolidhitError } from '../math/errors.js';
import { badOption, readFlag, readLength, readLimit } from '../math/options.js';
import { sumOfSizes, vec3 } from '../math/vec3.js';
import { readVector, type Vec3, type Vec3Like } from '../math/vectors.js';
import { BODY_TYPES, type BodyTraits } from '../runtime/body-record.js';
import { checkArgument, checkFields, unwrapped } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { ALL_GROUPS, readGroups } from '../world/groups.js';
import type { MassChoice } from './build.js';
import { readPositive } from './mass.js';
import { type Placement, readPlacement } from './placement.js';
import { readSigned } from './joints/options.js';
import type { BodyOptions, BodyType } from './types.js';

const BODY_OPTIONS = [
  'shape',
  'type',
  'pose',
  'mass',
  'density',
  'velocity',
  'angularVelocity',
  'friction',
  'restitution',
  'rollingResistance',
  'linearDrag',
  'quadraticDrag',
  'angularDamping',
  'gravityScale',
  'pushForce',
  'sensor',
  'lockRotation',
  'group',
  'mask',
  'data',
] as const;

const DEFAULT_FRICTION = 0.5;
const DEFAULT_ROLLING_RESISTANCE = 0.06;

export interface BodySettings extends BodyTraits, MassChoice {
  shape: Shape;
  placement: Placement;
  velocity: Vec3;
  spin: Vec3;
  lockRotation: boolean;
  group: number;
  mask: number;
  data: unknown;
}

/** A velocity or an angular velocity, which must be zero for a fixed body. */
export function readRate(rate: Vec3Like, name: string, type: BodySettings['type']): Vec3 {
  const vector = readVector(rate, name);
  if (type !== 'fixed' || sumOfSizes(vector) === 0) return vector;
  throw new SolidhitError(
    'INVALID_OPTION',
    `${name} is not zero, but a fixed body cannot move; give it the type 'kinematic'.`,
  );
}

export function checkType(type: BodyType): void {
  if (!BODY_TYPES.includes(type))
    throw badOption('type', type, "'dynamic', 'fixed' or 'kinematic'");
}

export function readBodyOptions(options: BodyOptions): BodySettings {
  checkArgument(options, 'addBody', '{ shape, pose }');
  const { shape, type = 'dynamic', restitution = 0, rollingResistance, data } = options;
  const { velocity = vec3(0, 0, 0), angularVelocity = vec3(0, 0, 0) } = options;
  checkType(type);
  if (!(typeof restitution === 'number' && restitution >= 0 && restitution <= 1)) {
    throw badOption('restitution', restitution, 'a number from 0 to 1');
  }
  for (const part of ['position', 'rotation', 'scale']) {
    if (!(part in options)) continue;
    throw new SolidhitError('INVALID_OPTION', `addBody has no ${part}; pass pose: { ${part} }.`);
  }
  checkFields(options, 'addBody', BODY_OPTIONS);
  return {
    shape: unwrapped(shape),
    type,
    data,
    placement: readPlacement(options.pose),
    mass: readPositive(options.mass, 'mass'),
    density: readPositive(options.density, 'density'),
    velocity: readRate(velocity, 'velocity', type),
    spin: readRate(angularVelocity, 'angularVelocity', type),
    friction: readLength(options.friction, 'friction', DEFAULT_FRICTION),
    restitution,
    linearDrag: readLength(options.linearDrag, 'linearDrag', 0),
    quadraticDrag: readLength(options.quadraticDrag, 'quadraticDrag', 0),
    rollingResistance: readLength(
      rollingResistance,
      'rollingResistance',
      DEFAULT_ROLLING_RESISTANCE,
    ),
    rollsFreely: rollingResistance === undefined,
    angularDamping: readLength(options.angularDamping, 'angularDamping', 0),
    gravityScale: readSigned(options.gravityScale, 'gravityScale', 1),
    pushForce: readLimit(options.pushForce, 'pushForce'),
    sensor: readFlag(options.sensor, 'sensor') ?? false,
    lockRotation: readFlag(options.lockRotation, 'lockRotation') ?? false,
    group: readGroups(options.group, 'group', 1),
    mask: readGroups(options.mask, 'mask', ALL_GROUPS),
  };
}
