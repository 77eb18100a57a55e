// For triangles that cross each other's planes, whether their cuts overlap: as `cutsOverlap` in
// kernel/predicates/triangles.ts, but in float32, for one triangle against four, and from sure signs only.
import { Triangle4 } from '../../bvh/leaf';
import { add4, differenceOfProducts, lanesWhere, splat, sub4, Vec3x4 } from '../../math/simd';
import { addressOf, Static, Values } from '../../memory/pointers';

/** Which corners to exchange in each lane, as masks. */
@unmanaged
class Exchanges {
  /** A triangle's apex, the corner that is alone on its side, goes first. */
  secondOfA: v128;
  thirdOfA: v128;
  secondOfB: v128;
  thirdOfB: v128;
  /** B's other two corners, so that the edges are paired as the test needs. */
  restOfB: v128;
  /** The two signs, which stands for exchanging the other corners of both triangles. */
  signs: v128;
}

const exchanges = Static.of<Exchanges>();

// From A's apex to B's, and the two edges that leave each.
const between = Static.of<Vec3x4>();
const firstOfA = Static.of<Vec3x4>();
const lastOfA = Static.of<Vec3x4>();
const firstOfB = Static.of<Vec3x4>();
const lastOfB = Static.of<Vec3x4>();

function widen(bytes: Values<u8>): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(addressOf(bytes))));
}

function isBehind(sides: v128, corner: i32): v128 {
  return i32x4.shr_s(i32x4.shl(sides, 31 - corner), 31);
}

/** What to XOR into both rows to exchange them where the mask is set. */
function exchange(a: v128, b: v128, mask: v128): v128 {
  return v128.and(v128.xor(a, b), mask);
}

/** The signed volume between two edges, which start `between` apart: how one passes the other. */
function passing(u: Vec3x4, v: Vec3x4): v128 {
  return between.dot(
    differenceOfProducts(v.y, u.z, v.z, u.y),
    differenceOfProducts(v.z, u.x, v.x, u.z),
    differenceOfProducts(v.x, u.y, v.y, u.x),
  );
}

/** Triangles of two leaves, along the same axes. */
@unmanaged
export class CutOverlap {
  /** From A's origin to B's. It is kept out of the corners, so that it cannot blur their edges. */
  x: f32;
  y: f32;
  z: f32;
  /** The error bound of `passing`. */
  error: f32;
  /** After `judge`, a bit for each of B's triangles that surely meets A's, or surely does not. */
  hits: i32;
  misses: i32;

  /** For each of the four pairs, the sides have a bit for each corner behind the other's plane. */
  @inline
  judge(a: Triangle4, lane: i32, b: Triangle4, sidesOfA: Values<u8>, sidesOfB: Values<u8>): void {
    this.chooseExchanges(widen(sidesOfA), widen(sidesOfB));
    // Shifted like this, lane 0 is the chosen one.
    const one = changetype<Triangle4>(a.corner(0).lane(lane));
    this.findEdges(0, one, b, splat(this.x));
    this.findEdges(1, one, b, splat(this.y));
    this.findEdges(2, one, b, splat(this.z));

    const flip = i32x4.shl(exchanges.signs, 31);
    const first = v128.xor(passing(firstOfA, firstOfB), flip);
    const last = v128.xor(passing(lastOfA, lastOfB), flip);
    const most = f32x4.pmax(first, f32x4.neg(last));
    this.hits = lanesWhere(f32x4.lt(most, splat(-this.error)));
    this.misses = lanesWhere(f32x4.gt(most, splat(this.error)));
  }

  /**
   * Each triangle must be wound so that the other's apex is in front of it. Moving an apex to the
   * front rewinds its triangle, and an apex is behind when an odd number of corners are. For both
   * to need rewinding, or neither, thus comes down to their first corners being on like sides.
   */
  @inline
  private chooseExchanges(a: v128, b: v128): void {
    const a0 = isBehind(a, 0);
    const b0 = isBehind(b, 0);
    exchanges.restOfB = v128.xor(a0, b0);
    const a1 = v128.xor(isBehind(a, 1), a0);
    const a2 = v128.xor(isBehind(a, 2), a0);
    exchanges.secondOfA = v128.andnot(a1, a2);
    exchanges.thirdOfA = v128.andnot(a2, a1);
    const b1 = v128.xor(isBehind(b, 1), b0);
    const b2 = v128.xor(isBehind(b, 2), b0);
    exchanges.secondOfB = v128.andnot(b1, b2);
    exchanges.thirdOfB = v128.andnot(b2, b1);
    exchanges.signs = v128.xor(v128.xor(a1, a2), v128.xor(v128.xor(b1, b2), b0));
  }

  @inline
  private findEdges(axis: i32, a: Triangle4, b: Triangle4, shift: v128): void {
    const a0 = v128.load32_splat(addressOf(a.corner(0)) + <usize>axis * 16);
    const a1 = v128.load32_splat(addressOf(a.corner(1)) + <usize>axis * 16);
    const a2 = v128.load32_splat(addressOf(a.corner(2)) + <usize>axis * 16);
    let second = exchange(a0, a1, exchanges.secondOfA);
    let third = exchange(a0, a2, exchanges.thirdOfA);
    const apexA = v128.xor(v128.xor(a0, second), third);
    firstOfA.setRow(axis, sub4(v128.xor(a1, second), apexA));
    lastOfA.setRow(axis, sub4(v128.xor(a2, third), apexA));

    const b0 = b.corner(0).row(axis);
    const b1 = b.corner(1).row(axis);
    const b2 = b.corner(2).row(axis);
    second = exchange(b0, b1, exchanges.secondOfB);
    third = exchange(b0, b2, exchanges.thirdOfB);
    const apexB = v128.xor(v128.xor(b0, second), third);
    between.setRow(axis, add4(sub4(apexB, apexA), shift));
    const first = sub4(v128.xor(b1, second), apexB);
    const last = sub4(v128.xor(b2, third), apexB);
    const rest = exchange(first, last, exchanges.restOfB);
    firstOfB.setRow(axis, v128.xor(first, rest));
    lastOfB.setRow(axis, v128.xor(last, rest));
  }
}
