// Planes that may lie between two convex sets.
import { next3, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Convex, Core } from '../../shapes/convex';
import { isExtruded } from './extrusion';

const opposite = Static.of<Vec3>();
const offset = Static.of<Vec3>();

/** Room for any list of unit normals. Four edges across four give 32. */
export const NORMALS_BYTES = 32 * <i32>offsetof<Vec3>();

const edges = changetype<Structs<Vec3>>(memory.data(8 * <i32>offsetof<Vec3>(), 16));

/** How far a set goes past its anchor along a unit direction, which must be a half-space's normal. */
export function extentOf(convex: Convex, direction: Vec3): f64 {
  return convex.isHalfSpace ? 0 : convex.extentAlong(direction);
}

/** The gap along a unit direction from A to B. */
export function gapAlong(a: Convex, b: Convex, direction: Vec3): f64 {
  const between = offset.subtract(b.anchor, a.anchor).dot(direction);
  return between - extentOf(a, direction) - extentOf(b, opposite.scale(direction, -1));
}

/** Lists both normals of the plane that two vectors span. */
function listPlane(normals: Structs<Vec3>, u: Vec3, v: Vec3, count: i32): i32 {
  const normal = normals.at(count).cross(u, v);
  if (normal.length() <= SMALLEST_LENGTH) return count;
  normals.at(count + 1).scale(normal.normalise(normal), -1);
  return count + 2;
}

function listFace(normals: Structs<Vec3>, piece: Convex, axis: i32, count: i32): i32 {
  return listPlane(normals, piece.column(next3(axis)), piece.column(next3(next3(axis))), count);
}

function listFaces(normals: Structs<Vec3>, piece: Convex, count: i32): i32 {
  if (piece.core == Core.Triangle || isExtruded(piece)) return listFace(normals, piece, 2, count);
  if (piece.core == Core.Cylinder || piece.core == Core.Cone)
    return listFace(normals, piece, 1, count);
  if (piece.core != Core.Box) return count;
  return listFace(
    normals,
    piece,
    2,
    listFace(normals, piece, 1, listFace(normals, piece, 0, count)),
  );
}

/** The normals that are known without a search, and so exactly. Returns how many there are. */
export function listFaceNormals(normals: Structs<Vec3>, a: Convex, b: Convex): i32 {
  return a.isHalfSpace || b.isHalfSpace ? 0 : listFaces(normals, b, listFaces(normals, a, 0));
}

/** A triangle's normal counts as an edge, to part it from others in its own plane. */
function listEdges(piece: Convex, out: Structs<Vec3>): i32 {
  out.at(0).copy(piece.column(1));
  if (piece.core == Core.Segment || piece.core == Core.Cylinder) return 1;
  if (piece.core != Core.Box && piece.core != Core.Triangle && !isExtruded(piece)) return 0;
  out.at(1).copy(piece.column(0));
  if (piece.core == Core.Box) {
    out.at(2).copy(piece.column(2));
    return 3;
  }
  out.at(2).subtract(out.at(0), out.at(1));
  out.at(3).normalise(out.at(3).cross(out.at(0), out.at(1)));
  return 4;
}

/** The normals across an edge of each set. Returns how many there are. */
export function listEdgeNormals(normals: Structs<Vec3>, a: Convex, b: Convex): i32 {
  const countA = listEdges(a, edges);
  const end = countA + listEdges(b, edges.from(countA));
  let count = 0;
  for (let i = 0; i < countA; i++) {
    for (let j = countA; j < end; j++) count = listPlane(normals, edges.at(i), edges.at(j), count);
  }
  return count;
}
