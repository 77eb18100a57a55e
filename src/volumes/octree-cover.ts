import { usedBounds } from '../geometry/bounds.js';
import { SolidhitError } from '../math/errors.js';
import { badOption, readFlag, readOptions } from '../math/options.js';
import { add, greatest, midpoint, subtract, vec3, vectorAt, vertexAt } from '../math/vec3.js';
import { containsPoint } from '../query/contains-point.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import { triangleMeetsBox } from './triangle-box.js';
import type { Aabb } from './volume.js';

/** 256 cells across. A cube's cover then has 896,512 boxes, and each level has four times more. */
const DEEPEST = 8;

/** As objects, this many boxes take hundreds of megabytes. */
const MOST_BOXES = 1_000_000;

/**
 * The cells of an octree that cover a mesh, in its own coordinates: every cell at `depth` that a
 * triangle touches and, for a solid, the largest cells inside it.
 */
export function coverWithOctree(
  mesh: TriangleMesh,
  options: {
    /** From 0, which is one cube around the mesh, to 8. */
    depth: number;
    /** Whether to fill a solid's inside. Default: true. */
    interior?: boolean;
  },
): Aabb[] {
  const given = readOptions(options, 'coverWithOctree', ['depth', 'interior']);
  const depth = readDepth(given.depth);
  const interior = readFlag(given.interior, 'interior') ?? true;
  const body = meshBody(mesh, 'mesh');
  if (body.triangleCount === 0) return [];
  const positions = body.copyPositions();
  const indices = body.copyIndices();
  const isFilled = interior && mesh.solid;

  const cover: Aabb[] = [];
  const keep = (cell: Aabb): void => {
    if (cover.push(cell) > MOST_BOXES) throw tooManyBoxes(depth);
  };
  const meets = (triangle: number, cell: Aabb): boolean =>
    triangleMeetsBox(
      vertexAt(positions, indices[3 * triangle]),
      vertexAt(positions, indices[3 * triangle + 1]),
      vertexAt(positions, indices[3 * triangle + 2]),
      cell,
    );
  const visit = (cell: Aabb, candidates: number[], level: number): void => {
    if (level === depth) {
      if (candidates.some((triangle) => meets(triangle, cell))) return keep(cell);
    } else {
      const triangles = candidates.filter((triangle) => meets(triangle, cell));
      if (triangles.length > 0)
        return split(cell).forEach((part) => visit(part, triangles, level + 1));
    }
    // No surface crosses this cell, so its middle speaks for all of it.
    if (isFilled && containsPoint(mesh, null, midpoint(cell.min, cell.max))) keep(cell);
  };
  const everyTriangle = Array.from({ length: body.triangleCount }, (_, triangle) => triangle);
  visit(rootCube(positions, indices), everyTriangle, 0);
  return cover;
}

function readDepth(depth: number | undefined): number {
  if (typeof depth !== 'number' || depth < 0 || depth !== Math.floor(depth)) {
    throw badOption('depth', depth, `a whole number from 0 to ${DEEPEST}`);
  }
  if (depth <= DEEPEST) return depth;
  throw new SolidhitError(
    'LIMIT_EXCEEDED',
    `depth is ${depth} and the limit is ${DEEPEST}; for finer boxes, cover the mesh in parts.`,
  );
}

function tooManyBoxes(depth: number): SolidhitError {
  return new SolidhitError(
    'LIMIT_EXCEEDED',
    `At depth ${depth} the cover has more than ${MOST_BOXES} boxes, the limit; lower the depth.`,
  );
}

/** It starts at the mesh's lowest corner, so that a flat mesh lies in one layer and not between two. */
function rootCube(positions: Float64Array, indices: Uint32Array): Aabb {
  const bounds = usedBounds(positions, indices);
  const min = vectorAt(bounds.min, 0);
  const max = vectorAt(bounds.max, 0);
  const { x, y, z } = subtract(max, min);
  const side = Math.max(x, y, z);
  return { kind: 'aabb', min, max: greatest(max, add(min, vec3(side, side, side))) };
}

/** Neighbours share the very same planes, so rounding leaves no gap between them. */
function split({ min, max }: Aabb): Aabb[] {
  const parts: Aabb[] = [];
  for (const z of halve(min.z, max.z)) {
    for (const y of halve(min.y, max.y)) {
      for (const x of halve(min.x, max.x)) {
        parts.push({ kind: 'aabb', min: vec3(x[0], y[0], z[0]), max: vec3(x[1], y[1], z[1]) });
      }
    }
  }
  return parts;
}

/** A range with no float inside it stays whole. */
function halve(low: number, high: number): number[][] {
  const middle = (low + high) / 2;
  return low < middle && middle < high
    ? [
        [low, middle],
        [middle, high],
      ]
    : [[low, high]];
}
