// Finds the triangle pairs at which two posed meshes meet, by descending both trees together.
// A search can pause and resume, so that the caller can drain its pairs or watch the clock.
import { Leaf } from '../../bvh/leaf';
import { separationsOf, usesDops } from '../../bvh/nodes/dispatch';
import { realign, REALIGNMENT_BYTES } from '../../bvh/nodes/dop-slabs';
import { PosedMesh } from '../../bvh/posed-mesh';
import { PosedPair } from '../../bvh/posed-pair';
import { RelativeFrame } from '../../bvh/relative-frame';
import { testCounts } from '../../bvh/test-counts';
import { Hierarchy, Node } from '../../bvh/tree';
import { abs4, add4, div4, splat } from '../../math/simd';
import { Triangle } from '../../math/triangle';
import { Static, Values } from '../../memory/pointers';
import { trianglesMeet } from '../../predicates/triangles';
import { descendGreedily } from './greedy-descent';
import { isLargeLeaf, withPlanesOfLeaf } from './large-leaf';
import { findPathTo, nodeOffsetOf } from './last-hit';
import { candidatePairs, Convexity, convexityUnder, judgePairs } from './leaf-pair';
import {
  leafPairs,
  Opening,
  openings,
  prefetchLeafPairs,
  testBoxes,
  WIDEST_PACKET,
} from './packet';
import { branchesA, branchesB, pairStack } from './pair-stack';

/** The most pairs that one stretch of a search may be asked for. */
export const PAIR_BATCH = 1024;

/** A search for one pair descends greedily. Past this many dead ends, each widens the packets by one. */
const GREEDY_DEAD_ENDS = 12;

/** An exact test takes about as long as this many steps of the traversal. */
const EXACT_TEST_STEPS = 4;

/** A's triangle, then B's. Each pair of leaves in the last packet may add sixteen past the batch. */
export const foundPairs = changetype<Values<i32>>(
  memory.data(8 * (PAIR_BATCH + 16 * WIDEST_PACKET), 16),
);

const bIntoA = Static.of<RelativeFrame>();
const aIntoB = Static.of<RelativeFrame>();
const triangleA = Static.of<Triangle>();
const triangleB = Static.of<Triangle>();

/** Against a patch, CD tries the smallest child first. Sizes stand in for separations under 1. */
function smallestFirst(node: Node, separations: v128): v128 {
  const sizes = abs4(node.sizes);
  const keys = div4(sizes, add4(sizes, splat(1)));
  return v128.bitselect(keys, separations, node.meeting(separations));
}

function countPacket(count: i32, leafPairCount: i32): void {
  for (let i = 0; i < count - leafPairCount; i++) {
    testCounts.volumeTests += <f64>popcnt(openings.at(i).node.occupied);
  }
  for (let i = 0; i < leafPairCount; i++) {
    const a = leafPairs.at(i).a.child<Leaf>();
    const b = leafPairs.at(i).b.child<Leaf>();
    testCounts.triangleTests += <f64>(a.count * b.count);
  }
}

@unmanaged
export class PairSearch {
  /** Where `findAny` hit in each tree. */
  hitNodeA: usize;
  hitNodeB: usize;
  private a: PosedMesh;
  private b: PosedMesh;
  private kind: Hierarchy;
  private convexity: Convexity;
  /** Whether `testBoxes` applies. */
  private hasRigidBoxes: bool;
  private found: i32;
  /** If so, the rest of a packet is dropped at the first pair, and the search cannot resume. */
  private oneIsEnough: bool;
  private stepsLeft: i32;
  /** The world size of a unit of B's tree space, in units of A's. */
  private sizeRatio: f32;

  get isFinished(): bool {
    return pairStack.count == 0;
  }

  /** The pair has just been placed. Both trees must be of one kind. */
  start(pair: PosedPair): void {
    const a = (this.a = pair.a);
    const b = (this.b = pair.b);
    pair.connect(bIntoA, aIntoB);
    this.kind = a.tree.kind;
    this.hasRigidBoxes = this.kind == Hierarchy.Obb && bIntoA.keepsAngles && aIntoB.keepsAngles;
    this.convexity = this.kind == Hierarchy.Cd ? convexityUnder(a.pose, b.pose) : Convexity.None;
    if (usesDops(this.kind)) {
      realign((bIntoA.realignment = memory.data(REALIGNMENT_BYTES, 16)), bIntoA);
      realign((aIntoB.realignment = memory.data(REALIGNMENT_BYTES, 16)), aIntoB);
      bIntoA.reverse = aIntoB;
      aIntoB.reverse = bIntoA;
    }
    this.sizeRatio = pair.sizeRatio;
    branchesA.set(0, a.tree.root);
    branchesB.set(0, b.tree.root);
    pairStack.count = 1;
    this.oneIsEnough = false;
  }

  /**
   * Makes a search that has just started look near an earlier hit first: at the two nodes that held
   * its leaves, then at their parents. A pair may then be found twice, so it is only for `findAny`.
   */
  lookFirstAt(hitNodeA: usize, hitNodeB: usize): void {
    findPathTo(branchesA.from(1), this.a.tree, hitNodeA);
    findPathTo(branchesB.from(1), this.b.tree, hitNodeB);
    pairStack.count = 3;
  }

  /** Runs a search that has just started to its first pair, or to its end. */
  findAny(): bool {
    this.oneIsEnough = true;
    while (!this.isFinished) if (this.advance(1, i32.MAX_VALUE) > 0) return true;
    return false;
  }

  /** Goes on until it has found `wanted` pairs, taken `steps` steps or finished. */
  advance(wanted: i32, steps: i32): i32 {
    this.found = 0;
    this.stepsLeft = steps;
    let deadEnds = 0;
    while (pairStack.count > 0 && this.stepsLeft > 0 && this.found < wanted) {
      const width = min(wanted + max(deadEnds - GREEDY_DEAD_ENDS, 0), WIDEST_PACKET);
      if (width == 1 && this.hasRigidBoxes) {
        this.stepsLeft -= descendGreedily(bIntoA, aIntoB, this.sizeRatio);
        if (!pairStack.hasLeavesOnTop) {
          deadEnds++;
          continue;
        }
      }
      const before = pairStack.count;
      const count = min(width, before);
      this.stepsLeft -= count;
      const leafPairCount = this.takePacket(count);
      if (testCounts.isOn) countPacket(count, leafPairCount);
      prefetchLeafPairs(leafPairCount);
      for (let i = 0; i < leafPairCount; i++) {
        const pair = leafPairs.at(i);
        this.compareLeaves(pair.a.child<Leaf>(), pair.b.child<Leaf>());
        if (!this.oneIsEnough || this.found == 0) continue;
        this.hitNodeA = nodeOffsetOf(this.a.tree, pair.a);
        this.hitNodeB = nodeOffsetOf(this.b.tree, pair.b);
        return this.found;
      }
      if (leafPairCount < count)
        this.openAll(openings.at(count - leafPairCount), wanted < PAIR_BATCH);
      deadEnds += max(before - pairStack.count, 0);
    }
    return this.found;
  }

  /** Deals the top of the stack into `leafPairs` and `openings`. Returns how many are leaves. */
  @inline
  private takePacket(count: i32): i32 {
    const sizeRatio = this.sizeRatio;
    let top = pairStack.count;
    const bottom = (pairStack.count = top - count);
    let opening = openings.at(0);
    let leafPairCount = 0;
    do {
      const a = branchesA.get(--top);
      const b = branchesB.get(top);
      // Open the larger. A leaf's size is negative, so it is chosen only against another leaf.
      const opensA = a.size > b.size * sizeRatio;
      const opened = select(a, b, opensA);
      const areLeaves = opened.isLeaf;

      // Writing both lists and counting one avoids a jump that cannot be predicted.
      opening.node = opened.child<Node>();
      opening.opened = opened;
      opening.other = select(b, a, opensA);
      opening.frame = select(bIntoA, aIntoB, opensA);
      leafPairs.at(leafPairCount).a = a;
      leafPairs.at(leafPairCount).b = b;
      leafPairCount += i32(areLeaves);
      opening = select(opening, opening.next, areLeaves);
    } while (top > bottom);
    return leafPairCount;
  }

  @inline
  private openAll(end: Opening, sorts: bool): void {
    if (this.hasRigidBoxes) testBoxes(end);
    else this.testVolumes(end);
    // Backwards, so that the likeliest pair ends up on top again.
    let opening = end;
    do this.pushChildren((opening = opening.previous), sorts);
    while (opening != openings.at(0));
  }

  private testVolumes(end: Opening): void {
    for (let opening = openings.at(0); opening != end; opening = opening.next) {
      const node = opening.node;
      const separations = separationsOf(this.kind, node, opening.other, opening.frame);
      const bySize = this.kind == Hierarchy.Cd && opening.other.isLeaf;
      opening.separation = bySize ? smallestFirst(node, separations) : separations;
    }
  }

  @inline
  private pushChildren(opening: Opening, sorts: bool): void {
    const node = opening.node;
    const other = opening.other;
    const frame = opening.frame;
    let separations = opening.separation;
    if (isLargeLeaf(other, opening.opened, frame)) {
      separations = withPlanesOfLeaf(this.kind, node, other, frame, separations);
    }
    const meeting = node.meeting(separations);
    if (sorts) pairStack.push(node, frame == bIntoA, other, separations, meeting);
    else pairStack.pushUnsorted(node, frame == bIntoA, other, meeting);
  }

  private compareLeaves(a: Leaf, b: Leaf): void {
    const pairs = candidatePairs(a, b, bIntoA, this.convexity);
    if (pairs == 0) return;
    if (testCounts.isOn) testCounts.edgeTests += <f64>popcnt(pairs);
    const oneIsEnough = this.oneIsEnough;
    const verdicts = judgePairs(pairs, oneIsEnough);
    let hits = verdicts & 0xffff;
    for (let doubts = verdicts >>> 16; doubts != 0; doubts &= doubts - 1) {
      const pair = ctz(doubts);
      if (!this.meetExactly(a.triangles.get(pair >> 2), b.triangles.get(pair & 3))) continue;
      hits |= 1 << pair;
      if (oneIsEnough) break;
    }
    let found = this.found;
    for (; hits != 0; hits &= hits - 1, found++) {
      foundPairs.set(2 * found, a.triangles.get(ctz(hits) >> 2));
      foundPairs.set(2 * found + 1, b.triangles.get(ctz(hits) & 3));
    }
    this.found = found;
  }

  private meetExactly(indexA: i32, indexB: i32): bool {
    this.stepsLeft -= EXACT_TEST_STEPS;
    if (testCounts.isOn) testCounts.exactTests++;
    this.a.worldTriangle(triangleA, indexA);
    this.b.worldTriangle(triangleB, indexB);
    return trianglesMeet(triangleA, triangleB);
  }
}
