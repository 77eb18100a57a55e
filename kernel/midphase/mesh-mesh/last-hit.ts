// Where in a tree the last search hit, so that the next can look there first.
import { Branch, Node, Tree } from '../../bvh/tree';
import { addressOf, Values } from '../../memory/pointers';

/** No node lies at the start of a tree. */
export const NO_NODE_OFFSET: usize = 0;

/** Where the node that holds this branch lies in its tree. */
export function nodeOffsetOf(tree: Tree, branch: Branch): usize {
  // A node starts at a multiple of 16, and its branches are the words of its first row.
  return (addressOf(branch) & ~15) - addressOf(tree);
}

/** One step down toward the node at an offset, or `from` itself on arrival. */
function stepToward(tree: Tree, offset: usize, from: Branch): Branch {
  if (from.isLeaf) return from;
  const node = from.child<Node>();
  if (addressOf(node) - addressOf(tree) <= offset) return from;
  for (let lanes = node.occupied; lanes != 0; lanes &= lanes - 1) {
    const branch = node.branch(ctz(lanes));
    // A node follows all that is below it, and leaves precede every node.
    const isPast = branch.child<usize>() - addressOf(tree) >= offset;
    if (isPast && !branch.isLeaf) return branch;
  }
  return from;
}

/**
 * Writes the last two branches on the way to the node at an offset. Only the tree's own links
 * are followed, so an offset from any other tree is harmless.
 */
export function findPathTo(out: Values<Branch>, tree: Tree, offset: usize): void {
  out.set(0, tree.root);
  out.set(1, tree.root);
  for (let next = stepToward(tree, offset, tree.root); next != out.get(1);) {
    out.set(0, out.get(1));
    out.set(1, next);
    next = stepToward(tree, offset, next);
  }
}
