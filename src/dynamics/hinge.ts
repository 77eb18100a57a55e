import { isArrayLike, SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { cross, subtract, unit, vec3 } from '../math/vec3.js';
import { readVector, type Vec3 } from '../math/vectors.js';
import { BodyRecord } from '../runtime/body-record.js';
import { GROUND, type HingeSettings } from '../runtime/kernel-simulation.js';
import type { BodyHinge, BodyOwner, RigidBody } from './body.js';
import type { HingeOptions } from './types.js';

interface HingeGeometry {
  anchor: Vec3;
  axis: Vec3;
  limits: number[];
}

export function readHingeGeometry(options: HingeOptions): HingeGeometry {
  const anchor = readVector(options.anchor, 'anchor');
  const axis = unit(readVector(options.axis, 'axis'));
  if (!axis) throw new SolidhitError('INVALID_OPTION', 'axis has zero length; pass a direction.');
  const { limits = [-Infinity, Infinity] } = options;
  if (!isArrayLike(limits) || limits.length !== 2) {
    throw badOption('limits', limits, '[least, greatest] in radians');
  }
  const [lower, upper] = [limits[0], limits[1]];
  if (typeof lower !== 'number' || !(lower < Infinity))
    throw badOption('limits[0]', lower, 'an angle');
  if (typeof upper !== 'number' || !(upper >= lower && upper > -Infinity)) {
    throw badOption('limits[1]', upper, `an angle from limits[0], which is ${lower}, up`);
  }
  return { anchor, axis, limits: [lower, upper] };
}

export class HingeJoint implements BodyHinge {
  /** Leads from a proxy, whose traps would run in the middle of a change, to the hinge itself. */
  readonly self: HingeJoint = this;
  /** null once removed. */
  owner: BodyOwner | null;
  private readonly settings: HingeSettings;
  private lastAngle = 0;

  constructor(
    owner: BodyOwner,
    readonly slot: number,
    readonly a: RigidBody,
    readonly b: RigidBody | null,
    { anchor, axis, limits }: HingeGeometry,
  ) {
    const across = unit(
      cross(axis, Math.abs(axis.x) < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0)),
    ) as Vec3;
    const slots = [b?.slot ?? GROUND, a.slot];
    const vectors = slots.flatMap((bodySlot) => {
      const record = new BodyRecord(owner.memory, bodySlot);
      return [subtract(anchor, record.centre), axis, across].map((each) => record.toLocal(each));
    });
    this.settings = { slots, limits, vectors };
    owner.memory.setHinge(slot, this.settings, 0);
    this.owner = owner;
    for (const body of this.bodies) {
      body.hinges.push(this);
      body.wake();
    }
  }

  get angle(): number {
    return this.owner ? this.owner.memory.hingeAngle(this.slot) : this.lastAngle;
  }

  /** Keeps only its settings, and the angle if that is a number. */
  forgetMotion({ memory }: BodyOwner): void {
    memory.setHinge(this.slot, this.settings, this.angle || 0);
  }

  detach({ memory }: BodyOwner): void {
    this.lastAngle = this.angle;
    this.owner = null;
    memory.clearHinge(this.slot);
    for (const body of this.bodies) {
      body.hinges.splice(body.hinges.indexOf(this), 1);
      body.wake();
    }
  }

  private get bodies(): RigidBody[] {
    return this.b ? [this.a, this.b] : [this.a];
  }
}
