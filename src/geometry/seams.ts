import { allocate } from './allocate.js';
import { usedBounds } from './bounds.js';
import { countTo, type FindOpen, stitch } from './stitch.js';
import { cancelOpposites } from './topology.js';

/** The widest gap that counts as closed near the origin, in diagonals: several float32 roundings. */
export const SEAM_WIDTH = 1e-6;

/** Whole numbers far from the origin look like float32 values too, and their holes are real. */
const WIDEST_ROUNDING = 1 / 32;

/** In seam widths: more area per unit length than merging and splitting can sweep together. */
const MAX_MEAN_WIDTH = 4;

/** Triangles along one line split one another's edges many times over, and yet leave no hole. */
const SPARE_SPLITS = 2 ** 23;

/**
 * The widest gap that counts as closed, in diagonals. If every coordinate is a float32 value,
 * whatever array it came in, the two sides of a seam may have been rounded a whole step apart.
 */
export function seamWidth(positions: Float64Array, indices: Uint32Array): number {
  const { min, max } = usedBounds(positions, indices);
  const steps = min.map(
    (low, axis) => 2 ** (Math.floor(Math.log2(Math.max(-low, max[axis]))) - 23),
  );
  const rounding = Math.hypot(...steps) / Math.hypot(...max.map((high, axis) => high - min[axis]));
  const isRounded = (vertex: number): boolean =>
    Math.fround(positions[3 * vertex]) === positions[3 * vertex] &&
    Math.fround(positions[3 * vertex + 1]) === positions[3 * vertex + 1] &&
    Math.fround(positions[3 * vertex + 2]) === positions[3 * vertex + 2];
  return rounding > SEAM_WIDTH && indices.every(isRounded)
    ? Math.min(rounding, WIDEST_ROUNDING)
    : SEAM_WIDTH;
}

/**
 * Whether `boundary`, from findBoundary, is empty or only seams: nearly equal vertices and
 * T-junctions.
 */
export function isSealed(
  positions: Float64Array,
  indices: Uint32Array,
  boundary: Uint32Array,
): boolean {
  if (boundary.length === 0) return true;
  const points = inDiagonals(positions, indices);
  const seam = seamWidth(positions, indices);
  if (spansArea(points, boundary, seam)) return false;
  const findOpen: FindOpen = ({ ends }) => cancelOpposites(points.length / 3, ends);
  const edges = { ends: boundary, sources: countTo(boundary.length / 2) };
  const stitched = stitch(points, edges, { seam, crack: seam }, findOpen, SPARE_SPLITS);
  return findOpen(stitched).length === 0;
}

/** Positions measured from the corner of the mesh's bounds, with their diagonal as the unit. */
export function inDiagonals(positions: Float64Array, indices: Uint32Array): Float64Array {
  const { min, max } = usedBounds(positions, indices);
  const diagonal = Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]) || 1;
  const points = allocate(Float64Array, positions.length);
  for (let i = 0; i < points.length; i += 3) {
    points[i] = (positions[i] - min[0]) / diagonal;
    points[i + 1] = (positions[i + 1] - min[1]) / diagonal;
    points[i + 2] = (positions[i + 2] - min[2]) / diagonal;
  }
  return points;
}

/** A quick exit for most open meshes: the loops' vector area is too much for their length. */
function spansArea(points: Float64Array, edges: Uint32Array, seam: number): boolean {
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
  return Math.hypot(areaX, areaY, areaZ) / 2 > MAX_MEAN_WIDTH * seam * length;
}
