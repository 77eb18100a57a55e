import { cross, dot, subtract, sumOfSizes, vec3 } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { type Aabb, ROUNDING } from './volume.js';

/**
 * Whether a triangle meets a closed box, by the 13 separating axes. Rounding only errs towards true.
 * An axis that vanishes separates nothing, and the rest suffice for a segment or a point.
 */
export function triangleMeetsBox(a: Vec3, b: Vec3, c: Vec3, { min, max }: Aabb): boolean {
  if (Math.min(a.x, b.x, c.x) > max.x || Math.max(a.x, b.x, c.x) < min.x) return false;
  if (Math.min(a.y, b.y, c.y) > max.y || Math.max(a.y, b.y, c.y) < min.y) return false;
  if (Math.min(a.z, b.z, c.z) > max.z || Math.max(a.z, b.z, c.z) < min.z) return false;

  // Measured from the box's corner, errors do not grow with the distance from the origin.
  const size = subtract(max, min);
  const p = subtract(a, min);
  const q = subtract(b, min);
  const r = subtract(c, min);
  const slack = ROUNDING * (sumOfSizes(p) + sumOfSizes(q) + sumOfSizes(r) + sumOfSizes(size));
  const separates = (axis: Vec3): boolean => {
    const middle = dot(axis, size) / 2;
    const width = Math.abs(axis.x) * size.x + Math.abs(axis.y) * size.y + Math.abs(axis.z) * size.z;
    const reach = width / 2 + slack * sumOfSizes(axis);
    const u = dot(axis, p) - middle;
    const v = dot(axis, q) - middle;
    const w = dot(axis, r) - middle;
    return Math.min(u, v, w) > reach || Math.max(u, v, w) < -reach;
  };
  const edgeSeparates = ({ x, y, z }: Vec3): boolean =>
    separates(vec3(0, z, -y)) || separates(vec3(-z, 0, x)) || separates(vec3(y, -x, 0));
  const ab = subtract(b, a);
  const ac = subtract(c, a);
  return !(
    separates(cross(ab, ac)) ||
    edgeSeparates(ab) ||
    edgeSeparates(ac) ||
    edgeSeparates(subtract(c, b))
  );
}
