import { Affine } from '../../math/affine';
import { addressOf, Structs } from '../../memory/pointers';
import { Shape } from '../shape';

/** A compound's tree is balanced, so this is enough for any number of children. */
export const MAX_COMPOUND_DEPTH = 32;

/**
 * A child, or a bound around several: their convex hull at the root, and below it a box along the
 * compound's axes. The pose, which this extends, is relative to the compound. Nested compounds are
 * flattened, so a child is never one.
 */
@unmanaged
export class CompoundNode extends Affine {
  /** Address 0 for an inner node that a half-space makes unbounded. */
  shape: Shape;
  /** The caller's index of a child; -1 for an inner node. */
  part: i32;
  /** Of an inner node, the indices of the two below it. */
  left: i32;
  right: i32;

  get isChild(): bool {
    return this.part >= 0;
  }

  get isUnbounded(): bool {
    return addressOf(this.shape) == 0;
  }
}

/** Never empty. Node 0 is the root. */
@unmanaged
export class Compound extends Shape {
  nodes: Structs<CompoundNode>;
}
