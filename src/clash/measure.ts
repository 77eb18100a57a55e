// A part's size and thickness under its pose. Neither changes when the part is turned or moved.
import type { Triangles } from '../geometry/compact.js';
import { counted } from '../geometry/windings.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { MeshHandle } from '../shapes/triangle-mesh.js';

/** From the point at `origin`, and under the linear part alone, so that position costs no precision. */
function posedOffsets(points: Float64Array, origin: number, m: Float64Array): Float64Array {
  const offsets = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - points[origin];
    const y = points[i + 1] - points[origin + 1];
    const z = points[i + 2] - points[origin + 2];
    for (let axis = 0; axis < 3; axis++) {
      offsets[i + axis] = m[axis] * x + m[3 + axis] * y + m[6 + axis] * z;
    }
  }
  return offsets;
}

function farthestFrom(
  points: Float64Array,
  from: number,
  m: Float64Array,
): { at: number; distance: number } {
  let at = from;
  let greatest = 0;
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - points[from];
    const y = points[i + 1] - points[from + 1];
    const z = points[i + 2] - points[from + 2];
    const squared =
      (m[0] * x + m[3] * y + m[6] * z) ** 2 +
      (m[1] * x + m[4] * y + m[7] * z) ** 2 +
      (m[2] * x + m[5] * y + m[8] * z) ** 2;
    if (squared <= greatest) continue;
    at = i;
    greatest = squared;
  }
  return { at, distance: Math.sqrt(greatest) };
}

/** The distance between the ends of the points, by two sweeps. For a box it is the diagonal. */
export function sizeOf(points: Float64Array, pose: Float64Array): number {
  return farthestFrom(points, farthestFrom(points, 0, pose).at, pose).distance;
}

/** Twice the volume over the area, which for a plate is its thickness. */
function meanThickness({ positions, indices }: Triangles, pose: Float64Array): number {
  const p = posedOffsets(positions, 3 * indices[0], pose);
  let twiceArea = 0;
  let sixfoldVolume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    // prettier-ignore
    const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2],
      vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2],
      nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
    twiceArea += Math.sqrt(nx * nx + ny * ny + nz * nz);
    sixfoldVolume += p[a] * nx + p[a + 1] * ny + p[a + 2] * nz;
  }
  return twiceArea > 0 ? (2 * Math.abs(sixfoldVolume)) / (3 * twiceArea) : Infinity;
}

function leastSide(outline: Float64Array, pose: Float64Array): number {
  const sides = [0, 1, 2].map((axis) => {
    const values = outline.filter((_, i) => i % 3 === axis).sort();
    const stretch = Math.hypot(...pose.subarray(3 * axis, 3 * axis + 3));
    return stretch * (values[values.length - 1] - values[0]);
  });
  return Math.min(...sides);
}

/** A solid mesh's mean thickness, and any other solid's least side. Infinity for a surface. */
export function thicknessOf(shape: Shape, pose: Float64Array): number {
  if (shape instanceof MeshHandle) {
    const { positions, indices, windings, solid } = shape.body('shape').viewData();
    return solid
      ? meanThickness({ positions, indices: counted(indices, windings) }, pose)
      : Infinity;
  }
  const outline = shapeBody(shape, 'shape').outline();
  return outline ? leastSide(outline, pose) : Infinity;
}
