// The configuration-space obstacle of a convex piece of A and one of B: the moves of B at which they
// meet. It is convex, so one plane along any direction keeps a move clear of all of it.
import { Convex, Core, sizeOf } from '../../shapes/convex';
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { UNPROVEN_GAP } from '../../math/tolerances';
import { Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Plane } from './quadratic-program';

const scratch = Static.of<Vec3>();
const anchor = Static.of<Vec3>();
const measured = Static.of<Proximity>();
const option = Static.of<Plane>();

/** 1 or -1: what turns a triangle's normal out of its solid. 0 when it bounds none. */
function outwardSign(owner: PosedShape): f64 {
  return owner.isMesh && owner.mesh.solid ? copysign(1.0, owner.determinant()) : 0;
}

function keepLower(out: Plane): void {
  if (option.offset >= out.offset) return;
  out.copy(option);
  out.offset = option.offset;
}

export const OBSTACLE_BYTES = <i32>(offsetof<Obstacle>() + 2 * offsetof<Convex>());

/** Its own coordinates are the move that B's piece has already made. The pieces follow it. */
@unmanaged
export class Obstacle extends Vec3 {
  /** The gap that planes leave, so that a move on one is apart and not touching. */
  skin: f64;
  private signA: f64;
  private signB: f64;

  get a(): Convex {
    return structAt<Convex, Obstacle>(this, offsetof<Obstacle>());
  }

  get b(): Convex {
    return structAt<Convex, Convex>(this.a, offsetof<Convex>());
  }

  setOwners(a: PosedShape, b: PosedShape): void {
    this.signA = outwardSign(a);
    this.signB = -outwardSign(b);
  }

  /** The plane that is the shortest way out from where the pieces met. */
  findNearestPlane(out: Plane): Plane {
    return this.planeFacing(out, this);
  }

  /**
   * The nearer plane along a triangle's normal, outward for a solid. Unlike the nearest plane, it
   * never slides off an edge into the next triangle.
   */
  findFacePlane(out: Plane): Plane {
    if (this.a.isHalfSpace || this.b.isHalfSpace) return this.findNearestPlane(out);
    let least = Infinity;
    for (let way = 0; way < 4; way++) {
      const sign: f64 = way & 1 ? -1 : 1;
      if (sign * (way < 2 ? this.signA : this.signB) < 0 || !this.tryFace(way)) continue;
      if (-option.clearance(this) >= least) continue;
      least = -option.clearance(this);
      out.offset = Infinity;
      keepLower(out);
    }
    return least == Infinity ? this.findNearestPlane(out) : out;
  }

  /** Of the planes that admit a free move, one that asks little. */
  findPlaneAdmitting(out: Plane, free: Vec3): Plane {
    this.planeFacing(out, free);
    if (this.a.isHalfSpace || this.b.isHalfSpace) return out;
    if (this.findNearestPlane(option).clearance(free) >= -this.skin) keepLower(out);
    for (let way = 0; way < 4; way++) {
      if (this.tryFace(way) && option.clearance(free) >= -this.skin) keepLower(out);
    }
    return out;
  }

  /** Sets `option` along either normal of A's triangle, or of B's. False where there is none. */
  private tryFace(way: i32): bool {
    const piece = way < 2 ? this.a : this.b;
    if (piece.core != Core.Triangle) return false;
    option.normalise(option.cross(piece.column(0), piece.column(1)));
    if (way & 1) option.scale(option, -1);
    const apart = scratch.subtract(this.b.anchor, this.a.anchor).dot(option);
    const extentB = this.b.extentAlong(scratch.scale(option, -1));
    option.offset = option.dot(this) + this.a.extentAlong(option) + extentB - apart + this.gap();
    return true;
  }

  /** Along the normal that the pieces have after some move. */
  private planeFacing(out: Plane, move: Vec3): Plane {
    anchor.copy(this.b.anchor);
    this.b.anchor.add(anchor, scratch.subtract(move, this));
    const distance = measureOverlap(this.a, this.b, Infinity, NO_CACHE, measured);
    this.b.anchor.copy(anchor);
    out.offset = out.copy(measured.normal).dot(move) - distance + this.gap();
    return out;
  }

  private gap(): f64 {
    const isCurved = this.a.vertexCount == 0 || this.b.vertexCount == 0;
    return this.skin + (isCurved ? 4 * UNPROVEN_GAP * sizeOf(this.a, this.b) : 0);
  }
}
