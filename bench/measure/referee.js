import { importTestSupport } from '../test-support.js';

/** @import { Geometry, Referee, Workload } from '../types.js' */

/**
 * The tests' separating-axis test in BigInt, which shares no code with the library.
 * @type {{ trianglesIntersect(a: number[][], b: number[][]): boolean }}
 */
const oracle = await importTestSupport('oracle');

/**
 * @param {Geometry} geometry
 * @param {number} triangle
 * @param {Float64Array} m
 */
function worldCorners({ positions, indices }, triangle, m) {
  return Array.from(indices.subarray(3 * triangle, 3 * triangle + 3), (vertex) => {
    const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
    return [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
  });
}

/**
 * Exact for the float64 world coordinates of the vertices.
 * @param {Workload} workload
 * @returns {Referee}
 */
export function exactReferee({ scene, posesA, posesB }) {
  return (pose, triangleA, triangleB) => {
    const a = worldCorners(scene.a, triangleA, posesA[pose]);
    const b = worldCorners(scene.b, triangleB, posesB[pose]);
    const shareCorner = a.some((p) => b.some((q) => p.every((value, axis) => value === q[axis])));
    return shareCorner || oracle.trianglesIntersect(a, b);
  };
}
