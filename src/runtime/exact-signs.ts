import type { Exports } from './generated/kernel.js';
import { kernel } from './kernel.js';

/** The kernel's exact orientation tests, on points named by their index. */
export interface ExactSigns {
  /** 1 when the point sees a, b, c counter-clockwise, -1 when clockwise, 0 when coplanar. */
  side(a: number, b: number, c: number, point: number): number;
  /** The sign of one component of the normal of a, b, c. */
  turn(a: number, b: number, c: number, axis: number): number;
}

class KernelSigns implements ExactSigns {
  constructor(
    private readonly exports: Exports,
    private readonly points: number,
  ) {}

  side(a: number, b: number, c: number, point: number): number {
    return this.exports.sideOfPoints(this.points, a, b, c, point);
  }

  turn(a: number, b: number, c: number, axis: number): number {
    return this.exports.turnOfPoints(this.points, a, b, c, axis);
  }
}

/** Lends the kernel a copy of the points until `use` returns. */
export function withExactSigns<T>(points: Float64Array, use: (signs: ExactSigns) => T): T {
  const core = kernel();
  const block = core.allocate(points.byteLength);
  try {
    core.f64.set(points, block.address / 8);
    return use(new KernelSigns(core.exports, block.address | 0));
  } finally {
    core.free(block);
  }
}
