import { lanesWhere, splat } from '../math/simd';
import { AabbNode } from './nodes/aabb-node';
import { entryTimesOf } from './nodes/dispatch';
import { Hierarchy, Node } from './tree';
import { TreeRay } from './tree-ray';

const unusedWord = memory.data(4, 4);

/** The node test of a ray, for either traversal of any hierarchy. */
@unmanaged
export class RayTest extends TreeRay {
  overlaps(node: Node): i32 {
    return lanesWhere(f32x4.lt(entryTimesOf(this.kind, node, this), splat(Infinity)));
  }

  @inline
  lowerBounds(node: Node): v128 {
    if (this.kind != Hierarchy.Aabb) return entryTimesOf(this.kind, node, this);
    const boxes = changetype<AabbNode>(node);
    prefetchChildren(node);
    return this.enterBoxes(boxes.centres, boxes.halfX, boxes.halfY, boxes.halfZ);
  }

  sortKeys(entryTimes: v128): v128 {
    return entryTimes;
  }
}

/** A word from each cache line of a node, or of a leaf's start. An empty lane reads its own node. */
function sampleChild(node: Node, lane: i32): i32 {
  const child = node.branch(lane).child<usize>();
  return load<i32>(child) ^ load<i32>(child, 64) ^ load<i32>(child, offsetof<AabbNode>('halfZ'));
}

/**
 * A ray mostly waits for memory. WebAssembly cannot prefetch, so the children are read while their
 * boxes are tested, and the result is stored to keep the reads. On large meshes that saves a seventh.
 */
export function prefetchChildren(node: Node): void {
  const firstTwo = sampleChild(node, 0) ^ sampleChild(node, 1);
  store<i32>(unusedWord, firstTwo ^ sampleChild(node, 2) ^ sampleChild(node, 3));
}
