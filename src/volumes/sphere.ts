import { columnsOf, mapPoint } from '../math/affine.js';
import type { Axes } from '../math/frames.js';
import { addScaled, distance, dot, subtract, times } from '../math/vec3.js';
import { type BoundingSphere, ROUNDING, sizeOfMove } from './volume.js';

/** Jacobi's method converges quadratically; three columns settle in four or five sweeps. */
const SWEEPS = 6;

export function transformSphere(
  { center, radius }: BoundingSphere,
  pose: Float64Array,
): BoundingSphere {
  return {
    kind: 'sphere',
    center: mapPoint(pose, center),
    radius: radius * greatestStretch(columnsOf(pose)) + ROUNDING * sizeOfMove(pose, center, radius),
  };
}

/** The largest singular value: the longest column, once they are turned to right angles. */
function greatestStretch(matrix: Axes): number {
  const columns = [...matrix];
  for (let step = 0; step < 3 * SWEEPS; step++) {
    const a = columns[step % 3];
    const b = columns[(step + 1) % 3];
    if (dot(a, b) === 0) continue;
    const angle = Math.atan((2 * dot(a, b)) / (dot(a, a) - dot(b, b))) / 2;
    columns[step % 3] = addScaled(times(a, Math.cos(angle)), b, Math.sin(angle));
    columns[(step + 1) % 3] = addScaled(times(b, Math.cos(angle)), a, -Math.sin(angle));
  }
  // Gershgorin's bound holds however far the sweeps got.
  const rows = columns.map((a) => columns.reduce((sum, b) => sum + Math.abs(dot(a, b)), 0));
  return Math.sqrt(Math.max(...rows));
}

export function mergeSpheres(a: BoundingSphere, b: BoundingSphere): BoundingSphere {
  if (sphereContains(a, b)) return a;
  if (sphereContains(b, a)) return b;
  // Neither holds the other, so their centres differ.
  const gap = distance(a.center, b.center);
  const share = (gap + b.radius - a.radius) / (2 * gap);
  const center = addScaled(a.center, subtract(b.center, a.center), share);
  const reach = Math.max(...[a, b].map((part) => distance(part.center, center) + part.radius));
  return { kind: 'sphere', center, radius: reach * (1 + ROUNDING) };
}

export function sphereContains(
  outer: BoundingSphere,
  inner: Omit<BoundingSphere, 'kind'>,
): boolean {
  return distance(inner.center, outer.center) + inner.radius <= outer.radius;
}

export function spheresOverlap(a: BoundingSphere, b: BoundingSphere): boolean {
  return distance(a.center, b.center) <= (a.radius + b.radius) * (1 + ROUNDING);
}
