import { allocate, copyOf } from './allocate.js';
import { usedBounds } from './bounds.js';
import { mergeNearVertices } from './cluster.js';
import { cancelOpposites } from './topology.js';
import { zipsShut } from './zipper.js';

/** The widest gap that counts as closed, in diagonals of the mesh: several float32 roundings. */
export const SEAM_WIDTH = 1e-6;

/**
 * Where a mesh has detail as fine as the radius, merging may send twin vertices to different
 * neighbours. A small radius pairs most twins first, and each larger one mends what the last split.
 */
const MERGE_RADII = [SEAM_WIDTH / 16, SEAM_WIDTH / 4, SEAM_WIDTH];

/** More area per unit length than the merges and the zipper can sweep together. */
const MAX_MEAN_WIDTH = 4 * SEAM_WIDTH;

/**
 * Whether `boundary`, from findBoundary, is empty or only seams: nearly equal vertices and
 * T-junctions. The two sides of a seam must have a vertex in common somewhere, to within its width,
 * as they do wherever it ends or turns a corner.
 */
export function isSealed(
  positions: Float64Array,
  indices: Uint32Array,
  boundary: Uint32Array,
): boolean {
  if (boundary.length === 0) return true;
  const points = inDiagonals(positions, indices);
  if (spansArea(points, boundary)) return false;

  let edges: Uint32Array = copyOf(Uint32Array, boundary);
  for (const radius of MERGE_RADII) {
    mergeNearVertices(points, edges, radius);
    edges = cancelOpposites(points.length / 3, edges);
    if (edges.length === 0) return true;
  }
  return zipsShut(points, edges, SEAM_WIDTH);
}

/** Positions measured from the corner of the mesh's bounds, with their diagonal as the unit. */
export function inDiagonals(positions: Float64Array, indices: Uint32Array): Float64Array {
  const { min, max } = usedBounds(positions, indices);
  // A boundary joins distinct welded vertices, so this is not zero.
  const diagonal = Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const points = allocate(Float64Array, positions.length);
  for (let i = 0; i < points.length; i += 3) {
    points[i] = (positions[i] - min[0]) / diagonal;
    points[i + 1] = (positions[i + 1] - min[1]) / diagonal;
    points[i + 2] = (positions[i + 2] - min[2]) / diagonal;
  }
  return points;
}

/** A quick exit for most open meshes: the loops' vector area is too much for their length. */
function spansArea(points: Float64Array, edges: Uint32Array): boolean {
  let areaX = 0;
  let areaY = 0;
  let areaZ = 0;
  let length = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const from = 3 * edges[i];
    const to = 3 * edges[i + 1];
    const dx = points[to] - points[from];
    const dy = points[to + 1] - points[from + 1];
    const dz = points[to + 2] - points[from + 2];
    areaX += points[from + 1] * dz - points[from + 2] * dy;
    areaY += points[from + 2] * dx - points[from] * dz;
    areaZ += points[from] * dy - points[from + 1] * dx;
    length += Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
  return Math.hypot(areaX, areaY, areaZ) / 2 > MAX_MEAN_WIDTH * length;
}
