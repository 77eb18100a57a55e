import { IDENTITY, transformOf } from '../../math/affine.js';
import { addScaled, cross, dot, length, subtract, times, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Instance } from './instance.js';

/** Three columns, then a translation. */
export type Transform = Float64Array;

export const ORIGIN = vec3(0, 0, 0);
export const [X, Y, Z] = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

/** The sine of an angle below which two directions differ only by rounding. */
export const PARALLEL = 1e-9;

/** The unit vector nearest to `hint` that is perpendicular to the unit vector `axis`, if one is. */
export function across(axis: Vec3, hint: Vec3): Vec3 | null {
  const rest = addScaled(hint, axis, -dot(hint, axis));
  const size = length(rest);
  return size > PARALLEL * length(hint) ? times(rest, 1 / size) : null;
}

export const anyAcross = (axis: Vec3): Vec3 => across(axis, X) ?? Y;

/** Turns a vector about a unit axis. */
export function rotate(v: Vec3, axis: Vec3, angle: number): Vec3 {
  const along = times(axis, dot(v, axis));
  const turned = addScaled(along, subtract(v, along), Math.cos(angle));
  return addScaled(turned, cross(axis, v), Math.sin(angle));
}

/** An IfcAxis2Placement in two or three dimensions. None is the identity. */
export function readAxes(axes: Instance | undefined): Transform {
  if (!axes) return IDENTITY;
  const isFlat = axes.type === 'IFCAXIS2PLACEMENT2D';
  if (!isFlat && axes.type !== 'IFCAXIS2PLACEMENT3D') throw axes.unsupported();
  const z = isFlat ? Z : axes.direction(1, Z);
  const x = firstAxis(axes, isFlat ? 1 : 2, z);
  return transformOf(x, cross(z, x), z, axes.point(0));
}

/** The specification's IfcFirstProjAxis. */
function firstAxis(owner: Instance, index: number, z: Vec3): Vec3 {
  const x = across(z, owner.direction(index, anyAcross(z)));
  if (!x) throw owner.fault('has parallel axes');
  return x;
}

/** An IfcCartesianTransformationOperator of any of the four kinds. */
export function readOperator(operator: Instance): Transform {
  if (!operator.type.startsWith('IFCCARTESIANTRANSFORMATIONOPERATOR')) throw operator.unsupported();
  const isFlat = operator.type.includes('2D');
  const z = isFlat ? Z : operator.direction(4, Z);
  const x =
    isFlat && !operator.has(0) ? cross(operator.direction(1, Y), Z) : firstAxis(operator, 0, z);
  // Only the side of the second axis counts. In space it defaults to y, which may make a mirror image.
  const left = cross(z, x);
  const side = dot(left, operator.direction(1, isFlat ? left : Y)) < -PARALLEL ? -1 : 1;
  const scale = operator.number(3, 1);
  const scaleY = operator.number(isFlat ? 4 : 5, scale);
  const scaleZ = isFlat ? scale : operator.number(6, scale);
  if (scale * scaleY * scaleZ === 0) throw operator.fault('has a scale of zero');
  return transformOf(
    times(x, scale),
    times(left, side * scaleY),
    times(z, scaleZ),
    operator.point(2),
  );
}
