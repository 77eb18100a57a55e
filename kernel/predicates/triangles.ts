// Whether two closed triangles share a point, decided exactly.
import { Triangle } from '../math/triangle';
import { greater, lesser, next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { side, turn } from './orientation';
import {
  ALL_IN_PLANE,
  cornersBehind,
  cornersInFront,
  linePierces,
  missesPlane,
  sidesOf,
  signAt,
} from './sides';

const degenerate = Static.of<Triangle>();

function isBelow(a: Triangle, b: Triangle, axis: i32): bool {
  const top = greater(greater(a.a.get(axis), a.b.get(axis)), a.c.get(axis));
  return top < lesser(lesser(b.a.get(axis), b.b.get(axis)), b.c.get(axis));
}

function boxesAreApart(a: Triangle, b: Triangle): bool {
  for (let axis = 0; axis < 3; axis++) {
    if (isBelow(a, b, axis) || isBelow(b, a, axis)) return true;
  }
  return false;
}

function shareCorner(a: Triangle, b: Triangle): bool {
  for (let i = 0; i < 3; i++) {
    const corner = a.corner(i);
    if (corner.equals(b.a) || corner.equals(b.b) || corner.equals(b.c)) return true;
  }
  return false;
}

// A triangle that meets a plane has an apex: a corner whose two edges both reach the plane, at the
// two ends of the triangle's cut. It is alone on its side, or in the plane with the rest on one side.

function apexIsInFront(sides: i32): bool {
  const inFront = popcnt(cornersInFront(sides));
  return inFront == 1 || (inFront == 0 && popcnt(cornersBehind(sides)) == 2);
}

function apexOf(sides: i32): i32 {
  const inFront = apexIsInFront(sides);
  const own = inFront ? cornersInFront(sides) : cornersBehind(sides);
  const opposite = inFront ? cornersBehind(sides) : cornersInFront(sides);
  return ctz(own != 0 ? own : ~opposite);
}

/**
 * Both triangles cut the line where their planes meet. Wound so that each apex is in front of the
 * other triangle, two signs say whether those cuts overlap (Guigue and Devillers, 2003).
 */
function cutsOverlap(a: Triangle, sidesA: i32, b: Triangle, sidesB: i32): bool {
  const apexA = apexOf(sidesA);
  const apexB = apexOf(sidesB);
  const firstA = apexIsInFront(sidesB) ? next3(apexA) : next3(next3(apexA));
  const firstB = apexIsInFront(sidesA) ? next3(apexB) : next3(next3(apexB));
  const p = a.corner(apexA);
  const q = b.corner(apexB);
  return (
    side(p, a.corner(firstA), q, b.corner(firstB)) <= 0 &&
    side(p, a.corner(3 - apexA - firstA), q, b.corner(3 - apexB - firstB)) >= 0
  );
}

/** For a zero-area triangle that meets the other's plane without lying in it. */
function needlePierces(needle: Triangle, sides: i32, triangle: Triangle): bool {
  // Corners at different heights are different points, so they span the needle's line.
  const other = signAt(sides, 0) != signAt(sides, 1) ? needle.b : needle.c;
  return linePierces(needle.a, other, triangle);
}

export function trianglesMeet(a: Triangle, b: Triangle): bool {
  if (boxesAreApart(a, b)) return false;
  if (shareCorner(a, b)) return true;
  const sidesA = sidesOf(a, b);
  if (missesPlane(sidesA)) return false;
  const sidesB = sidesOf(b, a);
  if (missesPlane(sidesB)) return false;
  // Every point is "in the plane" of a zero-area triangle.
  if (sidesA == ALL_IN_PLANE) {
    return sidesB == ALL_IN_PLANE ? flatTrianglesMeet(a, b) : needlePierces(b, sidesB, a);
  }
  return sidesB == ALL_IN_PLANE ? needlePierces(a, sidesA, b) : cutsOverlap(a, sidesA, b, sidesB);
}

export function triangleHolds(triangle: Triangle, point: Vec3): bool {
  return trianglesMeet(degenerate.set(point, point, point), triangle);
}

// Triangles that share a plane, or have no plane of their own.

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
function flatTrianglesMeet(a: Triangle, b: Triangle): bool {
  for (let axis = 0; axis < 3; axis++) {
    const windingA = turn(a.a, a.b, a.c, axis);
    const windingB = turn(b.a, b.b, b.c, axis);
    if (edgeSeparates(a, windingA, b, axis) || edgeSeparates(b, windingB, a, axis)) return false;
    if (windingA != 0 || windingB != 0) return true;
  }
  // Both are segments or points, which need not be coplanar.
  return !haveSkewEdges(a, b);
}
