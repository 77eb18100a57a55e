import type { Triangles } from '../../geometry/compact.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
import type { Vec3 } from '../../math/vectors.js';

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

/** The volume is that of the cones from `apex`, positive for a surface that faces outward. */
export function measureSurface(
  { positions, indices }: Triangles,
  apex: Vec3,
): { area: number; volume: number } {
  const triangle = new TriangleMeasure(positions, apex);
  let area = 0;
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    area += triangle.of(indices, at).area;
    volume += triangle.volume;
  }
  return { area, volume };
}
