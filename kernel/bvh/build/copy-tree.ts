// An OBB tree for a mesh whose triangles lie much where another's do. Both its plan and its axes are
// the other's, and choosing those is most of a build.
import { Vec3x4 } from '../../math/simd';
import { addressOf, Static, Structs } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { Mesh } from '../mesh';
import { ObbNode } from '../nodes/obb-node';
import { fitBoxAlong } from '../nodes/obb-spans';
import { Tree } from '../tree';
import { fillLeaves } from './fill-leaf';

const axes = Static.of<Vec3x4>();

/** Returns how many leaves the branch has. They are adjacent, starting at `leaves`. */
function fitOnOwnAxes(node: ObbNode, lane: i32, leaves: Structs<Leaf>): i32 {
  const branch = node.branch(lane);
  let leafCount = <i32>branch.isLeaf;
  if (!branch.isLeaf) {
    const child = branch.child<ObbNode>();
    for (let lanes = child.occupied; lanes != 0; lanes &= lanes - 1) {
      leafCount += fitOnOwnAxes(child, ctz(lanes), leaves.from(leafCount));
    }
  }
  const u = node.u.lane(lane);
  const v = node.v.lane(lane);
  axes.lane(0).set(u.x, u.y, u.z);
  axes.lane(1).set(v.x, v.y, v.z);
  fitBoxAlong(node, lane, leaves, leafCount, axes);
  return leafCount;
}

/** `tree` has as much room as `source`, which is fitted. */
export function copyTree(tree: Tree, source: Tree, mesh: Mesh): void {
  const toRoot = addressOf(source.rootNode) - addressOf(source.leaves);
  memory.copy(addressOf(tree), addressOf(source), offsetof<Tree>());
  memory.copy(addressOf(tree.leaves), addressOf(source.leaves), toRoot + offsetof<ObbNode>());
  tree.rootOffset = addressOf(tree.leaves) + toRoot - addressOf(tree);
  fillLeaves(tree.leaves, tree.leafCount, mesh);
  fitOnOwnAxes(changetype<ObbNode>(tree.rootNode), 0, tree.leaves);
}
