// The nearest way out of a height field, from a point inside: by its surface, a wall or its underside.
import { Affine } from '../../math/affine';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { distanceFromTriangle } from '../../narrowphase/triangle-point';
import { Triangle } from '../../math/triangle';
import { Convex } from '../../shapes/convex';
import { HeightField } from '../../shapes/height-field/height-field';
import { Projection } from './projection';

/** The face that the last way out crosses. All of it is on the surface, or in the air beyond. */
export const exitFace = Static.of<Convex>();

const inverse = Static.of<Affine>();
const local = Static.of<Vec3>();
const gap = Static.of<Vec3>();
const up = Static.of<Vec3>();
const foot = Static.of<Vec3>();
const top = Static.of<Triangle>();
const moved = Static.of<Triangle>();
const piece = Static.of<Convex>();

let field = changetype<HeightField>(0);
let pose = changetype<Affine>(0);
let point = changetype<Vec3>(0);
let best = changetype<Projection>(0);
/** No length in the field's frame is shorter in the world than this multiple. */
let leastStretch: f64 = 0;

function tryMoved(part: i32): void {
  const distance = distanceFromTriangle(piece.setTriangle(moved), point, best.distance, foot);
  if (distance >= best.distance) return;
  best.set(distance, foot, part);
  exitFace.assign(piece);
}

function visitTriangle(x: i32, z: i32, half: i32): void {
  if (field.triangleTop(x, z, half) == -Infinity) return;
  const part = field.triangleIndex(x, z, half);
  field.triangle(x, z, half, top.a, top.c, top.b);
  pose.mapPoint(top.b, top.b.add(top.a, top.b));
  pose.mapPoint(top.c, top.c.add(top.a, top.c));
  pose.mapPoint(top.a, top.a);
  for (let side = 0; side < 2; side++) {
    for (let i = 0; i < 3; i++) moved.corner(i).addScaled(top.corner(i), up, -field.depth * side);
    tryMoved(part);
  }
  // Beyond a wall all is air, at any height, so its edge is measured as if level with the point.
  for (let edge = 0; edge < 3; edge++) {
    if (!field.hasWall(x, z, half, edge)) continue;
    for (let i = 0; i < 3; i++) {
      const end = top.corner((edge + min(i, 1)) % 3);
      moved.corner(i).addScaled(end, up, gap.subtract(point, end).dot(up) / up.dot(up));
    }
    tryMoved(part);
  }
}

function gapAlong(value: f64, start: i32, level: i32): f64 {
  const before = field.line(start << level) - value;
  return greater(greater(before, value - field.line((start + 1) << level)), 0);
}

function visitBlock(level: i32, x: i32, z: i32): void {
  const top = field.top(level, x, z);
  if (top == -Infinity) return;
  const room = lesser(field.low(level, x, z) - local.y, local.y - top + field.depth);
  gap.set(gapAlong(local.x, x, level), greater(room, 0), gapAlong(local.z, z, level));
  if (gap.length() * leastStretch >= best.distance) return;
  if (level == 0) {
    visitTriangle(x, z, 0);
    return visitTriangle(x, z, 1);
  }
  const nearX = i32(local.x > field.line((2 * x + 1) << --level));
  const nearZ = i32(local.z > field.line((2 * z + 1) << level));
  for (let turn = 0; turn < 4; turn++)
    visitBlock(level, 2 * x + ((turn & 1) ^ nearX), 2 * z + ((turn >> 1) ^ nearZ));
}

/** The part is a triangle's index. */
export function findFieldExit(ground: HeightField, at: Affine, from: Vec3, out: Projection): void {
  field = ground;
  pose = at;
  point = from;
  best = out;
  inverse.setAdjugate(pose, 1 / pose.determinant());
  inverse.mapVector(local, local.subtract(point, pose.translation));
  leastStretch = 1 / inverse.stretch();
  up.copy(pose.column(1));
  best.distance = Infinity;
  visitBlock(field.rootLevel, 0, 0);
}
