// The traversal of two BVHs together, nearest pair first. It is a cursor, as in traversal.ts.
import { lanesWhere, splat } from '../math/simd';
import { addressOf, structAt, Values } from '../memory/pointers';
import { branchesOf, inOrderOf, sortKeys } from './lane-order';
import { Leaf } from './leaf';
import { STACK_BYTES } from './traversal';
import { Branch, Node } from './tree';

export interface PairDistanceTest {
  /** The length of B's tree unit, in A's. The larger volume of a pair is opened. */
  sizeRatio: f32;
  /** Of the distance from each of the node's volumes to a branch of the other tree. */
  lowerBounds(node: Node, isOfA: bool, other: Branch): v128;
  sortKeys(lowerBounds: v128): v128;
}

/** For the levels of both trees. */
const COLUMN_BYTES = 2 * STACK_BYTES;

@unmanaged
export class PairTraversal {
  /** The leaves that the last step reached. */
  a: Leaf;
  b: Leaf;
  private count: i32;

  @inline
  static reserve(): PairTraversal {
    return changetype<PairTraversal>(
      memory.data(<i32>offsetof<PairTraversal>() + 3 * COLUMN_BYTES, 16),
    );
  }

  start(a: Branch, b: Branch): void {
    this.branches(true).set(0, a);
    this.branches(false).set(0, b);
    this.lowerBounds.set(0, 0);
    this.count = 1;
  }

  /** Moves to the next pair of leaves within a limit, which may shrink between steps. */
  @inline
  nearestLeaves<Test extends PairDistanceTest>(test: Test, limit: f32): bool {
    while (this.count > 0) {
      const top = --this.count;
      if (!(this.lowerBounds.get(top) <= limit)) continue;
      const a = this.branches(true).get(top);
      const b = this.branches(false).get(top);
      if (a.isLeaf && b.isLeaf) {
        this.a = a.child<Leaf>();
        this.b = b.child<Leaf>();
        return true;
      }
      const opensA = b.isLeaf || (!a.isLeaf && a.size > b.size * test.sizeRatio);
      const node = select(a, b, opensA).child<Node>();
      const other = select(b, a, opensA);
      const bounds = test.lowerBounds(node, opensA, other);
      const within = v128.and(node.inUse, f32x4.le(bounds, splat(limit)));
      const order = sortKeys(test.sortKeys(bounds), within);
      v128.store(addressOf(this.branches(opensA).from(top)), branchesOf(node, order));
      v128.store(addressOf(this.branches(!opensA).from(top)), i32x4.splat(<i32>addressOf(other)));
      v128.store(addressOf(this.lowerBounds.from(top)), inOrderOf(bounds, order));
      this.count = top + popcnt(lanesWhere(within));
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
