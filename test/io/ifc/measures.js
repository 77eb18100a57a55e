import { areaOf, areaVector } from '../models.js';
import { worldTriangles } from '../read.js';

/** A part's volume, centroid and area, and how many of its edges no opposite one cancels. */
export function measure(part) {
  const triangles = worldTriangles(part);
  const [[origin]] = triangles;
  const edges = new Map();
  const moment = [0, 0, 0];
  let volume = 0;
  for (const corners of triangles) {
    const normal = areaVector(corners);
    const cone = normal.reduce((sum, n, k) => sum + n * (corners[0][k] - origin[k]), 0) / 3;
    volume += cone;
    corners.forEach((from, k) => {
      moment[k] += (cone * corners.reduce((sum, corner) => sum + corner[k], origin[k])) / 4;
      const ends = [from, corners[(k + 1) % 3]].map(String);
      const key = [...ends].sort().join(' ');
      edges.set(key, (edges.get(key) ?? 0) + (ends[0] < ends[1]) - (ends[0] > ends[1]));
    });
  }
  return {
    volume,
    centroid: moment.map((value) => value / volume),
    area: areaOf(triangles),
    openEdges: [...edges.values()].filter(Boolean).length,
  };
}

/** The furthest that the corners, and points spread over the triangles, are from a surface. */
export function worstGap(part, gap) {
  const weights = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 0],
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 1],
  ];
  let worst = 0;
  for (const [a, b, c] of worldTriangles(part)) {
    for (const [u, v, w] of weights) {
      worst = Math.max(worst, gap(a.map((_, k) => (u * a[k] + v * b[k] + w * c[k]) / (u + v + w))));
    }
  }
  return worst;
}

// Distances from surfaces about the z axis, for points that are near them.
export const sphere = (radius) => (point) => Math.abs(Math.hypot(...point) - radius);
export const torus =
  (major, minor) =>
  ([x, y, z]) =>
    Math.abs(Math.hypot(Math.hypot(x, y) - major, z) - minor);
export const capped =
  (radius, height, top = radius) =>
  ([x, y, z]) => {
    const slope = (top - radius) / height;
    const side = (Math.hypot(x, y) - radius - slope * z) / Math.hypot(1, slope);
    return Math.min(...[side, z, z - height].map(Math.abs));
  };
