import type { ModelPart } from '../io/index.js';

export interface Measures {
  min: number[];
  max: number[];
  area: number;
}

export const IDENTITY = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

/** The box around the parts and their total area, in world space. */
export function measure(parts: readonly ModelPart[]): Measures {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  let area = 0;
  const longest = parts.reduce((most, { mesh }) => Math.max(most, mesh.positions.length), 0);
  // Turned and scaled but not moved, so that distance from the origin costs the area no precision.
  const offsets = new Float64Array(longest);
  for (const { mesh, pose } of parts) {
    const { positions, indices } = mesh;
    const matrix = pose ?? IDENTITY;
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z, shift] = [0, 4, 8, 12].map((column) => matrix[column + axis]);
      for (let i = 0; i < positions.length; i += 3) {
        const offset = x * positions[i] + y * positions[i + 1] + z * positions[i + 2];
        offsets[i + axis] = offset;
        if (offset + shift < min[axis]) min[axis] = offset + shift;
        if (offset + shift > max[axis]) max[axis] = offset + shift;
      }
    }
    area += areaOf(offsets, indices);
  }
  return { min, max, area };
}

function areaOf(points: Float64Array, indices: Uint32Array): number {
  let doubled = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const uz = points[b + 2] - points[a + 2];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const vz = points[c + 2] - points[a + 2];
    doubled += Math.sqrt(
      (uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2,
    );
  }
  return doubled / 2;
}
