// Names any node of a compound's tree, those within its point clouds and height fields too, which are not stored.
import { Affine } from '../../math/affine';
import { addressOf } from '../../memory/pointers';
import { ROOT } from '../cloud/cloud';
import { ANYWHERE, Compound, CompoundNode, LEAF_BITS } from './compound';

/** The address of a stored node and, above it, the index of a node below the root of that one's cloud or field, or 0. */
export type NodeId = u64;

export const NO_NODE: NodeId = 0;

export function rootOf(compound: Compound): NodeId {
  return <u64>addressOf(compound.nodes);
}

/** The node itself, or the one that stands for the cloud or field that it is in. */
export function storedNode(id: NodeId): CompoundNode {
  return changetype<CompoundNode>(<usize>id);
}

export function isWithinCloud(id: NodeId): bool {
  return implicitNode(id) != 0 && storedNode(id).isCloud;
}

/** Its index in the tree of a cloud or a field; 0 for a stored node. */
export function implicitNode(id: NodeId): u32 {
  return <u32>(id >> 32);
}

/** For a cloud or a node within one, its index in the cloud's tree. */
export function cloudNode(id: NodeId): i32 {
  return max(<i32>(id >> 32), ROOT);
}

export function withNode(id: NodeId, node: u32): NodeId {
  return ((<u64>node) << 32) | (<u64>(<u32>id));
}

/** Whether it is one child, ball or prism, as against a bound around several. */
export function isChild(id: NodeId): bool {
  const node = storedNode(id);
  if (implicitNode(id) == 0) return node.isChild;
  return node.isCloud ? node.cloud.isBall(cloudNode(id)) : (implicitNode(id) & LEAF_BITS) != 0;
}

/** Of the two below an inner node, number 0 or 1. */
export function below(compound: Compound, id: NodeId, side: i32): NodeId {
  return belowNear(compound, id, side, ANYWHERE, ANYWHERE, 0);
}

/** Likewise, but it may skip what is further than `margin` from a Convex, and so give NO_NODE. */
export function belowNear(
  compound: Compound,
  id: NodeId,
  side: i32,
  pose: Affine,
  near: Affine,
  margin: f64,
): NodeId {
  const node = storedNode(id);
  if (node.isImplicit) {
    const found = node.implicit.findBelow(node, implicitNode(id), side, pose, near, margin);
    return found == 0 ? NO_NODE : withNode(id, found);
  }
  if (node.isCloud) return withNode(id, 2 * cloudNode(id) + side);
  return <u64>addressOf(compound.nodes.at(side == 0 ? node.left : node.right));
}
