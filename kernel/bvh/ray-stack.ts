// The nodes and leaves that a ray has yet to enter, with the nearest on top.
import { lanesWhere, splat } from '../math/simd';
import { addressOf, structAt, Values } from '../memory/pointers';
import { keep } from '../memory/prefetch';
import { inOrderOf, LANE_OFFSET_BITS, leastKey, sortKeys } from './lane-order';
import { Leaf } from './leaf';
import { AabbNode } from './nodes/aabb-node';
import { entryTimesOf } from './nodes/dispatch';
import { Branch, Hierarchy, MAX_DEPTH, Node } from './tree';
import { TreeRay } from './tree-ray';

/** An entry is the address of a node, or that of a leaf plus LEAF_TAG. END_TAG lies beneath them all. */
export const LEAF_TAG: usize = 1;
export const END_TAG: usize = 2;
export const TAG_BITS: usize = 3;

const LANE_OFFSETS = memory.data<i32>([0, 4, 8, 12], 16);

/** Each level leaves three entries waiting, and a push writes four. */
const COLUMN_BYTES = 4 * (1 + 3 * (MAX_DEPTH + 2) + 4);

export const RAY_STACK_BYTES = <i32>offsetof<RayStack>() + 2 * COLUMN_BYTES;

@unmanaged
export class RayStack {
  /** The index of the top. */
  private height: i32;

  private get entries(): Values<usize> {
    return structAt<Values<usize>, RayStack>(this, offsetof<RayStack>());
  }

  private get entryTimes(): Values<f32> {
    return structAt<Values<f32>, RayStack>(this, offsetof<RayStack>() + <usize>COLUMN_BYTES);
  }

  get top(): usize {
    return this.entries.get(this.height);
  }

  start(root: Branch): void {
    this.entries.set(0, END_TAG);
    this.entries.set(1, entryOf(root));
    this.entryTimes.set(1, 0);
    this.height = 1;
  }

  popLeaf(): Leaf {
    return changetype<Leaf>(this.entries.get(this.height--) - LEAF_TAG);
  }

  /**
   * Replaces the node on top by those of its children that the ray enters in time, and returns the new
   * top. With `isAabb` constant it takes no jump, so the processor can overlap the steps of many rays.
   */
  @inline
  open(ray: TreeRay, maxTime: f32, isAabb: bool): usize {
    const height = this.height;
    const node = changetype<Node>(this.entries.get(height));
    const times = this.timesIn(node, ray, isAabb);
    const entered = v128.and(node.inUse, f32x4.le(times, splat(maxTime)));
    this.write(height, node, times, entered);
    return this.entries.get((this.height = height - 1 + popcnt(lanesWhere(entered))));
  }

  /** For a lone ray: opens nodes until a leaf is on top. False when nothing is left. */
  @inline
  descend(ray: TreeRay, maxTime: f32): bool {
    // A loop that may call out keeps nothing in registers, so the usual tree gets its own.
    if (ray.kind == Hierarchy.Aabb) return this.descendIn(true, ray, maxTime);
    return this.descendIn(false, ray, maxTime);
  }

  @inline
  private descendIn(isAabb: bool, ray: TreeRay, maxTime: f32): bool {
    let height = this.height;
    let top = this.entries.get(height);
    while ((top & TAG_BITS) == 0) {
      const node = changetype<Node>(top);
      prefetchChildren(node);
      const times = this.timesIn(node, ray, isAabb);
      const entered = v128.and(node.inUse, f32x4.le(times, splat(maxTime)));
      const lanes = lanesWhere(entered);
      if (lanes == 0) {
        top = this.entries.get(--height);
        continue;
      }
      // The nearest child is known sooner than the order of all.
      const lane = leastKey(times, entered, i32x4.splat(0)) & LANE_OFFSET_BITS;
      top = entryOf(structAt<Branch, Node>(node, lane));
      this.write(height, node, times, entered);
      height += popcnt(lanes) - 1;
    }
    this.height = height;
    return top != END_TAG;
  }

  dropAfter(maxTime: f32): void {
    let kept = 0;
    for (let i = 1; i <= this.height; i++) {
      const time = this.entryTimes.get(i);
      this.entries.set(kept + 1, this.entries.get(i));
      this.entryTimes.set(kept + 1, time);
      kept += i32(time <= maxTime);
    }
    this.height = kept;
  }

  @inline
  private timesIn(node: Node, ray: TreeRay, isAabb: bool): v128 {
    if (!isAabb) return entryTimesOf(ray.kind, node, ray);
    const boxes = changetype<AabbNode>(node);
    return ray.enterBoxes(boxes.centres, boxes.halfX, boxes.halfY, boxes.halfZ);
  }

  /** Writes the entered children from index `at`, with the nearest last. */
  @inline
  private write(at: i32, node: Node, times: v128, entered: v128): void {
    const branches = i32x4.add(i32x4.splat(<i32>addressOf(node)), v128.load(LANE_OFFSETS));
    const children = i32x4.add(branches, i32x4.shl(node.links, 2));
    const entries = v128.or(children, i32x4.shr_u(node.sizes, 31));
    const order = sortKeys(times, entered);
    v128.store(addressOf(this.entries.from(at)), inOrderOf(entries, order));
    // The keys serve as times, since RAY_TIME_PADDING covers their marks.
    v128.store(addressOf(this.entryTimes.from(at)), order);
  }
}

function entryOf(branch: Branch): usize {
  return branch.child<usize>() | usize(branch.isLeaf);
}

/** A word from each of the first two cache lines of a node or a leaf. */
export function sampleOf(entry: usize): i32 {
  return load<i32>(entry) ^ load<i32>(entry, 64);
}

/** A lone ray mostly waits for memory, so the children are read while their boxes are tested. */
function prefetchChildren(node: Node): void {
  keep(sampleChild(node, 0) ^ sampleChild(node, 1) ^ sampleChild(node, 2) ^ sampleChild(node, 3));
}

/** An empty lane reads its own node. */
function sampleChild(node: Node, lane: i32): i32 {
  return sampleOf(node.branch(lane).child<usize>());
}
