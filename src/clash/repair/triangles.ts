import { allocate } from '../../geometry/allocate.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
import { vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';

export interface Triangles {
  positions: Float64Array;
  indices: Uint32Array;
}

export const vertexAt = (points: Float64Array, vertex: number): Vec3 =>
  vectorAt(points, 3 * vertex);

/**
 * The same triangles without the vertices that none uses. `scratch` has a zero for each vertex and
 * is left so; with it, the cost follows the number of triangles alone.
 */
export function compact(
  { positions, indices }: Triangles,
  scratch: Uint32Array = allocate(Uint32Array, positions.length / 3),
): Triangles {
  let count = 0;
  for (let i = 0; i < indices.length; i++) scratch[indices[i]] ||= ++count;
  if (3 * count === positions.length) {
    scratch.fill(0);
    return { positions, indices };
  }
  const used = allocate(Float64Array, 3 * count);
  const renumbered = allocate(Uint32Array, indices.length);
  for (let i = 0; i < indices.length; i++) {
    const vertex = (renumbered[i] = scratch[indices[i]] - 1);
    for (let axis = 0; axis < 3; axis++) used[3 * vertex + axis] = positions[3 * indices[i] + axis];
  }
  for (let i = 0; i < indices.length; i++) scratch[indices[i]] = 0;
  return { positions: used, indices: renumbered };
}

/** The triangle whose corners start at `at`, measured into fields that the next call overwrites. */
export class TriangleMeasure {
  area = 0;
  /** Of the cone from the apex, positive if the triangle faces away from it. */
  volume = 0;
  /** Whether it is no wider than a seam, for points in diagonals. */
  isNeedle = false;

  constructor(
    private readonly points: Float64Array,
    private readonly apex: Vec3 = { x: 0, y: 0, z: 0 },
  ) {}

  of(corners: Uint32Array, at: number): this {
    const { points: p, apex } = this;
    const a = 3 * corners[at];
    const b = 3 * corners[at + 1];
    const c = 3 * corners[at + 2];
    // prettier-ignore
    const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2],
      vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2],
      nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
    this.area = Math.sqrt(nx * nx + ny * ny + nz * nz) / 2;
    this.volume = ((p[a] - apex.x) * nx + (p[a + 1] - apex.y) * ny + (p[a + 2] - apex.z) * nz) / 6;
    // The longer of two edges is at least half of the longest.
    const squaredLength = Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz);
    this.isNeedle = 2 * this.area <= SEAM_WIDTH * Math.sqrt(squaredLength);
    return this;
  }
}
