import { cross, dot, length, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { following } from '../half-edges.js';
import { CRACK_ASPECT, gapBetween, GROWTH, type Widths } from '../stitch.js';
import { connectVertices } from '../topology.js';

/** The widest crack, in diagonals: what coarse faces, meshed one by one, leave along a curve. */
const CRACK_WIDTH = 5e-3;

/** A soup's connected pieces have fewer vertices than a box on average, and so are no bodies. */
const SOUP_PIECE_VERTICES = 8;

/** Its multiples spread the samples evenly, and in step with no pattern of the mesh. */
const GOLDEN_RATIO = 1.618033988749895;

/** How many of a soup's vertices are measured, each against all the others. */
const SAMPLES = 16;

/** With fewer samples whose edge has a partner, the triangles are loose and not cracked. */
const LEAST_CRACKED = 3;

/** Up to this many corners, it costs little to look for cracks where the samples show none. */
const FEW_CORNERS = 4096;

/**
 * A soup shows how far the copies of its vertices lie apart. That is then its seam width, which
 * spares the rounds that would close nothing, or only some of a face's layers.
 */
export function chooseWidths(points: Float64Array, corners: Uint32Array, seam: number): Widths {
  const crack = Math.max(seam, CRACK_WIDTH);
  // A root holds minus the size of its set, and an unused vertex is alone in one.
  const pieces = connectVertices(points.length / 3, corners).filter((parent) => parent < -1);
  const vertexCount = pieces.reduce((sum, parent) => sum - parent, 0);
  if (vertexCount >= SOUP_PIECE_VERTICES * pieces.length) return { seam, crack };
  const spreads = Array.from({ length: SAMPLES }, (_, sample) => {
    const at = Math.floor(((sample * GOLDEN_RATIO) % 1) * corners.length);
    const edge = gapBetween(points, corners[at], corners[following(at)]);
    const widest = Math.min(crack, CRACK_ASPECT * edge);
    const near = cornersNear(points, corners, at, widest);
    const hasPartner = near.some((other) => runsAlong(points, corners, at, other, widest));
    return hasPartner
      ? spreadOf(
          points,
          corners[at],
          near.map((other) => corners[other]),
          widest,
        )
      : 0;
  })
    .filter((spread) => spread > 0)
    .sort((p, q) => p - q);
  if (spreads.length < LEAST_CRACKED)
    return { seam, crack: corners.length > FEW_CORNERS ? seam : crack };
  // The upper quartile, since a copy that is left out does more harm than a seam too wide.
  return { seam: Math.max(seam, spreads[Math.floor(0.75 * spreads.length)]), crack };
}

/** The other corners within `reach` of the one at `at`. */
function cornersNear(
  points: Float64Array,
  corners: Uint32Array,
  at: number,
  reach: number,
): number[] {
  const near: number[] = [];
  const x = points[3 * corners[at]];
  for (let other = 0; other < corners.length; other++) {
    if (other === at || Math.abs(points[3 * corners[other]] - x) > reach) continue;
    if (gapBetween(points, corners[at], corners[other]) <= reach) near.push(other);
  }
  return near;
}

/** Whether either edge at the corner `other` stays within `reach` of the one that leaves `at`. */
function runsAlong(
  points: Float64Array,
  corners: Uint32Array,
  at: number,
  other: number,
  reach: number,
): boolean {
  const way = (from: number, to: number): Vec3 =>
    subtract(vertexAt(points, corners[to]), vertexAt(points, corners[from]));
  const edge = way(at, following(at));
  return [following(other), following(following(other))].some((end) => {
    const partner = way(other, end);
    const longer = Math.max(length(edge), length(partner));
    return dot(edge, partner) > 0 && length(cross(edge, partner)) <= reach * longer;
  });
}

/** Twice as far as the near vertices reach before a wider gap parts them from the rest, or 0. */
function spreadOf(points: Float64Array, vertex: number, near: number[], widest: number): number {
  const gaps = [...new Set(near)]
    .filter((other) => other !== vertex)
    .map((other) => gapBetween(points, vertex, other))
    .sort((p, q) => p - q);
  // At least three faces meet at a vertex, so the first two are its copies.
  const last = gaps.find((gap, i) => i > 0 && gaps[i + 1] > GROWTH * gap) ?? gaps.at(-1) ?? 0;
  return Math.min(2 * last, widest);
}
