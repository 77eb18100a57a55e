import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import { faceOf, following } from '../half-edges.js';
import { through } from '../mesh-data.js';
import { inDiagonals, seamWidth } from '../seams.js';
import {
  countTo,
  type Edges,
  gapBetween,
  select,
  stitch,
  type Stitched,
  type Widths,
} from '../stitch.js';
import { type Faces, findFaces, findRings, type Rings } from './faces.js';
import { foldCosine, measureEach, type Measures } from './triangles.js';
import { measureGaps, mergeCopies } from './widths.js';

/** Faces within about 2° of one another are two layers of one surface, and close no edge. */
export const FOLDED_COSINE = 0.9995;

/** A face this much longer than it is high, and no higher than a seam is wide, is a seam itself. */
const NEEDLE_ASPECT = 1000;

/** A mesh's faces with their cracks closed, so that a face may have more than three edges. */
export interface Outlines extends Measures {
  /** The vertices, in diagonals. */
  points: Float64Array;
  /** For each vertex, the one that stands for it in the faces and edges. */
  leaders: Uint32Array;
  faces: Faces;
  /** From and to of each edge, the way that its face runs. */
  ends: Uint32Array;
  /** The side that each edge is a part of, as a half-edge of `faces`. */
  sides: Uint32Array;
  /** Where each face's edges start. One that is no wider than a crack has none. */
  starts: Uint32Array;
  rings: Rings;
  /** For each face, how far its outline strays from its triangle. */
  slacks: Float64Array;
  /** A gap that is only noise, in diagonals. */
  noise: number;
  hasCracks: boolean;
}

/** null for a great many triangles that have nothing to do with one another. */
export function findOutlines({ positions, indices }: Triangles): Outlines | null {
  const points = inDiagonals(positions, indices);
  const faces = findFaces(indices);
  const gaps = measureGaps(points, faces.corners, seamWidth(positions, indices));
  if (gaps.isLoose && faces.copies.every((count) => count === 1)) return null;
  const given = gaps.spread > 0 ? null : asTriangles(points, faces);
  if (given && !hasOpenEdge(given)) return given;

  // Rounding welds some copies of a vertex and not others, so closed ones are merged too.
  const copies = mergeCopies(points, faces.corners, gaps);
  const widths = { seam: Math.max(gaps.seam, gaps.spread), crack: gaps.crack };
  if (given && copies.every((copy, i) => copy === i)) return closeCracks(given, indices, widths);
  const merged = through(copies, indices);
  const outlines = closeCracks(asTriangles(points, findFaces(merged)), merged, widths);
  const { slacks, leaders } = outlines;
  const shiftOf = (at: number): number => gapBetween(points, indices[at], merged[at]);
  for (let face = 0; face < slacks.length; face++) {
    const at = 3 * outlines.faces.firsts[face];
    slacks[face] += Math.max(shiftOf(at), shiftOf(at + 1), shiftOf(at + 2));
  }
  return { ...outlines, leaders: through(leaders, copies), hasCracks: true };
}

function asTriangles(points: Float64Array, faces: Faces): Outlines {
  const { corners, firsts } = faces;
  const ends = allocate(Uint32Array, 2 * corners.length);
  for (let side = 0; side < corners.length; side++) {
    ends[2 * side] = corners[side];
    ends[2 * side + 1] = corners[following(side)];
  }
  const starts = allocate(Uint32Array, firsts.length + 1);
  for (let face = 0; face < starts.length; face++) starts[face] = 3 * face;
  return {
    points,
    ...measureEach(points, corners),
    leaders: countTo(points.length / 3),
    faces,
    ends,
    sides: countTo(corners.length),
    starts,
    rings: findRings(points.length / 3, ends),
    slacks: allocate(Float64Array, firsts.length),
    noise: 0,
    hasCracks: false,
  };
}

function closeCracks(given: Outlines, indices: Uint32Array, widths: Widths): Outlines {
  const { points, faces, ends, sides, normals, heights, areas } = given;
  const noise = widths.seam;
  if (!hasOpenEdge(given)) return { ...given, noise };
  // A needle would pass for the partner of the edge that it lies along.
  const isNeedle = (face: number): boolean =>
    heights[face] <= noise && NEEDLE_ASPECT * heights[face] ** 2 <= 2 * areas[face];
  const edges = select({ ends, sources: sides }, (_from, _to, side) => !isNeedle(faceOf(side)));
  const stitched = stitch(points, edges, widths, (active) =>
    listOpen(
      active,
      active.ends === ends ? given.rings : findRings(points.length / 3, active.ends),
      normals,
    ),
  );
  if (!stitched.hasChanged && edges.ends === ends) return { ...given, noise };
  return { points, noise, ...redraw(points, indices, faces, stitched) };
}

function hasOpenEdge({ ends, sides, rings, normals }: Outlines): boolean {
  const edges = { ends, sources: sides };
  for (let edge = 0; edge < sides.length; edge++) {
    if (rings.heads[edge] === edge && isOpenRing(edges, rings, normals, edge)) return true;
  }
  return false;
}

/** Whether a ring has one face, or faces that all lie on one another. */
export function isOpenRing(
  { ends, sources }: Edges,
  { next }: Rings,
  normals: Float64Array,
  head: number,
): boolean {
  for (let edge = next[head]; edge !== head; edge = next[edge]) {
    const runAlike = ends[2 * edge] === ends[2 * head];
    const cosine = foldCosine(normals, faceOf(sources[edge]), faceOf(sources[head]), runAlike);
    if (cosine <= FOLDED_COSINE) return false;
  }
  return true;
}

function listOpen(edges: Edges, rings: Rings, normals: Float64Array): Uint32Array {
  const { ends } = edges;
  const { heads } = rings;
  const open = allocate(Uint32Array, ends.length);
  let at = 0;
  for (let edge = 0; edge < heads.length; edge++) {
    if (heads[edge] !== edge || !isOpenRing(edges, rings, normals, edge)) continue;
    open[at++] = ends[2 * edge];
    open[at++] = ends[2 * edge + 1];
  }
  return open.subarray(0, at);
}

/** Finds the faces again among the leaders, and gives each the edges of its first triangle. */
function redraw(
  points: Float64Array,
  indices: Uint32Array,
  before: Faces,
  stitched: Stitched,
): Omit<Outlines, 'points' | 'noise'> {
  const { leaders, offsets, sources } = stitched;
  const faces = findFaces(through(leaders, indices));
  const slacks = allocate(Float64Array, faces.firsts.length);
  const sideNow = allocate(Int32Array, before.corners.length).fill(-1);
  for (let side = 0; side < sideNow.length; side++) {
    const triangle = before.firsts[faceOf(side)];
    const face = Math.abs(faces.ofTriangle[triangle]) - 1;
    if (face < 0 || faces.firsts[face] !== triangle) continue;
    sideNow[side] = 3 * face + (side % 3);
    const vertex = before.corners[side];
    const slack = (offsets[side] ?? 0) + gapBetween(points, vertex, leaders[vertex]);
    slacks[face] = Math.max(slacks[face], slack);
  }

  // A side that passes through the opposite corner leaves nothing of its face.
  const isGone = allocate(Uint8Array, slacks.length);
  for (let edge = 0; edge < sources.length; edge++) {
    const side = sideNow[sources[edge]];
    if (side < 0 || stitched.ends[2 * edge] !== faces.corners[following(following(side))]) continue;
    isGone[faceOf(side)] = 1;
  }
  const isKept = (side: number): boolean => side >= 0 && !isGone[faceOf(side)];
  const starts = allocate(Uint32Array, slacks.length + 1);
  for (const source of sources) if (isKept(sideNow[source])) starts[faceOf(sideNow[source])]++;
  for (let face = 0; face < slacks.length; face++) starts[face + 1] += starts[face];
  const sides = allocate(Uint32Array, starts[slacks.length]);
  const ends = allocate(Uint32Array, 2 * sides.length);
  for (let edge = sources.length - 1; edge >= 0; edge--) {
    const side = sideNow[sources[edge]];
    if (!isKept(side)) continue;
    const at = --starts[faceOf(side)];
    sides[at] = side;
    ends[2 * at] = stitched.ends[2 * edge];
    ends[2 * at + 1] = stitched.ends[2 * edge + 1];
  }
  const rings = findRings(leaders.length, ends);
  const measures = measureEach(points, faces.corners);
  return { ...measures, leaders, faces, ends, sides, starts, rings, slacks, hasCracks: true };
}
