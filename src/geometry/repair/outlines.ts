import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import { faceOf, following } from '../half-edges.js';
import { through } from '../mesh-data.js';
import { inDiagonals, seamWidth } from '../seams.js';
import { countTo, type Edges, gapBetween, select, stitch, type Stitched } from '../stitch.js';
import { type Faces, findFaces, findRings, type Rings } from './faces.js';
import { foldCosine, measureEach, type Measures } from './triangles.js';
import { chooseWidths } from './widths.js';

/** Faces within about 2° of one another are two layers of one surface, and close no edge. */
const FOLDED_COSINE = 0.9995;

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

export function findOutlines({ positions, indices }: Triangles): Outlines {
  const points = inDiagonals(positions, indices);
  const vertexCount = points.length / 3;
  const faces = findFaces(indices);
  const measures = measureEach(points, faces.corners);
  const ends = allocate(Uint32Array, 2 * faces.corners.length);
  for (let side = 0; side < faces.corners.length; side++) {
    ends[2 * side] = faces.corners[side];
    ends[2 * side + 1] = faces.corners[following(side)];
  }
  const sides = countTo(faces.corners.length);
  const rings = findRings(vertexCount, ends);
  const findOpen = (edges: Edges, given = findRings(vertexCount, edges.ends)): Uint32Array =>
    listOpen(edges, given, measures.normals);
  let noise = 0;
  if (findOpen({ ends, sources: sides }, rings).length > 0) {
    const widths = chooseWidths(points, faces.corners, seamWidth(positions, indices));
    const { heights, areas } = measures;
    // A needle would pass for the partner of the edge that it lies along.
    const isNeedle = (face: number): boolean =>
      heights[face] <= widths.seam && NEEDLE_ASPECT * heights[face] ** 2 <= 2 * areas[face];
    const edges = select({ ends, sources: sides }, (_from, _to, side) => !isNeedle(faceOf(side)));
    const stitched = stitch(points, edges, widths, findOpen);
    noise = widths.seam;
    if (stitched.hasChanged || edges.ends !== ends) {
      return { points, noise, ...redraw(points, indices, faces, stitched) };
    }
  }
  return {
    points,
    noise,
    ...measures,
    leaders: countTo(vertexCount),
    faces,
    ends,
    sides,
    starts: countTo(faces.firsts.length + 1).map((face) => 3 * face),
    rings,
    slacks: allocate(Float64Array, faces.firsts.length),
    hasCracks: false,
  };
}

/** The edges with one face, or with faces that all lie on one another. */
function listOpen(
  { ends, sources }: Edges,
  { next, heads }: Rings,
  normals: Float64Array,
): Uint32Array {
  const isOpen = (head: number): boolean => {
    for (let edge = next[head]; edge !== head; edge = next[edge]) {
      const runAlike = ends[2 * edge] === ends[2 * head];
      const cosine = foldCosine(normals, faceOf(sources[edge]), faceOf(sources[head]), runAlike);
      if (cosine <= FOLDED_COSINE) return false;
    }
    return true;
  };
  const open = allocate(Uint32Array, ends.length);
  let at = 0;
  for (let edge = 0; edge < heads.length; edge++) {
    if (heads[edge] !== edge || !isOpen(edge)) continue;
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
