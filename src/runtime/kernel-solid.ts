import type { Address } from './address.js';
import * as abi from './generated/robot.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';

export const kernel = link(abi.CODE);

/** A shape that is not empty, as a robot's part or as an obstacle. */
export interface SolidData {
  readonly shape: KernelShape;
  /** Twelve numbers. */
  readonly pose: ArrayLike<number>;
  /** The centre and half-extents of a box in the shape's frame, and then a radius around it. */
  readonly extent: Float64Array;
}

/** The kernel's next call must be the one that measures it. This may move the kernel's views. */
export function writeSolid(at: Address, { shape, pose, extent }: SolidData): void {
  const address = shape.ready();
  const { f64, u32 } = kernel();
  u32[(at >>> 2) + abi.SOLID_SHAPE_WORD] = address;
  f64.set(pose, (at >>> 3) + abi.SOLID_XX);
  f64.set(extent, abi.EXTENT_ADDRESS >>> 3);
}

/** A link's index, or an obstacle's slot with its bits inverted. */
export function idOfSolid(address: Address): number {
  return kernel().u32[(address >>> 2) + abi.SOLID_ID_WORD] | 0;
}
