import { Affine } from '../../math/affine';
import { addressOf, Structs } from '../../memory/pointers';
import { Cloud } from '../cloud/cloud';
import { Shape } from '../shape';

/** Trees are balanced, so this is enough for the most children, and the largest cloud or field below them. */
export const MAX_COMPOUND_DEPTH = 48;

/** An index in an implicit tree is a leaf's if it has either of these. */
export const LEAF_BITS: u32 = 3;

/** In place of a convex set that only the nodes near it are wanted for. */
export const ANYWHERE = changetype<Affine>(0);

/**
 * A tree of convex pieces that are made on demand: a height field's. Its record carries its code, which
 * a bundle without the shape is thus spared. `near` is a Convex or ANYWHERE, and node 0 is the root.
 */
@unmanaged
export class ImplicitTree {
  findBelow: (
    stored: CompoundNode,
    node: u32,
    side: i32,
    parent: Affine,
    near: Affine,
    margin: f64,
  ) => u32;
  /** `out` is a PosedShape, which has been placed at `stored`. */
  moveToNode: (stored: CompoundNode, node: u32, out: Affine, near: Affine, margin: f64) => void;
}

/**
 * A child, or a bound around several: their convex hull at the root, and below it a box along the
 * compound's axes. The pose, which this extends, is relative to the compound. Nested compounds are
 * flattened, so a child is never one. A point cloud or a height field is a bound too, a hull under
 * its own pose, and what is below it is made on demand: see node-id.ts.
 */
@unmanaged
export class CompoundNode extends Affine {
  /** Address 0 for an inner node that a half-space makes unbounded. */
  shape: Shape;
  /** The caller's index of a child; -1 for an inner node, and for a cloud or field that is the whole shape. */
  part: i32;
  /** Of an inner node, the indices of the two below it. */
  left: i32;
  right: i32;
  /** Address 0 unless it is a point cloud. */
  cloud: Cloud;
  /** Address 0 unless it is a height field. */
  implicit: ImplicitTree;

  get isCloud(): bool {
    return addressOf(this.cloud) != 0;
  }

  get isImplicit(): bool {
    return addressOf(this.implicit) != 0;
  }

  get isChild(): bool {
    return this.part >= 0 && !this.isCloud && !this.isImplicit;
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
