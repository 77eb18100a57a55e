// The branches that a nearest-first descent has yet to visit.
import { lanesWhere } from '../math/simd';
import { addressOf, Static, Values } from '../memory/pointers';
import { branchesByKey } from './lane-order';
import { Branch, MAX_DEPTH, Node } from './tree';

/** Each level of either tree leaves three waiting, and a push writes four. */
const BYTES = 4 * (6 * (MAX_DEPTH + 2) + 4);

const branchesA = changetype<Values<Branch>>(memory.data(BYTES, 16));
const branchesB = changetype<Values<Branch>>(memory.data(BYTES, 16));
const gaps = changetype<Values<f32>>(memory.data(BYTES, 16));
const laneGaps = memory.data(16, 16);

/** A stack of pairs of branches, each with a lower bound of its distance in any one unit. */
@unmanaged
export class BranchQueue {
  private count: i32;

  /** The pair that `takeWithin` took. */
  get a(): Branch {
    return branchesA.get(this.count);
  }

  get b(): Branch {
    return branchesB.get(this.count);
  }

  start(a: Branch, b: Branch): void {
    branchesA.set(0, a);
    branchesB.set(0, b);
    gaps.set(0, 0);
    this.count = 1;
  }

  /** Takes the next pair that the limit has not since ruled out. False when there is none. */
  takeWithin(limit: f32): bool {
    while (this.count > 0) if (gaps.get(--this.count) <= limit) return true;
    return false;
  }

  /** Pairs each lane within the limit with `other`. Of these, the least key is taken first. */
  add(node: Node, isA: bool, other: Branch, bounds: v128, keys: v128, limit: f32): void {
    const chosen = v128.and(node.inUse, f32x4.le(bounds, f32x4.splat(limit)));
    const own = select(branchesA, branchesB, isA).from(this.count);
    const others = select(branchesB, branchesA, isA).from(this.count);
    v128.store(addressOf(own), branchesByKey(node, keys, chosen));
    v128.store(addressOf(others), i32x4.splat(<i32>addressOf(other)));
    v128.store(laneGaps, bounds);
    for (let i = 0; i < 4; i++) {
      const laneOffset = (addressOf(own.get(i)) - addressOf(node)) & 12;
      gaps.set(this.count + i, load<f32>(laneGaps + laneOffset));
    }
    this.count += popcnt(lanesWhere(chosen));
  }
}

export const branchQueue = Static.of<BranchQueue>();
