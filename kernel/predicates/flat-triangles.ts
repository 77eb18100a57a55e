// Triangles that share a plane, or have no plane of their own.
import { Triangle } from '../math/triangle';
import { next3 } from '../math/vec3';
import { side, turn } from './orientation';

/** Seen down the axis, whether all of `other` is beyond one edge of a triangle of that winding. */
function edgeSeparates(triangle: Triangle, winding: i32, other: Triangle, axis: i32): bool {
  for (let edge = 0; edge < 3; edge++) {
    const from = triangle.corner(edge);
    const to = triangle.corner(next3(edge));
    // With no winding the triangle is a segment here, and either side of it is outside.
    const outside = turn(from, to, other.a, axis);
    if (outside == 0 || outside == winding) continue;
    if (turn(from, to, other.b, axis) == outside && turn(from, to, other.c, axis) == outside) {
      return true;
    }
  }
  return false;
}

function haveSkewEdges(a: Triangle, b: Triangle): bool {
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j < 3; j++) {
      if (side(a.corner(i), a.corner(next3(i)), b.corner(j), b.corner(next3(j))) != 0) return true;
    }
  }
  return false;
}

/**
 * Whether two triangles meet, given that their axis-aligned boxes do and that no corner of either
 * is off the other's plane. Coplanar sets meet when their projections down every axis do, since at
 * least one projection is a faithful copy. The boxes settle what edges cannot: sets on one line.
 */
export function flatTrianglesMeet(a: Triangle, b: Triangle): bool {
  for (let axis = 0; axis < 3; axis++) {
    const windingA = turn(a.a, a.b, a.c, axis);
    const windingB = turn(b.a, b.b, b.c, axis);
    if (edgeSeparates(a, windingA, b, axis) || edgeSeparates(b, windingB, a, axis)) return false;
    if (windingA != 0 || windingB != 0) return true;
  }
  // Both are segments or points, which need not be coplanar.
  return !haveSkewEdges(a, b);
}
