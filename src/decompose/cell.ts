import { worldAxes } from '../math/frames.js';
import { times, vec3 } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { crossingOf, heightOver, type Plane } from './plane.js';
import type { Solid } from './solid.js';
import { CORNER_REACH } from './tolerances.js';

export interface Corner {
  point: Vec3;
  isInSolid: boolean;
}

interface Edge {
  ends: [Corner, Corner];
  /** The two walls that meet here. */
  walls: [number, number];
}

/** A convex region of space: what lies behind all of its walls. */
export interface Cell {
  walls: Plane[];
  edges: Edge[];
}

export const AXES = worldAxes();

/** A cube with the whole solid well inside it. */
export function outerCell(): Cell {
  const walls = AXES.flatMap((axis) =>
    [-1, 1].map((sign) => ({ normal: times(axis, sign), offset: 1 })),
  );
  const bit = (corner: number, axis: number): number => (corner >> axis) & 1;
  const corners = Array.from({ length: 8 }, (_, i) => ({
    point: vec3(2 * bit(i, 0) - 1, 2 * bit(i, 1) - 1, 2 * bit(i, 2) - 1),
    isInSolid: false,
  }));
  const edges: Edge[] = [];
  for (let i = 0; i < 8; i++) {
    for (let axis = 0; axis < 3; axis++) {
      if (bit(i, axis)) continue;
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      edges.push({
        ends: [corners[i], corners[i | (1 << axis)]],
        walls: [2 * u + bit(i, u), 2 * v + bit(i, v)],
      });
    }
  }
  return { walls, edges };
}

export const cornersOf = (cell: Cell): Corner[] => [
  ...new Set(cell.edges.flatMap((edge) => edge.ends)),
];

/** The parts behind and in front of the plane. */
export function cutCell(cell: Cell, plane: Plane, solid: Solid): [Cell, Cell] {
  const sides: Edge[][] = [[], []];
  const crossings: { corner: Corner; walls: number[] }[] = [];
  for (const edge of cell.edges) {
    const { ends, walls } = edge;
    const [from, to] = ends.map((end) => heightOver(plane, end.point));
    if (from > 0 === to > 0) {
      sides[Number(from > 0)].push(edge);
      continue;
    }
    const point = crossingOf(plane, ends[0].point, from, ends[1].point, to);
    const corner = { point, isInSolid: solid.isNear(point, CORNER_REACH) };
    sides[Number(from > 0)].push({ ends: [ends[0], corner], walls });
    sides[Number(to > 0)].push({ ends: [corner, ends[1]], walls });
    // Two crossings on one wall are the ends of a new edge.
    for (const other of crossings) {
      const shared = walls.find((wall) => other.walls.includes(wall));
      if (shared === undefined) continue;
      for (const side of sides) {
        side.push({ ends: [other.corner, corner], walls: [shared, cell.walls.length] });
      }
    }
    crossings.push({ corner, walls });
  }
  const reversed = { normal: times(plane.normal, -1), offset: -plane.offset };
  return [
    { walls: [...cell.walls, plane], edges: sides[0] },
    { walls: [...cell.walls, reversed], edges: sides[1] },
  ];
}
