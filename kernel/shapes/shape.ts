export enum ShapeKind {
  Mesh,
  Sphere,
  Box,
  Capsule,
  Cylinder,
  Cone,
  HalfSpace,
  Hull,
  Compound,
}

/** What every shape's record starts with. */
@unmanaged
export class Shape {
  kind: ShapeKind;
}

/** Centred on the origin, with its axis along y. A round one has its radius as x and z. */
@unmanaged
export class Primitive extends Shape {
  halfX: f64;
  /** For a capsule, of the segment between its caps; for a sphere, 0. A cone's tip is at the top. */
  halfY: f64;
  halfZ: f64;
}
