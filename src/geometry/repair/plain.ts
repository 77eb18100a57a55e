// Most parts are one sound shell, which takes a fraction of a survey's work to recognise.
import type { MeshData } from '../../runtime/kernel-mesh.js';
import { allocate } from '../allocate.js';
import { mergeNearVertices } from '../cluster.js';
import type { Triangles } from '../compact.js';
import { joinSets, separateSets } from '../disjoint-sets.js';
import { faceOf, following } from '../half-edges.js';
import { inDiagonals, SEAM_WIDTH } from '../seams.js';
import { countTo, type Edges } from '../stitch.js';
import { AS_GIVEN } from '../windings.js';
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
export function asPlainSolid({ positions, indices }: Triangles): MeshData | null {
  if (indices.length < 3 * FEWEST_FACES) return null;
  const points = inDiagonals(positions, indices);
  const normals = normalsOfBody(points, indices);
  if (!normals) return null;

  const vertexCount = positions.length / 3;
  const patches = separateSets(indices.length / 3);
  const sides = countTo(indices.length);
  const open = joinFaces(vertexCount, edgesOf(indices, sides), normals, patches);
  if (!open || open.length > MOST_OPEN * indices.length) return null;
  // The root of a set holds minus its size.
  if (!patches.includes(-patches.length)) return null;
  const seams = edgesOf(indices, Uint32Array.from(open));
  if (open.length > 0) {
    const merged = { ...seams, ends: seams.ends.slice() };
    mergeNearVertices(points, merged.ends, SEAM_WIDTH);
    if (joinFaces(vertexCount, merged, normals, patches)?.length !== 0) return null;
  }
  return {
    positions,
    indices,
    shells: Uint32Array.of(indices[0]),
    boundary: seams.ends,
    solid: true,
    fillsInverted: true,
    leaky: false,
    windings: AS_GIVEN,
    rayLead: 1,
  };
}

function edgesOf(indices: Uint32Array, sides: Uint32Array): Edges {
  const ends = allocate(Uint32Array, 2 * sides.length);
  for (let edge = 0; edge < sides.length; edge++) {
    ends[2 * edge] = indices[sides[edge]];
    ends[2 * edge + 1] = indices[following(sides[edge])];
  }
  return { ends, sources: sides };
}

/** Joins the two faces at each edge, and lists the sides with one. null if any has another flaw. */
function joinFaces(
  vertexCount: number,
  { ends, sources }: Edges,
  normals: Float64Array,
  patches: Int32Array,
): number[] | null {
  const { next } = findRings(vertexCount, ends);
  const open: number[] = [];
  for (let edge = 0; edge < next.length; edge++) {
    const twin = next[edge];
    if (twin === edge) open.push(sources[edge]);
    else if (next[twin] !== edge || ends[2 * edge] === ends[2 * twin]) return null;
    if (twin <= edge) continue;
    const face = faceOf(sources[edge]);
    const other = faceOf(sources[twin]);
    if (foldCosine(normals, face, other, false) > FOLDED_COSINE) return null;
    joinSets(patches, face, other);
  }
  return open;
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
