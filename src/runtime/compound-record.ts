import { IDENTITY } from '../math/affine.js';
import type { Block } from './allocator.js';
import type { Address } from './address.js';
import * as abi from './generated/kernel.js';
import type { KernelShape } from './kernel-shape.js';
import { kernel } from './kernel.js';

/** A shape that is neither empty nor a compound, and the caller's child that it belongs to. */
export interface Leaf {
  shape: KernelShape;
  pose: Float64Array;
  part: number;
}

/** The low corner, then the high one. */
export const BOX_LENGTH = 6;
export const INNER = -1;

/** By node, depth first, so that an inner node's left subtree starts at the next. */
export interface BoxTree {
  /** In the compound's frame. Infinite around a half-space. */
  boxes: Float64Array;
  /** An index into the leaves, or INNER. */
  children: Int32Array;
  rights: Int32Array;
}

/** A compound's tree in the kernel's memory. It is valid until one of its shapes is deformed. */
export class CompoundRecord {
  readonly address: Address;
  private readonly block: Block;

  /** `hull` is the root's shape, if that is a bounded inner node. */
  constructor(leaves: readonly Leaf[], tree: BoxTree, hull: KernelShape | null) {
    const { boxes, children, rights } = tree;
    const shapes = leaves.map(({ shape }) => shape.ready());
    const hullAddress = hull?.ready() ?? 0;
    const core = kernel();
    const boxesAt = abi.COMPOUND_BYTES + children.length * abi.COMPOUND_NODE_BYTES;
    this.block = core.allocate(boxesAt + (leaves.length - 1) * abi.PRIMITIVE_BYTES);
    this.address = this.block.address | 0;
    const { f64, u32 } = core;
    const first = this.block.address + abi.COMPOUND_BYTES;
    u32[(this.address >>> 2) + abi.COMPOUND_KIND_WORD] = abi.SHAPE_KIND_COMPOUND;
    u32[(this.address >>> 2) + abi.COMPOUND_NODES_WORD] = first;
    let nextBox = this.block.address + boxesAt;
    for (let i = 0; i < children.length; i++) {
      const node = first + i * abi.COMPOUND_NODE_BYTES;
      const poseAt = node / 8 + abi.COMPOUND_NODE_XX;
      const leaf = children[i] === INNER ? null : leaves[children[i]];
      const pose = leaf?.pose ?? IDENTITY;
      for (let k = 0; k < pose.length; k++) f64[poseAt + k] = pose[k];
      let shape: number = leaf ? shapes[children[i]] : hullAddress;
      if (!leaf && i > 0) {
        shape = boxes[BOX_LENGTH * i] === -Infinity ? 0 : nextBox;
        if (shape !== 0) writeBox(boxes, BOX_LENGTH * i, shape, poseAt + 9);
        nextBox += abi.PRIMITIVE_BYTES;
      }
      let [cloud, implicit] = [0, 0];
      if (leaf?.shape.kind === 'pointCloud' || leaf?.shape.kind === 'heightField') {
        // Each is a compound of one node, which this one takes the place of.
        const own = u32[(shape >>> 2) + abi.COMPOUND_NODES_WORD] / 4;
        shape = u32[own + abi.COMPOUND_NODE_SHAPE_WORD];
        cloud = u32[own + abi.COMPOUND_NODE_CLOUD_WORD];
        implicit = u32[own + abi.COMPOUND_NODE_IMPLICIT_WORD];
      }
      u32[node / 4 + abi.COMPOUND_NODE_CLOUD_WORD] = cloud;
      u32[node / 4 + abi.COMPOUND_NODE_IMPLICIT_WORD] = implicit;
      u32[node / 4 + abi.COMPOUND_NODE_SHAPE_WORD] = shape;
      u32[node / 4 + abi.COMPOUND_NODE_PART_WORD] = leaf?.part ?? INNER;
      u32[node / 4 + abi.COMPOUND_NODE_LEFT_WORD] = i + 1;
      u32[node / 4 + abi.COMPOUND_NODE_RIGHT_WORD] = rights[i];
    }
  }

  free(): void {
    kernel().free(this.block);
  }
}

/** As a box primitive at `address`, with its centre at an index of the kernel's numbers. */
function writeBox(boxes: Float64Array, at: number, address: number, centreAt: number): void {
  const { f64, exports } = kernel();
  for (let axis = 0; axis < 3; axis++)
    f64[centreAt + axis] = (boxes[at + axis] + boxes[at + 3 + axis]) / 2;
  const x = halfOf(boxes, at);
  const y = halfOf(boxes, at + 1);
  const z = halfOf(boxes, at + 2);
  exports.setPrimitive(address, abi.PRIMITIVE_KIND_BOX, x, y, z);
}

/** Grown by more than its own rounding and the centre's. */
function halfOf(boxes: Float64Array, at: number): number {
  const low = boxes[at];
  const high = boxes[at + 3];
  return (high - low) / 2 + 2 * Number.EPSILON * (Math.abs(low) + Math.abs(high));
}
