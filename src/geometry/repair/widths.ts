import { cross, dot, length, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { allocate } from '../allocate.js';
import { mergeNearVertices } from '../cluster.js';
import { findRoot } from '../disjoint-sets.js';
import { following } from '../half-edges.js';
import { SEAM_WIDTH } from '../seams.js';
import { countTo, CRACK_ASPECT, gapBetween, GROWTH, type Widths } from '../stitch.js';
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

/** More corners than meet at any ordinary vertex. A sample looks at no more than these. */
const MOST_NEAR = 256;

/** Up to this many corners, it costs little to look for cracks where the samples show none. */
const FEW_CORNERS = 4096;

export interface Gaps extends Widths {
  /** How far apart the copies of a cracked soup's vertices lie. 0 for any other mesh. */
  spread: number;
  /** Whether it is a great many triangles that share no vertex, and show no cracks. */
  isLoose: boolean;
  /** From connectVertices. */
  pieces: Int32Array;
}

export function measureGaps(points: Float64Array, corners: Uint32Array, seam: number): Gaps {
  // A root holds minus the size of its set, and an unused vertex is alone in one.
  const pieces = connectVertices(points.length / 3, corners);
  const gaps = { seam, crack: Math.max(seam, CRACK_WIDTH), spread: 0, isLoose: false, pieces };
  let pieceCount = 0;
  let vertexCount = 0;
  for (let i = 0; i < pieces.length; i++) {
    if (pieces[i] >= -1) continue;
    pieceCount++;
    vertexCount -= pieces[i];
  }
  if (vertexCount >= SOUP_PIECE_VERTICES * pieceCount) return gaps;
  const spreads = Array.from({ length: SAMPLES }, (_, sample) => {
    const at = Math.floor(((sample * GOLDEN_RATIO) % 1) * corners.length);
    const edge = gapBetween(points, corners[at], corners[following(at)]);
    const widest = Math.min(gaps.crack, CRACK_ASPECT * edge);
    const near = cornersNear(points, corners, at, widest);
    const hasPartner = near.some((other) => runsAlong(points, corners, at, other, widest));
    return hasPartner ? Math.min(spreadOf(points, corners, at, near), widest) : 0;
  })
    .filter((spread) => spread > 0)
    .sort((p, q) => p - q);
  // The upper quartile, since a copy that is left out does more harm than a spread too wide.
  if (spreads.length >= LEAST_CRACKED)
    return { ...gaps, spread: spreads[Math.floor(0.75 * spreads.length)] };
  if (corners.length <= FEW_CORNERS) return gaps;
  return { ...gaps, crack: seam, isLoose: vertexCount === 3 * pieceCount };
}

/**
 * For each vertex, the copy of it that stands for it: within a seam, or within the spread among a
 * soup's open pieces. All are merged at once, where rounds would close only some of a face's layers.
 * A vertex at a short edge reaches less far, so fine detail and thin walls keep their shape.
 */
export function mergeCopies(
  points: Float64Array,
  corners: Uint32Array,
  { seam, spread, pieces }: Gaps,
): Uint32Array {
  // Two copies may have been apart before they were rounded a further seam apart.
  const noise = 2 * seam;
  const faceCounts = allocate(Uint32Array, pieces.length);
  for (let at = 0; at < corners.length; at += 3) faceCounts[findRoot(pieces, corners[at])]++;
  const reaches = allocate(Float64Array, pieces.length);
  for (let at = 0; at < corners.length; at++) {
    const from = corners[at];
    const to = corners[following(at)];
    // A closed piece has at least as many faces as vertices.
    const root = findRoot(pieces, from);
    const isScrap = faceCounts[root] < -pieces[root] && -pieces[root] < SOUP_PIECE_VERTICES;
    const reach = Math.min(isScrap ? Infinity : noise, CRACK_ASPECT * gapBetween(points, from, to));
    reaches[from] = Math.min(reaches[from] || reach, reach);
    reaches[to] = Math.min(reaches[to] || reach, reach);
  }
  const copies = countTo(pieces.length);
  mergeNearVertices(points, copies, Math.max(noise, spread), reaches);
  return copies;
}

/** The other corners within `reach` of the one at `at`, or within less if they are too many. */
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
    if (near.length <= MOST_NEAR) continue;
    return reach > SEAM_WIDTH ? cornersNear(points, corners, at, reach / GROWTH) : [];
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
function spreadOf(points: Float64Array, corners: Uint32Array, at: number, near: number[]): number {
  const gaps = [...new Set(near.map((other) => corners[other]))]
    .filter((vertex) => vertex !== corners[at])
    .map((vertex) => gapBetween(points, corners[at], vertex))
    .sort((p, q) => p - q);
  // At least three faces meet at a vertex, so the first two are its copies.
  const last = gaps.find((gap, i) => i > 0 && gaps[i + 1] > GROWTH * gap) ?? gaps.at(-1) ?? 0;
  // Whole edges among them are detail, which may be too fine to leave such a gap.
  const hasDetail = near.some((other) => near.includes(following(other)));
  return 2 * (hasDetail ? Math.min(last, GROWTH * (gaps[1] ?? last)) : last);
}
