import { addToGroup } from '../../math/grouping.js';
import {
  addScaled,
  cross,
  distance,
  dot,
  length,
  midpoint,
  subtract,
  times,
  vec3,
  vertexAt,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Outlines } from './outlines.js';

/** A rim that turns by less than about 1° runs straight on, as it does at a T-junction. */
export const STRAIGHT_SINE = 0.02;

/** An edge that no opposite one cancels, and its face, which runs the other way if `way` is -1. */
export interface OpenEdge {
  from: number;
  to: number;
  face: number;
  way: number;
}

/** An opening, and the cone from its centre that caps it. */
export interface Rim {
  edges: OpenEdge[];
  centre: Vec3;
  perimeter: number;
  area: number;
  /** How far closing the cracks beside it may have moved its vertices. */
  slack: number;
}

/** The openings that these boundary edges surround. */
export function findRims(outlines: Outlines, edges: OpenEdge[]): Rim[] {
  return findLoops(edges).map((loop) => measureRim(outlines, loop));
}

/** Splits a boundary into loops that visit no vertex twice. */
function findLoops(edges: OpenEdge[]): OpenEdge[][] {
  const leaving = new Map<number, OpenEdge[]>();
  for (const edge of edges) addToGroup(leaving, edge.from, edge);
  const loops: OpenEdge[][] = [];
  for (const start of leaving.keys()) {
    const path: OpenEdge[] = [];
    const reachedAt = new Map([[start, 0]]);
    for (let vertex = start, edge; (edge = leaving.get(vertex)?.pop());) {
      path.push(edge);
      vertex = edge.to;
      const earlier = reachedAt.get(vertex);
      if (earlier !== undefined) {
        const loop = path.splice(earlier);
        for (const { to } of loop) reachedAt.delete(to);
        loops.push(loop);
      }
      reachedAt.set(vertex, path.length);
    }
  }
  return loops;
}

function measureRim({ points, slacks }: Outlines, edges: OpenEdge[]): Rim {
  const segments = edges.map(({ from, to }) => [vertexAt(points, from), vertexAt(points, to)]);
  let perimeter = 0;
  let sum = vec3(0, 0, 0);
  for (const [from, to] of segments) {
    perimeter += distance(from, to);
    sum = addScaled(sum, midpoint(from, to), distance(from, to));
  }
  const centre = perimeter > 0 ? times(sum, 1 / perimeter) : segments[0][0];
  let area = 0;
  for (const [from, to] of segments) {
    area += length(cross(subtract(from, centre), subtract(to, centre))) / 2;
  }
  const slack = edges.reduce((most, { face }) => Math.max(most, slacks[face]), 0);
  return { edges, centre, perimeter, area, slack };
}

export function findCorners(points: Float64Array, { edges, slack }: Rim): number[] {
  const ways = edges.map(({ from, to }) => subtract(vertexAt(points, to), vertexAt(points, from)));
  const corners: number[] = [];
  // Against the whole of each run, so that a finely divided circle is not taken for a line.
  let run = ways[ways.length - 1];
  ways.forEach((way, i) => {
    const play = STRAIGHT_SINE * length(run) * length(way) + slack * (length(run) + length(way));
    const isStraight = dot(run, way) > 0 && length(cross(run, way)) <= play;
    if (!isStraight) corners.push(edges[i].from);
    run = isStraight ? addScaled(run, way, 1) : way;
  });
  return corners;
}

/**
 * The mean cosine between the surface and the cap that would continue it. It is 0 at the end of a
 * tube, 1 round a hole in a wall, and 0.41 where a cube lacks a triangle.
 */
export function meanCosine({ points, normals }: Outlines, rim: Rim): number {
  let sum = 0;
  for (const edge of rim.edges) {
    const from = vertexAt(points, edge.from);
    const along = subtract(vertexAt(points, edge.to), from);
    const cap = cross(along, subtract(from, rim.centre));
    sum += (edge.way * length(along) * dot(vertexAt(normals, edge.face), cap)) / length(cap) || 0;
  }
  return sum / rim.perimeter;
}
