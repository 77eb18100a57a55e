// Planes around a shape. No point is deeper in the shape than it is below any of them, so they prune
// most flush contacts before any distance is measured.
import { Affine } from '../../math/affine';
import { lesser, next3, Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { Convex } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Cell } from './cell';
import { boundWhole } from './parts';

/** Its own coordinates are the unit outward normal. */
@unmanaged
class Plane extends Vec3 {
  /** Along the normal, from the slabs' origin. */
  level: f64;
}

/** A mesh's own box and the box at the root of its tree. */
const MOST_PLANES = 12;

export const SLABS_BYTES = <i32>(offsetof<Slabs>() + MOST_PLANES * offsetof<Plane>());

const bound = Static.of<Convex>();
const scratch = Static.of<Vec3>();

function boundInOwnFrame(out: Convex, posed: PosedShape): Convex {
  const mesh = posed.mesh;
  for (let axis = 0; axis < 3; axis++) {
    out.column(axis).scale(posed.column(axis), (mesh.high.get(axis) - mesh.low.get(axis)) / 2);
  }
  posed.mapPoint(out.anchor, scratch.lerp(mesh.low, mesh.high, 0.5));
  return out.finishBox();
}

/** Its own coordinates are the origin. Its planes follow it, in opposite pairs if it is bounded. */
@unmanaged
export class Slabs extends Vec3 {
  count: i32;
  private padding: u32;

  private plane(index: i32): Plane {
    return structAt<Structs<Plane>, Slabs>(this, offsetof<Slabs>()).at(index);
  }

  enclose(posed: PosedShape): Slabs {
    this.count = 0;
    if (!boundWhole(bound, posed)) return this;
    this.copy(bound.anchor);
    if (bound.isHalfSpace) {
      this.plane(this.count++).copy(bound.normal);
      this.plane(0).level = 0;
      return this;
    }
    if (posed.isMesh) {
      this.addAlong(bound, bound);
      boundInOwnFrame(bound, posed);
    }
    this.addAlong(bound, posed);
    return this;
  }

  /** The least distance between opposite planes. */
  get width(): f64 {
    let least = Infinity;
    for (let i = 1; i < this.count; i += 2) {
      least = lesser(least, this.plane(i - 1).level + this.plane(i).level);
    }
    return least;
  }

  /** How far a point is below all the planes. */
  depthAt(point: Vec3): f64 {
    let least = Infinity;
    scratch.subtract(point, this);
    for (let i = 0; i < this.count; i++) {
      least = lesser(least, this.plane(i).level - scratch.dot(this.plane(i)));
    }
    return least;
  }

  /** No point of a bounded set is further than this below all the planes. */
  depthOf(set: Convex): f64 {
    let least = Infinity;
    for (let i = 0; i < this.count; i++) {
      const plane = this.plane(i);
      const centre = scratch.subtract(set.anchor, this).dot(plane);
      least = lesser(least, plane.level - centre + set.extentAlong(scratch.scale(plane, -1)));
    }
    return least;
  }

  /** Likewise for any shape. */
  depthOfShape(posed: PosedShape): f64 {
    if (!boundWhole(bound, posed) || bound.isHalfSpace) return Infinity;
    const depth = this.depthOf(bound);
    return posed.isMesh ? lesser(depth, this.depthOf(boundInOwnFrame(bound, posed))) : depth;
  }

  /** Drops what is less than `depth` below a plane, unless it all comes within `slack` of that. */
  trim(cell: Cell, depth: f64, slack: f64): void {
    for (let i = 0; i < this.count && cell.count > 0 && cell.canBeCut; i++) {
      const plane = this.plane(i);
      const level = plane.level - depth;
      if (cell.extentAlong(this, plane) > level + slack) cell.clip(this, plane, level);
    }
  }

  /** The six supporting planes of a set that are parallel to a frame's faces. */
  private addAlong(set: Convex, frame: Affine): void {
    for (let face = 0; face < 6; face++) {
      const plane = this.plane(this.count++);
      plane.cross(frame.column(face >> 1), frame.column(next3(face >> 1)));
      plane.scale(plane.normalise(plane), face & 1 ? -1 : 1);
      plane.level = set.extentAlong(plane) + scratch.subtract(set.anchor, this).dot(plane);
    }
  }
}
