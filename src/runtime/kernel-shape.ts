import { SolidhitError } from '../math/errors.js';
import type { Address } from './address.js';

export type PrimitiveKind = 'sphere' | 'box' | 'capsule' | 'cylinder' | 'cone' | 'halfSpace';

export type ShapeKind =
  PrimitiveKind | 'convexHull' | 'triangleMesh' | 'compound' | 'pointCloud' | 'heightField';

/** A shape in the kernel's memory, which lasts until its handle and every compound let go of it. */
export abstract class KernelShape {
  abstract readonly kind: ShapeKind;
  /** Whether it is one convex piece by its kind. */
  abstract readonly isConvex: boolean;
  private owners = 1;

  /** An empty shape hits nothing, and is never passed to the kernel. */
  get isEmpty(): boolean {
    return false;
  }

  /** How many convex pieces it is made of. */
  get pieceCount(): number {
    return 1;
  }

  /** Goes up whenever the shape is deformed. */
  get revision(): number {
    return 0;
  }

  /**
   * Builds or refits the OBB trees that queries need, which may move the kernel's views. The
   * address is signed, so that it is passed to the kernel without being boxed.
   */
  abstract ready(): Address;

  /** As `ready`, for a query that a mesh can answer with any tree. */
  readyWithAnyTree(): Address {
    return this.ready();
  }

  /** Likewise, with the tree at hand that serves rays best. */
  readyForRays(): Address {
    return this.ready();
  }

  /** Points whose hull holds the shape; null when it is unbounded. */
  abstract outline(): Float64Array | null;

  /** As `outline`, less the depth of ground that has no end, which must not set a tolerance. */
  sizingOutline(): Float64Array | null {
    return this.outline();
  }

  retain(): this {
    this.checkAlive();
    this.owners++;
    return this;
  }

  free(): void {
    if (--this.owners === 0) this.destroy();
  }

  /** Taking one argument's body can run a proxy's trap, which may dispose of an earlier one. */
  protected checkAlive(): void {
    if (this.owners > 0) return;
    throw new SolidhitError(
      'DISPOSED',
      'A shape was disposed of during a call that uses it; wait until that returns.',
    );
  }

  protected abstract destroy(): void;
}

export function boxCorners(low: ArrayLike<number>, high: ArrayLike<number>): Float64Array {
  const corners = new Float64Array(24);
  for (let corner = 0; corner < 8; corner++) {
    for (let axis = 0; axis < 3; axis++)
      corners[3 * corner + axis] = corner & (1 << axis) ? high[axis] : low[axis];
  }
  return corners;
}
