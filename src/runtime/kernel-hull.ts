import type { Block } from './allocator.js';
import type { Address } from './address.js';
import * as abi from './generated/hulls.js';
import type { KernelMesh } from './kernel-mesh.js';
import { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

const SIMD_BYTES = 16;

/** A hull's vertices, and the neighbours of each as compressed rows. */
export interface HullData {
  positions: Float64Array;
  starts: Uint32Array;
  neighbours: Uint32Array;
}

export class KernelHull extends KernelShape {
  readonly kind = 'convexHull';
  readonly isConvex = true;
  private readonly block: Block;
  private readonly vertexCount: number;

  /** It shares the surface, which a hull that only bounds other shapes does without. */
  constructor(
    { positions, starts, neighbours }: HullData,
    readonly surface: KernelMesh | null,
  ) {
    super();
    const core = kernel();
    const bytes = abi.HULL_BYTES + positions.byteLength + starts.byteLength + neighbours.byteLength;
    const roomAt = SIMD_BYTES * Math.ceil(bytes / SIMD_BYTES);
    const surfaceAddress = surface?.ready() ?? 0;
    this.vertexCount = positions.length / 3;
    this.block = core.allocate(roomAt + core.exports.walkBytes(this.vertexCount));
    const startsAt = this.block.address + abi.HULL_BYTES + positions.byteLength;
    core.f64.set(positions, (this.block.address + abi.HULL_BYTES) / 8);
    core.u32.set(starts, startsAt / 4);
    core.u32.set(neighbours, startsAt / 4 + starts.length);
    core.exports.setHull(
      this.block.address,
      this.vertexCount,
      surfaceAddress,
      this.block.address + roomAt,
    );
    surface?.retain();
  }

  get byteLength(): number {
    return this.block.size;
  }

  ready(): Address {
    this.checkAlive();
    return this.block.address | 0;
  }

  outline(): Float64Array {
    const at = (this.block.address + abi.HULL_BYTES) / 8;
    return kernel().f64.slice(at, at + 3 * this.vertexCount);
  }

  protected destroy(): void {
    kernel().free(this.block);
    this.surface?.free();
  }
}
