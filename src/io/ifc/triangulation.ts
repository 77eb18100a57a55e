import { earcut } from '../../libraries/earcut.js';
import { addToGroup } from '../../math/grouping.js';
import { add, cross, dot, subtract, unit } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { anyAcross, ORIGIN } from './transforms.js';

/** Twice the area of a loop, along its normal. */
export function areaVector(loop: Vec3[]): Vec3 {
  let sum = ORIGIN;
  for (let i = 2; i < loop.length; i++) {
    sum = add(sum, cross(subtract(loop[i - 1], loop[0]), subtract(loop[i], loop[0])));
  }
  return sum;
}

/**
 * Triangles for a flat outer loop and its holes, wound as the outer loop is. Corners are counted
 * through all the loops. Every side of a loop is a side of a triangle, so solids stay closed.
 */
export function triangulateLoops(loops: Vec3[][]): number[] {
  const normal = unit(areaVector(loops[0]));
  if (!normal) return loops[0].slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  const x = anyAcross(normal);
  const y = cross(normal, x);
  const flat: number[] = [];
  const rings = loops.map((loop, i) => {
    const ring = loop.map((point) => {
      const offset = subtract(point, loops[0][0]);
      return flat.push(dot(offset, x), dot(offset, y)) / 2 - 1;
    });
    return {
      start: ring[0],
      ring: i > 0 && dot(areaVector(loop), normal) > 0 ? ring.reverse() : ring,
    };
  });
  const triangles = earcut(
    flat,
    rings.slice(1).map(({ start }) => start),
  );
  const count = flat.length / 2;
  if (triangles.length === 3 * (count + 2 * loops.length - 4)) return triangles;
  return triangles.concat(
    fillCracks(
      triangles,
      rings.map(({ ring }) => ring),
      flat,
    ),
  );
}

/** earcut passes over corners that lie in a line. Triangles with no area join them in again. */
function fillCracks(triangles: number[], rings: number[][], flat: number[]): number[] {
  const count = flat.length / 2;
  const open = new Set<number>();
  const need = (from: number, to: number): void => {
    if (!open.delete(to * count + from)) open.add(from * count + to);
  };
  for (const ring of rings) ring.forEach((from, i) => need(from, ring[(i + 1) % ring.length]));
  triangles.forEach((to, i) => need(triangles[i % 3 === 2 ? i - 2 : i + 1], to));
  const exits = new Map<number, number[]>();
  for (const edge of open) addToGroup(exits, Math.floor(edge / count), edge % count);

  const gap = (a: number, b: number): number =>
    Math.hypot(flat[2 * a] - flat[2 * b], flat[2 * a + 1] - flat[2 * b + 1]);
  return (cyclesOf(exits) ?? []).flatMap((crack) => {
    const sides = crack.map((corner, i) => gap(corner, crack[(i + 1) % crack.length]));
    const first = sides.reduce((best, side, i) => (side > sides[best] ? i : best), 0) + 1;
    const corner = (i: number): number => crack[(first + i) % crack.length];
    return crack.slice(2).flatMap((_, i) => [corner(0), corner(i + 1), corner(i + 2)]);
  });
}

/** Uses up directed edges, as cycles that repeat no corner. Null if some path does not return. */
export function cyclesOf<Corner>(exits: Map<Corner, Corner[]>): Corner[][] | null {
  const cycles: Corner[][] = [];
  for (const start of exits.keys()) {
    const path = [start];
    const places = new Map([[start, 0]]);
    for (let next = exits.get(start)?.pop(); next !== undefined; next = exits.get(next)?.pop()) {
      const cycle = path.splice(places.get(next) ?? path.length);
      for (const corner of cycle) places.delete(corner);
      if (cycle.length > 0) cycles.push(cycle);
      places.set(next, path.push(next) - 1);
    }
    if (path.length > 1) return null;
  }
  return cycles;
}

/** How often a flat loop goes round a point of its plane: 1 inside, 0 outside, a part on its rim. */
export function turnsAround(loop: Vec3[], point: Vec3): number {
  const normal = unit(areaVector(loop)) ?? ORIGIN;
  const angle = loop.reduce((sum, corner, i) => {
    const [a, b] = [subtract(corner, point), subtract(loop[(i + 1) % loop.length], point)];
    return sum + Math.atan2(dot(cross(a, b), normal), dot(a, b));
  }, 0);
  return angle / (2 * Math.PI);
}
