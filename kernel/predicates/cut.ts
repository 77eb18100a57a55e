// Where two triangles meet. What they share is convex, and each of its corners is a corner of one
// triangle, an edge passing through the other's plane, or two edges crossing. Exact signs choose
// those points; the cut joins the two that are furthest apart.
import { Triangle } from '../math/triangle';
import { next3, Vec3 } from '../math/vec3';
import { Static, Structs } from '../memory/pointers';
import { crossing, side, turn } from './orientation';
import { hasCornerInPlane, linePierces, sidesOf, signAt } from './sides';
import { triangleHolds } from './triangles';

/** Six corners, six edges through a plane and nine pairs of edges. */
const MOST_POINTS = 21;
const points = changetype<Structs<Vec3>>(memory.data(MOST_POINTS * offsetof<Vec3>(), 8));
let pointCount = 0;

const lifted = Static.of<Vec3>();
const span = Static.of<Vec3>();

function addCornersAndPiercings(triangle: Triangle, sides: i32, other: Triangle): void {
  for (let corner = 0; corner < 3; corner++) {
    const from = triangle.corner(corner);
    const to = triangle.corner(next3(corner));
    const sign = signAt(sides, corner);
    if (sign == 0) {
      if (triangleHolds(other, from)) points.at(pointCount++).copy(from);
    } else if (sign == -signAt(sides, next3(corner)) && linePierces(from, to, other)) {
      points.at(pointCount++).lerp(from, to, crossing(other.a, other.b, other.c, from, to));
    }
  }
}

function addEdgeCrossing(p: Vec3, q: Vec3, r: Vec3, s: Vec3): void {
  if (side(p, q, r, s) != 0) return;
  for (let axis = 0; axis < 3; axis++) {
    if (turn(r, s, p, axis) * turn(r, s, q, axis) >= 0) continue;
    if (turn(p, q, r, axis) * turn(p, q, s, axis) >= 0) return;
    // Any other point straight along the axis from r spans the plane that projects to edge rs.
    const level = r.get(axis);
    lifted.copy(r).setAxis(axis, level == 0 ? 1 : -level);
    points.at(pointCount++).lerp(p, q, crossing(r, s, lifted, p, q));
    return;
  }
}

/** Writes both ends of the cut of two triangles that meet. */
export function findCut(a: Triangle, b: Triangle, start: Vec3, end: Vec3): void {
  const sidesA = sidesOf(a, b);
  const sidesB = sidesOf(b, a);
  pointCount = 0;
  addCornersAndPiercings(a, sidesA, b);
  addCornersAndPiercings(b, sidesB, a);
  // Otherwise one of any two crossing edges passes through the other's plane, and is listed.
  if (hasCornerInPlane(sidesA) && hasCornerInPlane(sidesB)) {
    for (let i = 0; i < 3; i++) {
      for (let j = 0; j < 3; j++) {
        addEdgeCrossing(a.corner(i), a.corner(next3(i)), b.corner(j), b.corner(next3(j)));
      }
    }
  }

  let longest: f64 = -1;
  for (let i = 0; i < pointCount; i++) {
    for (let j = i; j < pointCount; j++) {
      const length = span.subtract(points.at(i), points.at(j)).taxicab();
      if (length <= longest) continue;
      longest = length;
      start.copy(points.at(i));
      end.copy(points.at(j));
    }
  }
}
