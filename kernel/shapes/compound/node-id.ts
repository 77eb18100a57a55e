// Names any node of a compound's tree, those within its point clouds too, which are not stored.
import { addressOf } from '../../memory/pointers';
import { ROOT } from '../cloud/cloud';
import { Compound, CompoundNode } from './compound';

/** The address of a stored node and, above it, the index of a node below that one's cloud's root, or 0. */
export type NodeId = u64;

export function rootOf(compound: Compound): NodeId {
  return <u64>addressOf(compound.nodes);
}

/** The node itself, or the one that stands for the cloud that it is in. */
export function storedNode(id: NodeId): CompoundNode {
  return changetype<CompoundNode>(<usize>id);
}

export function isWithinCloud(id: NodeId): bool {
  return id >> 32 != 0;
}

/** For a cloud or a node within one, its index in the cloud's tree. */
export function cloudNode(id: NodeId): i32 {
  return max(<i32>(id >> 32), ROOT);
}

export function withCloudNode(id: NodeId, node: i32): NodeId {
  return ((<u64>node) << 32) | (<u64>(<u32>id));
}

/** Whether it is one child or one ball, as against a bound around several. */
export function isChild(id: NodeId): bool {
  const node = storedNode(id);
  return isWithinCloud(id) ? node.cloud.isBall(cloudNode(id)) : node.isChild;
}

/** Of the two below an inner node, number 0 or 1. */
export function below(compound: Compound, id: NodeId, side: i32): NodeId {
  const node = storedNode(id);
  if (node.isCloud) return withCloudNode(id, 2 * cloudNode(id) + side);
  return <u64>addressOf(compound.nodes.at(side == 0 ? node.left : node.right));
}
