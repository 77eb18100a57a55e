// Lays a tree out from its plan, and fits its leaves and volumes to the mesh.
import {
  add4,
  dot4,
  greatestLane,
  interleaveFronts,
  joinBacks,
  joinFronts,
  max4,
  splat,
  xyOf,
} from '../../math/simd';
import { addressOf, Structs, Values } from '../../memory/pointers';
import { Leaf, LEAF_CAPACITY, NO_TRIANGLE } from '../leaf';
import { Mesh } from '../mesh';
import { fitVolume, nodeBytesOf } from '../nodes/dispatch';
import { Hierarchy, MAX_DEPTH, Node, Tree, TREE_HEADER_BYTES } from '../tree';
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

/** Returns how many leaves the branch has. They are adjacent, starting at `leaves`. */
function fitBranch(kind: Hierarchy, mesh: Mesh, node: Node, lane: i32, leaves: Structs<Leaf>): i32 {
  const branch = node.branch(lane);
  let leafCount = 0;
  if (branch.isLeaf) {
    fillLeaf(leaves.at(leafCount++), mesh);
  } else {
    const child = branch.child<Node>();
    for (let lanes = child.occupied; lanes != 0; lanes &= lanes - 1) {
      leafCount += fitBranch(kind, mesh, child, ctz(lanes), leaves.from(leafCount));
    }
  }
  fitVolume(kind, node, lane, leaves, leafCount);
  return leafCount;
}

export function fitTree(tree: Tree, mesh: Mesh): void {
  fitBranch(tree.kind, mesh, tree.rootNode, 0, tree.leaves);
}

/** Copies the triangles' corners from the mesh. */
export function fillLeaf(leaf: Leaf, mesh: Mesh): void {
  const first = leaf.triangles.get(0);
  const centreXy = xyOf(mesh.centre);
  const centreZ = f64x2.splat(mesh.centre.z);
  const perUnit = f64x2.splat(mesh.perUnit);
  const anchor = mesh.corner(first, 0);
  const anchorXy = toLeafSpace(xyOf(anchor), centreXy, perUnit, f64x2.splat(0));
  const anchorZ = toLeafSpace(f64x2.splat(anchor.z), centreZ, perUnit, f64x2.splat(0));
  const originXy = f64x2.promote_low_f32x4(anchorXy);
  const originZ = f64x2.promote_low_f32x4(anchorZ);
  const lanes = v128.bitselect(
    i32x4.splat(first),
    leaf.triangleRow,
    i32x4.shr_s(leaf.triangleRow, 31),
  );
  let furthest = splat(0);
  for (let corner = 0; corner < 3; corner++) {
    const p = mesh.corner(first, corner);
    const q = mesh.corner(i32x4.extract_lane(lanes, 1), corner);
    const r = mesh.corner(i32x4.extract_lane(lanes, 2), corner);
    const s = mesh.corner(i32x4.extract_lane(lanes, 3), corner);
    const xyP = toLeafSpace(xyOf(p), centreXy, perUnit, originXy);
    const xyQ = toLeafSpace(xyOf(q), centreXy, perUnit, originXy);
    const xyR = toLeafSpace(xyOf(r), centreXy, perUnit, originXy);
    const xyS = toLeafSpace(xyOf(s), centreXy, perUnit, originXy);
    const zPq = toLeafSpace(f64x2(p.z, q.z), centreZ, perUnit, originZ);
    const zRs = toLeafSpace(f64x2(r.z, s.z), centreZ, perUnit, originZ);
    const xyPq = interleaveFronts(xyP, xyQ);
    const xyRs = interleaveFronts(xyR, xyS);
    const x = joinFronts(xyPq, xyRs);
    const y = joinBacks(xyPq, xyRs);
    const z = joinFronts(zPq, zRs);
    leaf.corner(corner).set(x, y, z);
    furthest = max4(furthest, dot4(x, y, z, x, y, z));
  }
  // The smallest normal float32 stands in for squares that underflow.
  const reach = sqrt(greatestLane(add4(furthest, splat(f32.MIN_NORMAL_VALUE))));
  leaf.originRow = f32x4.replace_lane(v128.shuffle<f32>(anchorXy, anchorZ, 0, 1, 4, 4), 3, reach);
}

/** Two float64 coordinates, by the same steps as `toTreeSpace`, into the two low float32 lanes. */
function toLeafSpace(pair: v128, centre: v128, perUnit: v128, leafOrigin: v128): v128 {
  return f32x4.demote_f64x2_zero(
    f64x2.sub(f64x2.mul(f64x2.sub(pair, centre), perUnit), leafOrigin),
  );
}
