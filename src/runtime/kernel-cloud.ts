import type { Address } from './address.js';
import type { Block } from './allocator.js';
import * as abi from './generated/cloud.js';
import type { KernelHull } from './kernel-hull.js';
import type { KernelPrimitive } from './kernel-primitive.js';
import { KernelShape } from './kernel-shape.js';
import { linkCallbacks } from './kernel.js';

const kernel = linkCallbacks(abi.CODE);

/** A cloud's points, of which those that are skipped are all NaN. */
export interface CloudPoints {
  positions: Float64Array;
  /** How many are not skipped. */
  count: number;
  /** Amid most of them, since the tree is most precise there. */
  centre: readonly [x: number, y: number, z: number];
  /** None is further from the centre along any axis. */
  span: number;
}

export class KernelCloud extends KernelShape {
  readonly kind = 'pointCloud';
  readonly isConvex = false;
  private readonly block: Block;
  private readonly count: number;
  private readonly positionsAt: number;
  private readonly positionsLength: number;

  /** It shares the ball, and the hull around all the balls, which an empty cloud does without. */
  constructor(
    { positions, count, centre, span }: CloudPoints,
    readonly ball: KernelPrimitive,
    private readonly hull: KernelHull | null,
  ) {
    super();
    const core = kernel();
    const recordBytes = core.exports.cloudBytes(count) >>> 0;
    this.block = core.allocate(recordBytes + positions.byteLength);
    this.count = count;
    this.positionsAt = (this.block.address + recordBytes) / 8;
    this.positionsLength = positions.length;
    core.f64.set(positions, this.positionsAt);
    ball.retain();
    if (!hull) return;
    const shapes = [ball.ready(), hull.retain().ready()] as const;
    core.exports.setCloud(this.ready(), positions.length / 3, count, ...shapes, ...centre, span);
  }

  override get isEmpty(): boolean {
    return this.count === 0;
  }

  override get pieceCount(): number {
    return this.count;
  }

  ready(): Address {
    this.checkAlive();
    return this.block.address | 0;
  }

  outline(): Float64Array {
    return this.hull?.outline() ?? new Float64Array();
  }

  /** Skipped points too, as NaN. The view lasts until the kernel's memory next grows. */
  viewPositions(): Float64Array {
    return kernel().f64.subarray(this.positionsAt, this.positionsAt + this.positionsLength);
  }

  protected destroy(): void {
    kernel().free(this.block);
    this.ball.free();
    this.hull?.free();
  }
}
