// Whether two meshes meet, at each of many pairs of poses. A greedy descent takes the fewest steps,
// but each step waits for the last. So a packet here holds one step of each of several searches, and
// the processor overlaps those. The tests are those of a single search, and so are the answers.
import { branchesOf, sortKeys } from '../../bvh/lane-order';
import { Leaf } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { PosedPair } from '../../bvh/posed-pair';
import { RelativeFrame } from '../../bvh/relative-frame';
import { Branch, Hierarchy, MAX_DEPTH, Node } from '../../bvh/tree';
import { PosePairs } from '../../math/pose-pairs';
import { lanesWhere } from '../../math/simd';
import { Triangle } from '../../math/triangle';
import { addressOf, Static, structAt, Values } from '../../memory/pointers';
import { trianglesMeet } from '../../predicates/triangles';
import { solidHoldsPartOf, UNUSED_POINT } from '../containment';
import { isLargeLeaf, withPlanesOfLeaf } from './large-leaf';
import { candidatePairs, Convexity, judgePairs } from './leaf-pair';
import {
  findMeeting,
  isEitherContained,
  Meeting,
  meshPairSearch,
  startMeshPair,
} from './mesh-pair';
import { leafPairs, Opening, openings, prefetchLeafPairs, testBoxes } from './packet';
import { branchesA, branchesB, pairStack } from './pair-stack';

/** Each adds one pair to a packet. */
const MOST_SEARCHES = 16;

/** Fewer searches than this go on one at a time, since a long one then fills packets by itself. */
const FEWEST_INTERLEAVED = 4;

/** A step leaves three pairs behind, on each level of either tree, and writes four. */
const STACK_LENGTH = 3 * 2 * (MAX_DEPTH + 2) + 4;

const FRAME_BYTES: usize = (offsetof<RelativeFrame>() + 15) & ~15;
const POSED_BYTES: usize = (offsetof<PosedMesh>() + 15) & ~15;
const HEADER_BYTES: usize = 16;
const STACKS_AT: usize = HEADER_BYTES + 2 * FRAME_BYTES + 2 * POSED_BYTES;
const SEARCH_BYTES: usize = STACKS_AT + 2 * 4 * STACK_LENGTH;

const pair = Static.of<PosedPair>();
const triangleA = Static.of<Triangle>();
const triangleB = Static.of<Triangle>();

/** One query under way. Its frames, posed meshes and stacks follow it. */
@unmanaged
class Search {
  query: i32;
  /** How many pairs of branches are on its stacks. */
  waiting: i32;
  sizeRatio: f32;
  isHit: bool;

  get bIntoA(): RelativeFrame {
    return structAt<RelativeFrame, Search>(this, HEADER_BYTES);
  }

  get aIntoB(): RelativeFrame {
    return structAt<RelativeFrame, RelativeFrame>(this.bIntoA, FRAME_BYTES);
  }

  get a(): PosedMesh {
    return structAt<PosedMesh, RelativeFrame>(this.aIntoB, FRAME_BYTES);
  }

  get b(): PosedMesh {
    return structAt<PosedMesh, PosedMesh>(this.a, POSED_BYTES);
  }

  get branchesA(): Values<Branch> {
    return structAt<Values<Branch>, Search>(this, STACKS_AT);
  }

  get branchesB(): Values<Branch> {
    return this.branchesA.from(STACK_LENGTH);
  }

  /** Once no pair is waiting. */
  get answer(): bool {
    return (
      this.isHit ||
      solidHoldsPartOf(this.a, this.b, UNUSED_POINT) ||
      solidHoldsPartOf(this.b, this.a, UNUSED_POINT)
    );
  }

  /** As `PairStack` does, with the least separated on top. */
  @inline
  pushChildren(opening: Opening): void {
    const node = opening.node;
    const other = opening.other;
    const frame = opening.frame;
    let separations = opening.separation;
    if (isLargeLeaf(other, opening.opened, frame)) {
      separations = withPlanesOfLeaf(Hierarchy.Obb, node, other, frame, separations);
    }
    const meeting = node.meeting(separations);
    const isOfA = frame == this.bIntoA;
    const waiting = this.waiting;
    const topA = addressOf(this.branchesA.from(waiting));
    const topB = addressOf(this.branchesB.from(waiting));
    v128.store(select(topA, topB, isOfA), branchesOf(node, sortKeys(separations, meeting)));
    v128.store(select(topB, topA, isOfA), i32x4.splat(<i32>addressOf(other)));
    this.waiting = waiting + popcnt(lanesWhere(meeting));
  }

  leavesMeet(a: Leaf, b: Leaf): bool {
    const pairs = candidatePairs(a, b, this.bIntoA, Convexity.None);
    if (pairs == 0) return false;
    const verdicts = judgePairs(pairs, true);
    if ((verdicts & 0xffff) != 0) return true;
    for (let doubts = verdicts >>> 16; doubts != 0; doubts &= doubts - 1) {
      this.a.worldTriangle(triangleA, a.triangles.get(ctz(doubts) >> 2));
      this.b.worldTriangle(triangleB, b.triangles.get(ctz(doubts) & 3));
      if (trianglesMeet(triangleA, triangleB)) return true;
    }
    return false;
  }

  /** Hands what is waiting to the single search, and returns the answer. */
  finishAlone(): bool {
    startMeshPair(this.a.mesh, this.a.pose, this.b.mesh, this.b.pose);
    memory.copy(addressOf(branchesA), addressOf(this.branchesA), 4 * this.waiting);
    memory.copy(addressOf(branchesB), addressOf(this.branchesB), 4 * this.waiting);
    pairStack.count = this.waiting;
    return meshPairSearch.findAny() || isEitherContained();
  }
}

const records = memory.data(MOST_SEARCHES * <i32>SEARCH_BYTES, 64);
const searches = changetype<Values<Search>>(memory.data(4 * MOST_SEARCHES, 4));
/** Whose each of a packet's `openings` and `leafPairs` is. */
const openers = changetype<Values<Search>>(memory.data(4 * MOST_SEARCHES, 4));
const leafOwners = changetype<Values<Search>>(memory.data(4 * MOST_SEARCHES, 4));

/** Takes one step of each of the first searches, none of which has finished. */
function stepEach(count: i32): void {
  let opening = openings.at(0);
  let leafPairCount = 0;
  for (let i = 0; i < count; i++) {
    const search = searches.get(i);
    const top = --search.waiting;
    const a = search.branchesA.get(top);
    const b = search.branchesB.get(top);
    const opensA = a.size > b.size * search.sizeRatio;
    const opened = select(a, b, opensA);
    const areLeaves = opened.isLeaf;

    // As in a single search, both lists are written and one is counted.
    opening.node = opened.child<Node>();
    opening.opened = opened;
    opening.other = select(b, a, opensA);
    opening.frame = select(search.bIntoA, search.aIntoB, opensA);
    openers.set(i - leafPairCount, search);
    leafPairs.at(leafPairCount).a = a;
    leafPairs.at(leafPairCount).b = b;
    leafOwners.set(leafPairCount, search);
    leafPairCount += i32(areLeaves);
    opening = select(opening, opening.next, areLeaves);
  }
  prefetchLeafPairs(leafPairCount);
  if (leafPairCount < count) testBoxes(opening);
  for (let i = 0; i < count - leafPairCount; i++) openers.get(i).pushChildren(openings.at(i));
  for (let i = 0; i < leafPairCount; i++) {
    const search = leafOwners.get(i);
    const leaves = leafPairs.at(i);
    search.isHit = search.leavesMeet(leaves.a.child<Leaf>(), leaves.b.child<Leaf>());
    search.waiting = select(0, search.waiting, search.isHit);
  }
}

/** Starts a search for a query or, if that needs none of this kind, answers it and returns false. */
function start(
  search: Search,
  a: Mesh,
  b: Mesh,
  poses: PosePairs,
  query: i32,
  hits: Values<bool>,
): bool {
  pair.place(search.a, a, poses.poseA(query), search.b, b, poses.poseB(query));
  if (!pair.areCentresWithin(pair.summedRadii)) {
    hits.set(query, false);
    return false;
  }
  pair.connect(search.bIntoA, search.aIntoB);
  if (!search.bIntoA.keepsAngles || !search.aIntoB.keepsAngles) {
    hits.set(query, findMeeting(a, search.a.pose, b, search.b.pose) != Meeting.Apart);
    return false;
  }
  search.query = query;
  search.sizeRatio = pair.sizeRatio;
  search.branchesA.set(0, a.tree.root);
  search.branchesB.set(0, b.tree.root);
  search.waiting = 1;
  search.isHit = false;
  return true;
}

/** Both meshes must have their OBB trees readied. */
export function findEachMeeting(a: Mesh, b: Mesh, poses: PosePairs, hits: Values<bool>): void {
  for (let i = 0; i < MOST_SEARCHES; i++) {
    searches.set(i, changetype<Search>(records + <usize>i * SEARCH_BYTES));
  }
  // The first `active` of `searches` are under way, and the rest are free.
  let active = 0;
  let next = 0;
  while (true) {
    while (active < MOST_SEARCHES && next < poses.count) {
      active += i32(start(searches.get(active), a, b, poses, next++, hits));
    }
    if (active < FEWEST_INTERLEAVED) break;
    stepEach(active);
    let finished = 0;
    for (let i = 0; i < active; i++) finished |= i32(searches.get(i).waiting == 0) << i;
    // From the last, so that the one which takes its place is never a finished one.
    while (finished != 0) {
      const i = 31 - clz(finished);
      finished ^= 1 << i;
      const search = searches.get(i);
      hits.set(search.query, search.answer);
      searches.set(i, searches.get(--active));
      searches.set(active, search);
    }
  }
  for (let i = 0; i < active; i++) hits.set(searches.get(i).query, searches.get(i).finishAlone());
}
