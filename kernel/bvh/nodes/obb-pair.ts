// One box against four: how far apart they are, and whether a skewed one meets them.
import { LEAST_FLOAT32_LENGTH, UNDERFLOW_PADDING, VOLUME_PADDING } from '../../math/bounds';
import {
  abs4,
  add4,
  differenceOfProducts,
  div4,
  dot4,
  excess,
  max4,
  min4,
  mul4,
  ratio,
  splat,
  sub4,
  Vec3x4,
  xOf,
} from '../../math/simd';
import { next3 } from '../../math/vec3';
import { structsAfter } from '../../memory/pointers';

/** Up to this share of a box's half-length, a gap shows across the faces almost as well. */
const NARROW_GAP: f32 = 0.1;

/**
 * One box as seen in the frames of four others. The tests store what they find as they go: V8
 * hoists loads up to the last store, and sixteen registers cannot hold them all.
 */
@unmanaged
export class ObbPair {
  /** The greatest ratio so far of centre distance to summed radii along an axis. */
  separation: v128;

  @inline
  static reserve(): ObbPair {
    return changetype<ObbPair>(
      memory.data(<i32>(offsetof<ObbPair>() + 7 * offsetof<Vec3x4>()), 16),
    );
  }

  get ownHalves(): Vec3x4 {
    return this.vectors(0);
  }

  /** From each of the four centres to the other box's. */
  get offset(): Vec3x4 {
    return this.vectors(1);
  }

  /** Along the other box's own axes. */
  get otherHalves(): Vec3x4 {
    return this.vectors(2);
  }

  /** A general map leaves these neither unit nor perpendicular. */
  otherAxis(index: i32): Vec3x4 {
    return this.vectors(3 + index);
  }

  /** Lower bounds of the distances, for a map that keeps angles. `limit` is the most that matters. */
  gaps(limit: f32): v128 {
    this.separation = this.gapsAcrossFaces();
    const isWide = limit > NARROW_GAP * xOf(this.otherHalves.x);
    if (isWide && v128.any_true(f32x4.le(this.separation, splat(limit)))) this.tightenGaps();
    // Padding covers boxes that touch. Further apart, rounding grows with the gap.
    return mul4(this.separation, splat(1 - VOLUME_PADDING));
  }

  /**
   * Projecting a point on each box in turn leads towards their nearest points. The last two steps
   * each give a direction that is normal to one box, and the gap along any direction is a lower bound.
   */
  @inline
  private tightenGaps(): void {
    const halves = this.ownHalves;
    const point = this.point;
    this.projectOnOwn(this.offset);
    point.set(
      clamped(point.x, this.otherHalves.x),
      clamped(point.y, this.otherHalves.y),
      clamped(point.z, this.otherHalves.z),
    );
    point.set(
      add4(this.offset.x, this.toOwnAxis(0, point)),
      add4(this.offset.y, this.toOwnAxis(1, point)),
      add4(this.offset.z, this.toOwnAxis(2, point)),
    );
    this.separation = max4(
      this.separation,
      this.gapAlong(
        beyond(point.x, halves.x),
        beyond(point.y, halves.y),
        beyond(point.z, halves.z),
      ),
    );

    this.projectOnOwn(point);
    point.set(
      beyond(point.x, this.otherHalves.x),
      beyond(point.y, this.otherHalves.y),
      beyond(point.z, this.otherHalves.z),
    );
    const gaps = this.gapAlong(
      this.toOwnAxis(0, point),
      this.toOwnAxis(1, point),
      this.toOwnAxis(2, point),
    );
    this.note(gaps);
  }

  /** From each box to the other's bounds in its own frame. */
  @inline
  private gapsAcrossFaces(): v128 {
    const u = this.gapAcrossOwnFace(0);
    const v = this.gapAcrossOwnFace(1);
    const w = this.gapAcrossOwnFace(2);
    this.separation = dot4(u, v, w, u, v, w);
    const p = this.gapAcrossOtherFace(0);
    const q = this.gapAcrossOtherFace(1);
    const r = this.gapAcrossOtherFace(2);
    return f32x4.sqrt(max4(this.separation, dot4(p, q, r, p, q, r)));
  }

  @inline
  private gapAcrossOwnFace(axis: i32): v128 {
    const p = this.otherAxis(0).row(axis);
    const q = this.otherAxis(1).row(axis);
    const r = this.otherAxis(2).row(axis);
    return excess(
      this.offset.row(axis),
      add4(this.ownHalves.row(axis), projectedRadius(this.otherHalves, p, q, r)),
    );
  }

  @inline
  private gapAcrossOtherFace(index: i32): v128 {
    const axis = this.otherAxis(index);
    return excess(
      this.offset.dot(axis.x, axis.y, axis.z),
      add4(this.otherHalves.row(index), projectedRadius(this.ownHalves, axis.x, axis.y, axis.z)),
    );
  }

  private get point(): Vec3x4 {
    return this.vectors(6);
  }

  /** Sets `point` to the nearest one of each of the four boxes, in the other box's frame. */
  @inline
  private projectOnOwn(from: Vec3x4): void {
    const x = sub4(clamped(from.x, this.ownHalves.x), this.offset.x);
    const y = sub4(clamped(from.y, this.ownHalves.y), this.offset.y);
    const z = sub4(clamped(from.z, this.ownHalves.z), this.offset.z);
    this.point.x = this.otherAxis(0).dot(x, y, z);
    this.point.y = this.otherAxis(1).dot(x, y, z);
    this.point.z = this.otherAxis(2).dot(x, y, z);
  }

  /** One coordinate of a vector that is given in the other box's frame. */
  @inline
  private toOwnAxis(axis: i32, vector: Vec3x4): v128 {
    return vector.dot(
      this.otherAxis(0).row(axis),
      this.otherAxis(1).row(axis),
      this.otherAxis(2).row(axis),
    );
  }

  @inline
  private gapAlong(x: v128, y: v128, z: v128): v128 {
    const length = add4(f32x4.sqrt(dot4(x, y, z, x, y, z)), splat(LEAST_FLOAT32_LENGTH));
    return div4(sub4(abs4(this.offset.dot(x, y, z)), this.reachAlong(x, y, z)), length);
  }

  /** The sum of the two radii. */
  @inline
  private reachAlong(x: v128, y: v128, z: v128): v128 {
    const p = this.otherAxis(0).dot(x, y, z);
    const q = this.otherAxis(1).dot(x, y, z);
    const r = this.otherAxis(2).dot(x, y, z);
    return add4(
      projectedRadius(this.ownHalves, x, y, z),
      projectedRadius(this.otherHalves, p, q, r),
    );
  }

  /** The six face normals, when the other box has become a parallelepiped. */
  testSkewedFaces(): v128 {
    this.separation = splat(0);
    for (let face = 0; face < 3; face++) {
      const p = this.otherAxis(0).row(face);
      const q = this.otherAxis(1).row(face);
      const r = this.otherAxis(2).row(face);
      const reach = add4(this.ownHalves.row(face), projectedRadius(this.otherHalves, p, q, r));
      this.note(ratio(this.offset.row(face), reach));

      const a = this.otherAxis(face);
      const b = this.otherAxis(next3(face));
      this.testAxis(
        differenceOfProducts(a.y, b.z, a.z, b.y),
        differenceOfProducts(a.z, b.x, a.x, b.z),
        differenceOfProducts(a.x, b.y, a.y, b.x),
      );
    }
    return this.separation;
  }

  private vectors(index: i32): Vec3x4 {
    return structsAfter<Vec3x4, ObbPair>(this).at(index);
  }

  private note(separation: v128): void {
    this.separation = max4(this.separation, separation);
  }

  /** Any axis at all, so its own rounding does no harm. */
  private testAxis(x: v128, y: v128, z: v128): void {
    const reach = add4(this.reachAlong(x, y, z), splat(UNDERFLOW_PADDING));
    this.note(ratio(this.offset.dot(x, y, z), reach));
  }
}

/** A box's radius along an axis that has these components in the box's frame. */
function projectedRadius(halves: Vec3x4, x: v128, y: v128, z: v128): v128 {
  return halves.dot(abs4(x), abs4(y), abs4(z));
}

function clamped(value: v128, half: v128): v128 {
  return max4(min4(value, half), sub4(splat(0), half));
}

/** The part of a coordinate that is outside a box. */
function beyond(value: v128, half: v128): v128 {
  return sub4(value, clamped(value, half));
}
