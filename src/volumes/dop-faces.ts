import { invalidGeometry } from '../geometry/number-array.js';
import { frameAround, fromFrame } from '../math/frames.js';
import {
  add,
  addScaled,
  distance,
  dot,
  length,
  midpoint,
  subtract,
  sumOfSizes,
  times,
  vec3,
  vectorAt,
} from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { directionsOf } from './dop-directions.js';
import { readVolume } from './read.js';
import { type Dop, ROUNDING } from './volume.js';

/** The points with normal . point <= offset. The normal is unit. */
interface HalfSpace {
  normal: Vec3;
  offset: number;
}

/**
 * A DOP's faces, for drawing: convex polygons, counter-clockwise from outside. A plane that only
 * touches at an edge or a corner has none.
 */
export function listDopFaces(dop: Dop): Vec3[][] {
  const own = readVolume(dop, 'dop');
  if (own.kind !== 'dop') throw invalidGeometry(`dop is of kind '${own.kind}'; pass a 'dop'.`);
  const min = vectorAt(own.min, 0);
  const max = vectorAt(own.max, 0);
  const center = midpoint(min, max);
  const reach = distance(min, max);
  const noise = ROUNDING * (sumOfSizes(center) + reach);
  const sides = directionsOf(own.k).flatMap((direction, i): HalfSpace[] => {
    const shrink = 1 / length(direction);
    const middle = dot(direction, center);
    return [
      { normal: times(direction, shrink), offset: (own.max[i] - middle) * shrink },
      { normal: times(direction, -shrink), offset: (middle - own.min[i]) * shrink },
    ];
  });
  return sides
    .map((side) => sides.reduce((face, other) => clip(face, other, noise), squareOn(side, reach)))
    .filter((face) => face.length >= 3)
    .map((face) => face.map((corner) => add(center, corner)));
}

function squareOn({ normal, offset }: HalfSpace, reach: number): Vec3[] {
  const frame = frameAround(normal);
  const corner = (v: number, w: number): Vec3 =>
    fromFrame(frame, vec3(offset, v * reach, w * reach));
  return reach > 0 ? [corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)] : [];
}

/** A corner within `noise` of the plane is on it, so that planes through a corner do not split it. */
function clip(polygon: Vec3[], { normal, offset }: HalfSpace, noise: number): Vec3[] {
  const heights = polygon
    .map((corner) => dot(normal, corner) - offset)
    .map((height) => (Math.abs(height) <= noise ? 0 : height));
  return polygon.flatMap((corner, i) => {
    const next = (i + 1) % polygon.length;
    const kept = heights[i] <= 0 ? [corner] : [];
    if (Math.sign(heights[i]) * Math.sign(heights[next]) >= 0) return kept;
    const share = heights[i] / (heights[i] - heights[next]);
    return [...kept, addScaled(corner, subtract(polygon[next], corner), share)];
  });
}
