import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import type { Vec3 } from '../../math/vectors.js';

/** The triangle whose corners start at `at`, measured into fields that the next call overwrites. */
export class TriangleMeasure {
  area = 0;
  /** Of the cone from the apex, positive if the triangle faces away from it. */
  volume = 0;
  /** Over its longest edge, to within a factor of two. */
  height = 0;
  /** Twice as long as the area. */
  readonly normal = new Float64Array(3);

  constructor(
    private readonly points: Float64Array,
    private readonly apex: Vec3 = { x: 0, y: 0, z: 0 },
  ) {}

  of(corners: Uint32Array, at: number): this {
    const { points: p, apex, normal } = this;
    const a = 3 * corners[at];
    const b = 3 * corners[at + 1];
    const c = 3 * corners[at + 2];
    // prettier-ignore
    const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2],
      vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2],
      nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
    normal[0] = nx;
    normal[1] = ny;
    normal[2] = nz;
    this.area = Math.sqrt(nx * nx + ny * ny + nz * nz) / 2;
    this.volume = ((p[a] - apex.x) * nx + (p[a + 1] - apex.y) * ny + (p[a + 2] - apex.z) * nz) / 6;
    const squaredLength = Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz);
    this.height = (2 * this.area) / Math.sqrt(squaredLength) || 0;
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

/** With holes the volume depends on the apex, which the mean corner keeps near to them all. */
export function meanCorner({ positions, indices }: Triangles): Vec3 {
  let [x, y, z] = [0, 0, 0];
  for (let i = 0; i < indices.length; i++) {
    x += positions[3 * indices[i]];
    y += positions[3 * indices[i] + 1];
    z += positions[3 * indices[i] + 2];
  }
  return { x: x / indices.length, y: y / indices.length, z: z / indices.length };
}

export interface Measures {
  /** Unit, or zero for a triangle with no area. */
  normals: Float64Array;
  areas: Float64Array;
  heights: Float64Array;
}

export function measureEach(points: Float64Array, corners: Uint32Array): Measures {
  const normals = allocate(Float64Array, corners.length);
  const areas = allocate(Float64Array, corners.length / 3);
  const heights = allocate(Float64Array, areas.length);
  const triangle = new TriangleMeasure(points);
  for (let face = 0; face < areas.length; face++) {
    const { area, height, normal } = triangle.of(corners, 3 * face);
    areas[face] = area;
    heights[face] = height;
    if (area === 0) continue;
    for (let axis = 0; axis < 3; axis++) normals[3 * face + axis] = normal[axis] / (2 * area);
  }
  return { normals, areas, heights };
}

/** Of the angle between two faces on one edge: 1 if they lie on one another, -1 if they are flat. */
export function foldCosine(normals: Float64Array, a: number, b: number, runAlike: boolean): number {
  const cosine =
    normals[3 * a] * normals[3 * b] +
    normals[3 * a + 1] * normals[3 * b + 1] +
    normals[3 * a + 2] * normals[3 * b + 2];
  return runAlike ? cosine : -cosine;
}
