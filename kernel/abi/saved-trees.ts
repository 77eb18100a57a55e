// A saved tree is its plan and, for oriented boxes, each box's axes, children before parents.
// Choosing axes is what costs. Measuring along them again makes a box sound whatever was saved.
import { fillLeaves } from '../bvh/build/fill-leaf';
import { EMPTY_STEP, NODE_STEP, Plan } from '../bvh/build/plan';
import { Leaf } from '../bvh/leaf';
import { Mesh } from '../bvh/mesh';
import { ObbNode } from '../bvh/nodes/obb-node';
import { fitBoxAlong } from '../bvh/nodes/obb-spans';
import { maySharePatch } from '../bvh/patches/grow';
import { Branch, Hierarchy, Node, Tree } from '../bvh/tree';
import { Vec3x4 } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { Static, Structs, Values } from '../memory/pointers';

export { Tree };

const plan = Static.of<Plan>();
const boxAxes = Static.of<Vec3x4>();
const u = Static.of<Vec3>();
const v = Static.of<Vec3>();
const w = Static.of<Vec3>();

let nextTriangle = changetype<Values<i32>>(0);
let nextAxes = changetype<Values<f32>>(0);

function saveBranch(branch: Branch, hasAxes: bool): void {
  if (branch.link == 0) return plan.add(EMPTY_STEP);
  if (branch.isLeaf) {
    const leaf = branch.child<Leaf>();
    const count = popcnt(leaf.occupied);
    plan.add(count);
    for (let lane = 0; lane < count; lane++) nextTriangle.set(lane, leaf.triangles.get(lane));
    nextTriangle = nextTriangle.from(count);
  } else {
    plan.add(NODE_STEP);
    for (let lane = 0; lane < 4; lane++) saveBranch(branch.child<Node>().branch(lane), hasAxes);
  }
  // A branch points into its node's rows, so its own box is lane 0 from there.
  if (hasAxes) saveAxes(changetype<ObbNode>(branch));
}

/** The third is made unit in float64, as the format wants it truer than a node finds it. */
function saveAxes(box: ObbNode): void {
  saveAxis(box.u.lane(0).widen(u));
  saveAxis(box.v.lane(0).widen(v));
  saveAxis(w.normalise(w.cross(u, v)));
}

function saveAxis(axis: Vec3): void {
  for (let i = 0; i < 3; i++) nextAxes.set(i, <f32>axis.get(i));
  nextAxes = nextAxes.from(3);
}

export function saveTree(
  tree: Tree,
  order: Values<i32>,
  steps: Values<u8>,
  axes: Values<f32>,
): void {
  plan.start(order, steps);
  nextTriangle = order;
  nextAxes = axes;
  saveBranch(tree.root, tree.kind == Hierarchy.Obb);
}

/** The runtime has checked the order and the steps. */
export function restorePlan(order: Values<i32>, steps: Values<u8>, stepCount: i32): Plan {
  plan.start(order, steps);
  for (let i = 0; i < stepCount; i++) plan.add(<i32>steps.get(i));
  return plan;
}

/** Returns how many leaves the branch has. They are adjacent, starting at `leaves`. */
function restoreBox(node: ObbNode, lane: i32, leaves: Structs<Leaf>): i32 {
  const branch = node.branch(lane);
  let leafCount = <i32>branch.isLeaf;
  if (!branch.isLeaf) {
    const child = branch.child<ObbNode>();
    for (let lanes = child.occupied; lanes != 0; lanes &= lanes - 1) {
      leafCount += restoreBox(child, ctz(lanes), leaves.from(leafCount));
    }
  }
  for (let axis = 0; axis < 3; axis++) {
    boxAxes.setRow(
      axis,
      f32x4(nextAxes.get(axis), nextAxes.get(3 + axis), nextAxes.get(6 + axis), 0),
    );
  }
  fitBoxAlong(node, lane, leaves, leafCount, boxAxes);
  nextAxes = nextAxes.from(9);
  return leafCount;
}

/** As `fitTree`. The runtime has checked that each box's axes are a rotation. */
export function fitTreeAlong(tree: Tree, mesh: Mesh, axes: Values<f32>): void {
  fillLeaves(tree.leaves, tree.leafCount, mesh);
  nextAxes = axes;
  restoreBox(changetype<ObbNode>(tree.rootNode), 0, tree.leaves);
}

export function leavesArePatches(tree: Tree, mesh: Mesh): bool {
  for (let i = 0; i < tree.leafCount; i++) {
    const leaf = tree.leaves.at(i);
    for (let later = popcnt(leaf.occupied) - 1; later > 0; later--) {
      for (let earlier = 0; earlier < later; earlier++) {
        if (!maySharePatch(mesh, leaf.triangles.get(earlier), leaf.triangles.get(later)))
          return false;
      }
    }
  }
  return true;
}
