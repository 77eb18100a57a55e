// Solves the active rows of a tree of joints exactly, in linear time, so that ratios of mass do no
// harm (Baraff, 1996). Joints are eliminated from the leaves inwards, and each leaves its parent
// body less mobile. An immovable body is a leaf, so a bridge that is pinned at both ends is a tree.
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { Body, Level } from '../body';
import { Joint } from '../joints/joint';
import { Twist } from '../twist';
import { Island } from './island';

const TWISTS_AT: usize = (offsetof<Node>() + 15) & ~15;
const RECORD_BYTES: usize = TWISTS_AT + 8 * offsetof<Twist>();

/** For each body of each joint: a node, and room for a place in the order of elimination. */
export const NODE_BYTES: usize = RECORD_BYTES + 16;

const childResponse = Static.of<Twist>();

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

  @inline
  respond(out: Twist, impulse: Twist): void {
    out.clear();
    for (let i = 0; i < 6; i++) {
      if (impulse.get(i) != 0) out.addScaled(this.mobility.at(i), impulse.get(i));
    }
  }
}

function nodeAt(island: Island, index: i32): Node {
  return changetype<Node>(island.state.nodes + <usize>index * RECORD_BYTES);
}

function nodeOf(island: Island, joint: Joint, isB: i32): Node {
  return nodeAt(island, island.state.body(isB ? joint.b : joint.a).node);
}

function orderOf(island: Island): Values<Joint> {
  return changetype<Values<Joint>>(addressOf(nodeAt(island, 2 * island.jointCount)));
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
  orderOf(island).set(island.treeCount++, joint);
}

/** The joints have been laid out. Those that close a loop are left to the iteration. */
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
function factorJoint(joint: Joint, child: Node, parent: Node): void {
  const side = joint.isParentB;
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    const response = row.treeResponse;
    const factors = row.factors;
    parent.respond(response, row.jacobian(side));
    child.respond(childResponse, row.jacobian(1 - side));
    for (let j = 0; j <= i; j++) {
      const other = joint.treeRow(j);
      let entry = other.jacobian(side).dot(response) + other.jacobian(1 - side).dot(childResponse);
      if (j < i) for (let k = 0; k < j; k++) entry -= factors.get(k) * other.factors.get(k);
      factors.set(j, entry);
    }
    let pivot = factors.get(i);
    for (let j = 0; j < i; j++) {
      const factor = factors.get(j) * joint.treeRow(j).inversePivot;
      pivot -= factor * factors.get(j);
      factors.set(j, factor);
      response.addScaled(joint.treeRow(j).treeResponse, -factor);
    }
    // Rounding may leave a row that the others already decide with a pivot below 0.
    row.inversePivot = 1 / (max(pivot, 0) + row.compliance);
  }
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    const response = row.treeResponse;
    for (let j = 0; j < 6; j++) {
      parent.mobility.at(j).addScaled(response, -response.get(j) * row.inversePivot);
    }
  }
}

export function factorTree(island: Island): void {
  for (let i = 0; i < island.nodeCount; i++) nodeAt(island, i).resetMobility();
  for (let i = 0; i < island.treeCount; i++) {
    const joint = orderOf(island).get(i);
    const side = joint.isParentB;
    factorJoint(joint, nodeOf(island, joint, 1 - side), nodeOf(island, joint, side));
  }
}

function substituteForwards(joint: Joint, a: Node, b: Node): void {
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    const target = row.side < 0 ? row.high : row.low;
    let unknown = target - row.compliance * row.impulse - row.rate(a.motion, b.motion);
    for (let j = 0; j < i; j++) unknown -= row.factors.get(j) * joint.treeRow(j).unknown;
    row.unknown = unknown;
  }
  const motion = (joint.isParentB ? b : a).motion;
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    motion.addScaled(row.treeResponse, row.unknown * row.inversePivot);
  }
}

function substituteBackwards(joint: Joint, a: Node, b: Node): void {
  const load = (joint.isParentB ? b : a).load;
  for (let i = joint.treeCount - 1; i >= 0; i--) {
    const row = joint.treeRow(i);
    let unknown = (row.unknown - row.treeResponse.dot(load)) * row.inversePivot;
    for (let j = i + 1; j < joint.treeCount; j++) {
      unknown -= joint.treeRow(j).factors.get(i) * joint.treeRow(j).unknown;
    }
    row.unknown = unknown;
  }
  for (let i = 0; i < joint.treeCount; i++) {
    const row = joint.treeRow(i);
    row.impulse += row.unknown;
    a.load.addScaled(row.jacobianA, row.unknown);
    b.load.addScaled(row.jacobianB, row.unknown);
  }
}

/** Brings every row of the tree to its target at once. */
export function solveTree(island: Island, level: Level): void {
  if (island.treeCount == 0) return;
  const order = orderOf(island);
  for (let i = 0; i < island.nodeCount; i++) {
    const node = nodeAt(island, i);
    node.motion.copy(node.body.motion(level));
    node.load.clear();
  }
  for (let i = 0; i < island.treeCount; i++) {
    const joint = order.get(i);
    substituteForwards(joint, nodeOf(island, joint, 0), nodeOf(island, joint, 1));
  }
  for (let i = island.treeCount - 1; i >= 0; i--) {
    const joint = order.get(i);
    substituteBackwards(joint, nodeOf(island, joint, 0), nodeOf(island, joint, 1));
  }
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
