import { allocate } from '../geometry/allocate.js';
import { SEAM_WIDTH } from '../geometry/seams.js';
import type { KernelHull } from '../runtime/kernel-hull.js';
import type { KernelMesh } from '../runtime/kernel-mesh.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { setMeshHull } from '../runtime/penetration.js';
import { boundingHull } from './convex-hull.js';
import { MeshStorage } from './mesh-storage.js';

/** As a share of the diagonal, a dent no deeper than a closed seam is wide does not count. */
const SHALLOW_DENT = SEAM_WIDTH;

/** Float32 coordinates far from the origin round deeper dents, which are forgiven up to this share. */
const DEEPEST_ROUNDED_DENT = 1e-4;
const FLOAT32_ROUNDING = 2 ** -22;

/** Gives each mesh the hull that penetration needs, which may move the kernel's views. Neither is empty. */
export function readyHulls(a: KernelShape, b: KernelShape): void {
  if (a instanceof MeshStorage) a.hull ??= findMeshHull(a);
  if (b instanceof MeshStorage) b.hull ??= findMeshHull(b);
}

function findMeshHull(mesh: KernelMesh): KernelHull {
  const points = usedPositions(mesh);
  const tolerance = dentTolerance(points, mesh.outline());
  mesh.ready();
  const hull = boundingHull(points);
  setMeshHull(mesh, hull, tolerance);
  return hull;
}

/** Vertices that no triangle uses are not part of the shape. */
function usedPositions(mesh: KernelMesh): Float64Array {
  const positions = mesh.copyPositions();
  const isUsed = allocate(Uint8Array, positions.length / 3);
  for (const vertex of mesh.copyIndices()) isUsed[vertex] = 1;
  let length = 0;
  for (let i = 0; i < positions.length; i += 3) {
    if (!isUsed[i / 3]) continue;
    for (let axis = 0; axis < 3; axis++) positions[length++] = positions[i + axis];
  }
  return positions.subarray(0, length);
}

function dentTolerance(points: Float64Array, corners: Float64Array): number {
  const [low, high] = [corners.subarray(0, 3), corners.subarray(-3)];
  const diagonal = Math.hypot(...high.map((value, axis) => value - low[axis]));
  const isFloat32 = points.every((value) => value === Math.fround(value));
  const rounding = isFloat32 ? FLOAT32_ROUNDING * Math.max(...corners.map(Math.abs)) : 0;
  return Math.max(SHALLOW_DENT * diagonal, Math.min(rounding, DEEPEST_ROUNDED_DENT * diagonal));
}
