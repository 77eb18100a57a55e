import { describe, SolidhitError } from './errors.js';
import { dot, sumOfSizes } from './vec3.js';
import { checkNumber, readVector, type Vec3, type Vec3Like } from './vectors.js';

/** The points where `normal . point + constant` is 0, as in three's `Plane`. */
export interface PlaneLike {
  /** Of any length but zero. It points to the plane's front. */
  normal: Vec3Like;
  /** With a unit normal, how far the origin is in front of the plane. */
  constant: number;
}

/** Also any affine function of a point, whose normal may then be zero. */
export interface Plane {
  normal: Vec3;
  constant: number;
}

/** Keeps the constant finite when the normal is made unit. */
const SHORTEST_NORMAL = 1e-40;

export const heightOver = ({ normal, constant }: Plane, point: Vec3): number =>
  dot(normal, point) + constant;

export function readPlane(plane: PlaneLike, name: string): Plane {
  const code = 'INVALID_GEOMETRY';
  if (typeof plane !== 'object' || plane === null || !('normal' in plane)) {
    throw new SolidhitError(code, `${name} is ${describe(plane)}; pass { normal, constant }.`);
  }
  const normal = readVector(plane.normal, `${name}.normal`, code);
  const { constant } = plane;
  checkNumber(constant, `${name}.constant`, code);
  if (sumOfSizes(normal) >= SHORTEST_NORMAL) return { normal, constant };
  throw new SolidhitError(code, `${name}.normal has zero length; a plane needs a direction.`);
}
