import { Affine } from '../math/affine';
import { Mesh } from '../bvh/mesh';
import { Compound, CompoundNode } from './compound/compound';
import { Shape, ShapeKind } from './shape';

/** The part of a shape that is not some compound's child. */
export const WHOLE = -1;

/** A shape under a pose, which this extends: from the shape's own coordinates to the world. */
@unmanaged
export class PosedShape extends Affine {
  shape: Shape;
  /** The caller's index of the compound's child that this is, or WHOLE. */
  child: i32;

  get isMesh(): bool {
    return this.shape.kind == ShapeKind.Mesh;
  }

  get isCompound(): bool {
    return this.shape.kind == ShapeKind.Compound;
  }

  get mesh(): Mesh {
    return changetype<Mesh>(this.shape);
  }

  get compound(): Compound {
    return changetype<Compound>(this.shape);
  }

  /** What the caller knows as the part: a child's index, else a mesh's triangle, else 0. */
  partOf(triangle: i32): i32 {
    return this.child != WHOLE ? this.child : this.isMesh ? triangle : 0;
  }

  place(shape: Shape, pose: Affine): PosedShape {
    this.copy(pose);
    this.shape = shape;
    this.child = WHOLE;
    return this;
  }

  placeNode(parent: Affine, node: CompoundNode): PosedShape {
    for (let axis = 0; axis < 3; axis++) parent.mapVector(this.column(axis), node.column(axis));
    parent.mapPoint(this.translation, node.translation);
    this.shape = node.shape;
    this.child = node.part;
    return this;
  }
}
