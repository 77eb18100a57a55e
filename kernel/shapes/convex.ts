// A convex set in the world, known by its support function.
import { Affine } from '../math/affine';
import { Triangle } from '../math/triangle';
import { greater, Vec3 } from '../math/vec3';
import { addressOf, Static, Values } from '../memory/pointers';
import { Hull } from './hull/hull';
import { PosedShape } from './posed-shape';
import { Primitive, PrimitiveKind, ShapeKind } from './shape';
import { boxSupportId, boxVertex } from './primitive/box';
import { capsuleSupport } from './primitive/capsule';
import { coneSupport } from './primitive/cone';
import { cylinderSupport } from './primitive/cylinder';
import { halfSpaceNormal } from './primitive/half-space';
import { MOST_ROUND_DISTORTION } from '../math/tolerances';

/** The set before the map. A polytope's vertices have ids. */
export enum Core {
  Point,
  /** From -y to +y. */
  Segment,
  /** The origin, x and y. */
  Triangle,
  /** From -1 to 1 on each axis. */
  Box,
  Hull,
  /** Of radius 1, from y = -1 to 1. */
  Cylinder,
  /** Of radius 1 at y = -1, with its tip at y = 1. */
  Cone,
  /** A ball of radius `ballRadius` swept from y = -sweep to sweep, which the map does not keep round. */
  SkewedCapsule,
  /** Not bounded, so its anchor stands for its support. `normal` points out of it. */
  HalfSpace,
}

/** The id of a support point that is not a vertex. */
const NO_VERTEX = -1;

const local = Static.of<Vec3>();

/**
 * A core under the affine map that this extends, grown by a ball. Support points are offsets from
 * the anchor, so that they stay precise far from the origin.
 */
@unmanaged
export class Convex extends Affine {
  core: Core;
  hull: Hull;
  /** What the caller knows this piece as. */
  part: i32;
  /** For a piece of a mesh, its triangle. */
  triangle: i32;
  /** For a piece of a mesh, the indices of its three vertices. */
  corners: Values<i32>;
  /** The compound's child that it is or belongs to, or WHOLE. */
  child: i32;
  /** The radius of the ball, in world units. */
  rounding: f64;
  /** No point is further than this from the anchor. */
  reach: f64;
  ballRadius: f64;
  sweep: f64;

  /** A world point of the set. */
  get anchor(): Vec3 {
    return this.translation;
  }

  get isHalfSpace(): bool {
    return this.core == Core.HalfSpace;
  }

  /** Of a half-space: unit and outward. */
  get normal(): Vec3 {
    return this.column(1);
  }

  /** Whether it is a ball or a capsule, as a point or a segment with its rounding. */
  get isRound(): bool {
    return this.core == Core.Point || this.core == Core.Segment;
  }

  get isCurved(): bool {
    return this.isRound || (this.vertexCount == 0 && !this.isHalfSpace);
  }

  /** How many vertex ids the core has; 0 when it is not a polytope. */
  get vertexCount(): i32 {
    switch (this.core) {
      case Core.Point:
      case Core.Segment:
      case Core.Triangle:
        return 1 + this.core - Core.Point;
      case Core.Box:
        return 8;
      case Core.Hull:
        return this.hull.vertexCount;
      case Core.Cylinder:
      case Core.Cone:
      case Core.SkewedCapsule:
      case Core.HalfSpace:
    }
    return 0;
  }

  /** Copies the whole set, where `copy` takes only its map. */
  assign(other: Convex): void {
    memory.copy(addressOf(this), addressOf(other), offsetof<Convex>());
  }

  setPoint(point: Vec3): Convex {
    this.anchor.copy(point);
    return this.finish(Core.Point, 0);
  }

  setTriangle(triangle: Triangle): Convex {
    this.anchor.copy(triangle.a);
    const ab = this.column(0).subtract(triangle.b, triangle.a);
    const ac = this.column(1).subtract(triangle.c, triangle.a);
    return this.finish(Core.Triangle, sqrt(greater(ab.dot(ab), ac.dot(ac))));
  }

  /** Call it once the columns hold a box's three half-edges and the anchor its centre. */
  finishBox(): Convex {
    return this.finish(Core.Box, this.longestDiagonal());
  }

  /** Only for a shape that is one convex piece. */
  setShape(posed: PosedShape): Convex {
    this.copy(posed);
    this.part = posed.partOf(0);
    this.child = posed.child;
    switch (posed.shape.kind) {
      case ShapeKind.Primitive:
        return this.finishPrimitive(changetype<Primitive>(posed.shape));
      case ShapeKind.Hull:
        return this.finishHull(changetype<Hull>(posed.shape));
      case ShapeKind.Mesh:
      case ShapeKind.Compound:
    }
    return unreachable();
  }

  /** Call it once the map holds the hull's pose. */
  finishHull(hull: Hull): Convex {
    this.hull = hull;
    this.mapPoint(this.anchor, hull.centre);
    return this.finish(Core.Hull, this.stretch() * hull.radius);
  }

  /** Writes a vertex of the core, from the anchor. */
  vertex(out: Vec3, id: i32): Vec3 {
    switch (this.core) {
      case Core.Point:
        return out.set(0, 0, 0);
      case Core.Segment:
        return out.scale(this.column(1), <f64>(1 - 2 * id));
      case Core.Triangle:
        return id == 0 ? out.set(0, 0, 0) : out.copy(this.column(id - 1));
      case Core.Box:
        return this.mapVector(out, boxVertex(out, id));
      case Core.Hull:
        return this.mapVector(out, out.subtract(this.hull.vertices.at(id), this.hull.centre));
      case Core.Cylinder:
      case Core.Cone:
      case Core.SkewedCapsule:
      case Core.HalfSpace:
    }
    return unreachable();
  }

  /** Writes the core's furthest point along a world direction, from the anchor. Returns its id. */
  support(out: Vec3, direction: Vec3): i32 {
    this.pullBack(local, direction);
    const id = this.findSupport();
    if (id == NO_VERTEX) this.mapVector(out, local);
    else inline.always(this.vertex(out, id));
    return id;
  }

  /** How far the whole set, ball included, goes past its anchor along a unit direction. */
  extentAlong(direction: Vec3): f64 {
    this.support(local, direction);
    return local.dot(direction) + this.rounding;
  }

  /** Along `local`, which becomes the point itself if that is not a vertex. */
  @inline
  private findSupport(): i32 {
    switch (this.core) {
      case Core.Point:
        return 0;
      case Core.Segment:
        return i32(local.y < 0);
      case Core.Triangle:
        return i32(greater(local.x, local.y) > 0) << i32(local.y > local.x);
      case Core.Box:
        return boxSupportId(local);
      case Core.Hull:
        return this.hull.furthestVertex(local);
      case Core.Cylinder:
        cylinderSupport(local);
        break;
      case Core.Cone:
        coneSupport(local);
        break;
      case Core.SkewedCapsule:
        capsuleSupport(local, this.ballRadius, this.sweep);
        break;
      case Core.HalfSpace:
        local.set(0, 0, 0);
    }
    return NO_VERTEX;
  }

  private finishPrimitive(shape: Primitive): Convex {
    switch (shape.form) {
      case PrimitiveKind.Sphere:
      case PrimitiveKind.Capsule:
        return this.finishRound(shape);
      case PrimitiveKind.Box:
        return this.finishScaled(Core.Box, shape);
      case PrimitiveKind.Cylinder:
        return this.finishScaled(Core.Cylinder, shape);
      case PrimitiveKind.Cone:
        return this.finishScaled(Core.Cone, shape);
      case PrimitiveKind.HalfSpace:
        this.normal.copy(halfSpaceNormal(local, this));
        return this.finish(Core.HalfSpace, Infinity);
    }
    return unreachable();
  }

  private finishScaled(core: Core, size: Primitive): Convex {
    this.column(0).scale(this.column(0), size.halfX);
    this.column(1).scale(this.column(1), size.halfY);
    this.column(2).scale(this.column(2), size.halfZ);
    return this.finish(core, this.longestDiagonal());
  }

  private finish(core: Core, reach: f64): Convex {
    this.core = core;
    this.rounding = 0;
    this.reach = reach;
    return this;
  }

  private finishRound(size: Primitive): Convex {
    const reach = this.stretch() * (size.halfX + size.halfY);
    if (this.distortion() > MOST_ROUND_DISTORTION) {
      this.ballRadius = size.halfX;
      this.sweep = size.halfY;
      return this.finish(Core.SkewedCapsule, reach);
    }
    const scale = this.column(0).length();
    this.column(1).scale(this.column(1), size.halfY);
    this.finish(size.halfY == 0 ? Core.Point : Core.Segment, reach);
    // A rotation's columns are unit only up to rounding, which must not change a radius.
    this.rounding = size.halfX * (abs(scale - 1) < 4 * f64.EPSILON ? 1 : scale);
    return this;
  }

  private longestDiagonal(): f64 {
    const norm = this.norm();
    return sqrt(norm * norm + 2 * this.spread());
  }
}

/** Bounds every point of the Minkowski difference B - A, and so its rounding. */
export function sizeOf(a: Convex, b: Convex): f64 {
  const reachA = a.isHalfSpace ? 0 : a.reach;
  const reachB = b.isHalfSpace ? 0 : b.reach;
  return reachA + reachB + a.anchor.distanceTo(b.anchor);
}
