// The stack of pairs of branches that a search has yet to compare.
import { branchesIn, branchesOf, sortKeys } from '../../bvh/lane-order';
import { Branch, MAX_DEPTH, Node } from '../../bvh/tree';
import { lanesWhere } from '../../math/simd';
import { addressOf, Static, Values } from '../../memory/pointers';
import { WIDEST_PACKET } from './packet';

/** A packet leaves at most four pairs for each that it took, on each level of either tree. */
const PAIR_STACK_BYTES = 4 * (4 * WIDEST_PACKET * 2 * (MAX_DEPTH + 2));

export const branchesA = changetype<Values<Branch>>(memory.data(PAIR_STACK_BYTES, 16));
export const branchesB = changetype<Values<Branch>>(memory.data(PAIR_STACK_BYTES, 16));

@unmanaged
export class PairStack {
  count: i32;

  get hasLeavesOnTop(): bool {
    const top = this.count - 1;
    return top >= 0 && branchesA.get(top).isLeaf && branchesB.get(top).isLeaf;
  }

  /**
   * Pairs `other` with each of the node's branches that it may meet. The least separated ends up
   * on top, which halves the steps to a first hit.
   */
  @inline
  push(node: Node, isOfA: bool, other: Branch, separations: v128, meeting: v128): void {
    const children = branchesOf(node, sortKeys(separations, meeting));
    this.add(children, lanesWhere(meeting), isOfA, other);
  }

  /** Likewise in any order, for a search that will come to them all. */
  @inline
  pushUnsorted(node: Node, isOfA: bool, other: Branch, meeting: v128): void {
    const lanes = lanesWhere(meeting);
    this.add(branchesIn(node, lanes), lanes, isOfA, other);
  }

  @inline
  private add(children: v128, lanes: i32, isOfA: bool, other: Branch): void {
    const count = this.count;
    const others = i32x4.splat(<i32>addressOf(other));
    v128.store(addressOf(select(branchesA, branchesB, isOfA).from(count)), children);
    v128.store(addressOf(select(branchesB, branchesA, isOfA).from(count)), others);
    this.count = count + popcnt(lanes);
  }
}

export const pairStack = Static.of<PairStack>();
