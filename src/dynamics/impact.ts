// One impact in closed form, by the algebraic law of Chatterjee and Ruina (1998). The impulse blends
// the two that would stop the approach: without friction, and with the surfaces stuck together.
// Unlike friction that is added to a Newtonian bounce, this cannot create energy.
import { columnsOf } from '../math/affine.js';
import { isArrayLike, SolidhitError } from '../math/errors.js';
import { type Axes, determinantOf, dualOf, fromFrame, worldAxes } from '../math/frames.js';
import { badOption, checkKeys, readLength } from '../math/options.js';
import { add, addScaled, cross, dot, subtract, sumOfSizes, times } from '../math/vec3.js';
import { readVector, type Vec3, type Vec3Like } from '../math/vectors.js';
import type { RayHit } from '../query/cast-ray.js';
import type { Impact } from '../query/cast-shape.js';
import type { Contact } from '../query/contacts.js';
import { readPositive } from './mass.js';
import type { BodyImpact } from './types.js';

/** In world space. The result of `massProperties` with a pose is one, at rest. */
export interface ImpactBody {
  /** Infinity for a body that keeps its motion whatever hits it. */
  mass: number;
  /** A world point. */
  centerOfMass: Vec3Like;
  /** Nine numbers, about the centre of mass. Without them, the impact does not turn the body. */
  inertia?: ArrayLike<number>;
  /** Of the centre of mass. Default: at rest. */
  velocity?: Vec3Like;
  /** In radians per second, about world axes. Default: none. */
  angularVelocity?: Vec3Like;
}

/** The result of `resolveImpact`. */
export interface ImpactResponse {
  /** On B, at the point. A gets the opposite. Zero if the bodies were not approaching. */
  impulse: Vec3;
  /** A's motion just after the impact. */
  a: { velocity: Vec3; angularVelocity: Vec3 };
  /** B's motion just after the impact. */
  b: { velocity: Vec3; angularVelocity: Vec3 };
}

interface Side {
  inverseMass: number;
  inverseInertia: Axes;
  /** From the centre of mass to the point. */
  arm: Vec3;
  velocity: Vec3;
  spin: Vec3;
}

/** A tensor that was turned in float32 is this far from symmetric, as a share of its trace. */
const ASYMMETRY = 1e-5;

/** Any result that has a point and a normal may be passed as the contact, or spread into it. */
const RESULT_FIELDS: Record<keyof (Contact & Impact & RayHit & BodyImpact) | 'collider', true> = {
  point: true,
  normal: true,
  depth: true,
  time: true,
  distance: true,
  part: true,
  partA: true,
  partB: true,
  id: true,
  collider: true,
  a: true,
  b: true,
  impulse: true,
  offsetA: true,
  offsetB: true,
};

const ZERO: Vec3 = { x: 0, y: 0, z: 0 };
const UNTURNABLE: Axes = [ZERO, ZERO, ZERO];

/** Of a symmetric matrix; null unless it is positive definite. */
function invert(m: Axes): Axes | null {
  const trace = m[0].x + m[1].y + m[2].z;
  const [p, q, r] = m.map((row) => times(row, 1 / trace));
  const isDefinite = m[0].x > 0 && trace > 0 && cross(p, q).z > 0 && determinantOf([p, q, r]) > 0;
  return isDefinite ? dualOf(m) : null;
}

function readInverseInertia(inertia: ArrayLike<number>, name: string): Axes {
  const given = isArrayLike(inertia) && inertia.length === 9 ? Array.from(inertia) : [NaN];
  const slack = ASYMMETRY * (given[0] + given[4] + given[8]);
  const mirrored = given.map((_, i) => given[3 * (i % 3) + Math.floor(i / 3)]);
  const isSymmetric =
    given.every(Number.isFinite) && given.every((x, i) => Math.abs(x - mirrored[i]) <= slack);
  const mean = given.map((x, i) => (isSymmetric ? (x + mirrored[i]) / 2 : NaN));
  const inverse = invert(columnsOf(mean));
  if (inverse) return inverse;
  throw badOption(name, inertia, 'the nine numbers of a symmetric, positive definite tensor');
}

function readSide(body: ImpactBody | null, name: string, point: Vec3): Side {
  if (body === null) {
    return { inverseMass: 0, inverseInertia: UNTURNABLE, arm: ZERO, velocity: ZERO, spin: ZERO };
  }
  if (typeof body !== 'object') {
    throw badOption(name, body, '{ mass, centerOfMass, inertia, velocity }, or null for a wall');
  }
  const { mass, inertia } = body;
  if (mass === undefined) throw badOption(`${name}.mass`, mass, 'a positive number, or Infinity');
  if (mass !== Infinity) readPositive(mass, `${name}.mass`);
  const turns = mass !== Infinity && inertia !== undefined;
  return {
    inverseMass: 1 / mass,
    inverseInertia: turns ? readInverseInertia(inertia, `${name}.inertia`) : UNTURNABLE,
    arm: subtract(point, readVector(body.centerOfMass, `${name}.centerOfMass`)),
    velocity: readVector(body.velocity ?? ZERO, `${name}.velocity`),
    spin: readVector(body.angularVelocity ?? ZERO, `${name}.angularVelocity`),
  };
}

const spinFrom = (side: Side, impulse: Vec3): Vec3 =>
  fromFrame(side.inverseInertia, cross(side.arm, impulse));

/** How an impulse changes the velocity of the point that it acts on. */
const yieldTo = (side: Side, impulse: Vec3): Vec3 =>
  addScaled(cross(spinFrom(side, impulse), side.arm), impulse, side.inverseMass);

const pointVelocity = (side: Side): Vec3 => add(side.velocity, cross(side.spin, side.arm));

function findImpulse([a, b]: Side[], normal: Vec3, restitution: number, friction: number): Vec3 {
  const closing = subtract(pointVelocity(a), pointVelocity(b));
  if (dot(closing, normal) <= 0) return ZERO;
  const mobility = worldAxes().map((axis) => add(yieldTo(a, axis), yieldTo(b, axis))) as Axes;
  const stop = dot(closing, normal) / dot(normal, fromFrame(mobility, normal));
  const bounce = times(normal, (1 + restitution) * stop);
  const inverse = friction > 0 && invert(mobility);
  if (!inverse) return bounce;

  // Any share of this leaves the speed along the normal as it is, and only takes energy away.
  const grip = addScaled(fromFrame(inverse, closing), normal, -stop);
  const across = cross(grip, normal);
  const needed = Math.sqrt(dot(across, across)) - friction * dot(grip, normal);
  const available = friction * (1 + restitution) * stop;
  return addScaled(bounce, grip, needed > available ? available / needed : 1);
}

/**
 * The velocities of two rigid bodies just after they hit at one point. null is a body that is
 * immovable and at rest. `normal` points from A to B, as that of `contacts` and `castShape` does.
 * The point rebounds at `restitution` times its approach speed. Both coefficients default to 0.
 */
export function resolveImpact(
  a: ImpactBody | null,
  b: ImpactBody | null,
  contact: { point: Vec3Like; normal: Vec3Like; restitution?: number; friction?: number },
): ImpactResponse {
  if (typeof contact !== 'object' || contact === null) {
    throw badOption('contact', contact, '{ point, normal }');
  }
  checkKeys(
    contact,
    'resolveImpact',
    ['point', 'normal', 'restitution', 'friction'],
    RESULT_FIELDS,
  );
  const point = readVector(contact.point, 'contact.point');
  const direction = readVector(contact.normal, 'contact.normal');
  const length = Math.sqrt(dot(direction, direction));
  if (length === 0) throw badOption('The length of contact.normal', 0, 'a direction from a to b');
  const { restitution = 0 } = contact;
  if (!(typeof restitution === 'number' && restitution >= 0 && restitution <= 1)) {
    throw badOption('contact.restitution', restitution, 'a number from 0 to 1');
  }
  const friction = readLength(contact.friction, 'contact.friction', 0);
  const sides = [readSide(a, 'a', point), readSide(b, 'b', point)];
  if (sides.every(({ inverseMass }) => inverseMass === 0)) {
    throw new SolidhitError(
      'INVALID_OPTION',
      'a and b are both immovable; give one a finite mass.',
    );
  }

  const impulse = findImpulse(sides, times(direction, 1 / length), restitution, friction);
  const [afterA, afterB] = sides.map((side, i) => {
    const own = times(impulse, i === 0 ? -1 : 1);
    const velocity = addScaled(side.velocity, own, side.inverseMass);
    const spin = add(side.spin, spinFrom(side, own));
    if (!Number.isFinite(sumOfSizes(velocity) + sumOfSizes(spin))) {
      throw new SolidhitError('LIMIT_EXCEEDED', 'The impact is beyond float64; use other units.');
    }
    return { velocity, angularVelocity: spin };
  });
  return { impulse: add(impulse, ZERO), a: afterA, b: afterB };
}
