// Regions as callers give them. Each is read once, into plain data.
import { invalidGeometry } from '../../geometry/number-array.js';
import { describe, SolidhitError } from '../../math/errors.js';
import { worldAxes } from '../../math/frames.js';
import { type Plane, type PlaneLike, readPlane } from '../../math/plane.js';
import { dot, times } from '../../math/vec3.js';
import { checkNumber, readVector, type Vec3Like } from '../../math/vectors.js';
import { MOST_PLANES, type RegionData } from '../../runtime/selection.js';
import { type Lasso, readLasso } from './lasso.js';

/**
 * A part of world space, with its boundary: what is in front of all `planes` (three's `Frustum`), an
 * axis-aligned box (`Box3`), a ball (`Sphere`), or what a camera sees through a lasso.
 */
export type Region =
  | { planes: readonly PlaneLike[] }
  | { min: Vec3Like; max: Vec3Like }
  | { center: Vec3Like; radius: number }
  | Lasso;

const CODE = 'INVALID_GEOMETRY';

export function readRegion(region: Region): RegionData {
  if (typeof region === 'object' && region !== null) {
    if ('polygon' in region || 'camera' in region) return readLasso(region as Lasso);
    if ('planes' in region) return readPlanes(region.planes);
    if ('min' in region) return readBox(region.min, region.max);
    if ('center' in region) return readBall(region.center, region.radius);
  }
  throw invalidGeometry(
    `region is ${describe(region)}; pass { planes }, { min, max }, { center, radius } or { camera, polygon }.`,
  );
}

function readPlanes(planes: readonly PlaneLike[]): RegionData {
  if (!Array.isArray(planes)) {
    throw invalidGeometry(
      `region.planes is ${describe(planes)}; pass an array of { normal, constant }.`,
    );
  }
  const { length } = planes;
  if (length > MOST_PLANES) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `region.planes has ${length} planes, past the limit of ${MOST_PLANES}.`,
    );
  }
  return { planes: Array.from({ length }, (_, i) => readPlane(planes[i], `region.planes[${i}]`)) };
}

function readBox(givenMin: Vec3Like, givenMax: Vec3Like): RegionData {
  const min = readVector(givenMin, 'region.min', CODE);
  const max = readVector(givenMax, 'region.max', CODE);
  for (const axis of ['x', 'y', 'z'] as const) {
    if (min[axis] <= max[axis]) continue;
    throw invalidGeometry(
      `region.min.${axis} is ${min[axis]}, above region.max.${axis}, which is ${max[axis]}; swap them.`,
    );
  }
  const planes: Plane[] = [];
  for (const axis of worldAxes()) {
    planes.push(
      { normal: axis, constant: -dot(axis, min) },
      { normal: times(axis, -1), constant: dot(axis, max) },
    );
  }
  return { planes, bounds: Float64Array.of(min.x, min.y, min.z, max.x, max.y, max.z) };
}

function readBall(givenCenter: Vec3Like, radius: number): RegionData {
  const center = readVector(givenCenter, 'region.center', CODE);
  checkNumber(radius, 'region.radius', CODE);
  if (radius < 0) throw invalidGeometry(`region.radius is ${radius}; pass a length from 0 up.`);
  const { x, y, z } = center;
  const bounds = Float64Array.of(x, y, z, x, y, z).map((at, i) => at + (i < 3 ? -radius : radius));
  return { planes: [], ball: { center, radius }, bounds };
}
