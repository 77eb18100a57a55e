// Searches the surface of any probe but a compound or a hull.
import { Convex, Core } from '../../shapes/convex';
import { heightAbove } from '../../narrowphase/half-space';
import { next3, Vec3 } from '../../math/vec3';
import { Static, Values } from '../../memory/pointers';
import { PosedMesh } from '../../bvh/posed-mesh';
import { branchBound, shapeBound } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { Leaf } from '../../bvh/leaf';
import { Branch, MAX_DEPTH, Node } from '../../bvh/tree';
import { reachesBelowPlanes } from './enclosure';
import { field, heightAt, side, Side } from './field';
import { addPatch, promiseOf, searchPatches } from './patch-search';
import { searchRevolution } from './revolution';
import { summit } from './summit';

const posed = Static.of<PosedMesh>();
const convex = Static.of<Convex>();
const bound = Static.of<Convex>();
const point = Static.of<Vec3>();
/** Four for each level of the tree. */
const promises = changetype<Values<f64>>(memory.data(32 * (MAX_DEPTH + 2), 16));

/** Where a half-space is searched against a field that has no end either: its centre and reach. */
export const openRegion = Static.of<Convex>();

function searchBranch(branch: Branch, level: i32): void {
  if (branch.isLeaf) {
    const leaf = branch.child<Leaf>();
    for (let lane = 0; lane < popcnt(leaf.occupied); lane++) {
      const patch = addPatch();
      const triangle = leaf.triangles.get(lane);
      for (let i = 0; i < 3; i++) posed.pose.mapPoint(patch.grow(), posed.mesh.corner(triangle, i));
    }
    return searchPatches();
  }
  const node = branch.child<Node>();
  const own = promises.from(4 * level);
  let lanes = node.occupied;
  for (let rest = lanes; rest != 0; rest &= rest - 1) {
    own.set(ctz(rest), promiseOf(branchBound(bound, posed, node.branch(ctz(rest)))));
  }
  while (lanes != 0 && !summit.isOver) {
    let best = ctz(lanes);
    for (let rest = lanes; rest != 0; rest &= rest - 1) {
      if (own.get(ctz(rest)) > own.get(best)) best = ctz(rest);
    }
    if (own.get(best) == -Infinity) return;
    lanes ^= 1 << best;
    searchBranch(node.branch(best), level + 1);
  }
}

/** The face of `convex`, a box, that is across an axis. */
function addFace(axis: i32, isNegative: bool): void {
  const patch = addPatch();
  for (let turn = 0; turn < 4; turn++) {
    const around = turn ^ (turn >> 1);
    const id =
      (i32(isNegative) << axis) |
      ((around & 1) << next3(axis)) |
      ((around >> 1) << next3(next3(axis)));
    patch.grow().add(convex.vertex(point, id), convex.anchor);
  }
}

/** Only the square of the plane that the field is over matters, and what lies far beneath it. */
function searchHalfSpace(): void {
  const isBounded = side == Side.Inside && !shapeBound(bound, field).isHalfSpace;
  const region = isBounded ? bound : openRegion;
  const reach = region.reach;
  const normal = convex.normal;
  point.addScaled(region.anchor, normal, -heightAbove(convex, region.anchor));
  convex.anchor.addScaled(point, normal, -reach);
  summit.offer(convex.anchor, heightAt(convex.anchor));
  convex.column(2).cross(convex.column(0).perpendicularTo(normal), normal);
  for (let axis = 0; axis < 3; axis++) convex.column(axis).scale(convex.column(axis), reach);
  convex.finishBox();
  addFace(1, false);
}

/** A ball, or the hull of two, is in a convex field when they are. Facets would be many. */
function isRoundAndWithin(): bool {
  if (convex.core > Core.Segment || side == Side.Inside) return false;
  for (let id = 0; id < convex.vertexCount; id++) {
    if (field.isMesh || field.isCompound) return false;
    const height = heightAt(convex.vertex(point, id).add(point, convex.anchor));
    if (height + convex.rounding > summit.bar) return false;
  }
  return true;
}

export function searchSurface(probe: PosedShape): void {
  if (probe.isMesh) {
    posed.place(probe.mesh, probe);
    if (reachesBelowPlanes(shapeBound(bound, probe), summit.bar)) searchBranch(posed.tree.root, 0);
    return;
  }
  if (convex.setShape(probe).isHalfSpace) searchHalfSpace();
  else if (!reachesBelowPlanes(convex, summit.bar) || isRoundAndWithin()) return;
  else if (convex.core != Core.Box) searchRevolution(probe);
  else for (let face = 0; face < 6; face++) addFace(face >> 1, (face & 1) != 0);
  searchPatches();
}
