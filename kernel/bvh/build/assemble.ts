// Lays a tree out from its plan, and fits its leaves and volumes to the mesh.
import { addressOf, Structs, Values } from '../../memory/pointers';
import { Leaf, LEAF_CAPACITY, NO_TRIANGLE } from '../leaf';
import { Mesh } from '../mesh';
import { AabbNode } from '../nodes/aabb-node';
import { nodeBytesOf, usesDops } from '../nodes/dispatch';
import { DopNode } from '../nodes/dop-node';
import { chooseAxes } from '../nodes/obb-fit';
import { ObbNode } from '../nodes/obb-node';
import { fitBoxAlong } from '../nodes/obb-spans';
import { SphereNode } from '../nodes/sphere-node';
import { Hierarchy, MAX_DEPTH, Node, Tree, TREE_HEADER_BYTES } from '../tree';
import { fillLeaves } from './fill-leaf';
import { EMPTY_STEP, NODE_STEP, Plan } from './plan';

let nextStep = changetype<Values<u8>>(0);
let nextTriangle = changetype<Values<i32>>(0);
let nextLeaf = changetype<Structs<Leaf>>(0);
let nextNode: usize = 0;
let firstNode: usize = 0;

/** A node is placed after its children, whose addresses wait here. 0 stands for none. */
const waitingChildren = changetype<Values<usize>>(memory.data(16 * (MAX_DEPTH + 2), 16));

/** In float64, because a plan may need more than all of memory. */
export function treeBytes(plan: Plan, kind: Hierarchy): f64 {
  const leafBytes = <f64>plan.leafCount * <f64>offsetof<Leaf>();
  return <f64>TREE_HEADER_BYTES + leafBytes + <f64>(plan.nodeCount + 1) * <f64>nodeBytesOf(kind);
}

function placeLeaf(count: i32): usize {
  const leaf = nextLeaf.at(0);
  nextLeaf = nextLeaf.from(1);
  for (let lane = 0; lane < LEAF_CAPACITY; lane++) {
    leaf.triangles.set(lane, lane < count ? nextTriangle.get(lane) : NO_TRIANGLE);
  }
  nextTriangle = nextTriangle.from(count);
  return addressOf(leaf);
}

function placeNode(children: Values<usize>, childCount: i32, nodeBytes: usize): usize {
  const node = changetype<Node>(nextNode);
  nextNode += nodeBytes;
  memory.fill(addressOf(node), 0, nodeBytes);
  for (let lane = 0; lane < childCount; lane++) {
    const child = children.get(lane);
    if (child != 0) node.branch(lane).linkTo(child, child < firstNode);
  }
  return addressOf(node);
}

function placeSubtree(children: Values<usize>, nodeBytes: usize): usize {
  const step = <i32>nextStep.get(0);
  nextStep = nextStep.from(1);
  if (step == EMPTY_STEP) return 0;
  if (step != NODE_STEP) return placeLeaf(step);
  for (let lane = 0; lane < 4; lane++)
    children.set(lane, placeSubtree(children.from(4), nodeBytes));
  return placeNode(children, 4, nodeBytes);
}

/** Links the nodes and assigns the triangles. The tree is usable once it has been fitted. */
export function layOutTree(tree: Tree, plan: Plan, kind: Hierarchy): void {
  const nodeBytes = nodeBytesOf(kind);
  tree.kind = kind;
  tree.leafCount = plan.leafCount;
  tree.nodeCount = plan.nodeCount + 1;
  nextStep = plan.steps;
  nextTriangle = plan.order;
  nextLeaf = tree.leaves;
  firstNode = nextNode = addressOf(tree.leaves.at(plan.leafCount));
  waitingChildren.set(0, placeSubtree(waitingChildren, nodeBytes));
  tree.rootOffset = placeNode(waitingChildren, 1, nodeBytes) - addressOf(tree);
}

/** Bounds these leaves with one lane's volume, and sets its radius. Children are fitted first. */
export function fitVolume(
  kind: Hierarchy,
  node: Node,
  lane: i32,
  leaves: Structs<Leaf>,
  leafCount: i32,
): void {
  if (kind == Hierarchy.Obb) {
    fitBoxAlong(changetype<ObbNode>(node), lane, leaves, leafCount, chooseAxes(leaves, leafCount));
  } else if (kind == Hierarchy.Sphere) changetype<SphereNode>(node).fit(lane, leaves, leafCount);
  else changetype<AabbNode>(node).fit(lane);
  if (usesDops(kind)) changetype<DopNode>(node).fitDiagonals(lane);
}

/** Returns how many leaves the branch has. They are adjacent, starting at `leaves`. */
function fitBranch(kind: Hierarchy, node: Node, lane: i32, leaves: Structs<Leaf>): i32 {
  const branch = node.branch(lane);
  let leafCount = <i32>branch.isLeaf;
  if (!branch.isLeaf) {
    const child = branch.child<Node>();
    for (let lanes = child.occupied; lanes != 0; lanes &= lanes - 1) {
      leafCount += fitBranch(kind, child, ctz(lanes), leaves.from(leafCount));
    }
  }
  fitVolume(kind, node, lane, leaves, leafCount);
  return leafCount;
}

export function fitTree(tree: Tree, mesh: Mesh): void {
  fillLeaves(tree.leaves, tree.leafCount, mesh);
  fitBranch(tree.kind, tree.rootNode, 0, tree.leaves);
}
