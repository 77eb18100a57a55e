// Solves the active rows of a tree of joints exactly, in linear time, so that ratios of mass do no
// harm (Baraff, 1996). Joints are eliminated from the leaves inwards, and each leaves its parent
// body less mobile. An immovable body is a leaf, so a bridge that is pinned at both ends is a tree.
import { greater } from '../../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { Body, Level } from '../body';
import { Joint } from '../joints/joint';
import { JointRow } from '../joints/row';
import { Twist } from '../twist';
import { Island } from './island';

const TWISTS_AT: usize = (offsetof<Node>() + 15) & ~15;
const RECORD_BYTES: usize = TWISTS_AT + 8 * offsetof<Twist>();

/** For each body of each joint: a node, and room for a place in the order of elimination. */
export const NODE_BYTES: usize = RECORD_BYTES + offsetof<Branch>();

const childResponse = Static.of<Twist>();
const before = Static.of<Twist>();

/** A row of L times D, by column. */
const entries = changetype<Values<f64>>(memory.data(offsetof<Twist>(), 8));

/** A body's part in the tree. Eight twists follow its fields. */
@unmanaged
class Node {
  body: Body;
  /** Towards the root of its tree, while that is being grown. */
  root: Node;
  /** How many joints of the tree it has left, and the exclusive or of their indices. */
  degree: i32;
  joints: i32;

  /** The columns of its inverse mass matrix, given the joints that have been eliminated into it. */
  get mobility(): Structs<Twist> {
    return structAt<Structs<Twist>, Node>(this, TWISTS_AT);
  }

  /** Its motion, likewise. */
  get motion(): Twist {
    return this.mobility.at(6);
  }

  /** The impulse from the joints that were eliminated later. */
  get load(): Twist {
    return this.mobility.at(7);
  }

  resetMobility(): void {
    for (let i = 0; i < 6; i++) this.mobility.at(i).clear();
    for (let i = 0; i < 3; i++) {
      this.mobility.at(i).linear.setAxis(i, this.body.inverseMass);
      this.mobility.at(3 + i).angular.copy(this.body.inverseInertia.column(i));
    }
  }
}

/** A joint of the tree, with the nodes of its bodies. */
@unmanaged
class Branch {
  joint: Joint;
  child: Node;
  parent: Node;
}

function nodeAt(island: Island, index: i32): Node {
  return changetype<Node>(island.state.nodes + <usize>index * RECORD_BYTES);
}

function nodeOf(island: Island, joint: Joint, isB: i32): Node {
  return nodeAt(island, island.state.body(isB ? joint.b : joint.a).node);
}

/** The branches, in the order of elimination. */
function orderOf(island: Island): Structs<Branch> {
  return changetype<Structs<Branch>>(addressOf(nodeAt(island, 2 * island.jointCount)));
}

function rootOf(node: Node): Node {
  while (node.root != node) node = node.root = node.root.root;
  return node;
}

function addNode(island: Island, body: Body): void {
  if (<u32>body.node < <u32>island.nodeCount && nodeAt(island, body.node).body == body) return;
  const node = nodeAt(island, (body.node = island.nodeCount++));
  node.body = body;
  node.root = node;
  node.degree = node.joints = 0;
}

function eliminate(island: Island, joint: Joint, isParentB: bool): void {
  joint.isParentB = i32(isParentB);
  joint.isInTree = 1;
  const branch = orderOf(island).at(island.treeCount++);
  branch.joint = joint;
  branch.child = nodeOf(island, joint, 1 - joint.isParentB);
  branch.parent = nodeOf(island, joint, joint.isParentB);
}

/** The joints have been laid out. Those that close a loop are left out. */
export function growTree(island: Island): void {
  const state = island.state;
  island.nodeCount = island.treeCount = island.loopCount = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    addNode(island, state.body(joint.a));
    addNode(island, state.body(joint.b));
    joint.isInTree = 0;
    if (joint.heldCount == 0) continue;
    const a = nodeOf(island, joint, 0);
    const b = nodeOf(island, joint, 1);
    if (!a.body.isDynamic || !b.body.isDynamic) eliminate(island, joint, b.body.isDynamic);
    else if (rootOf(a) != rootOf(b)) {
      rootOf(a).root = rootOf(b);
      a.degree++;
      b.degree++;
      a.joints ^= i;
      b.joints ^= i;
    } else island.loopCount++;
  }
  for (let i = 0; i < island.nodeCount; i++) {
    for (let leaf = nodeAt(island, i); leaf.degree == 1;) {
      const joint = island.joint(leaf.joints);
      eliminate(island, joint, leaf == nodeOf(island, joint, 0));
      const parent = nodeOf(island, joint, joint.isParentB);
      parent.joints ^= leaf.joints;
      parent.degree--;
      leaf.degree = 0;
      leaf = parent;
    }
  }
}

/** LDL of the joint's block, a row at a time, with the parent's responses reduced alongside. */
function factorBranch(branch: Branch): void {
  const joint = branch.joint;
  const side = joint.isParentB;
  const mobility = branch.parent.mobility;
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    const response = row.treeResponse;
    response.combine(mobility, row.jacobian(side));
    childResponse.combine(branch.child.mobility, row.jacobian(1 - side));
    before.copy(response);
    row.factors.clear();
    let pivot = row.jacobian(side).dotBoth(before, row.jacobian(1 - side), childResponse);
    for (let j = 0; j < i; j++) {
      const other = joint.treeRow(j);
      let entry = other.jacobian(side).dotBoth(before, other.jacobian(1 - side), childResponse);
      for (let k = 0; k < j; k++) entry -= entries.get(k) * other.factors.get(j - k);
      const factor = entry * other.inversePivot;
      entries.set(j, entry);
      row.factors.set(i - j, factor);
      pivot -= factor * entry;
      response.addScaled(other.treeResponse, -factor);
    }
    // Rounding may leave a row that the others already decide with a pivot below 0.
    row.inversePivot = 1 / (greater(pivot, 0) + row.compliance);
  }
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    row.treeResponse.addSquareTo(mobility, -row.inversePivot);
  }
}

export function factorTree(island: Island): void {
  for (let i = 0; i < island.nodeCount; i++) nodeAt(island, i).resetMobility();
  for (let i = 0; i < island.treeCount; i++) factorBranch(orderOf(island).at(i));
}

/** `u1` to `u5` are the unknowns of the five rows before, which so stay in registers. */
function substituteForwards(branch: Branch, isProbe: bool): void {
  const joint = branch.joint;
  const side = joint.isParentB;
  const child = branch.child.motion;
  const parent = branch.parent.motion;
  let u1: f64 = 0;
  let u2: f64 = 0;
  let u3: f64 = 0;
  let u4: f64 = 0;
  let u5: f64 = 0;
  before.copy(parent);
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    const l = row.factors;
    const rate = row.jacobian(side).dotBoth(before, row.jacobian(1 - side), child);
    const target = (row.side < 0 ? row.high : row.low) - row.compliance * row.impulse;
    const known = l.get(5) * u5 + l.get(4) * u4 + l.get(3) * u3 + l.get(2) * u2 + l.get(1) * u1;
    u5 = u4;
    u4 = u3;
    u3 = u2;
    u2 = u1;
    u1 = (isProbe ? 0 : target) - rate - known;
    row.unknown = u1;
    parent.addScaled(row.treeResponse, u1 * row.inversePivot);
  }
}

/** `s1` to `s5` are what the rows solved so far take from the next five. */
function substituteBackwards(branch: Branch, isProbe: bool): void {
  const joint = branch.joint;
  const side = joint.isParentB;
  const child = branch.child.load;
  const parent = branch.parent.load;
  let s1: f64 = 0;
  let s2: f64 = 0;
  let s3: f64 = 0;
  let s4: f64 = 0;
  let s5: f64 = 0;
  before.copy(parent);
  for (let i = joint.treeCount - 1; i >= 0; i--) {
    const row = joint.treeRow(i);
    const l = row.factors;
    const impulse = (row.unknown - row.treeResponse.dot(before)) * row.inversePivot - s1;
    s1 = s2 + l.get(1) * impulse;
    s2 = s3 + l.get(2) * impulse;
    s3 = s4 + l.get(3) * impulse;
    s4 = s5 + l.get(4) * impulse;
    s5 = l.get(5) * impulse;
    if (!isProbe) row.impulse += impulse;
    parent.addScaled(row.jacobian(side), impulse);
    child.addScaled(row.jacobian(1 - side), impulse);
  }
}

/** From the nodes' motions to their loads. A probe aims at rest, and leaves the rows' impulses alone. */
function substitute(island: Island, isProbe: bool): void {
  const order = orderOf(island);
  for (let i = 0; i < island.treeCount; i++) substituteForwards(order.at(i), isProbe);
  for (let i = island.treeCount - 1; i >= 0; i--) substituteBackwards(order.at(i), isProbe);
}

/** Finds what each body receives from a unit impulse on a row outside the tree, while the tree holds. */
export function probeTree(island: Island, joint: Joint, row: JointRow): void {
  for (let i = 0; i < island.nodeCount; i++) {
    nodeAt(island, i).motion.clear();
    nodeAt(island, i).load.clear();
  }
  const a = nodeOf(island, joint, 0);
  const b = nodeOf(island, joint, 1);
  row.apply(a.motion, b.motion, 1);
  substitute(island, true);
  a.load.addScaled(row.jacobianA, 1);
  b.load.addScaled(row.jacobianB, 1);
}

/** The rate that the last probe gives a row. */
export function probedRate(island: Island, joint: Joint, row: JointRow): f64 {
  const a = nodeOf(island, joint, 0);
  const b = nodeOf(island, joint, 1);
  return row.responseA.dotBoth(a.load, row.responseB, b.load);
}

/** Brings every row of the tree to its target at once. */
export function solveTree(island: Island, level: Level): void {
  if (island.treeCount == 0) return;
  for (let i = 0; i < island.nodeCount; i++) {
    const node = nodeAt(island, i);
    node.motion.copy(node.body.motion(level));
    node.load.clear();
  }
  substitute(island, false);
  for (let i = 0; i < island.nodeCount; i++) {
    const node = nodeAt(island, i);
    const body = node.body;
    if (!body.isDynamic) continue;
    const motion = body.motion(level);
    const turn = body.inverseInertia.mapVector(node.load.angular, node.load.angular);
    motion.linear.addScaled(motion.linear, node.load.linear, body.inverseMass);
    motion.angular.add(motion.angular, turn);
  }
}
