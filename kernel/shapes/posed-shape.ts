import { Affine } from '../math/affine';
import { Mesh } from '../bvh/mesh';
import { Compound, CompoundNode } from './compound/compound';
import { Shape, ShapeKind } from './shape';
import { Hull } from './hull/hull';

/** The part of a shape that is not some compound's child. */
export const WHOLE = -1;

/** A shape under a pose, which this extends: from the shape's own coordinates to the world. */
@unmanaged
export class PosedShape extends Affine {
  shape: Shape;
  /** The caller's index of the compound's child that this is, or WHOLE. */
  child: i32;

  get isMesh(): bool {
    return this.shape.isMesh;
  }

  get isCompound(): bool {
    return this.shape.isCompound;
  }

  get isConvex(): bool {
    return this.shape.isConvex;
  }

  get mesh(): Mesh {
    return changetype<Mesh>(this.shape);
  }

  get compound(): Compound {
    return changetype<Compound>(this.shape);
  }

  /** What the caller knows as the part: a child's index, else a mesh's triangle, else 0. */
  partOf(triangle: i32): i32 {
    return this.child != WHOLE ? this.child : this.isConvex ? 0 : triangle;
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

/** The shape that stands for this one's surface: a hull's mesh, or else itself. */
export function surfaceOf(shape: Shape): Shape {
  return shape.kind == ShapeKind.Hull ? changetype<Hull>(shape).surface : shape;
}

/** How two shapes are compared, when neither is a compound. */
export enum Pairing {
  Convex,
  MeshAndConvex,
  Meshes,
}

/** A new kind must answer here. One that needs a new pairing is then asked for wherever that counts. */
export function pairingOf(a: PosedShape, b: PosedShape): Pairing {
  return meshesIn(a) + meshesIn(b);
}

function meshesIn(posed: PosedShape): i32 {
  switch (posed.shape.kind) {
    case ShapeKind.Mesh:
      return 1;
    case ShapeKind.Primitive:
    case ShapeKind.Hull:
      return 0;
    case ShapeKind.Compound:
  }
  return unreachable();
}
