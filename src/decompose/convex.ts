import { buildHull, type Hull } from '../geometry/hull.js';
import { roughVolume } from '../geometry/hull-simplex.js';
import { add, distance, dot, length, times, vec3, vertexAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import {
  areaVector,
  heightOver,
  type Plane,
  planeThrough,
  type Triangle,
  triangleAt,
} from './plane.js';
import { SLIVER_RATIO } from './tolerances.js';

export const verticesOf = ({ positions }: Hull): Vec3[] =>
  Array.from({ length: positions.length / 3 }, (_, i) => vertexAt(positions, i));

export const hullOf = (points: Vec3[]): Hull =>
  buildHull(Float64Array.from(points.flatMap(({ x, y, z }) => [x, y, z])));

export const meanOf = (points: Vec3[]): Vec3 =>
  times(points.reduce(add, vec3(0, 0, 0)), 1 / points.length);

export function volumeOf({ positions, indices }: Hull): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    sum -= roughVolume(positions, indices[i], indices[i + 1], indices[i + 2], 0);
  }
  return sum / 6;
}

export function areaOf(hull: Hull): number {
  let sum = 0;
  for (let i = 0; i < hull.indices.length / 3; i++) sum += length(areaVector(triangleAt(hull, i)));
  return sum / 2;
}

/** null for a sliver. */
export function planeOf(triangle: Triangle): Plane | null {
  const [a, b, c] = triangle;
  const normal = areaVector(triangle);
  const longest = Math.max(distance(a, b), distance(b, c), distance(c, a));
  const size = length(normal);
  return size > SLIVER_RATIO * longest ** 2 ? planeThrough(a, times(normal, 1 / size)) : null;
}

export function wallsOf(hull: Hull): Plane[] {
  const planes = Array.from({ length: hull.indices.length / 3 }, (_, i) =>
    planeOf(triangleAt(hull, i)),
  );
  return planes.filter((plane) => plane !== null);
}

/** How far a point is behind the nearest wall. */
export function depthBehind(walls: Plane[], point: Vec3): number {
  let depth = Infinity;
  for (const wall of walls) depth = Math.min(depth, -heightOver(wall, point));
  return depth;
}

/** How far a point can move before it passes out through a wall. */
export function roomAlong(walls: Plane[], point: Vec3, direction: Vec3): number {
  let room = Infinity;
  for (const wall of walls) {
    const speed = dot(wall.normal, direction);
    if (speed > 0) room = Math.min(room, -heightOver(wall, point) / speed);
  }
  return room;
}
