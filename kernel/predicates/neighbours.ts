// Whether two triangles of one mesh meet beyond the corners and the edge that they share, decided
// exactly. Corners are shared by position.
import { Triangle } from '../math/triangle';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { isInLine, side, turn } from './orientation';
import { triangleHolds, trianglesMeet } from './triangles';

const farEdge = Static.of<Triangle>();

/** A bit for each corner at the point. */
function cornersAt(triangle: Triangle, point: Vec3): i32 {
  const a = i32(triangle.a.equals(point));
  return a | (i32(triangle.b.equals(point)) << 1) | (i32(triangle.c.equals(point)) << 2);
}

/** For distinct points on one line. */
function isBetween(point: Vec3, p: Vec3, q: Vec3): bool {
  const axis = p.x != q.x ? 0 : p.y != q.y ? 1 : 2;
  const level = point.get(axis);
  return min(p.get(axis), q.get(axis)) < level && level < max(p.get(axis), q.get(axis));
}

/**
 * Whether `other` meets a place where a ray from the shared corner leaves `triangle`. That is the
 * edge between its `own` corners, or just its ends if the shared corner lies between them.
 */
function farSideMeets(triangle: Triangle, own: i32, shared: Vec3, other: Triangle): bool {
  const p = triangle.corner(ctz(own));
  const q = triangle.corner(31 - clz(own));
  if (side(other.a, other.b, other.c, p) * side(other.a, other.b, other.c, q) > 0) return false;
  if (isBetween(shared, p, q) && isInLine(p, q, shared)) {
    return triangleHolds(other, p) || triangleHolds(other, q);
  }
  return trianglesMeet(farEdge.set(p, q, q), other);
}

/** Whether the triangles p, q, r and p, q, s share more than the segment from p to q. */
function areFolded(p: Vec3, q: Vec3, r: Vec3, s: Vec3): bool {
  if (side(p, q, r, s) != 0) return false;
  for (let axis = 0; axis < 3; axis++) {
    const first = turn(p, q, r, axis);
    const second = turn(p, q, s, axis);
    if (first != 0 || second != 0) return first == second;
  }
  // All four are on one line, so both must run on past the same end.
  return (isBetween(p, q, r) && isBetween(p, q, s)) || (isBetween(q, p, r) && isBetween(q, p, s));
}

export function meetBeyondShared(a: Triangle, b: Triangle): bool {
  // A bit for each corner that the other triangle lacks.
  let ownA = 7;
  let ownB = 7;
  let sharedCount = 0;
  let first = a.a;
  let last = a.a;
  for (let corner = 0; corner < 3; corner++) {
    const inB = cornersAt(b, a.corner(corner));
    if (inB != 0) ownA ^= 1 << corner;
    if ((inB & ownB) == 0) continue;
    ownB ^= inB;
    last = a.corner(corner);
    if (sharedCount++ == 0) first = last;
  }
  if (sharedCount == 0) return trianglesMeet(a, b);
  // Copies share their insides, unless they have none.
  if (sharedCount == 3) return !isInLine(a.a, a.b, a.c);
  if (ownA == 0 || ownB == 0) return false;
  if (sharedCount == 2) return areFolded(first, last, a.corner(ctz(ownA)), b.corner(ctz(ownB)));
  // What they share is convex, so a ray from the corner stays in it until it leaves one of them.
  return farSideMeets(a, ownA, first, b) || farSideMeets(b, ownB, first, a);
}
