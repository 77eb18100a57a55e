// Meshes as they arrive from scans and exports.
import { Random } from './random.js';

/** @import { Geometry } from '../types.js' */

/**
 * @param {Geometry} geometry
 * @param {number} share Of the triangles, which are removed at random.
 * @returns {Geometry}
 */
export function withHoles({ positions, indices }, share) {
  const random = new Random(5);
  const isKept = Array.from({ length: indices.length / 3 }, () => random.next() >= share);
  return { positions, indices: indices.filter((_, corner) => isKept[Math.floor(corner / 3)]) };
}

/**
 * Every triangle has its own corners, each a little out of place.
 * @param {Geometry} geometry
 * @param {number} width How far a corner may stray along an axis.
 * @returns {Geometry}
 */
export function cracked({ positions, indices }, width) {
  const random = new Random(6);
  const corners = Float32Array.from(
    { length: 3 * indices.length },
    (_, at) =>
      positions[3 * indices[Math.floor(at / 3)] + (at % 3)] + width * (2 * random.next() - 1),
  );
  return { positions: corners, indices: indices.map((_, corner) => corner) };
}

/**
 * Small triangles that share no vertex, throughout the cube from -size to size.
 * @param {number} count
 * @param {number} size
 * @returns {Geometry}
 */
export function looseTriangles(count, size) {
  const random = new Random(7);
  const positions = new Float32Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    const centre = random.inCube().multiplyScalar(size);
    for (let corner = 0; corner < 3; corner++) {
      const at = 9 * triangle + 3 * corner;
      random.inCube().multiplyScalar(0.5).add(centre).toArray(positions, at);
    }
  }
  return { positions, indices: Uint32Array.from({ length: 3 * count }, (_, corner) => corner) };
}
