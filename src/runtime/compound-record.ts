import type { Block } from './allocator.js';
import type { Address } from './address.js';
import * as abi from './generated/kernel.js';
import type { KernelShape } from './kernel-shape.js';
import { kernel } from './kernel.js';

/** As CompoundNode in kernel/shapes/compound/compound.ts. */
export interface CompoundNode {
  shape: KernelShape | null;
  pose: Float64Array;
  part: number;
  left: number;
  right: number;
}

/** A compound's tree in the kernel's memory. It is valid until one of its meshes moves. */
export class CompoundRecord {
  readonly address: Address;
  private readonly block: Block;

  constructor(nodes: readonly CompoundNode[]) {
    const shapes = nodes.map(({ shape }) => shape?.ready() ?? 0);
    const core = kernel();
    this.block = core.allocate(abi.COMPOUND_BYTES + nodes.length * abi.COMPOUND_NODE_BYTES);
    this.address = this.block.address | 0;
    const { f64, u32 } = core;
    const first = this.block.address + abi.COMPOUND_BYTES;
    u32[(this.address >>> 2) + abi.COMPOUND_KIND_WORD] = abi.SHAPE_KIND_COMPOUND;
    u32[(this.address >>> 2) + abi.COMPOUND_NODES_WORD] = first;
    nodes.forEach(({ pose, part, left, right }, i) => {
      const node = first + i * abi.COMPOUND_NODE_BYTES;
      f64.set(pose, node / 8 + abi.COMPOUND_NODE_XX);
      u32[node / 4 + abi.COMPOUND_NODE_SHAPE_WORD] = shapes[i];
      u32[node / 4 + abi.COMPOUND_NODE_PART_WORD] = part;
      u32[node / 4 + abi.COMPOUND_NODE_LEFT_WORD] = left;
      u32[node / 4 + abi.COMPOUND_NODE_RIGHT_WORD] = right;
    });
  }

  free(): void {
    kernel().free(this.block);
  }
}
