import type { Block } from './allocator.js';
import type { Address } from './address.js';
import * as abi from './generated/kernel.js';
import type { KernelShape } from './kernel-shape.js';
import { kernel } from './kernel.js';

/** As CompoundNode in kernel/shapes/compound.ts. */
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
    this.block = core.allocate(core.exports.compoundBytes(nodes.length));
    this.address = this.block.address | 0;
    nodes.forEach(({ pose, part, left, right }, i) => {
      const node = core.exports.setCompoundNode(this.address, i, shapes[i], part, left, right);
      core.f64.set(pose, (node >>> 3) + abi.COMPOUND_NODE_XX);
    });
  }

  free(): void {
    kernel().free(this.block);
  }
}
