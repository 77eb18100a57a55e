import { mergeNearVertices } from '../../geometry/cluster.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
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
import { CRACK_WIDTH } from './cracks.js';

/** A rim that turns by less than about 1° runs straight on, as it does at a T-junction. */
const STRAIGHT_COSINE = 0.9998;

/** Each round of bridging reaches this many times further. */
const BRIDGE_GROWTH = 4;

export type Edge = readonly [from: number, to: number];

/** An opening, and the cone from its centre that caps it. */
export interface Rim {
  edges: Edge[];
  centre: Vec3;
  perimeter: number;
  area: number;
}

/** The openings that these boundary edges surround. */
export function findRims(points: Float64Array, edges: Edge[]): Rim[] {
  return findLoops(points, edges).map((loop) => measureRim(points, loop));
}

/** Splits edges into loops that visit no vertex twice, and chains that could not be closed. */
function findLoops(points: Float64Array, edges: Edge[]): Edge[][] {
  const nodeOf = bridgeCracks(points, edges);
  const leaving = new Map<number, Edge[]>();
  for (const edge of edges) {
    const node = nodeOf(edge[0]);
    addToGroup(leaving, node, edge);
  }
  const loops: Edge[][] = [];
  for (const start of leaving.keys()) {
    const path: Edge[] = [];
    const reachedAt = new Map([[start, 0]]);
    for (let node = start, edge; (edge = leaving.get(node)?.pop());) {
      path.push(edge);
      node = nodeOf(edge[1]);
      const earlier = reachedAt.get(node);
      if (earlier !== undefined) {
        const loop = path.splice(earlier);
        for (const [, to] of loop) reachedAt.delete(nodeOf(to));
        loops.push(loop);
      }
      reachedAt.set(node, path.length);
    }
    if (path.length > 0) loops.push(path);
  }
  return loops;
}

/**
 * A rim is broken wherever a crack runs into it. This gives both banks one number, the nearest
 * first, so that a rim narrower than the widest crack keeps its shape.
 */
function bridgeCracks(points: Float64Array, edges: Edge[]): (vertex: number) => number {
  const nodes = new Map<number, number>();
  const nodeOf = (vertex: number): number => nodes.get(vertex) ?? vertex;
  let loose = edges.flatMap(([from, to]) => [
    { vertex: from, way: 1 },
    { vertex: to, way: -1 },
  ]);
  for (let radius = SEAM_WIDTH; radius < BRIDGE_GROWTH * CRACK_WIDTH; radius *= BRIDGE_GROWTH) {
    const surplus = new Map<number, number>();
    for (const { vertex, way } of loose) {
      surplus.set(nodeOf(vertex), (surplus.get(nodeOf(vertex)) ?? 0) + way);
    }
    loose = loose.filter(({ vertex }) => surplus.get(nodeOf(vertex)) !== 0);
    if (loose.length === 0) break;
    const leaders = Uint32Array.from(loose, ({ vertex }) => nodeOf(vertex));
    mergeNearVertices(points, leaders, radius);
    loose.forEach(({ vertex }, i) => nodes.set(vertex, leaders[i]));
  }
  return nodeOf;
}

function measureRim(points: Float64Array, edges: Edge[]): Rim {
  const segments = edges.map((edge) => edge.map((vertex) => vertexAt(points, vertex)));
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
  return { edges, centre, perimeter, area };
}

export function countCorners(points: Float64Array, { edges }: Rim): number {
  const ways = edges.map(([from, to]) => subtract(vertexAt(points, to), vertexAt(points, from)));
  let corners = 0;
  // Against the start of each run, so that a finely divided circle is not taken for a line.
  let run = ways[ways.length - 1];
  for (const way of ways) {
    if (dot(run, way) >= STRAIGHT_COSINE * length(run) * length(way)) continue;
    corners++;
    run = way;
  }
  return corners;
}
