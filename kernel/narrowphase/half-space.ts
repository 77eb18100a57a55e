// A half-space against any convex set.
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { Proximity } from './proximity';
import { TOUCHING } from '../math/tolerances';

const offset = Static.of<Vec3>();
const lowest = Static.of<Vec3>();
const across = Static.of<Vec3>();

export function heightAbove(halfSpace: Convex, point: Vec3): f64 {
  return offset.subtract(point, halfSpace.anchor).dot(halfSpace.normal);
}

/** Whether a half-space, unlike any other that it might meet, leaves a finite gap or depth. */
export function facesAway(a: Convex, b: Convex): bool {
  return offset.add(a.normal, b.normal).taxicab() <= 2 * TOUCHING;
}

/**
 * The signed distance from half-space A to B, with pointB as B's lowest point. For two half-spaces
 * that overlap without end it is -Infinity, and pointB is a point of both.
 */
export function measureFromHalfSpace(a: Convex, b: Convex, out: Proximity): f64 {
  const normal = out.normal.copy(a.normal);
  let height = heightAbove(a, b.anchor);
  if (!b.isHalfSpace) {
    b.support(lowest, offset.scale(normal, -1));
    height += lowest.dot(normal) - b.rounding;
    lowest.addScaled(lowest, normal, -b.rounding);
  } else if (facesAway(a, b)) {
    lowest.set(0, 0, 0);
  } else {
    // Going down between the two normals sinks into both.
    across.add(normal, b.normal);
    out.pointB.addScaled(b.anchor, across, (-2 * max(height, 0)) / across.dot(across));
    out.pointA.copy(out.pointB);
    return (out.distance = -Infinity);
  }
  out.pointB.add(b.anchor, lowest);
  out.pointA.addScaled(out.pointB, normal, -height);
  return (out.distance = height);
}
