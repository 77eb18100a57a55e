// Most parts are one sound shell, which takes a fraction of a survey's work to recognise.
import type { MeshData } from '../../runtime/kernel-mesh.js';
import { allocate } from '../allocate.js';
import { mergeNearVertices } from '../cluster.js';
import type { Triangles } from '../compact.js';
import { joinSets, separateSets } from '../disjoint-sets.js';
import { faceOf, following } from '../half-edges.js';
import { surfaceOf } from '../mesh-data.js';
import { inDiagonals, SEAM_WIDTH } from '../seams.js';
import { findRings } from './faces.js';
import { FOLDED_COSINE } from './outlines.js';
import { FEWEST_FACES } from './shell.js';
import { foldCosine, TriangleMeasure } from './triangles.js';

/** With a greater share of the edges open, it is cracked all over. */
const MOST_OPEN = 1 / 4;

/** In seam widths: a thinner body may be the two faces of a sheet. */
const LEAST_THICKNESS = 16;

/**
 * The mesh as a solid, if it is a single shell that faces outward, is folded nowhere, and is closed
 * but for seams between copies of vertices. Otherwise null.
 */
export function asPlainSolid(triangles: Triangles): MeshData | null {
  const { positions, indices } = triangles;
  if (indices.length < 3 * FEWEST_FACES) return null;
  const surface = surfaceOf(triangles);
  if (surface.shells.length > 1) return null;
  const points = inDiagonals(positions, indices);
  const normals = normalsOfBody(points, indices);
  if (!normals) return null;

  const patches = separateSets(indices.length / 3);
  const endsOf = (count: number, sideAt: (edge: number) => number): Uint32Array => {
    const ends = allocate(Uint32Array, 2 * count);
    for (let edge = 0; edge < count; edge++) {
      ends[2 * edge] = indices[sideAt(edge)];
      ends[2 * edge + 1] = indices[following(sideAt(edge))];
    }
    return ends;
  };
  /** Joins the two faces at each edge, and lists the edges with one. null if any has another flaw. */
  const pairUp = (ends: Uint32Array, sideAt: (edge: number) => number): number[] | null => {
    const { next } = findRings(positions.length / 3, ends);
    const open: number[] = [];
    for (let edge = 0; edge < next.length; edge++) {
      const twin = next[edge];
      if (twin === edge) open.push(edge);
      else if (next[twin] !== edge || ends[2 * edge] === ends[2 * twin]) return null;
      if (twin <= edge) continue;
      const face = faceOf(sideAt(edge));
      const other = faceOf(sideAt(twin));
      if (foldCosine(normals, face, other, false) > FOLDED_COSINE) return null;
      joinSets(patches, face, other);
    }
    return open;
  };

  const itself = (side: number): number => side;
  const open = pairUp(endsOf(indices.length, itself), itself);
  if (!open || open.length > MOST_OPEN * indices.length) return null;
  const boundary = endsOf(open.length, (edge) => open[edge]);
  if (open.length > 0) {
    const merged = boundary.slice();
    mergeNearVertices(points, merged, SEAM_WIDTH);
    if (pairUp(merged, (edge) => open[edge])?.length !== 0) return null;
  }
  // The root of a set holds minus its size.
  if (!patches.includes(-patches.length)) return null;
  return { ...surface, boundary, solid: true, fillsInverted: true };
}

/** Unit normals. null if a triangle has no area, or if they do not face out of a thick body. */
function normalsOfBody(points: Float64Array, indices: Uint32Array): Float64Array | null {
  const normals = allocate(Float64Array, indices.length);
  const triangle = new TriangleMeasure(points);
  let area = 0;
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (triangle.of(indices, at).area === 0) return null;
    area += triangle.area;
    volume += triangle.volume;
    for (let i = 0; i < 3; i++) normals[at + i] = triangle.normal[i] / (2 * triangle.area);
  }
  return 2 * volume > LEAST_THICKNESS * SEAM_WIDTH * area ? normals : null;
}
