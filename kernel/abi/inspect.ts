// Reading a tree out, for people to look at.
import { Leaf } from '../bvh/leaf';
import { Mesh } from '../bvh/mesh';
import { usesDops } from '../bvh/nodes/dispatch';
import { DopNode } from '../bvh/nodes/dop-node';
import { SLAB_COUNT, slabDirection } from '../bvh/nodes/dop-slabs';
import { ObbNode, paddedHalves } from '../bvh/nodes/obb-node';
import { spansOfBranch } from '../bvh/nodes/obb-spans';
import { Branch, Hierarchy, Node, Tree } from '../bvh/tree';
import { Row, Vec3x4, xOf } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, Static, Structs, structsAfter, Values } from '../memory/pointers';

export { LEAF_CAPACITY } from '../bvh/leaf';
export { Tree };

/** It extends its direction. */
@unmanaged
export class Slab extends Vec3 {
  middle: f64;
  half: f64;
}

/** It extends its centre, and is followed by its slabs. */
@unmanaged
export class Volume extends Vec3 {
  slabCount: i32;
  radius: f64;

  get slabs(): Structs<Slab> {
    return structsAfter<Slab, Volume>(this);
  }
}

const centre = Static.of<Vec3>();
const axes = Static.of<Vec3x4>();
const halves = Static.of<Row>();
const spare = Static.of<Vec3x4>();
const direction = Static.of<Vec3>();
const volume = changetype<Volume>(
  memory.data(<i32>offsetof<Volume>() + SLAB_COUNT * <i32>offsetof<Slab>(), 16),
);

/** Unused places are negative. */
export function trianglesOfLeaf(tree: Tree, leaf: i32): Values<i32> {
  return tree.leaves.at(leaf).triangles;
}

/** Lists the branches at a depth and the leaves above it, no more than there are leaves. */
export function listBranches(tree: Tree, depth: i32, out: Values<Branch>): i32 {
  return collect(tree.root, depth, out, 0);
}

function collect(branch: Branch, depth: i32, out: Values<Branch>, count: i32): i32 {
  if (depth == 0 || branch.isLeaf) {
    out.set(count, branch);
    return count + 1;
  }
  const node = branch.child<Node>();
  for (let lanes = node.occupied; lanes != 0; lanes &= lanes - 1) {
    count = collect(node.branch(ctz(lanes)), depth - 1, out, count);
  }
  return count;
}

/** In the mesh's coordinates. */
export function recordVolume(mesh: Mesh, tree: Tree, branch: Branch): Volume {
  // A branch points into its node's rows, so its own volume is lane 0 from there.
  changetype<Node>(branch).centres.lane(0).widen(centre);
  centre.addScaled(mesh.centre, centre, mesh.unit);
  volume.copy(centre);
  volume.radius = <f64>branch.radius * mesh.unit;
  volume.slabCount = 0;
  if (tree.kind == Hierarchy.Obb) recordObb(branch, mesh);
  else if (tree.kind != Hierarchy.Sphere)
    recordSlabs(changetype<DopNode>(branch), mesh, usesDops(tree.kind) ? SLAB_COUNT : 3);
  return volume;
}

/** Stored half-extents are rounded up by as much as 1%, so they are measured again. */
function recordObb(branch: Branch, mesh: Mesh): void {
  const node = changetype<ObbNode>(branch);
  for (let axis = 0; axis < 3; axis++) {
    axes.lane(axis).setFrom(node.axis(axis, spare).lane(0).widen(direction));
  }
  const first = addressOf(outermostLeaf(branch, false));
  const count = 1 + <i32>((addressOf(outermostLeaf(branch, true)) - first) / offsetof<Leaf>());
  const spans = spansOfBranch(branch, changetype<Structs<Leaf>>(first), count, axes);
  halves.lanes = paddedHalves(spans.middles, spans.halves);
  for (let axis = 0; axis < 3; axis++) {
    recordSlab(axes.lane(axis).widen(direction).dot(centre), <f64>halves.get(axis) * mesh.unit);
  }
}

function outermostLeaf(branch: Branch, isLast: bool): Leaf {
  if (branch.isLeaf) return branch.child<Leaf>();
  const node = branch.child<Node>();
  return outermostLeaf(node.branch(isLast ? popcnt(node.occupied) - 1 : 0), isLast);
}

/** An axis-aligned box is an 18-DOP's first three. */
function recordSlabs(node: DopNode, mesh: Mesh, count: i32): void {
  for (let slab = 0; slab < count; slab++) {
    slabDirection(direction, slab);
    const middle = direction.dot(mesh.centre) + xOf(node.middles(slab)) * mesh.unit;
    recordSlab(middle, xOf(node.halves(slab)) * mesh.unit);
  }
}

/** The slab across `direction`. */
function recordSlab(middle: f64, half: f64): void {
  const slab = volume.slabs.at(volume.slabCount++);
  slab.copy(direction);
  slab.middle = middle;
  slab.half = half;
}
