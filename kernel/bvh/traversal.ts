// The traversals of a BVH. A cursor hands out leaves one at a time and keeps all of its state in a
// stack that the caller owns, so traversals can nest, pause and interleave. The node test is a type
// parameter, which is compiled into the loop.
import { lanesWhere, splat } from '../math/simd';
import { addressOf, structAt, Values } from '../memory/pointers';
import { branchesOf, inOrderOf, sortKeys } from './lane-order';
import { Leaf } from './leaf';
import { PAIR_QUEUE_BYTES, PairQueue } from './pair-queue';
import { Branch, MAX_DEPTH, Node } from './tree';

export interface OverlapTest {
  /** A bit for each of the node's volumes that may hold something wanted. */
  overlaps(node: Node): i32;
}

export interface DistanceTest {
  /** Of the distance or time to anything in each volume. */
  lowerBounds(node: Node): v128;
  /** Not negative. Of the volumes just bounded, the least key is entered first. */
  sortKeys(lowerBounds: v128): v128;
}

@unmanaged
class NoTest {
  overlaps(node: Node): i32 {
    return node.occupied;
  }
}

export const EVERY_LEAF = changetype<NoTest>(0);

/** Each level leaves three branches waiting, and a push writes four. */
const STACK_BYTES = 4 * (3 * (MAX_DEPTH + 2) + 4);

export const TRAVERSAL_BYTES = <i32>offsetof<Traversal>() + 2 * STACK_BYTES;

@unmanaged
export class Traversal {
  /** The leaf that the last step reached. */
  leaf: Leaf;
  count: i32;

  /** Room for one. Inlining gives each call site its own. */
  @inline
  static reserve(): Traversal {
    return changetype<Traversal>(memory.data(TRAVERSAL_BYTES, 16));
  }

  private get branches(): Values<Branch> {
    return structAt<Values<Branch>, Traversal>(this, offsetof<Traversal>());
  }

  private get lowerBounds(): Values<f32> {
    return structAt<Values<f32>, Traversal>(this, offsetof<Traversal>() + <usize>STACK_BYTES);
  }

  /** The branch's own volume is not tested. */
  start(branch: Branch): void {
    this.branches.set(0, branch);
    this.lowerBounds.set(0, 0);
    this.count = 1;
  }

  /** Depth first, from left to right: moves to the next leaf that passes the test, if there is one. */
  @inline
  nextLeaf<Test extends OverlapTest>(test: Test): bool {
    while (this.count > 0) {
      const branch = this.pop();
      this.leaf = branch.child<Leaf>();
      if (branch.isLeaf) return true;
      this.push(branch.child<Node>(), test.overlaps(branch.child<Node>()));
    }
    return false;
  }

  /** With `push`, the steps of `nextLeaf`, for a caller that may stop above the leaves. */
  pop(): Branch {
    return this.branches.get(--this.count);
  }

  push(node: Node, lanes: i32 = 15): void {
    lanes &= node.occupied;
    let at = (this.count += popcnt(lanes));
    for (; lanes != 0; lanes &= lanes - 1) this.branches.set(--at, node.branch(ctz(lanes)));
  }

  /** Nearest child first: moves to the next leaf within a limit, which may shrink between steps. */
  @inline
  nearestLeaf<Test extends DistanceTest>(test: Test, limit: f32): bool {
    for (let count = this.count; count > 0;) {
      if (this.lowerBounds.get(--count) > limit) continue;
      let branch = this.branches.get(count);
      for (;;) {
        if (branch.isLeaf) {
          this.leaf = branch.child<Leaf>();
          this.count = count;
          return true;
        }
        const node = branch.child<Node>();
        const bounds = test.lowerBounds(node);
        const within = v128.and(node.inUse, f32x4.le(bounds, splat(limit)));
        const lanes = lanesWhere(within);
        if (lanes == 0) break;
        if ((lanes & (lanes - 1)) == 0) branch = node.branch(ctz(lanes));
        else {
          const order = sortKeys(test.sortKeys(bounds), within);
          v128.store(addressOf(this.branches.from(count)), branchesOf(node, order));
          v128.store(addressOf(this.lowerBounds.from(count)), inOrderOf(bounds, order));
          count += popcnt(lanes) - 1;
          branch = this.branches.get(count);
        }
      }
    }
    return false;
  }
}

// Two BVHs together, nearest pair first.

export interface PairDistanceTest {
  /** The length of B's tree unit, in A's. The larger volume of a pair is opened. */
  sizeRatio: f32;
  /** Of the distance from each of the node's volumes to a branch of the other tree. */
  lowerBounds(node: Node, isOfA: bool, other: Branch, limit: f32): v128;
  sortKeys(lowerBounds: v128): v128;
}

/** For the levels of both trees. */
const COLUMN_BYTES = 2 * STACK_BYTES;

/**
 * Depth first for as long as the limit stays, since all that is within it must then be seen. Once it
 * shrinks, the order matters: pairs wait in a queue, and each descent starts from the nearest.
 */
@unmanaged
export class PairTraversal {
  /** The leaves that the last step reached. */
  a: Leaf;
  b: Leaf;
  private count: i32;
  private firstLimit: f32;
  private queue: PairQueue<Branch>;

  @inline
  static reserve(): PairTraversal {
    const traversal = changetype<PairTraversal>(
      memory.data(<i32>offsetof<PairTraversal>() + 3 * COLUMN_BYTES, 16),
    );
    traversal.queue = changetype<PairQueue<Branch>>(memory.data(PAIR_QUEUE_BYTES, 16));
    return traversal;
  }

  start(a: Branch, b: Branch, limit: f32): void {
    this.branches(true).set(0, a);
    this.branches(false).set(0, b);
    this.lowerBounds.set(0, 0);
    this.count = 1;
    this.firstLimit = limit;
    this.queue.count = 0;
  }

  /** Moves to the next pair of leaves within a limit, which may shrink between steps. */
  @inline
  nearestLeaves<Test extends PairDistanceTest>(test: Test, limit: f32): bool {
    const queue = this.queue;
    const isBestFirst = limit < this.firstLimit;
    let count = this.count;
    while (count > 0 || queue.leastBound <= limit) {
      let a: Branch;
      let b: Branch;
      if (count > 0) {
        const bound = this.lowerBounds.get(--count);
        if (!(bound <= limit)) continue;
        a = this.branches(true).get(count);
        b = this.branches(false).get(count);
        if (isBestFirst && bound > 0 && queue.room > 0) {
          queue.add(bound, a, b);
          continue;
        }
      } else {
        const nearest = queue.take();
        a = nearest.a;
        b = nearest.b;
      }
      for (;;) {
        if (a.isLeaf && b.isLeaf) {
          this.a = a.child<Leaf>();
          this.b = b.child<Leaf>();
          this.count = count;
          return true;
        }
        const opensA = b.isLeaf || (!a.isLeaf && a.size > b.size * test.sizeRatio);
        const node = select(a, b, opensA).child<Node>();
        const other = select(b, a, opensA);
        const bounds = test.lowerBounds(node, opensA, other, limit);
        const within = v128.and(node.inUse, f32x4.le(bounds, splat(limit)));
        if (!v128.any_true(within)) break;
        const order = sortKeys(test.sortKeys(bounds), within);
        v128.store(addressOf(this.branches(opensA).from(count)), branchesOf(node, order));
        v128.store(
          addressOf(this.branches(!opensA).from(count)),
          i32x4.splat(<i32>addressOf(other)),
        );
        v128.store(addressOf(this.lowerBounds.from(count)), inOrderOf(bounds, order));
        count += popcnt(lanesWhere(within)) - 1;
        a = this.branches(true).get(count);
        b = this.branches(false).get(count);
      }
    }
    return false;
  }

  private get lowerBounds(): Values<f32> {
    return structAt<Values<f32>, PairTraversal>(this, offsetof<PairTraversal>());
  }

  private branches(ofA: bool): Values<Branch> {
    return changetype<Values<Branch>>(
      addressOf(this.lowerBounds) + <usize>(COLUMN_BYTES << i32(ofA)),
    );
  }
}
