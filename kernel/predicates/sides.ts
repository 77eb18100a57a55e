// The sides of a plane on which a triangle's corners lie, packed as bits:
// bit i for corner i in front, bit 3 + i for corner i behind, neither for a corner in the plane.
import { Triangle } from '../math/triangle';
import { Vec3 } from '../math/vec3';
import { side } from './orientation';

export const ALL_IN_PLANE: i32 = 0;
const ALL_IN_FRONT: i32 = 0b000111;
const ALL_BEHIND: i32 = 0b111000;

export function sidesOf(triangle: Triangle, plane: Triangle): i32 {
  let sides = 0;
  for (let corner = 0; corner < 3; corner++) {
    const sign = side(plane.a, plane.b, plane.c, triangle.corner(corner));
    sides |= (i32(sign > 0) | (i32(sign < 0) << 3)) << corner;
  }
  return sides;
}

export function cornersInFront(sides: i32): i32 {
  return sides & 7;
}

export function cornersBehind(sides: i32): i32 {
  return sides >> 3;
}

export function signAt(sides: i32, corner: i32): i32 {
  return ((cornersInFront(sides) >> corner) & 1) - ((cornersBehind(sides) >> corner) & 1);
}

export function missesPlane(sides: i32): bool {
  return sides == ALL_IN_FRONT || sides == ALL_BEHIND;
}

export function hasCornerInPlane(sides: i32): bool {
  return (cornersInFront(sides) | cornersBehind(sides)) != 7;
}

/** Whether the line through two points meets a triangle. The line must not lie in its plane. */
export function linePierces(from: Vec3, to: Vec3, triangle: Triangle): bool {
  const ab = side(from, to, triangle.a, triangle.b);
  const bc = side(from, to, triangle.b, triangle.c);
  if (ab * bc < 0) return false;
  const ca = side(from, to, triangle.c, triangle.a);
  return ab * ca >= 0 && bc * ca >= 0;
}
