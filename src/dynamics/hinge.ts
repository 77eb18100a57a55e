import { isArrayLike, SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { cross, subtract, unit, vec3, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import {
  ANGLE,
  CENTRE,
  FRAME,
  HINGE_LENGTH,
  LIMITS,
  LOCAL_VECTORS,
} from '../runtime/body-record.js';
import { kernel } from '../runtime/kernel.js';
import { readVector } from './body-options.js';
import type { BodyOwner, RigidBody } from './body.js';
import { pullBack } from './placement.js';
import type { Hinge, HingeOptions } from './types.js';

/** The slot of the body that stands for the world. */
export const GROUND = 0;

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

export class HingeJoint implements Hinge {
  /** Leads from a proxy, whose traps would run in the middle of a change, to the hinge itself. */
  readonly self: HingeJoint = this;
  private lastAngle = 0;

  constructor(
    /** null once removed. */
    public owner: BodyOwner | null,
    readonly slot: number,
    readonly a: RigidBody,
    readonly b: RigidBody | null,
  ) {}

  get angle(): number {
    return this.owner ? kernel().f64[this.owner.memory.hingeAt(this.slot) + ANGLE] : this.lastAngle;
  }

  attach({ memory }: BodyOwner, { anchor, axis, limits }: HingeGeometry): void {
    memory.clearHinge(this.slot);
    const { f64, u32 } = kernel();
    const at = memory.hingeAt(this.slot);
    const across = unit(
      cross(axis, Math.abs(axis.x) < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0)),
    ) as Vec3;
    f64.set(limits, at + LIMITS);
    // The kernel measures the angle of its second body against its first.
    [this.b?.slot ?? GROUND, this.a.slot].forEach((slot, side) => {
      const body = memory.bodyAt(slot);
      const local = [subtract(anchor, vectorAt(f64, body + CENTRE)), axis, across]
        .map((vector) => pullBack(f64, body + FRAME, vector))
        .flatMap(({ x, y, z }) => [x, y, z]);
      u32[2 * at + side] = slot;
      f64.set(local, at + LOCAL_VECTORS + 9 * side);
    });
    for (const body of this.bodies) {
      body.hinges.push(this);
      body.wake();
    }
  }

  /** Keeps only what `attach` wrote, and the angle if that is a number. */
  forgetMotion({ memory }: BodyOwner): void {
    const { f64 } = kernel();
    const at = memory.hingeAt(this.slot);
    f64.fill(0, at + LOCAL_VECTORS + 2 * 9, at + HINGE_LENGTH);
    f64[at + ANGLE] ||= 0;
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
