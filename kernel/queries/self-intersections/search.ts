// Finds the pairs of a mesh's triangles that meet beyond what they share, by descending its tree
// against itself. The search can pause, so that the caller can drain its pairs or watch the clock.
import { Mesh } from '../../bvh/mesh';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { PosedMesh } from '../../bvh/posed-mesh';
import { PosedPair } from '../../bvh/posed-pair';
import { RelativeFrame } from '../../bvh/relative-frame';
import { MAX_DEPTH, Tree } from '../../bvh/tree';
import { Affine } from '../../math/affine';
import { lanesWhere } from '../../math/simd';
import { Triangle } from '../../math/triangle';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { WIDEST_PACKET } from '../../midphase/mesh-mesh/packet';
import { foundPairs, PAIR_BATCH } from '../../midphase/mesh-mesh/pair-search';
import { findCut } from '../../predicates/cut';
import { DISTINCT_PAIRS, fillGroups, Group, Member, SELF_PAIRS } from './groups';
import {
  filterCandidates,
  findCandidates,
  judgeCandidates,
  leafPairs,
  readTriangle,
} from './leaf-pairs';
import { findEmbeddedStars, Point } from './stars';

/** An exact test takes about as long as this many steps of the traversal. */
const EXACT_TEST_STEPS = 4;

/** A step takes one pair off the stack and puts on up to sixteen, each at least a level deeper. */
const STACK_BYTES = 8 * 16 * (MAX_DEPTH + 3);

/**
 * A surface takes under ten steps for each triangle. Far more mean long, slanting triangles, whose
 * boxes overlap many others'. It is then worth fitting oriented ones.
 */
const STEPS_PER_TRIANGLE: f64 = 64;
const STEPS_PER_PAIR: f64 = 64;

const sameFrame = Static.of<RelativeFrame>();
const triangleA = Static.of<Triangle>();
const triangleB = Static.of<Triangle>();

function relateToItself(mesh: Mesh): void {
  const identity = Static.of<Affine>();
  const pair = Static.of<PosedPair>();
  identity.setIdentity();
  pair.place(Static.of<PosedMesh>(), mesh, identity, Static.of<PosedMesh>(), mesh, identity);
  pair.connect(sameFrame, Static.of<RelativeFrame>());
}

/** A bit for each lane whose oriented box may meet the member's. */
function orientedLanes(group: Group, other: Member): i32 {
  const node = changetype<ObbNode>(group.member(0).branch);
  return lanesWhere(node.meeting(node.separations(other.branch, sameFrame)));
}

function orientedPairs(a: Group, b: Group, pairs: i32): i32 {
  let kept = 0;
  for (let lane = 0; lane < 4; lane++) {
    if (((pairs >> (4 * lane)) & 15) != 0) kept |= orientedLanes(b, a.member(lane)) << (4 * lane);
  }
  return pairs & kept;
}

function boxPairs(a: Group, b: Group): i32 {
  return (
    lanesWhere(b.overlapping(a.member(0))) |
    (lanesWhere(b.overlapping(a.member(1))) << 4) |
    (lanesWhere(b.overlapping(a.member(2))) << 8) |
    (lanesWhere(b.overlapping(a.member(3))) << 12)
  );
}

/** The start of a block that goes on with its stack, groups, points, tallies and stars. */
@unmanaged
export class SelfSearch {
  /** How many members are on the stack, in pairs. */
  waiting: i32;
  stars: Values<i32>;
  /** The steps that it may yet take without oriented boxes. It has given up if this is negative. */
  allowance: f64;
  private mesh: Mesh;
  private tree: Tree;
  private vertexCount: i32;
  private stack: Values<Member>;
  private groups: Structs<Group>;
  /** The groups before this one are leaves. */
  private firstNode: usize;
  private points: Structs<Point>;
  private stepsLeft: i32;

  /** In float64, because it may be more than all of memory. */
  static bytesFor(tree: Tree, vertexCount: i32): f64 {
    const groupBytes = <f64>(tree.leafCount + tree.nodeCount) * <f64>offsetof<Group>();
    return <f64>(offsetof<SelfSearch>() + 32 + STACK_BYTES) + groupBytes + 36 * <f64>vertexCount;
  }

  layOut(mesh: Mesh, tree: Tree, vertexCount: i32): void {
    this.mesh = mesh;
    this.tree = tree;
    this.vertexCount = vertexCount;
    const stack = (addressOf(this) + offsetof<SelfSearch>() + 15) & ~15;
    this.stack = changetype<Values<Member>>(stack);
    this.groups = changetype<Structs<Group>>(stack + STACK_BYTES);
    this.firstNode = addressOf(this.groups.at(tree.leafCount));
    this.points = changetype<Structs<Point>>(this.groups.at(tree.leafCount + tree.nodeCount));
    this.stars = changetype<Values<i32>>(this.points.at(2 * vertexCount + 1));
  }

  /** The runtime has written `stars`. False if they are outdated. If `isOriented`, the tree is the mesh's readied OBB tree. */
  start(isOriented: bool): bool {
    const count = this.vertexCount;
    const tallies = changetype<Values<v128>>(this.points.at(count));
    if (!findEmbeddedStars(this.mesh, this.stars, count, this.points, tallies)) return false;
    fillGroups(this.groups, this.tree, this.mesh, this.points);
    // The search starts above the root, which may be a leaf.
    const root = Static.of<Group>().member(0);
    root.cover(this.groups.at(this.tree.leafCount + this.tree.nodeCount - 1), false);
    this.stack.set(0, root);
    this.stack.set(1, root);
    this.waiting = 2;
    this.allowance = isOriented ? Infinity : STEPS_PER_TRIANGLE * <f64>this.mesh.triangleCount;
    if (isOriented) relateToItself(this.mesh);
    return true;
  }

  /** Goes on until it has put `wanted` pairs in `foundPairs`, taken `steps` steps or finished. */
  advance(wanted: i32, steps: i32): i32 {
    const granted = (this.stepsLeft = <i32>min(<f64>steps, this.allowance + 1));
    let found = 0;
    while (this.waiting > 0 && found < min(wanted, PAIR_BATCH) && this.stepsLeft > 0) {
      const near = findCandidates(this.fillPacket());
      const doubts = filterCandidates(near, this.mesh.corners, this.points);
      found += judgeCandidates(doubts, this.mesh, foundPairs.from(2 * found));
      this.stepsLeft -= near + EXACT_TEST_STEPS * doubts;
    }
    this.allowance += STEPS_PER_PAIR * <f64>found - <f64>(granted - this.stepsLeft);
    return found;
  }

  cutFoundPair(index: i32, start: Vec3, end: Vec3): void {
    readTriangle(triangleA, this.mesh, foundPairs.get(2 * index));
    readTriangle(triangleB, this.mesh, foundPairs.get(2 * index + 1));
    findCut(triangleA, triangleB, start, end);
  }

  /** Descends until `leafPairs` might not take another step's. Returns how many it holds. */
  private fillPacket(): i32 {
    const stack = this.stack;
    const firstNode = this.firstNode;
    const isOriented = this.allowance == Infinity;
    let top = this.waiting;
    let leaves = 0;
    let steps = this.stepsLeft;
    for (; top > 0 && leaves <= WIDEST_PACKET - 16 && steps > 0; steps--) {
      const second = stack.get(--top);
      const first = stack.get(--top);
      if (first.fan == second.fan && first.fan >= 0) continue;
      const a = first.child<Group>();
      const b = second.child<Group>();
      // A leaf is not opened, and meets the node's members from lane 0 of its own place.
      const isLeafA = addressOf(a) < firstNode;
      let left = a;
      let right = b;
      let pairs: i32;
      if (isLeafA || addressOf(b) < firstNode) {
        left = changetype<Group>(select(first, second, isLeafA));
        right = select(b, a, isLeafA);
        pairs = lanesWhere(right.overlapping(left.member(0)));
      } else {
        pairs = boxPairs(a, b) & select(DISTINCT_PAIRS | SELF_PAIRS, -1, a == b);
      }
      if (isOriented) pairs = orientedPairs(left, right, pairs);
      for (; pairs != 0; pairs &= pairs - 1) {
        const p = left.member(ctz(pairs) >> 2);
        const q = right.member(ctz(pairs) & 3);
        // Writing both lists and counting one avoids a jump that cannot be predicted.
        const areLeaves = i32(max(p.child<usize>(), q.child<usize>()) < firstNode);
        stack.set(top, p);
        stack.set(top + 1, q);
        leafPairs.set(2 * leaves, p.child<Group>());
        leafPairs.set(2 * leaves + 1, q.child<Group>());
        leaves += areLeaves;
        top += 2 - 2 * areLeaves;
      }
    }
    this.waiting = top;
    this.stepsLeft = steps - leaves;
    return leaves;
  }
}
