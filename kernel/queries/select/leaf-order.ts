// A tree's triangles from left to right, and where each branch's run of them starts. Copying a run
// reads a tenth of the memory that its leaves take.
import { Leaf } from '../../bvh/leaf';
import { nodeBytesOf } from '../../bvh/nodes/dispatch';
import { Node, Tree } from '../../bvh/tree';
import { addressOf, structAt, Values } from '../../memory/pointers';

/** A start for each lane, and then the end of the last. */
const STARTS_PER_NODE = 5;

/** Triangles are copied four at a time, so a list has room for this many more. */
export const SPARE_WORDS = 4;

/** Its starts follow it, and then its triangles. It outlasts a refit. */
@unmanaged
export class LeafOrder {
  private firstNode: usize;
  private nodeBytes: usize;
  triangles: Values<i32>;

  static bytesFor(tree: Tree, triangleCount: i32): i32 {
    const words = STARTS_PER_NODE * tree.nodeCount + triangleCount + SPARE_WORDS;
    return <i32>offsetof<LeafOrder>() + 4 * words;
  }

  private get starts(): Values<i32> {
    return structAt<Values<i32>, LeafOrder>(this, offsetof<LeafOrder>());
  }

  startsOf(node: Node): Values<i32> {
    const index = <i32>((addressOf(node) - this.firstNode) / this.nodeBytes);
    return this.starts.from(STARTS_PER_NODE * index);
  }

  fill(tree: Tree): void {
    this.firstNode = addressOf(tree.leaves.at(tree.leafCount));
    this.nodeBytes = nodeBytesOf(tree.kind);
    this.triangles = this.starts.from(STARTS_PER_NODE * tree.nodeCount);
    this.append(tree.rootNode, 0);
  }

  /** Returns the new count. */
  private append(node: Node, count: i32): i32 {
    const starts = this.startsOf(node);
    for (let lane = 0; lane < 4; lane++) {
      starts.set(lane, count);
      const branch = node.branch(lane);
      if (branch.link == 0) continue;
      if (branch.isLeaf) {
        v128.store(addressOf(this.triangles.from(count)), branch.child<Leaf>().triangleRow);
        count += branch.child<Leaf>().count;
      } else count = this.append(branch.child<Node>(), count);
    }
    starts.set(4, count);
    return count;
  }
}
