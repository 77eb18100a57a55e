// What lies in a region. A shape's pose is the first of the input.
import { Mesh } from '../bvh/mesh';
import { AabbNode } from '../bvh/nodes/aabb-node';
import { Hierarchy } from '../bvh/tree';
import { LEAST_SIZE } from '../math/tolerances';
import { Triangle } from '../math/triangle';
import { Vec3 } from '../math/vec3';
import { Static, Values } from '../memory/pointers';
import { searchField } from '../queries/select/field';
import { judgeVolumes, placeFilter } from '../queries/select/filter';
import { Lasso } from '../queries/select/lasso';
import { LeafOrder } from '../queries/select/leaf-order';
import { searchMesh } from '../queries/select/mesh';
import { Region } from '../queries/select/region';
import { Goal, Tally } from '../queries/select/tally';
import { takesTriangle } from '../queries/select/triangle';
import { Compound } from '../shapes/compound/compound';
import { fieldOf } from '../shapes/height-field/nodes';
import { Shape } from '../shapes/shape';
import { numbers, poses } from './core/input';

export { LASSO_WORDS_PER_POINT } from '../queries/select/lasso';
export { SPARE_WORDS } from '../queries/select/leaf-order';
export { Form, Linear, MOST_PLANES } from '../queries/select/region';
export { Goal, Lasso, Region };

const tally = Static.of<Tally>();
const box = Static.of<AabbNode>();
const halves = Static.of<Vec3>();
const triangle = Static.of<Triangle>();

export function sortLassoEdges(lasso: Lasso): void {
  lasso.sortEdges();
}

/** Of the tree that is readied. */
export function leafOrderBytes(mesh: Mesh): i32 {
  return LeafOrder.bytesFor(mesh.tree, mesh.triangleCount);
}

export function fillLeafOrder(mesh: Mesh, order: LeafOrder): void {
  order.fill(mesh.tree);
}

/** In a mesh or a height field. Returns the tally's count. */
export function searchTriangles(
  region: Region,
  shape: Shape,
  order: LeafOrder,
  goal: Goal,
  out: Values<i32>,
): i32 {
  tally.start(goal, out);
  if (shape.isMesh) searchMesh(region, changetype<Mesh>(shape), order, poses.at(0), tally);
  else searchField(region, fieldOf(changetype<Compound>(shape).nodes.at(0)), poses.at(0), tally);
  return tally.count;
}

/** The input's point is the centre, and its direction the half-extents. 0 is inside, and negative outside. */
export function judgeBox(region: Region): i32 {
  const unit = numbers.direction.length() + LEAST_SIZE;
  placeFilter(region, poses.at(0), numbers.point, unit);
  box.links = i32x4(-1, 0, 0, 0);
  box.branch(0).size = 1;
  box.halfExtents.lane(0).setFrom(halves.scale(numbers.direction, 1 / unit));
  return i32x4.extract_lane(judgeVolumes(Hierarchy.Aabb, box, region.allTests), 0);
}

/** The input's point, in world space. */
export function regionHolds(region: Region): bool {
  const point = numbers.point;
  return takesTriangle(region, triangle.set(point, point, point), region.allTests);
}
