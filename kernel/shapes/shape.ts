// The kinds of shape, and the traits by which queries tell them apart. The build fails on a switch that
// leaves a kind out, and lint keeps comparisons of kinds within this folder.
import { addressOf } from '../memory/pointers';

export enum ShapeKind {
  Mesh,
  Primitive,
  Hull,
  Compound,
}

/** The convex shapes that three sizes describe. */
export enum PrimitiveKind {
  Sphere,
  Box,
  Capsule,
  Cylinder,
  Cone,
  HalfSpace,
}

export enum Trait {
  Unbounded = 1,
  /** A point or a segment, grown by a ball. */
  Rounded = 2,
  /** Its side is curved, and made of straight lines that end at a rim. */
  Ruled = 4,
  /** It narrows to a tip at the top. */
  Pointed = 8,
}

/** What every shape's record starts with. */
@unmanaged
export class Shape {
  kind: ShapeKind;

  get isMesh(): bool {
    return this.kind == ShapeKind.Mesh;
  }

  get isCompound(): bool {
    return this.kind == ShapeKind.Compound;
  }

  /** Whether it is one convex piece, as against a tree of pieces or of children. */
  get isConvex(): bool {
    switch (this.kind) {
      case ShapeKind.Primitive:
      case ShapeKind.Hull:
        return true;
      case ShapeKind.Mesh:
      case ShapeKind.Compound:
    }
    return false;
  }

  /** A sphere, a capsule or a box. */
  get isRoundedBox(): bool {
    return this.kind == ShapeKind.Primitive && !this.is(~Trait.Rounded);
  }

  /** Whether it is a primitive with any of these traits. */
  is(traits: i32): bool {
    return this.kind == ShapeKind.Primitive && (changetype<Primitive>(this).traits & traits) != 0;
  }
}

/** Centred on the origin, with its axis along y. A round one has its radius as x and z. */
@unmanaged
export class Primitive extends Shape {
  form: PrimitiveKind;
  halfX: f64;
  /** For a capsule, of the segment between its caps; for a sphere, 0. A cone's tip is at the top. */
  halfY: f64;
  halfZ: f64;

  get traits(): i32 {
    switch (this.form) {
      case PrimitiveKind.Sphere:
      case PrimitiveKind.Capsule:
        return Trait.Rounded;
      case PrimitiveKind.Box:
        return 0;
      case PrimitiveKind.Cylinder:
        return Trait.Ruled;
      case PrimitiveKind.Cone:
        return Trait.Ruled | Trait.Pointed;
      case PrimitiveKind.HalfSpace:
        return Trait.Unbounded;
    }
    return unreachable();
  }

  set(form: PrimitiveKind, halfX: f64, halfY: f64, halfZ: f64): Primitive {
    this.kind = ShapeKind.Primitive;
    this.form = form;
    this.halfX = halfX;
    this.halfY = halfY;
    this.halfZ = halfZ;
    return this;
  }

  equals(other: Primitive): bool {
    return memory.compare(addressOf(this), addressOf(other), offsetof<Primitive>()) == 0;
  }
}
