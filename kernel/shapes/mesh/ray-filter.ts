// The float32 filter of a ray against a leaf. Sheared so that the ray is an axis, as by Woop, Benthin
// and Wald (2013), a triangle is hit when its projection down that axis covers the origin.
import { Leaf, Triangle4 } from '../../bvh/leaf';
import { TreeRay } from '../../bvh/tree-ray';
import { LEAF_BLUR, SHEAR_AREA_FACTOR, SHEAR_ROUNDING } from '../../math/bounds';
import {
  abs4,
  add4,
  differenceOfProducts,
  lanesWhere,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
} from '../../math/simd';
import { next3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';

const triangles = Static.of<Triangle4>();

@unmanaged
export class ShearedRay {
  private originU: v128;
  private originV: v128;
  private originW: v128;
  private slopeU: v128;
  private slopeV: v128;
  /** How far a corner's projection may be from the true one. */
  private blur: v128;
  /** The ray runs mostly along axis w. */
  private u: i32;
  private v: i32;
  private w: i32;

  aim(ray: TreeRay): void {
    const heading = ray.heading;
    const ofTwo = i32(abs(heading.y) > abs(heading.x));
    const w = select(2, ofTwo, abs(heading.z) > abs(heading.get(ofTwo)));
    this.w = w;
    this.u = next3(w);
    this.v = next3(this.u);
    this.originU = splat(<f32>ray.start.get(this.u));
    this.originV = splat(<f32>ray.start.get(this.v));
    this.originW = splat(<f32>ray.start.get(w));
    this.slopeU = splat(<f32>(heading.get(this.u) / heading.get(w)));
    this.slopeV = splat(<f32>(heading.get(this.v) / heading.get(w)));
    this.blur = splat(<f32>(SHEAR_ROUNDING * (1 + ray.start.taxicab()) + 2 * ray.noise));
  }

  /** The sign of the projected area of a triangle that faces the ray. */
  frontTurn(ray: TreeRay): i32 {
    return ray.heading.get(this.w) > 0 ? -1 : 1;
  }

  /** A bit for each triangle that the ray's line does not surely miss. A `turn` of 0 takes both sides. */
  @inline
  mayHit(leaf: Leaf, turn: i32 = 0): i32 {
    leaf.unpack(triangles);
    const u = sub4(leaf.originAlong(this.u), this.originU);
    const v = sub4(leaf.originAlong(this.v), this.originV);
    const w = sub4(leaf.originAlong(this.w), this.originW);
    const ax = this.project(triangles.corner(0), this.u, u, w, this.slopeU);
    const ay = this.project(triangles.corner(0), this.v, v, w, this.slopeV);
    const bx = this.project(triangles.corner(1), this.u, u, w, this.slopeU);
    const by = this.project(triangles.corner(1), this.v, v, w, this.slopeV);
    const cx = this.project(triangles.corner(2), this.u, u, w, this.slopeU);
    const cy = this.project(triangles.corner(2), this.v, v, w, this.slopeV);
    const ab = differenceOfProducts(ax, by, ay, bx);
    const bc = differenceOfProducts(bx, cy, by, cx);
    const ca = differenceOfProducts(cx, ay, cy, ax);
    const largest = max4(largestOf(ax, bx, cx), largestOf(ay, by, cy));
    // Shearing may double a corner's error.
    const blur = add4(this.blur, splat(2 * LEAF_BLUR * leaf.reach));
    const doubt = mul4(mul4(blur, splat(SHEAR_AREA_FACTOR)), add4(largest, blur));
    const most = max4(max4(ab, bc), ca);
    const least = min4(min4(ab, bc), ca);
    const outside = turn == 0 ? min4(most, f32x4.neg(least)) : turn < 0 ? most : f32x4.neg(least);
    return leaf.occupied & ~lanesWhere(f32x4.gt(outside, doubt));
  }

  /** One coordinate of a corner's projection, given the leaf's offset along that axis and along w. */
  @inline
  private project(corner: Vec3x4, axis: i32, offset: v128, w: v128, slope: v128): v128 {
    return sub4(add4(corner.row(axis), offset), mul4(add4(corner.row(this.w), w), slope));
  }
}

function largestOf(a: v128, b: v128, c: v128): v128 {
  return max4(max4(abs4(a), abs4(b)), abs4(c));
}
