// The branches that a ray has yet to enter, with the nearest on top. No step has a jump that depends
// on the ray, so the processor can overlap the steps of several.
import { lanesWhere, splat } from '../math/simd';
import { addressOf, structAt, Values } from '../memory/pointers';
import { branchesOf, LANE_OFFSET_BITS, leastKey, sortKeys } from './lane-order';
import { entryTimesOf } from './nodes/dispatch';
import { AabbNode } from './nodes/aabb-node';
import { prefetchChildren } from './ray-test';
import { Branch, Hierarchy, MAX_DEPTH, Node } from './tree';
import { TreeRay } from './tree-ray';

/** Each level leaves three branches waiting, a push writes four, and one lies beneath them all. */
const COLUMN_BYTES = 4 * (3 * (MAX_DEPTH + 2) + 5);

export const RAY_STACK_BYTES = <i32>offsetof<RayStack>() + 2 * COLUMN_BYTES;

@unmanaged
export class RayStack {
  /** Also the index of the top. */
  count: i32;

  private get branches(): Values<Branch> {
    return structAt<Values<Branch>, RayStack>(this, offsetof<RayStack>());
  }

  private get entryTimes(): Values<f32> {
    return structAt<Values<f32>, RayStack>(this, offsetof<RayStack>() + <usize>COLUMN_BYTES);
  }

  /** The root, when the stack is empty, so that it can always be read. */
  get top(): Branch {
    return this.branches.get(this.count);
  }

  start(root: Branch): void {
    this.branches.set(0, root);
    this.branches.set(1, root);
    this.entryTimes.set(1, 0);
    this.count = 1;
  }

  pop(): Branch {
    return this.branches.get(this.count--);
  }

  /** Replaces the top, which is no leaf, by those of its children that the ray enters in time. */
  @inline
  open(ray: TreeRay, maxTime: f32): void {
    const count = this.count;
    const node = this.branches.get(count).child<Node>();
    const boxes = changetype<AabbNode>(node);
    const times =
      ray.kind == Hierarchy.Aabb
        ? ray.enterBoxes(boxes.centres, boxes.halfX, boxes.halfY, boxes.halfZ)
        : entryTimesOf(ray.kind, node, ray);
    const entered = v128.and(node.inUse, f32x4.le(times, splat(maxTime)));
    // The keys serve as times, since RAY_TIME_PADDING covers their marks.
    const order = sortKeys(times, entered);
    v128.store(addressOf(this.branches.from(count)), branchesOf(node, order));
    v128.store(addressOf(this.entryTimes.from(count)), order);
    this.count = count - 1 + popcnt(lanesWhere(entered));
  }

  /** For a lone ray: opens nodes until a leaf is on top. False when nothing is left. */
  @inline
  descend(ray: TreeRay, maxTime: f32): bool {
    let count = this.count;
    let branch = this.branches.get(count);
    while (count > 0 && !branch.isLeaf) {
      const node = branch.child<Node>();
      const boxes = changetype<AabbNode>(node);
      prefetchChildren(node);
      const times =
        ray.kind == Hierarchy.Aabb
          ? ray.enterBoxes(boxes.centres, boxes.halfX, boxes.halfY, boxes.halfZ)
          : entryTimesOf(ray.kind, node, ray);
      const entered = v128.and(node.inUse, f32x4.le(times, splat(maxTime)));
      const least = leastKey(times, entered, i32x4.splat(0));
      const beneath = this.branches.get(count - 1);
      const order = sortKeys(times, entered);
      v128.store(addressOf(this.branches.from(count)), branchesOf(node, order));
      v128.store(addressOf(this.entryTimes.from(count)), order);
      const lanes = lanesWhere(entered);
      count += popcnt(lanes) - 1;
      branch = select(structAt<Branch, Node>(node, least & LANE_OFFSET_BITS), beneath, lanes != 0);
    }
    this.branches.set(count, branch);
    this.count = count;
    return count > 0;
  }

  dropAfter(maxTime: f32): void {
    let kept = 0;
    for (let i = 1; i <= this.count; i++) {
      const time = this.entryTimes.get(i);
      this.branches.set(kept + 1, this.branches.get(i));
      this.entryTimes.set(kept + 1, time);
      kept += i32(time <= maxTime);
    }
    this.count = kept;
  }
}
