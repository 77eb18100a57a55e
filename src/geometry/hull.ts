import { withExactSigns } from '../runtime/exact-signs.js';
import { allocate } from './allocate.js';
import { following } from './half-edges.js';
import { findOutline, triangulateBothSides } from './hull-polygon.js';
import { findSimplex, findViewAxis } from './hull-simplex.js';
import { Quickhull } from './quickhull.js';

export interface Hull {
  /** The extreme points only, in the input's order: none lies within a face or an edge. */
  positions: Float64Array;
  /**
   * A closed surface, counter-clockwise from outside. A flat hull has both sides of its polygon, a
   * segment the one triangle 0, 1, 1, and a point 0, 0, 0.
   */
  indices: Uint32Array;
  dimension: 0 | 1 | 2 | 3;
}

/** Vertex v is joined to `neighbours` from starts[v] up to starts[v + 1]. */
export interface Neighbours {
  starts: Uint32Array;
  neighbours: Uint32Array;
}

/** The exact convex hull of one or more finite points. */
export function buildHull(points: Float64Array): Hull {
  return withExactSigns(points, (signs): Hull => {
    const simplex = findSimplex(points, signs);
    const [a, b, c] = simplex;
    if (simplex.length === 1) return hullOfCorners(points, [a, a, a], 0);
    if (simplex.length === 2) {
      return hullOfCorners(points, [Math.min(a, b), Math.max(a, b), Math.max(a, b)], 1);
    }
    if (simplex.length === 3) {
      const outline = findOutline(points, signs, findViewAxis(signs, a, b, c));
      return hullOfCorners(points, triangulateBothSides(outline), 2);
    }
    const surface = new Quickhull(points, signs, simplex);
    const { areAll, extreme } = surface.findExtremePoints();
    // Later points can leave an earlier one within a face. A second pass has none such to add.
    return areAll
      ? hullOfCorners(points, surface.listCorners(), 3)
      : buildHull(select(points, extreme));
  });
}

function select(points: Float64Array, chosen: number[]): Float64Array {
  const positions = allocate(Float64Array, 3 * chosen.length);
  for (let i = 0; i < chosen.length; i++) {
    for (let axis = 0; axis < 3; axis++) positions[3 * i + axis] = points[3 * chosen[i] + axis];
  }
  return positions;
}

/** Drops the points that no triangle uses. */
function hullOfCorners(
  points: Float64Array,
  corners: number[],
  dimension: Hull['dimension'],
): Hull {
  const renumbered = new Array<number>(points.length / 3).fill(-1);
  for (const point of corners) renumbered[point] = 0;
  const used: number[] = [];
  for (let point = 0; point < renumbered.length; point++) {
    if (renumbered[point] === 0) renumbered[point] = used.push(point) - 1;
  }
  const indices = allocate(Uint32Array, corners.length);
  for (let i = 0; i < corners.length; i++) indices[i] = renumbered[corners[i]];
  return { positions: select(points, used), indices, dimension };
}

/** Each vertex's neighbours along the triangles' edges, once each. */
export function findNeighbours({ positions, indices }: Hull): Neighbours {
  const count = positions.length / 3;
  const starts = allocate(Uint32Array, count + 1);
  for (const vertex of indices) starts[vertex]++;
  for (let vertex = 0; vertex < count; vertex++) starts[vertex + 1] += starts[vertex];
  // Every edge is run both ways, so the corners that follow a vertex are all of its neighbours.
  const ends = allocate(Uint32Array, indices.length);
  for (let i = 0; i < indices.length; i++) {
    ends[--starts[indices[i]]] = indices[following(i)];
  }

  // Only a hull without volume has repeats to drop.
  const lastSeenFrom = allocate(Int32Array, count).fill(-1);
  let kept = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const first = starts[vertex];
    starts[vertex] = kept;
    lastSeenFrom[vertex] = vertex;
    for (let i = first; i < starts[vertex + 1]; i++) {
      if (lastSeenFrom[ends[i]] === vertex) continue;
      lastSeenFrom[ends[i]] = vertex;
      ends[kept++] = ends[i];
    }
  }
  starts[count] = kept;
  return { starts, neighbours: ends.subarray(0, kept) };
}
