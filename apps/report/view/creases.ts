import { Triangle, Vector3 } from 'three';
import { following } from '../../../src/geometry/half-edges.js';

/** Faces that turn by more than 32° get an edge, so a cylinder of twelve sides has none. */
const SMOOTH_COSINE = Math.cos((32 * Math.PI) / 180);

/** Unit normals, or zero for a triangle without area. */
function faceNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(indices.length);
  const triangle = new Triangle();
  const normal = new Vector3();
  for (let at = 0; at < indices.length; at += 3) {
    triangle.a.fromArray(positions, 3 * indices[at]);
    triangle.b.fromArray(positions, 3 * indices[at + 1]);
    triangle.c.fromArray(positions, 3 * indices[at + 2]);
    triangle.getNormal(normal).toArray(normals, at);
  }
  return normals;
}

/**
 * The sharp and the open edges of a welded mesh, as pairs of vertices. It takes linear time and no
 * strings, which three.js's EdgesGeometry needs for each edge.
 */
export function findCreases(positions: Float32Array, indices: Uint32Array): Uint32Array {
  const vertexCount = positions.length / 3;
  const normals = faceNormals(positions, indices);
  const upperEnd = (edge: number): number => Math.max(indices[edge], indices[following(edge)]);
  const cosine = (edge: number, other: number): number => {
    const p = edge - (edge % 3);
    const q = other - (other % 3);
    return (
      normals[p] * normals[q] + normals[p + 1] * normals[q + 1] + normals[p + 2] * normals[q + 2]
    );
  };

  // Chain the edges by their lower vertex.
  const firstEdge = new Int32Array(vertexCount).fill(-1);
  const nextEdge = new Int32Array(indices.length);
  for (let edge = 0; edge < indices.length; edge++) {
    if (cosine(edge, edge) === 0) continue;
    const lower = Math.min(indices[edge], indices[following(edge)]);
    nextEdge[edge] = firstEdge[lower];
    firstEdge[lower] = edge;
  }

  const creases: number[] = [];
  const unmatched = new Int32Array(vertexCount).fill(-1);
  for (let lower = 0; lower < vertexCount; lower++) {
    for (let edge = firstEdge[lower]; edge >= 0; edge = nextEdge[edge]) {
      const upper = upperEnd(edge);
      const twin = unmatched[upper];
      unmatched[upper] = twin < 0 ? edge : -1;
      if (twin < 0) continue;
      // Twins that run the same way belong to faces that are wound differently.
      const sign = indices[edge] === indices[twin] ? -1 : 1;
      if (sign * cosine(edge, twin) < SMOOTH_COSINE) creases.push(lower, upper);
    }
    for (let edge = firstEdge[lower]; edge >= 0; edge = nextEdge[edge]) {
      const upper = upperEnd(edge);
      if (unmatched[upper] >= 0) creases.push(lower, upper);
      unmatched[upper] = -1;
    }
  }
  return new Uint32Array(creases);
}
