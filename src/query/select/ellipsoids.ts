// Every bounded primitive is the convex hull of a few ellipsoids, which may be discs or points.
import { columnsOf, mapPoint } from '../../math/affine.js';
import { type Axes, fromFrame, toFrame } from '../../math/frames.js';
import { add, dot, length, subtract, times, unit, vec3, vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { KernelPrimitive } from '../../runtime/kernel-primitive.js';
import { boxCorners } from '../../runtime/kernel-shape.js';

/** The image of the unit ball, in world space. */
export interface Ellipsoid {
  centre: Vec3;
  axes: Axes;
}

/** Enough to find a float64 to its last bit. */
const BISECTIONS = 60;

/** None for a half-space. */
export function ellipsoidsOf({ kind, halves }: KernelPrimitive, pose: Float64Array): Ellipsoid[] {
  const [x, y, z] = halves;
  const [u, v, w] = columnsOf(pose);
  const about = (point: Vec3, across: number, along: number): Ellipsoid => ({
    centre: mapPoint(pose, point),
    axes: [times(u, across), times(v, along), times(w, across)],
  });
  const [top, bottom] = [vec3(0, y, 0), vec3(0, -y, 0)];
  switch (kind) {
    case 'sphere':
    case 'capsule':
      return [about(top, x, x), about(bottom, x, x)];
    case 'cylinder':
      return [about(top, x, 0), about(bottom, x, 0)];
    case 'cone':
      return [about(top, 0, 0), about(bottom, x, 0)];
    case 'box': {
      const corners = boxCorners([-x, -y, -z], halves);
      return Array.from({ length: 8 }, (_, i) => about(vectorAt(corners, 3 * i), 0, 0));
    }
    case 'halfSpace':
      return [];
  }
}

/** The point of their hull that is furthest in a direction. */
export function supportOf(ellipsoids: Ellipsoid[], direction: Vec3): Vec3 {
  return ellipsoids
    .map(({ centre, axes }) => {
      const onBall = unit(toFrame(axes, direction));
      return onBall ? add(centre, fromFrame(axes, onBall)) : centre;
    })
    .reduce((best, point) => (dot(subtract(point, best), direction) > 0 ? point : best));
}

/**
 * How far an ellipsoid reaches from a point. With axes A and offset t, its square is the least of
 * s + t . t + b . (sI - A'A)^-1 b, where b = A't, over the s that make that matrix positive definite:
 * the dual of a trust-region problem, which is convex in s.
 */
export function reachFrom({ centre, axes }: Ellipsoid, point: Vec3): number {
  const offset = subtract(centre, point);
  const size = Math.hypot(...axes.map(length));
  if (size <= Number.EPSILON * length(offset)) return length(offset);
  const [u, v, w] = axes.map((axis) => times(axis, 1 / size));
  const t = times(offset, 1 / size);
  const b = toFrame([u, v, w], t);
  let least = Infinity;
  for (let i = 0, low = 0, high = 2 + length(b); i < BISECTIONS; i++) {
    const s = (low + high) / 2;
    const x = solveShifted([u, v, w], s, b);
    if (x) least = Math.min(least, s + dot(b, x));
    if (x && dot(x, x) < 1) high = s;
    else low = s;
  }
  return size * Math.sqrt(least + dot(t, t));
}

/** Solves (sI - A'A) x = b by Cholesky's method; null unless the matrix is positive definite. */
function solveShifted([u, v, w]: Axes, s: number, b: Vec3): Vec3 | null {
  const first = s - dot(u, u);
  const uv = -dot(u, v) / first;
  const uw = -dot(u, w) / first;
  const second = s - dot(v, v) - uv * uv * first;
  const vw = (-dot(v, w) - uv * uw * first) / second;
  const third = s - dot(w, w) - uw * uw * first - vw * vw * second;
  if (!(first > 0 && second > 0 && third > 0)) return null;
  const forward = b.y - uv * b.x;
  const z = (b.z - uw * b.x - vw * forward) / third;
  const y = forward / second - vw * z;
  return vec3(b.x / first - uv * y - uw * z, y, z);
}
