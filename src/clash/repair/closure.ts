// What "nearly closed" means. Every measure is a ratio, so neither units nor poses matter.
import { mergeNearVertices } from '../../geometry/cluster.js';
import type { Triangles } from '../../geometry/compact.js';
import { following } from '../../geometry/half-edges.js';
import { isSealed, SEAM_WIDTH } from '../../geometry/seams.js';
import { findBoundary } from '../../geometry/topology.js';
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
  unit,
  vec3,
  vertexAt,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { CRACK_WIDTH, findCracks } from './cracks.js';
import { TriangleMeasure } from './triangles.js';

/** The share of the closed surface that holes and cracks may take. A ball cut at 45° lacks more. */
const MOST_HOLES = 1 / 8;

/** The share for lost triangles and quads, since one triangle is a quarter of a thin plate. */
const MOST_LOST_FACES = 1 / 3;
const LOST_FACE_CORNERS = 4;

/** A rim that turns by less than about 1° runs straight on, as it does at a T-junction. */
const STRAIGHT_COSINE = 0.9998;

/** A mouth is wider than this share of the body's mean chord. A tube's is as wide as the chord. */
const MOUTH_WIDTH = 1 / 2;

/**
 * The mean cosine between the surface and the cap that would continue it, over a rim. It is 0 at the
 * end of a tube, 1 round a hole in a wall, and 0.41 where a cube lacks a triangle.
 */
const MOUTH_COSINE = 1 / 4;

/** Each round of bridging reaches this many times further. */
const BRIDGE_GROWTH = 4;

/** A consistently wound surface, with its positions in diagonals. */
export interface Skin extends Triangles {
  area: number;
  volume: number;
}

type Edge = readonly [from: number, to: number];

/** An opening, and the cone from its centre that caps it. */
interface Rim {
  edges: Edge[];
  centre: Vec3;
  perimeter: number;
  area: number;
}

export function isNearlyClosed(skin: Skin): boolean {
  const { positions } = skin;
  const vertexCount = positions.length / 3;
  if (isSealed(positions, skin.indices, findBoundary(vertexCount, skin.indices))) return true;

  // A needle along a rim would hide which way the surface goes from there.
  const triangle = new TriangleMeasure(positions);
  const indices = skin.indices.filter((_, i) => !triangle.of(skin.indices, i - (i % 3)).isNeedle);
  const boundary = findBoundary(vertexCount, indices);
  const { partners, costs, lengths } = findCracks(positions, boundary, (_i, _j, gap, isOpposed) =>
    isOpposed ? gap : Infinity,
  );
  const open: Edge[] = [];
  let holes = 0;
  partners.forEach((partner, i) => {
    if (partner < 0) open.push([boundary[2 * i], boundary[2 * i + 1]]);
    else holes += (costs[i] * lengths[i]) / 2;
  });
  const rims = findLoops(positions, open).map((edges) => measureRim(positions, edges));
  let lostFaces = 0;
  for (const rim of rims) {
    if (countCorners(positions, rim) <= LOST_FACE_CORNERS) lostFaces += rim.area;
    else holes += rim.area;
  }
  const whole = skin.area + holes + lostFaces;
  if (holes / MOST_HOLES + lostFaces / MOST_LOST_FACES > whole) return false;

  // A rim's width is 4 area / perimeter, and a body's mean chord 4 volume / area.
  const leastWidth = (MOUTH_WIDTH * Math.abs(skin.volume)) / whole;
  const wide = rims.filter((rim) => rim.area > leastWidth * rim.perimeter);
  if (wide.length === 0) return true;
  const apexOf = findApexes({ positions, indices }, open);
  return wide.every((rim) => meanCosine(positions, rim, apexOf) >= MOUTH_COSINE);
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

function countCorners(points: Float64Array, { edges }: Rim): number {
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

/** Gives the third corner of the triangle on any of these boundary edges. */
function findApexes({ positions, indices }: Triangles, edges: Edge[]): (edge: Edge) => number {
  const keyOf = (from: number, to: number): number => from * (positions.length / 3) + to;
  const apexes = new Map(edges.map(([from, to]) => [keyOf(from, to), from]));
  for (let i = 0; i < indices.length; i++) {
    const key = keyOf(indices[i], indices[following(i)]);
    if (apexes.has(key)) apexes.set(key, indices[following(following(i))]);
  }
  return ([from, to]) => apexes.get(keyOf(from, to)) ?? from;
}

function meanCosine(points: Float64Array, rim: Rim, apexOf: (edge: Edge) => number): number {
  let sum = 0;
  for (const edge of rim.edges) {
    const from = vertexAt(points, edge[0]);
    const along = subtract(vertexAt(points, edge[1]), from);
    const surface = unit(cross(along, subtract(vertexAt(points, apexOf(edge)), from)));
    const cap = unit(cross(along, subtract(from, rim.centre)));
    if (surface && cap) sum += length(along) * dot(surface, cap);
  }
  return sum / rim.perimeter;
}
