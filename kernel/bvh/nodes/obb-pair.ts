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
  mul4,
  ratio,
  splat,
  sub4,
  Vec3x4,
} from '../../math/simd';
import { next3 } from '../../math/vec3';
import { structsAfter } from '../../memory/pointers';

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
      memory.data(<i32>(offsetof<ObbPair>() + 6 * offsetof<Vec3x4>()), 16),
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

  /**
   * Lower bounds of the distances, for a map that keeps angles: from each box to the other's
   * bounds in its own frame, and along the line between their centres.
   */
  gaps(): v128 {
    const u = this.gapAcrossOwnFace(0);
    const v = this.gapAcrossOwnFace(1);
    const w = this.gapAcrossOwnFace(2);
    this.separation = dot4(u, v, w, u, v, w);

    const offset = this.offset;
    let squared = splat(0);
    let alongCentres = sub4(
      offset.dot(offset.x, offset.y, offset.z),
      projectedRadius(this.ownHalves, offset.x, offset.y, offset.z),
    );
    for (let index = 0; index < 3; index++) {
      const axis = this.otherAxis(index);
      const half = this.otherHalves.row(index);
      const along = offset.dot(axis.x, axis.y, axis.z);
      const gap = excess(
        along,
        add4(half, projectedRadius(this.ownHalves, axis.x, axis.y, axis.z)),
      );
      squared = add4(squared, mul4(gap, gap));
      alongCentres = sub4(alongCentres, mul4(half, abs4(along)));
    }
    const acrossFaces = f32x4.sqrt(max4(this.separation, squared));
    const gaps = max4(
      acrossFaces,
      div4(alongCentres, add4(offset.lengths, splat(LEAST_FLOAT32_LENGTH))),
    );
    // Padding covers boxes that touch. Further apart, rounding grows with the gap.
    return mul4(gaps, splat(1 - VOLUME_PADDING));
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
    const p = this.otherAxis(0).dot(x, y, z);
    const q = this.otherAxis(1).dot(x, y, z);
    const r = this.otherAxis(2).dot(x, y, z);
    const reach = add4(
      projectedRadius(this.ownHalves, x, y, z),
      projectedRadius(this.otherHalves, p, q, r),
    );
    this.note(ratio(this.offset.dot(x, y, z), add4(reach, splat(UNDERFLOW_PADDING))));
  }
}

/** A box's radius along an axis that has these components in the box's frame. */
function projectedRadius(halves: Vec3x4, x: v128, y: v128, z: v128): v128 {
  return halves.dot(abs4(x), abs4(y), abs4(z));
}
