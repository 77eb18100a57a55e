// Refits a tree after a few vertices have moved: the leaves that hold them, and the volumes above.
import { LEAST_FLOAT32_LENGTH, paddingFor } from '../../math/bounds';
import { add4, dot4, greatestLane, sub4, Vec3x4 } from '../../math/simd';
import { addressOf, Static, Values } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { Mesh } from '../mesh';
import { ObbNode } from '../nodes/obb-node';
import { mergeIntervals } from '../nodes/projection';
import { SphereNode } from '../nodes/sphere-node';
import { Branch, Hierarchy, Node, Tree } from '../tree';
import { fitVolume } from './assemble';
import { fillLeaves } from './fill-leaf';

/** An oriented box or a ball over more leaves is fitted to its children, and not to its triangles. */
const MOST_READ_LEAVES = 64;

const axes = Static.of<Vec3x4>();
const middles = changetype<Values<f32>>(memory.data(16, 16));
const halves = changetype<Values<f32>>(memory.data(16, 16));

/** The leaves that have yet to be reached, in ascending order. */
let changed = changetype<Values<i32>>(0);
let changedCount = 0;

/** It keeps its axes. */
function fitBoxToChildren(node: ObbNode, lane: i32): void {
  const child = node.branch(lane).child<ObbNode>();
  for (let index = 0; index < 3; index++) {
    const axis = node.axis(index, Static.of<Vec3x4>()).lane(lane);
    axes.lane(index).set(axis.x, axis.y, axis.z);
    const radii = child.radiiAlong(axis.splatX, axis.splatY, axis.splatZ);
    const span = mergeIntervals(
      child,
      axis.dot(child.centreX, child.centreY, child.centreZ),
      radii,
    );
    middles.set(index, span.middle);
    halves.set(index, span.half);
  }
  node.place(lane, axes, v128.load(addressOf(middles)), v128.load(addressOf(halves)));
}

/** It keeps its centre. */
function fitBallToChildren(node: SphereNode, lane: i32): void {
  const child = node.branch(lane).child<SphereNode>();
  const centre = node.centres.lane(lane);
  const x = sub4(child.centreX, centre.splatX);
  const y = sub4(child.centreY, centre.splatY);
  const z = sub4(child.centreZ, centre.splatZ);
  const reaches = add4(f32x4.sqrt(dot4(x, y, z, x, y, z)), child.radii);
  const radius = greatestLane(v128.and(reaches, child.inUse));
  const magnitude = abs(centre.x) + abs(centre.y) + abs(centre.z) + 3 * radius;
  node.branch(lane).radius = radius + paddingFor(magnitude) + LEAST_FLOAT32_LENGTH;
}

function lastLeafOf(tree: Tree, top: Branch): i32 {
  let branch = top;
  while (!branch.isLeaf) {
    const node = branch.child<Node>();
    branch = node.branch(31 - clz(node.occupied));
  }
  return <i32>((addressOf(branch.child<Leaf>()) - addressOf(tree.leaves)) / offsetof<Leaf>());
}

/** The branch's leaves start at `first`. Returns where they end. */
function refitBranch(tree: Tree, mesh: Mesh, node: Node, lane: i32, first: i32): i32 {
  const branch = node.branch(lane);
  const end = lastLeafOf(tree, branch) + 1;
  if (changedCount == 0 || changed.get(0) >= end) return end;
  if (branch.isLeaf) {
    fillLeaves(tree.leaves.from(first), 1, mesh);
    for (; changedCount > 0 && changed.get(0) < end; changedCount--) changed = changed.from(1);
  } else {
    const child = branch.child<Node>();
    for (let lanes = child.occupied, next = first; lanes != 0; lanes &= lanes - 1) {
      next = refitBranch(tree, mesh, child, ctz(lanes), next);
    }
  }
  const isLarge = end - first > MOST_READ_LEAVES;
  if (isLarge && tree.kind == Hierarchy.Obb) fitBoxToChildren(changetype<ObbNode>(node), lane);
  else if (isLarge && tree.kind == Hierarchy.Sphere) {
    fitBallToChildren(changetype<SphereNode>(node), lane);
  } else fitVolume(tree.kind, node, lane, tree.leaves.from(first), end - first);
  return end;
}

/** The tree fitted the mesh before the move. `leaves` are in ascending order, and may repeat. */
export function refitLeaves(tree: Tree, mesh: Mesh, leaves: Values<i32>, count: i32): void {
  changed = leaves;
  changedCount = count;
  refitBranch(tree, mesh, tree.rootNode, 0, 0);
}

/** Writes the leaf that holds each triangle. */
export function findLeavesOfTriangles(tree: Tree, out: Values<i32>): void {
  for (let index = 0; index < tree.leafCount; index++) {
    const leaf = tree.leaves.at(index);
    for (let lane = 0; lane < leaf.count; lane++) out.set(leaf.triangles.get(lane), index);
  }
}
