import { cross, dot, subtract, vertexAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';

/** The points with normal . point = offset. The normal is unit, and points to the front. */
export interface Plane {
  normal: Vec3;
  offset: number;
}

export interface Surface {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

export type Triangle = [Vec3, Vec3, Vec3];

export const planeThrough = (point: Vec3, normal: Vec3): Plane => ({
  normal,
  offset: dot(normal, point),
});

export const heightOver = (plane: Plane, point: Vec3): number =>
  dot(plane.normal, point) - plane.offset;

export function heightsOver({ normal, offset }: Plane, positions: ArrayLike<number>): number[] {
  const heights = [];
  for (let i = 0; i < positions.length; i += 3) {
    heights.push(
      normal.x * positions[i] + normal.y * positions[i + 1] + normal.z * positions[i + 2] - offset,
    );
  }
  return heights;
}

/** The least and the greatest value of direction . point. */
export function rangeAlong(direction: Vec3, positions: ArrayLike<number>): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const height of heightsOver({ normal: direction, offset: 0 }, positions)) {
    low = Math.min(low, height);
    high = Math.max(high, height);
  }
  return [low, high];
}

/** Where a segment meets a plane, given the heights of its ends, one of them above zero. */
export function crossingOf(plane: Plane, a: Vec3, heightA: number, b: Vec3, heightB: number): Vec3 {
  const share = heightA / (heightA - heightB);
  // A cut square to an axis is made exactly flat, so that boxes come out with eight corners.
  const { normal, offset } = plane;
  const isSquare = Math.abs(normal.x) + Math.abs(normal.y) + Math.abs(normal.z) === 1;
  const along = (from: number, to: number, slope: number): number =>
    isSquare && Math.abs(slope) === 1 ? offset * slope : from + (to - from) * share;
  return {
    x: along(a.x, b.x, normal.x),
    y: along(a.y, b.y, normal.y),
    z: along(a.z, b.z, normal.z),
  };
}

export const triangleAt = ({ positions, indices }: Surface, triangle: number): Triangle => [
  vertexAt(positions, indices[3 * triangle]),
  vertexAt(positions, indices[3 * triangle + 1]),
  vertexAt(positions, indices[3 * triangle + 2]),
];

/** The normal, as long as twice the area. */
export const areaVector = ([a, b, c]: Triangle): Vec3 => cross(subtract(b, a), subtract(c, a));
