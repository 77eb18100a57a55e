// A part is the solid within a convex cell. Its extreme points are on the solid's surface or are
// corners of the cell, so cuts need no caps, and nothing depends on how triangles join or face.
import { vertexAt } from '../math/vec3.js';
import { type Cell, cornersOf, cutCell } from './cell.js';
import { crossingOf, heightsOver, type Plane, type Surface } from './plane.js';
import type { Solid } from './solid.js';

/** The solid's triangles, clipped to the cell. Every vertex is used. */
export interface Part extends Surface {
  cell: Cell;
}

/** Points whose hull is the part's. */
export function pointsOf({ positions, cell }: Part): Float64Array {
  const corners = cornersOf(cell).filter((corner) => corner.isInSolid);
  const points = new Float64Array(positions.length + 3 * corners.length);
  points.set(positions);
  corners.forEach(({ point }, i) => {
    points.set([point.x, point.y, point.z], positions.length + 3 * i);
  });
  return points;
}

/** The parts behind and in front of the plane. */
export function cutPart(part: Part, plane: Plane, solid: Solid): Part[] {
  const { positions, indices } = part;
  const sides = cutCell(part.cell, plane, solid).map((cell) => ({
    cell,
    positions: [] as number[],
    indices: [] as number[],
  }));
  const heights = heightsOver(plane, positions);
  const sideOf = (vertex: number): number => (heights[vertex] > 0 ? 1 : 0);
  const renumbered = heights.map((_, v) => {
    const kept = sides[sideOf(v)].positions;
    return kept.push(positions[3 * v], positions[3 * v + 1], positions[3 * v + 2]) / 3 - 1;
  });

  const crossings = new Map<number, number[]>();
  /** The number, on each side, of the vertex where an edge is cut. */
  const cutEdge = (a: number, b: number): number[] => {
    if (a > b) return cutEdge(b, a);
    const key = a * heights.length + b;
    let numbers = crossings.get(key);
    if (!numbers) {
      const [from, to] = [vertexAt(positions, a), vertexAt(positions, b)];
      const { x, y, z } = crossingOf(plane, from, heights[a], to, heights[b]);
      numbers = sides.map((side) => side.positions.push(x, y, z) / 3 - 1);
      crossings.set(key, numbers);
    }
    return numbers;
  };
  const cutTriangle = (lone: number, b: number, c: number): void => {
    const [near, far] = [sideOf(lone), sideOf(b)];
    const [ab, ac] = [cutEdge(lone, b), cutEdge(lone, c)];
    sides[near].indices.push(renumbered[lone], ab[near], ac[near]);
    sides[far].indices.push(ab[far], renumbered[b], renumbered[c], ab[far], renumbered[c], ac[far]);
  };

  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i];
    const b = indices[i + 1];
    const c = indices[i + 2];
    if (sideOf(a) !== sideOf(b)) {
      if (sideOf(b) === sideOf(c)) cutTriangle(a, b, c);
      else cutTriangle(b, c, a);
    } else if (sideOf(a) !== sideOf(c)) cutTriangle(c, a, b);
    else sides[sideOf(a)].indices.push(renumbered[a], renumbered[b], renumbered[c]);
  }
  return sides;
}
