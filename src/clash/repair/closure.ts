// What "nearly closed" means. Every measure is a ratio, so neither units nor poses matter.
import type { Triangles } from '../../geometry/compact.js';
import { following } from '../../geometry/half-edges.js';
import { isSealed } from '../../geometry/seams.js';
import { findBoundary } from '../../geometry/topology.js';
import { cross, dot, length, subtract, unit, vertexAt } from '../../math/vec3.js';
import { findCracks } from './cracks.js';
import { countCorners, type Edge, findRims, type Rim } from './rims.js';
import { TriangleMeasure } from './triangles.js';

/** The share of the closed surface that holes and cracks may take. A ball cut at 45° lacks more. */
const MOST_HOLES = 1 / 8;

/** The share for lost triangles and quads, since one triangle is a quarter of a thin plate. */
const MOST_LOST_FACES = 1 / 3;
const LOST_FACE_CORNERS = 4;

/** A mouth is wider than this share of the body's mean chord. A tube's is as wide as the chord. */
const MOUTH_WIDTH = 1 / 2;

/**
 * The mean cosine between the surface and the cap that would continue it, over a rim. It is 0 at the
 * end of a tube, 1 round a hole in a wall, and 0.41 where a cube lacks a triangle.
 */
const MOUTH_COSINE = 1 / 4;

/** A consistently wound surface, with its positions in diagonals. */
export interface Skin extends Triangles {
  area: number;
  volume: number;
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
  const rims = findRims(positions, open);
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
