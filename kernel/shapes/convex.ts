// A convex set in the world, known by its support function.
import { Affine } from '../math/affine';
import { Triangle } from '../math/triangle';
import { greater, SMALLEST_LENGTH, Vec3 } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import { Hull } from './hull/hull';
import { PosedShape } from './posed-shape';
import { Primitive, ShapeKind } from './shape';

/** The set before the map. Those from Point to Hull are polytopes, whose vertices have ids. */
export enum Core {
  Point,
  /** From -y to +y. */
  Segment,
  /** The origin, x and y. */
  Triangle,
  /** From -1 to 1 on each axis. Bit i of a vertex's id is set on the negative side of axis i. */
  Box,
  Hull,
  /** Of radius 1, from y = -1 to 1. */
  Cylinder,
  /** Of radius 1 at y = -1, with its tip at y = 1. */
  Cone,
  /** A ball of radius `ballRadius` swept from y = -sweep to sweep, which the map does not keep round. */
  SkewedCapsule,
  /** Not bounded, so it has no support function. `normal` points out of it. */
  HalfSpace,
}

/** The id of a support point that is not a vertex. */
const NO_VERTEX = -1;

/** A float32 rotation is this far from keeping a sphere round, and is taken to. */
export const MOST_ROUND_DISTORTION: f64 = 2e-6;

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

  /** How many vertex ids the core has; 0 when it is curved. */
  get vertexCount(): i32 {
    if (this.core <= Core.Triangle) return this.core + 1;
    if (this.core == Core.Box) return 8;
    return this.core == Core.Hull ? this.hull.vertexCount : 0;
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

  /** Any shape but a mesh or a compound. */
  setShape(posed: PosedShape): Convex {
    this.copy(posed);
    this.part = posed.partOf(0);
    const kind = posed.shape.kind;
    if (kind == ShapeKind.Hull) return this.finishHull(changetype<Hull>(posed.shape));
    if (kind == ShapeKind.HalfSpace) return this.finishHalfSpace();
    const size = changetype<Primitive>(posed.shape);
    if (kind == ShapeKind.Sphere || kind == ShapeKind.Capsule) return this.finishRound(size);

    this.column(0).scale(this.column(0), size.halfX);
    this.column(1).scale(this.column(1), size.halfY);
    this.column(2).scale(this.column(2), size.halfZ);
    if (kind == ShapeKind.Box) return this.finishBox();
    return this.finish(kind == ShapeKind.Cone ? Core.Cone : Core.Cylinder, this.longestDiagonal());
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
        out.set(<f64>(1 - 2 * (id & 1)), <f64>(1 - (id & 2)), <f64>(1 - ((id & 4) >> 1)));
        return this.mapVector(out, out);
      default:
        return this.mapVector(out, out.subtract(this.hull.vertices.at(id), this.hull.centre));
    }
  }

  /** Writes the core's furthest point along a world direction, from the anchor. Returns its id. */
  support(out: Vec3, direction: Vec3): i32 {
    this.pullBack(local, direction);
    if (this.core > Core.Hull) {
      this.mapVector(out, this.curvedSupport());
      return NO_VERTEX;
    }
    const id = this.furthestVertex();
    this.vertex(out, id);
    return id;
  }

  /** How far the whole set, ball included, goes past its anchor along a unit direction. */
  extentAlong(direction: Vec3): f64 {
    this.support(local, direction);
    return local.dot(direction) + this.rounding;
  }

  private furthestVertex(): i32 {
    switch (this.core) {
      case Core.Point:
        return 0;
      case Core.Segment:
        return i32(local.y < 0);
      case Core.Triangle:
        return i32(greater(local.x, local.y) > 0) << i32(local.y > local.x);
      case Core.Box:
        return i32(local.x < 0) | (i32(local.y < 0) << 1) | (i32(local.z < 0) << 2);
      default:
        return this.hull.furthestVertex(local);
    }
  }

  private curvedSupport(): Vec3 {
    const up = local.y;
    if (this.core == Core.SkewedCapsule) {
      local.scale(local.normalise(local), this.ballRadius);
      local.y += copysign(this.sweep, up);
      return local;
    }
    const across = sqrt(local.x * local.x + local.z * local.z);
    if (this.core == Core.Cone && 2 * up >= across) return local.set(0, 1, 0);
    const level = this.core == Core.Cone ? -1.0 : copysign(1.0, up);
    if (across < SMALLEST_LENGTH) return local.set(0, level, 0);
    return local.set(local.x / across, level, local.z / across);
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

  private finishHalfSpace(): Convex {
    local.normalise(local.cross(this.column(2), this.column(0)));
    this.normal.scale(local, copysign(1.0, local.dot(this.column(1))));
    return this.finish(Core.HalfSpace, Infinity);
  }

  private longestDiagonal(): f64 {
    return sqrt(this.norm() * this.norm() + 2 * this.spread());
  }
}
