import type { Block } from './allocator.js';
import type { Address } from './address.js';
import * as abi from './generated/kernel.js';
import { boxCorners, KernelShape, type PrimitiveKind } from './kernel-shape.js';
import { kernel } from './kernel.js';

export type { PrimitiveKind };

const KINDS: Record<PrimitiveKind, number> = {
  sphere: abi.PRIMITIVE_KIND_SPHERE,
  box: abi.PRIMITIVE_KIND_BOX,
  capsule: abi.PRIMITIVE_KIND_CAPSULE,
  cylinder: abi.PRIMITIVE_KIND_CYLINDER,
  cone: abi.PRIMITIVE_KIND_CONE,
  halfSpace: abi.PRIMITIVE_KIND_HALF_SPACE,
};

/** As Primitive in kernel/shapes/shape.ts has them. */
export type HalfSizes = readonly [x: number, y: number, z: number];

export class KernelPrimitive extends KernelShape {
  readonly isConvex = true;
  private readonly block: Block;

  constructor(
    readonly kind: PrimitiveKind,
    readonly halves: HalfSizes,
  ) {
    super();
    const core = kernel();
    this.block = core.allocate(abi.PRIMITIVE_BYTES);
    core.exports.setPrimitive(this.block.address, KINDS[kind], ...halves);
  }

  ready(): Address {
    this.checkAlive();
    return this.block.address | 0;
  }

  outline(): Float64Array | null {
    if (this.kind === 'halfSpace') return null;
    const [x, y, z] = this.halves;
    const top = this.kind === 'sphere' || this.kind === 'capsule' ? y + x : y;
    return boxCorners([-x, -top, -z], [x, top, z]);
  }

  protected destroy(): void {
    kernel().free(this.block);
  }
}
