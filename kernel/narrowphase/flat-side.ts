// A triangle that lies over one flat side of a box or a cylinder, as most do of a fine mesh
// that it rests on. No search is needed for how they lie.
import { MOST_ROUND_DISTORTION } from '../math/tolerances';
import { greater, lesser, next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, Core } from '../shapes/convex';

const offset = Static.of<Vec3>();
const corner = Static.of<Vec3>();
const local = Static.of<Vec3>();
const halves = Static.of<Vec3>();

function hasFlatSides(piece: Convex): bool {
  return piece.core == Core.Box || piece.core == Core.Cylinder;
}

/** From the piece's centre, along its own axes. */
function localise(piece: Convex, point: Vec3): void {
  piece.pullBack(local, point);
  local.set(local.x / halves.x, local.y / halves.y, local.z / halves.z);
}

function beyond(axis: i32): f64 {
  return abs(local.get(axis)) - halves.get(axis);
}

/** How far `local` is within the border of the sides across an axis. */
function roomWithin(piece: Convex, axis: i32): f64 {
  if (piece.core == Core.Box) return -greater(beyond(next3(axis)), beyond(next3(next3(axis))));
  return lesser(halves.x, halves.z) - sqrt(local.x * local.x + local.z * local.z);
}

/**
 * A bit for each corner that is over one side, and nearer to it than to any other. If the deepest is,
 * no shorter move frees even that corner, so `normal` is the shortest way apart, from the triangle.
 * `depths` has the corners' along it.
 */
export function findFlatSide(triangle: Convex, piece: Convex, normal: Vec3, depths: Vec3): i32 {
  if (!hasFlatSides(piece) || triangle.reach > 2 * piece.reach) return 0;
  halves.set(piece.column(0).length(), piece.column(1).length(), piece.column(2).length());
  const least = lesser(lesser(halves.x, halves.y), halves.z);
  if (!(piece.spread() < MOST_ROUND_DISTORTION * least * least)) return 0;
  localise(piece, offset.subtract(triangle.anchor, piece.anchor));
  let axis = 1;
  for (let i = 0; i < 3 && piece.core == Core.Box; i++) if (beyond(i) > beyond(axis)) axis = i;
  normal.normalise(normal.cross(piece.column(next3(axis)), piece.column(next3(next3(axis)))));
  if (normal.dot(offset) > 0) normal.scale(normal, -1);
  const half = abs(piece.column(axis).dot(normal));
  let over = 0;
  for (let i = 0; i < 3; i++) {
    const depth = triangle.vertex(corner, i).add(corner, offset).dot(normal) + half;
    localise(piece, corner);
    if (depth <= half && roomWithin(piece, axis) > greater(depth, 0)) over |= 1 << i;
    depths.setAxis(i, depth);
  }
  return over;
}

/** Whether a triangle is more than `gap` past the plane of a flat side. */
export function isPastSide(triangle: Convex, piece: Convex, gap: f64): bool {
  if (!hasFlatSides(piece)) return false;
  offset.subtract(triangle.anchor, piece.anchor);
  for (let axis = 0; axis < 3; axis++) {
    if (piece.core == Core.Cylinder && axis != 1) continue;
    local.cross(piece.column(next3(axis)), piece.column(next3(next3(axis))));
    const way = copysign(1.0, local.dot(offset));
    const edges = lesser(way * local.dot(triangle.column(0)), way * local.dot(triangle.column(1)));
    const past = abs(local.dot(offset)) + lesser(edges, 0) - abs(local.dot(piece.column(axis)));
    if (past > gap * local.length()) return true;
  }
  return false;
}
