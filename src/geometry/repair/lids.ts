// Triangles for what a mesh has lost. Each is flat and lies between the mesh's own vertices, where
// the solid ends anyway, so that distances are measured to its whole surface.
import { addScaled, cross, length, subtract, vec3, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { following } from '../half-edges.js';
import { LOST_FACE_CORNERS, MOUTH_COSINE } from './closure.js';
import type { Outlines } from './outlines.js';
import { findCorners, meanCosine, type Rim } from './rims.js';
import { TriangleMeasure } from './triangles.js';

/** The triangles of a flat and convex lid all face one way, so their normals' lengths add up. */
const LEAST_FLATNESS = 1 - 1e-6;

/** The corners of the triangles that close a lost triangle or flat quad. None for another hole. */
export function findLid(outlines: Outlines, rim: Rim): number[] {
  const { points } = outlines;
  const corners = findCorners(points, rim);
  if (corners.length < 3 || corners.length > LOST_FACE_CORNERS) return [];
  // A quad may be the end of a narrow duct.
  if (corners.length > 3 && meanCosine(outlines, rim) < MOUTH_COSINE) return [];
  const [first] = corners;
  const spoke = (vertex: number): Vec3 =>
    subtract(vertexAt(points, vertex), vertexAt(points, first));
  const lid: number[] = [];
  let sum = vec3(0, 0, 0);
  let twiceArea = 0;
  for (const { from, to } of rim.edges) {
    if (from === first || to === first) continue;
    const normal = cross(spoke(to), spoke(from));
    sum = addScaled(sum, normal, 1);
    twiceArea += length(normal);
    lid.push(first, to, from);
  }
  return length(sum) + rim.slack * rim.perimeter >= LEAST_FLATNESS * twiceArea ? lid : [];
}

/** The slivers between the sides of faces and the vertices that split them, if wider than noise. */
export function findSlivers(outlines: Outlines, weights: Int32Array): number[] {
  const { points, faces, starts, sides, ends, slacks, noise } = outlines;
  const slivers: number[] = [];
  const measure = new TriangleMeasure(points);
  const sliver = new Uint32Array(3);
  for (let face = 0; face < weights.length; face++) {
    if (slacks[face] <= noise || Math.abs(weights[face]) !== 1) continue;
    for (let edge = starts[face]; edge < starts[face + 1]; edge++) {
      // Only a side that is split once can be that of a lost triangle.
      if (ends[2 * edge] !== faces.corners[sides[edge]] || sides[edge + 1] !== sides[edge])
        continue;
      sliver.set([ends[2 * edge], ends[2 * edge + 1], ends[2 * edge + 3]]);
      if (sliver[2] !== faces.corners[following(sides[edge])]) continue;
      if (measure.of(sliver, 0).height <= noise) continue;
      slivers.push(...(weights[face] > 0 ? sliver : sliver.reverse()));
    }
  }
  return slivers;
}
