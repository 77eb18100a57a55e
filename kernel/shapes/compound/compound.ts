import { Affine } from '../../math/affine';
import { addressOf, Structs } from '../../memory/pointers';
import { Cloud } from '../cloud/cloud';
import { Shape } from '../shape';

/** Trees are balanced, so this is enough for the most children, and the largest cloud below them. */
export const MAX_COMPOUND_DEPTH = 48;

/**
 * A child, or a bound around several: their convex hull at the root, and below it a box along the
 * compound's axes. The pose, which this extends, is relative to the compound. Nested compounds are
 * flattened, so a child is never one. A point cloud is a bound too, a hull under the cloud's own
 * pose, and what is below it is made on demand: see node-id.ts.
 */
@unmanaged
export class CompoundNode extends Affine {
  /** Address 0 for an inner node that a half-space makes unbounded. */
  shape: Shape;
  /** The caller's index of a child; -1 for an inner node, and for a cloud that is the whole shape. */
  part: i32;
  /** Of an inner node, the indices of the two below it. */
  left: i32;
  right: i32;
  /** Address 0 unless it is a point cloud. */
  cloud: Cloud;
  private padding: u32;

  get isCloud(): bool {
    return addressOf(this.cloud) != 0;
  }

  get isChild(): bool {
    return this.part >= 0 && !this.isCloud;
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
