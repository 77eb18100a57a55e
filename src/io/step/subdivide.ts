import { addScaled, distance, midpoint, unit, vec3, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Geometry } from './geometry.js';

/** Each halving of a side quarters its bulge, so more than these gain nothing. */
const MOST_HALVINGS = 8;
/** A face may gain as many vertices as it has triangles, and these. */
const SPARE_VERTICES = 1000;
/** Of a point's distance from a surface: short of crossing it, and far above rounding. */
const GRADIENT_STEP = 0.1;
/** Above any vertex's number, and exact when squared. */
const KEY_BASE = 2 ** 26;

/**
 * Halves each inner side of a face that is further than `bulge` from its surface, and puts the new
 * vertex on the surface. The peer divides edges as asked, but leaves a few triangles within a face
 * up to a hundred times further off. The border is kept, so the face still meets its neighbours.
 * Appends to `positions`, and returns the new triangles.
 */
export function subdivide(
  surface: Geometry,
  positions: number[],
  triangles: Uint32Array,
  bulge: number,
): Uint32Array {
  const keyOf = (a: number, b: number): number => Math.min(a, b) * KEY_BASE + Math.max(a, b);
  const at = (vertex: number): Vec3 => vertexAt(positions, vertex);
  /** The vertex that halves a side, or -1. Decided once, so both of its triangles agree. */
  const middles = new Map<number, number>();
  triangles.forEach((vertex, i) => {
    const key = keyOf(vertex, triangles[i % 3 === 2 ? i - 2 : i + 1]);
    if (!middles.delete(key)) middles.set(key, -1);
  });
  const halvings = new Map<number, number>();

  function halve(a: number, b: number): number {
    const depth = 1 + Math.max(halvings.get(a) ?? 0, halvings.get(b) ?? 0);
    if (depth > MOST_HALVINGS || halvings.size > triangles.length / 3 + SPARE_VERTICES) return -1;
    const middle = midpoint(at(a), at(b));
    const gap = surface.distance(middle, bulge);
    if (!(gap > bulge && 2 * gap < distance(at(a), at(b)))) return -1;
    const { x, y, z } = surface.lastNearest?.() ?? nearestByGradient(surface, middle, gap);
    // A side is no nearer than its ends, which a loose file leaves off the surface.
    if ([a, b].some((end) => surface.distance(at(end), gap / 2) > gap / 2)) return -1;
    const vertex = positions.push(x, y, z) / 3 - 1;
    halvings.set(vertex, depth);
    return vertex;
  }

  const done: number[] = [];
  const pending = Array.from(triangles);
  while (pending.length > 0) {
    const corners = pending.splice(-3);
    let [longest, halves] = [0, [] as number[]];
    for (let k = 0; k < 3; k++) {
      const [a, b, c] = [corners[k], corners[(k + 1) % 3], corners[(k + 2) % 3]];
      const middle = middles.get(keyOf(a, b)) ?? halve(a, b);
      middles.set(keyOf(a, b), middle);
      const length = middle < 0 ? 0 : distance(at(a), at(b));
      if (length > longest) [longest, halves] = [length, [a, middle, c, middle, b, c]];
    }
    if (longest > 0) pending.push(...halves);
    else done.push(...corners);
  }
  return Uint32Array.from(done);
}

function nearestByGradient(surface: Geometry, point: Vec3, gap: number): Vec3 {
  const step = GRADIENT_STEP * gap;
  const [x, y, z] = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map(
    (axis) =>
      surface.distance(addScaled(point, axis, step), 0) -
      surface.distance(addScaled(point, axis, -step), 0),
  );
  const away = unit(vec3(x, y, z));
  return away ? addScaled(point, away, -gap) : point;
}
