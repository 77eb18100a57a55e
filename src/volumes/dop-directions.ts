import { vertexAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { Dop } from './volume.js';

// Towards the faces, edges and corners of a cube. They are not unit, which keeps products exact.
const FACES = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const EDGES = [1, 1, 0, 1, -1, 0, 1, 0, 1, 1, 0, -1, 0, 1, 1, 0, 1, -1];
const CORNERS = [1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1];

const known: Partial<Record<Dop['k'], readonly Vec3[]>> = {};

export function directionsOf(k: Dop['k']): readonly Vec3[] {
  return (known[k] ??= listDirections(k));
}

function listDirections(k: Dop['k']): Vec3[] {
  const packed = FACES.concat(k >= 18 ? EDGES : [], k === 14 || k === 26 ? CORNERS : []);
  return Array.from({ length: k / 2 }, (_, i) => vertexAt(packed, i));
}
