import { isMirror, mapPoints } from '../../math/affine.js';
import { cross, dot, isAtMost, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { joinMeshes } from '../join.js';
import type { Transform } from './transforms.js';

/** The triangles of one item. They are closed, unless the item is only a surface. */
export interface Solid {
  positions: Float64Array;
  indices: Uint32Array;
}

export function solidOf(points: Vec3[], indices: number[]): Solid {
  const positions = new Float64Array(3 * points.length);
  points.forEach(({ x, y, z }, i) => {
    positions[3 * i] = x;
    positions[3 * i + 1] = y;
    positions[3 * i + 2] = z;
  });
  return { positions, indices: Uint32Array.from(indices) };
}

/** A solid of these corners, three for each triangle. Those that are one object are one vertex. */
export function solidOfCorners(corners: Vec3[]): Solid {
  const numbers = new Map<Vec3, number>();
  const indices = corners.map((corner) => {
    if (!numbers.has(corner)) numbers.set(corner, numbers.size);
    return numbers.get(corner) ?? 0;
  });
  return solidOf([...numbers.keys()], indices);
}

export const flipped = ({ positions, indices }: Solid): Solid => ({
  positions,
  indices: indices.map((_, i) => indices[i + [0, 1, -1][i % 3]]),
});

export function moved({ positions, indices }: Solid, transform: Transform): Solid {
  const solid = { positions: mapPoints(transform, positions), indices };
  return isMirror(transform) ? flipped(solid) : solid;
}

/** Negative if the triangles face inwards. */
export function volumeOf({ positions, indices }: Solid): number {
  const origin = vertexAt(positions, 0);
  const corner = (i: number): Vec3 => subtract(vertexAt(positions, indices[i]), origin);
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    volume += dot(corner(i), cross(corner(i + 1), corner(i + 2)));
  }
  return volume / 6;
}

export const outwards = (solid: Solid): Solid => (volumeOf(solid) < 0 ? flipped(solid) : solid);

export interface Box {
  min: Vec3;
  max: Vec3;
}

export const overlap = (a: Box, b: Box): boolean =>
  isAtMost(a.min, b.max) && isAtMost(b.min, a.max);

export function boxOf({ positions }: Solid): Box {
  const [min, max] = [Infinity, -Infinity].map((value) => [value, value, value]);
  positions.forEach((value, i) => {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  });
  return { min: vertexAt(min, 0), max: vertexAt(max, 0) };
}

export function joined(solids: Solid[]): Solid {
  const { positions, indices } = joinMeshes(solids);
  return { positions: positions instanceof Float64Array ? positions : new Float64Array(), indices };
}
