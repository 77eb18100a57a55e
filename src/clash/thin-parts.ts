// No point of a thin solid is deep in it, so to `classify` two ducts that pass through each other
// only touch. Such pairs get a second look.
import { vertexAt } from '../math/vec3.js';
import { type Classification, relate } from '../query/classify.js';
import { penetration } from '../query/penetration.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { MeshHandle } from '../shapes/triangle-mesh.js';
import { isSolid } from './assembly.js';
import { measureSurface } from './repair/triangles.js';

/** In tolerances. Below 2 no point is deep; the rest allows for a frame or flange in the mean. */
const THIN = 4;

/** Materials overlap, beyond rounding, from this share of the greater thickness. */
const LEAST_OVERLAP = 1 / 8;

/** In tolerances: a rod of no more girth is too narrow for a sheet to be seen crossing it. */
const SLENDER = 12;

/** The share of a rod's mean thickness, which is its radius, from which its core begins. */
const ROD_CORE = 3 / 4;

export interface Gauge {
  thickness: number;
  /** Area over length, which for a rod is the way round it. */
  girth: number;
}

export interface MeasuredPart extends Gauge {
  shape: Shape;
  pose: Float64Array;
}

export function isThin({ thickness }: Gauge, tolerance: number): boolean {
  return thickness <= THIN * tolerance;
}

/** Under the linear part of a pose, and from the first point, so that position costs no precision. */
function posed(points: Float64Array, pose: Float64Array): Float64Array {
  const out = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - points[0];
    const y = points[i + 1] - points[1];
    const z = points[i + 2] - points[2];
    for (let axis = 0; axis < 3; axis++) {
      out[i + axis] = pose[axis] * x + pose[3 + axis] * y + pose[6 + axis] * z;
    }
  }
  return out;
}

function gaugeMesh(positions: Float64Array, indices: Uint32Array, length: number): Gauge {
  const { area, volume } = measureSurface({ positions, indices }, vertexAt(positions, indices[0]));
  return { thickness: (2 * Math.abs(volume)) / area, girth: area / length };
}

function sidesOf(outline: Float64Array, pose: Float64Array): number[] {
  return [0, 1, 2].map((axis) => {
    const values = outline.filter((_, i) => i % 3 === axis).sort();
    const stretch = Math.hypot(...pose.subarray(3 * axis, 3 * axis + 3));
    return stretch * (values[values.length - 1] - values[0]);
  });
}

/**
 * The thickness is a solid mesh's mean one, and any other solid's least side. It is Infinity for what
 * needs no second look: a surface, whose crossings `classify` has found, and a shape with no end.
 */
export function gaugeOf(shape: Shape, pose: Float64Array): Gauge {
  const outline = isSolid(shape) ? shapeBody(shape, 'shape').outline() : null;
  if (outline === null) return { thickness: Infinity, girth: Infinity };
  const sides = sidesOf(outline, pose);
  if (!(shape instanceof MeshHandle)) return { thickness: Math.min(...sides), girth: Infinity };
  const { positions, indices } = shape.body('shape').viewData();
  return gaugeMesh(posed(positions, pose), indices, Math.hypot(...sides));
}

/** For thin parts that `classify` calls touching: their clash, if they pass through each other. */
export function findThinClash(
  a: MeasuredPart,
  b: MeasuredPart,
  tolerance: number,
): Classification | null {
  const pair = [a.shape, a.pose, b.shape, b.pose] as const;
  const findDeeperThan = (depth: number, asSheets: boolean): Classification | null => {
    const found = relate(...pair, depth, asSheets);
    return found.relation === 'touching' ? null : found;
  };
  // Plates slotted into each other cross as seen from afar, but share no material.
  const overlap = findDeeperThan(LEAST_OVERLAP * Math.max(a.thickness, b.thickness), false);
  if (overlap === null) return null;
  if (a.shape instanceof MeshHandle && b.shape instanceof MeshHandle) {
    const crossing = findDeeperThan(tolerance, true);
    const rod = a.girth < b.girth ? a : b;
    if (crossing !== null || rod.girth > SLENDER * tolerance) return crossing;
    if (findDeeperThan(ROD_CORE * rod.thickness, false) === null) return null;
  }
  const depth = penetration(...pair)?.depth ?? 0;
  return depth > tolerance ? { ...overlap, relation: 'overlapping', depth } : null;
}
