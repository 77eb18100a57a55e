import { Affine } from '../math/affine';
import { Mesh } from '../bvh/mesh';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Cloud } from './cloud/cloud';
import { ANYWHERE, Compound, CompoundNode } from './compound/compound';
import { cloudNode, implicitNode, NodeId, storedNode } from './compound/node-id';
import { Shape, ShapeKind } from './shape';
import { Hull } from './hull/hull';

/** The part of a shape that is not some compound's child. */
export const WHOLE = -1;

const middle = Static.of<Vec3>();
const halves = Static.of<Vec3>();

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

  /** Given a Convex, a prism may lack what could not matter to that, or to a point within `margin` of it. */
  placeId(parent: Affine, id: NodeId, near: Affine = ANYWHERE, margin: f64 = 0): PosedShape {
    const stored = storedNode(id);
    this.placeNode(parent, stored);
    if (implicitNode(id) == 0) return this;
    if (stored.isImplicit) {
      stored.implicit.moveToNode(stored, implicitNode(id), this, near, margin);
      return this;
    }
    const cloud = stored.cloud;
    const node = cloudNode(id);
    if (cloud.isBall(node)) return this.moveToBall(cloud, cloud.boundary(node, 0));
    cloud.bound(node, middle, halves);
    this.mapPoint(this.translation, middle);
    for (let axis = 0; axis < 3; axis++)
      this.column(axis).scale(this.column(axis), halves.get(axis));
    this.shape = cloud.cube;
    return this;
  }

  /** From a cloud, as it was placed, to the ball about one of the points of its tree. */
  moveToBall(cloud: Cloud, point: i32): PosedShape {
    const index = cloud.indexOf(point);
    this.mapPoint(this.translation, cloud.positions.at(index));
    this.shape = cloud.ball;
    if (this.child == WHOLE) this.child = index;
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
