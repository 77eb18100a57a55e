// A moving shape, and the convex sets that its tree divides it into.
import { Leaf } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Branch, Node } from '../../bvh/tree';
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { addressOf, structAt, Structs } from '../../memory/pointers';
import { branchBound, shapeBound, trianglePiece } from '../../midphase/bounds';
import { Compound } from '../../shapes/compound/compound';
import { below, isChild, NO_NODE, NodeId, rootOf, storedNode } from '../../shapes/compound/node-id';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, Shape } from '../../shapes/shape';
import { Motion, MOTION_BYTES } from './motion';

export enum RegionKind {
  /** A primitive or a hull. */
  Convex,
  Triangle,
  /** A box of a mesh's tree. */
  Branch,
  /** An inner node of a compound. */
  Group,
}

/** A convex piece of a shape, or a bound around several. */
@unmanaged
export class Region {
  kind: RegionKind;
  /** Where in a compound it is, if the shape is one. */
  node: NodeId;
  branch: Branch;
  triangle: i32;
  /** Of its convex set, when that was last placed. */
  reach: f64;
  /** It stays clear of the region that it is paired with until this time. */
  lowerBound: f64;

  get next(): Region {
    return structAt<Region, Region>(this, offsetof<Region>());
  }

  /** Whether it is one convex piece. */
  get isLeaf(): bool {
    return this.kind <= RegionKind.Triangle;
  }

  get isOfMesh(): bool {
    return this.kind == RegionKind.Branch || this.kind == RegionKind.Triangle;
  }

  get isUnbounded(): bool {
    return this.kind == RegionKind.Group && storedNode(this.node).isUnbounded;
  }

  enter(shape: Shape, node: NodeId): Region {
    this.node = node;
    this.reach = Infinity;
    if (node != NO_NODE && !isChild(node)) this.kind = RegionKind.Group;
    else if (!shape.isMesh) this.kind = RegionKind.Convex;
    else {
      this.kind = RegionKind.Branch;
      this.branch = changetype<Mesh>(shape).tree.root;
    }
    return this;
  }
}

@unmanaged
export class Body {
  shape: Shape;
  motion: Motion;
  /** The shape, or the node of a compound, that holds the region last placed. */
  posed: PosedShape;
  /** That shape, if it is a mesh. */
  posedMesh: PosedMesh;
  /** The region last placed. */
  convex: Convex;
  /** Stretching moves no point faster than this. Only the traversal sets it. */
  swelling: f64;
  /** While a height field's prism is in hand, how much of its depth the other body can reach; else 1. */
  prismShare: f64;
  private node: NodeId;
  private time: f64;

  start(shape: Shape, from: Affine, to: Affine): void {
    this.shape = shape;
    this.motion.set(from, to);
    this.prismShare = 1;
    this.time = NaN;
  }

  /** Moves the whole path. */
  shift(direction: Vec3, length: f64): void {
    this.motion.shift(direction, length);
    this.time = NaN;
  }

  root(out: Region): Region {
    if (!this.shape.isCompound) return out.enter(this.shape, NO_NODE);
    return this.enterNode(out, rootOf(changetype<Compound>(this.shape)));
  }

  /** Writes the regions that make up one that is not a piece, and returns how many: up to four. */
  open(region: Region, out: Structs<Region>): i32 {
    if (region.kind == RegionKind.Group) {
      for (let side = 0; side < 2; side++)
        this.enterNode(out.at(side), below(changetype<Compound>(this.shape), region.node, side));
      return 2;
    }
    const branch = region.branch;
    let count = 0;
    let lanes = branch.isLeaf ? branch.child<Leaf>().occupied : branch.child<Node>().occupied;
    for (; lanes != 0; lanes &= lanes - 1) {
      const child = out.at(count++);
      child.node = region.node;
      child.kind = branch.isLeaf ? RegionKind.Triangle : RegionKind.Branch;
      if (branch.isLeaf) child.triangle = branch.child<Leaf>().triangles.get(ctz(lanes));
      else child.branch = branch.child<Node>().branch(ctz(lanes));
    }
    return count;
  }

  /** Fills `convex`. The region must not be unbounded. */
  place(region: Region, time: f64): Convex {
    const convex = this.convex;
    this.motion.poseAt(time);
    if (time != this.time || region.node != this.node) {
      this.placeOwner(region.node, time);
    }
    if (region.kind == RegionKind.Branch) branchBound(convex, this.posedMesh, region.branch);
    else if (region.kind == RegionKind.Triangle) trianglePiece(convex, this.posed, region.triangle);
    else if (region.kind == RegionKind.Group) shapeBound(convex, this.posed);
    else if (convex.setShape(this.posed).rounding > 0 && this.motion.distorts) this.skewBall();
    region.reach = convex.reach;
    return convex;
  }

  /** No point of `convex` is further from the origin that it turns about. A half-space has its anchor's. */
  get arm(): f64 {
    const convex = this.convex;
    const reach = convex.isHalfSpace ? 0 : convex.reach;
    return convex.anchor.distanceTo(this.motion.pose.translation) + reach;
  }

  /** A ball that is only just distorted counts as round, and would later jump to its true shape. */
  private skewBall(): void {
    const convex = this.convex;
    const size = changetype<Primitive>(this.posed.shape);
    convex.copy(this.posed);
    convex.core = Core.SkewedCapsule;
    convex.rounding = 0;
    convex.ballRadius = size.halfX;
    convex.sweep = size.halfY;
  }

  private enterNode(out: Region, node: NodeId): Region {
    return out.enter(storedNode(node).shape, node);
  }

  private placeOwner(node: NodeId, time: f64): void {
    this.node = node;
    this.time = time;
    const pose = this.motion.pose;
    if (node == NO_NODE) this.posed.place(this.shape, pose);
    else this.posed.placeId(pose, node);
    if (this.prismShare < 1) this.posed.column(1).scale(this.posed.column(1), this.prismShare);
    if (this.posed.isMesh) this.posedMesh.place(this.posed.mesh, this.posed);
  }
}

const BODY_BYTES = <i32>(
  (offsetof<Body>() + offsetof<PosedShape>() + offsetof<PosedMesh>() + offsetof<Convex>())
);

function layOut(address: usize, motion: usize): Body {
  const body = changetype<Body>(address);
  body.motion = changetype<Motion>(motion);
  body.posed = changetype<PosedShape>(address + offsetof<Body>());
  body.posedMesh = changetype<PosedMesh>(addressOf(body.posed) + offsetof<PosedShape>());
  body.convex = changetype<Convex>(addressOf(body.posedMesh) + offsetof<PosedMesh>());
  return body;
}

export const bodyA = layOut(memory.data(BODY_BYTES, 16), memory.data(MOTION_BYTES, 16));
export const bodyB = layOut(memory.data(BODY_BYTES, 16), memory.data(MOTION_BYTES, 16));
