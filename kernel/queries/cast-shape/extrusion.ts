// A triangle has no depth, so a flat piece that touches it could pass through without ever
// overlapping it: two equal box meshes face to face do. Extruding it by a sliver gives it an inside.
import { PosedMesh } from '../../bvh/posed-mesh';
import { lesser, Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { branchBound } from '../../midphase/bounds';
import { Convex, Core } from '../../shapes/convex';
import { Hull } from '../../shapes/hull/hull';
import { meshHolds } from '../../shapes/mesh/winding';
import { thresholds } from './thresholds';
import { SAME_RADIUS_RATIO } from '../../math/tolerances';

/** Over the triangle's least height. The extrusion then stays inside any edge blunter than 0.7°. */
const MOST_RELATIVE_DEPTH: f64 = 1.0 / 256;

/** How far a tree's box may stand out from a face of its mesh, as a share of its extent. */
export const BOUND_LOOSENESS: f64 = 0.01;

const bound = Static.of<Convex>();
const normal = Static.of<Vec3>();
const opposite = Static.of<Vec3>();
const middle = Static.of<Vec3>();
const tip = Static.of<Vec3>();

function unitTetrahedron(): Hull {
  const hull = Static.of<Hull>();
  hull.vertexCount = 4;
  hull.vertices = changetype<Structs<Vec3>>(memory.data<f64>([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]));
  // Its centre is left at the first corner, so that the anchor stays exact.
  hull.radius = 1;
  return hull;
}

const tetrahedron = unitTetrahedron();

export function isExtruded(piece: Convex): bool {
  return piece.core == Core.Hull && piece.hull == tetrahedron;
}

export function isTriangle(piece: Convex): bool {
  return piece.core == Core.Triangle || isExtruded(piece);
}

/** Whether the tip of an extruded triangle is inside a mesh. */
export function tipLiesIn(piece: Convex, mesh: PosedMesh): bool {
  if (!isExtruded(piece) || !mesh.mesh.solid) return false;
  return meshHolds(mesh.invert(), tip.add(piece.anchor, piece.column(2)));
}

function holdsTip(mesh: PosedMesh, triangle: Convex, depth: f64): bool {
  return meshHolds(mesh, tip.addScaled(middle, normal, depth).add(tip, triangle.anchor));
}

/** 1 or -1 if a whole mesh is in front of a triangle's plane or behind it, and otherwise 0. */
function sideOf(mesh: PosedMesh, triangle: Convex): f64 {
  branchBound(bound, mesh, mesh.tree.root);
  const height = tip.subtract(bound.anchor, triangle.anchor).dot(normal);
  const isClear = abs(height) > (1 - BOUND_LOOSENESS) * bound.extentAlong(normal) + thresholds.slop;
  return isClear ? copysign(1.0, height) : 0;
}

/**
 * How far along its normal a triangle's extrusion should go: into a solid, or else away from the
 * other piece. It is 0 when none is needed, or the triangle has no back.
 */
export function extrusionDepth(
  triangle: Convex,
  mesh: PosedMesh,
  other: Convex,
  otherMesh: PosedMesh,
): f64 {
  if (triangle.core != Core.Triangle || other.isHalfSpace) return 0;
  const area = normal.cross(triangle.column(0), triangle.column(1)).length();
  if (area == 0) return 0;
  normal.normalise(normal);
  const height = tip.subtract(other.anchor, triangle.anchor).dot(normal);
  const top = height + other.extentAlong(normal);
  const bottom = height - other.extentAlong(opposite.scale(normal, -1));
  if (
    top - bottom > thresholds.tolerance &&
    (!(other.isRound || other.core == Core.Triangle) || other.rounding > 0)
  ) {
    return 0;
  }
  const leastHeight = area / (2 * triangle.reach);
  const depth = lesser(thresholds.extrusion, MOST_RELATIVE_DEPTH * leastHeight);
  if (!mesh.mesh.solid) {
    if (bottom > thresholds.slop) return -depth;
    if (top < -thresholds.slop) return depth;
    // Coplanar triangles have no sides, but the smaller mesh as a whole may be on one.
    const isLarger =
      other.core == Core.Triangle && mesh.radius >= SAME_RADIUS_RATIO * otherMesh.radius;
    return isLarger ? -depth * sideOf(otherMesh, triangle) : 0;
  }

  middle.add(triangle.column(0), triangle.column(1)).scale(middle, 1.0 / 3);
  const inward = -copysign(depth, mesh.invert().pose.determinant());
  if (holdsTip(mesh, triangle, inward)) return inward;
  return holdsTip(mesh, triangle, -inward) ? -inward : 0;
}

/** Makes a triangle a flat tetrahedron, with its tip behind its middle. */
export function extrude(triangle: Convex, depth: f64): void {
  if (depth == 0) return;
  normal.normalise(normal.cross(triangle.column(0), triangle.column(1)));
  middle.add(triangle.column(0), triangle.column(1)).scale(middle, 1.0 / 3);
  triangle.column(2).addScaled(middle, normal, depth);
  triangle.finishHull(tetrahedron);
}
