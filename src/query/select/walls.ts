// The boundary of a region near a shape, as triangles. A connected shape that meets none of them lies
// on one side, so any of its points speaks for it.
import { frameAround } from '../../math/frames.js';
import { heightOver, type Plane } from '../../math/plane.js';
import { addScaled, length, subtract, unit, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { RegionData } from '../../runtime/selection.js';
import { combine, scaled } from './lasso.js';

/** The corners of a square, in turn. */
const SQUARE = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** Covers the rounding of a clipped corner, as a share of the numbers that place it. */
const ROUNDING = 4 * Number.EPSILON;

/** What of a convex polygon, or of a segment, is in front of all the planes. */
export function clip(polygon: Vec3[], planes: Plane[]): Vec3[] {
  return planes.reduce((corners, plane) => {
    const slack = ROUNDING * length(plane.normal) * Math.max(0, ...corners.map(length));
    const heights = corners.map((corner) => heightOver(plane, corner) + slack);
    return corners.flatMap((to, i) => {
      const [from, before] = [corners.at(i - 1) as Vec3, heights.at(i - 1) as number];
      const kept = heights[i] >= 0 ? [to] : [];
      if (before < 0 === heights[i] < 0) return kept;
      return [addScaled(from, subtract(to, from), before / (before - heights[i])), ...kept];
    });
  }, polygon);
}

/**
 * Nine numbers for each triangle, which cover the walls within a ball. A lasso's walls are those of
 * its edges, without its near and far planes.
 */
export function wallsNear({ planes, lasso }: RegionData, centre: Vec3, radius: number): number[] {
  const triangles: number[] = [];
  const addWall = (plane: Plane, limitsOf: () => Plane[]): void => {
    const height = heightOver(plane, centre) / length(plane.normal);
    if (!(Math.abs(height) <= radius)) return;
    const limits = limitsOf();
    if (limits.some((limit) => heightOver(limit, centre) < -radius * length(limit.normal))) return;
    const [normal, u, v] = frameAround(unit(plane.normal) as Vec3);
    const foot = addScaled(centre, normal, -height);
    const square = SQUARE.map(([s, t]) => addScaled(addScaled(foot, u, s * radius), v, t * radius));
    const wall = clip(square, limits);
    for (let i = 2; i < wall.length; i++)
      for (const { x, y, z } of [wall[0], wall[i - 1], wall[i]]) triangles.push(x, y, z);
  };
  if (!lasso) {
    for (const plane of planes) addWall(plane, () => planes.filter((other) => other !== plane));
    return triangles;
  }
  const { rows, polygon } = lasso;
  // Positive where the screen is past the point at `at`, in the direction (x, y).
  const past = (at: number, x: number, y: number): Plane =>
    combine(
      combine(scaled(rows[0], x), rows[1], y),
      rows[2],
      -(x * polygon[at] + y * polygon[at + 1]),
    );
  for (let to = 0, from = polygon.length - 2; to < polygon.length; from = to, to += 2) {
    const edge = vec3(polygon[to] - polygon[from], polygon[to + 1] - polygon[from + 1], 0);
    // An edge of no length may be given any direction.
    const { x, y } = unit(edge) ?? vec3(1, 0, 0);
    addWall(past(from, -y, x), () => [past(from, x, y), past(to, -x, -y), ...planes]);
  }
  return triangles;
}
