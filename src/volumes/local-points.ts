import { allocate } from '../geometry/allocate.js';
import { midpoint, subtract, sumOfSizes } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { boundPoints } from './aabb.js';

/** Keeps the scale finite for a single point. */
const SMALLEST_SCALE = 1e-300;

/** Points as (point - origin) / scale: about 1 across, wherever they lie and whatever their size. */
export interface LocalPoints {
  local: Float64Array;
  origin: Vec3;
  scale: number;
}

export function localise(points: Float64Array): LocalPoints {
  const { min, max } = boundPoints(points);
  const origin = midpoint(min, max);
  // Dividing by a power of two is exact.
  const scale = 2 ** Math.round(Math.log2(sumOfSizes(subtract(max, min)) + SMALLEST_SCALE));
  const local = allocate(Float64Array, points.length);
  for (let at = 0; at < points.length; at += 3) {
    local[at] = (points[at] - origin.x) / scale;
    local[at + 1] = (points[at + 1] - origin.y) / scale;
    local[at + 2] = (points[at + 2] - origin.z) / scale;
  }
  return { local, origin, scale };
}
