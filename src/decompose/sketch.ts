// Cheap stand-ins for a part, on which many cuts can be tried. They never reach the result.
import { mix } from '../geometry/hash.js';
import { buildHull } from '../geometry/hull.js';
import { addScaled, cross, dot, length, subtract, unit, vertexAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { AXES } from './cell.js';
import { areaOf, volumeOf } from './convex.js';
import type { Part } from './part.js';
import { heightsOver, rangeAlong } from './plane.js';

/** A sketch has a vertex for each occupied box of a grid with this many boxes a side. */
const GRID = 7;

/** A part with no more vertices than a sketch might have is its own sketch. */
const FEW_VERTICES = 4 * GRID * GRID;

/** Shaking points this much keeps flat faces away from slow exact arithmetic. */
const JOGGLE = 1e-10;

/** The volume of the points' hull, with a coat of the given thickness, which flat hulls have too. */
export function bulkOf(points: Float64Array, coat: number): number {
  if (points.length === 0) return 0;
  const hull = buildHull(points.map((value, i) => value + (JOGGLE * mix(1, i)) / 2 ** 31));
  return volumeOf(hull) + coat * areaOf(hull);
}

/** Three directions at right angles, along which the points are roughly longest to shortest. */
export function findAxes(positions: ArrayLike<number>): Vec3[] {
  const points = Array.from({ length: positions.length / 3 }, (_, i) => vertexAt(positions, i));
  const longestChord = (among: Vec3[]): Vec3 | null => {
    const farthestFrom = (from: Vec3): Vec3 => {
      const reaches = among.map((point) => length(subtract(point, from)));
      return among[reaches.indexOf(reaches.reduce((a, b) => Math.max(a, b)))];
    };
    const end = farthestFrom(among[0]);
    return unit(subtract(farthestFrom(end), end));
  };
  const first = longestChord(points) ?? AXES[0];
  const across = longestChord(points.map((point) => addScaled(point, first, -dot(point, first))));
  const third = across && unit(cross(first, across));
  return third ? [first, cross(third, first), third] : [first, ...AXES.slice(1)];
}

/** Merges the vertices in each box of a grid into the one that is farthest out. */
export function sketchOf(part: Part, axes: Vec3[]): Part {
  const count = part.positions.length / 3;
  if (count <= FEW_VERTICES) return part;
  const boxes = new Uint32Array(count);
  const reaches = new Float64Array(count);
  for (const normal of axes) {
    const [low, high] = rangeAlong(normal, part.positions);
    heightsOver({ normal, offset: low }, part.positions).forEach((height, vertex) => {
      const share = high > low ? height / (high - low) : 0;
      boxes[vertex] = GRID * boxes[vertex] + Math.min(Math.floor(GRID * share), GRID - 1);
      reaches[vertex] += (share - 0.5) ** 2;
    });
  }
  const leaders = new Int32Array(GRID ** 3).fill(-1);
  boxes.forEach((box, vertex) => {
    if (leaders[box] < 0 || reaches[vertex] > reaches[leaders[box]]) leaders[box] = vertex;
  });

  const positions: number[] = [];
  const numbers = leaders.map((vertex) => {
    if (vertex < 0) return -1;
    const { x, y, z } = vertexAt(part.positions, vertex);
    return positions.push(x, y, z) / 3 - 1;
  });
  const indices: number[] = [];
  const seen = new Set<number>();
  for (let i = 0; i < part.indices.length; i += 3) {
    const a = numbers[boxes[part.indices[i]]];
    const b = numbers[boxes[part.indices[i + 1]]];
    const c = numbers[boxes[part.indices[i + 2]]];
    const key =
      (Math.min(a, b, c) * leaders.length + Math.max(a, b, c)) * 3 * leaders.length + a + b + c;
    if (!seen.has(key)) indices.push(a, b, c);
    seen.add(key);
  }
  return { positions, indices, cell: part.cell };
}
