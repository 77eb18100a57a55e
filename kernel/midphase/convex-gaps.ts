// Float32 lower bounds of the distances from a convex set to four boxes or triangles of a mesh's
// tree. The gap along any direction is one, however that direction was rounded.
import { Leaf, Triangle4 } from '../bvh/leaf';
import { ObbNode } from '../bvh/nodes/obb-node';
import { PosedMesh } from '../bvh/posed-mesh';
import { UNDERFLOW_PADDING } from '../math/bounds';
import {
  abs4,
  add4,
  differenceOfProducts,
  div4,
  dot4,
  excess,
  max4,
  min4,
  splat,
  sub4,
  Vec3x4,
} from '../math/simd';
import { next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, Core } from '../shapes/convex';

/** The half-edges of a box about the core, in tree space, and their directions. */
const halfEdges = Static.of<Vec3x4>();
const headings = Static.of<Vec3x4>();
const offsets = Static.of<Vec3x4>();
const triangles = Static.of<Triangle4>();
const normals = Static.of<Vec3x4>();
const edge = Static.of<Vec3>();
const heading = Static.of<Vec3>();

/** Whether its columns span a box that holds its core. A capsule's has only one edge. */
export function hasBox(convex: Convex): bool {
  const core = convex.core;
  return core == Core.Box || core == Core.Segment || core == Core.Cylinder || core == Core.Cone;
}

/** Without a box of its own, the set is taken as its anchor alone. */
export function placeBox(posed: PosedMesh, convex: Convex): void {
  if (!hasBox(convex)) return halfEdges.set(splat(0), splat(0), splat(0));
  for (let axis = 0; axis < 3; axis++) {
    posed.vectorToTreeSpace(edge, convex.column(axis));
    headings.lane(axis).setFrom(heading.normalise(edge));
    halfEdges.lane(axis).setFrom(edge.scale(edge, f64(convex.core != Core.Segment || axis == 1)));
  }
}

function reachAlong(x: v128, y: v128, z: v128): v128 {
  const first = add4(abs4(halfEdges.lane(0).dot(x, y, z)), abs4(halfEdges.lane(1).dot(x, y, z)));
  return add4(first, abs4(halfEdges.lane(2).dot(x, y, z)));
}

function boxGapsAlong(x: v128, y: v128, z: v128, radii: v128): v128 {
  return excess(offsets.dot(x, y, z), add4(radii, reachAlong(x, y, z)));
}

/** From the placed box about this centre, before rounding, along the axes of both. */
export function gapsToBoxes(node: ObbNode, centre: Vec3): v128 {
  for (let axis = 0; axis < 3; axis++) {
    offsets.setRow(axis, sub4(node.centres.row(axis), splat(<f32>centre.get(axis))));
  }
  let widest = splat(0);
  for (let axis = 0; axis < 3; axis++) {
    const own = node.axis(axis, normals);
    const x = headings.lane(axis).splatX;
    const y = headings.lane(axis).splatY;
    const z = headings.lane(axis).splatZ;
    widest = max4(widest, boxGapsAlong(own.x, own.y, own.z, node.half(axis)));
    widest = max4(widest, boxGapsAlong(x, y, z, node.radiiAlong(x, y, z)));
  }
  return widest;
}

/** The directions need not be unit. */
function triangleGapsAlong(x: v128, y: v128, z: v128): v128 {
  const middle = offsets.dot(x, y, z);
  const p = triangles.corner(0).dot(x, y, z);
  const q = triangles.corner(1).dot(x, y, z);
  const r = triangles.corner(2).dot(x, y, z);
  const apart = max4(sub4(min4(min4(p, q), r), middle), sub4(middle, max4(max4(p, q), r)));
  const length = f32x4.sqrt(add4(dot4(x, y, z, x, y, z), splat(UNDERFLOW_PADDING)));
  return div4(sub4(apart, reachAlong(x, y, z)), length);
}

/** Likewise, across each triangle's face and its edges. It may stop once all are past `enough`. */
export function gapsToTriangles(leaf: Leaf, centre: Vec3, enough: f32): v128 {
  edge.subtract(centre, leaf.widenOrigin(edge));
  offsets.set(splat(<f32>edge.x), splat(<f32>edge.y), splat(<f32>edge.z));
  leaf.unpack(triangles).findNormals(normals);
  let widest = max4(splat(0), triangleGapsAlong(normals.x, normals.y, normals.z));
  for (let side = 0; side < 3 && v128.any_true(f32x4.le(widest, splat(enough))); side++) {
    const from = triangles.corner(side);
    const to = triangles.corner(next3(side));
    const alongX = sub4(to.x, from.x);
    const alongY = sub4(to.y, from.y);
    const alongZ = sub4(to.z, from.z);
    const x = differenceOfProducts(normals.y, alongZ, normals.z, alongY);
    const y = differenceOfProducts(normals.z, alongX, normals.x, alongZ);
    const z = differenceOfProducts(normals.x, alongY, normals.y, alongX);
    widest = max4(widest, triangleGapsAlong(x, y, z));
  }
  return widest;
}
