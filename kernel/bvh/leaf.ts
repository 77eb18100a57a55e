import {
  add4,
  differenceOfProducts,
  greatestOfEach,
  leastOfEach,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
} from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, structAt, Values } from '../memory/pointers';

export const LEAF_CAPACITY = 4;
export const NO_TRIANGLE = -1;

/** Four triangles, a row for each coordinate of each corner. 144 bytes. */
@unmanaged
export class Triangle4 {
  ax: v128;
  ay: v128;
  az: v128;
  bx: v128;
  by: v128;
  bz: v128;
  cx: v128;
  cy: v128;
  cz: v128;

  corner(index: i32): Vec3x4 {
    return structAt<Vec3x4, Triangle4>(this, <usize>index * offsetof<Vec3x4>());
  }

  /** The least of each coordinate, as x, y and z of one row. */
  get low(): v128 {
    return leastOfEach(
      min4(min4(this.ax, this.bx), this.cx),
      min4(min4(this.ay, this.by), this.cy),
      min4(min4(this.az, this.bz), this.cz),
    );
  }

  get high(): v128 {
    return greatestOfEach(
      max4(max4(this.ax, this.bx), this.cx),
      max4(max4(this.ay, this.by), this.cy),
      max4(max4(this.az, this.bz), this.cz),
    );
  }

  /** Each is twice as long as its triangle's area. */
  @inline
  findNormals(out: Vec3x4): void {
    const ux = sub4(this.bx, this.ax);
    const uy = sub4(this.by, this.ay);
    const uz = sub4(this.bz, this.az);
    const vx = sub4(this.cx, this.ax);
    const vy = sub4(this.cy, this.ay);
    const vz = sub4(this.cz, this.az);
    out.x = differenceOfProducts(uy, vz, uz, vy);
    out.y = differenceOfProducts(uz, vx, ux, vz);
    out.z = differenceOfProducts(ux, vy, uy, vx);
  }
}

/** A packed coordinate is a signed 32-bit number of steps, so this many make up a leaf's reach. */
const STEPS_IN_REACH: f32 = 2147483648;

/** Of each word of a corner, the low bits that belong to z. */
const Z_BITS = 11;

/** Adding this to a float32 under 2^22 rounds it to an integer, in the low bits of the sum. */
const ROUNDER: f32 = 12582912;

/**
 * A corner of four triangles, in two words each. One word is x and the other y, good to 21 bits.
 * Their low bits together make z. They are not masked off, since `set` allows for them.
 */
@unmanaged
export class PackedCorner {
  private first: v128;
  private second: v128;

  get x(): v128 {
    return f32x4.convert_i32x4_s(this.first);
  }

  get y(): v128 {
    return f32x4.convert_i32x4_s(this.second);
  }

  get z(): v128 {
    const high = i32x4.shl(this.first, 32 - Z_BITS);
    return f32x4.convert_i32x4_s(v128.xor(high, i32x4.shl(this.second, 32 - 2 * Z_BITS)));
  }

  @inline
  unpack(out: Vec3x4, step: v128): void {
    out.set(mul4(this.x, step), mul4(this.y, step), mul4(this.z, step));
  }

  /** From numbers of steps, as integers that are at least 2^12 short of overflowing. */
  @inline
  set(x: v128, y: v128, z: v128): void {
    const rounded = i32x4.add(z, i32x4.splat(1 << (31 - 2 * Z_BITS)));
    const second = nearestEndingIn(y, i32x4.shr_u(rounded, 32 - 2 * Z_BITS));
    const high = v128.xor(i32x4.shr_u(rounded, 32 - Z_BITS), i32x4.shr_u(second, Z_BITS));
    this.first = nearestEndingIn(x, high);
    this.second = second;
  }
}

/** The nearest integers to `values` that have the same low bits as `endings`. */
function nearestEndingIn(values: v128, endings: v128): v128 {
  const change = i32x4.shl(i32x4.sub(endings, values), 32 - Z_BITS);
  return i32x4.add(values, i32x4.shr_s(change, 32 - Z_BITS));
}

/** Rounded to a multiple of 2^9 steps. `scale` takes the reach to 2^22. */
function toSteps(row: v128, scale: v128): v128 {
  const rounder = splat(ROUNDER);
  return i32x4.shl(i32x4.sub(add4(mul4(row, scale), rounder), rounder), 9);
}

/**
 * Up to four triangles in tree space, in fixed point about an origin among them. LEAF_BLUR says how
 * far a corner may be off. Unused lanes repeat the first triangle. 128 bytes, or two cache lines.
 */
@unmanaged
export class Leaf {
  private a0: v128;
  private a1: v128;
  private b0: v128;
  private b1: v128;
  private c0: v128;
  private c1: v128;
  triangleRow: v128;
  originX: f32;
  originY: f32;
  originZ: f32;
  /** No corner is further than this from the origin. */
  reach: f32;

  /** In every lane, the length of a step of its packed corners. */
  get step(): v128 {
    return splat(this.reach * (1 / STEPS_IN_REACH));
  }

  packedCorner(index: i32): PackedCorner {
    return structAt<PackedCorner, Leaf>(this, <usize>index * offsetof<PackedCorner>());
  }

  /** The triangles about the origin. */
  @inline
  unpack(out: Triangle4): Triangle4 {
    const step = this.step;
    this.packedCorner(0).unpack(out.corner(0), step);
    this.packedCorner(1).unpack(out.corner(1), step);
    this.packedCorner(2).unpack(out.corner(2), step);
    return out;
  }

  /** The reach must be set, and be longer than any coordinate by a few millionths. */
  @inline
  pack(triangles: Triangle4): void {
    const scale = splat(STEPS_IN_REACH / 512 / this.reach);
    for (let index = 0; index < 3; index++) {
      const p = triangles.corner(index);
      this.packedCorner(index).set(toSteps(p.x, scale), toSteps(p.y, scale), toSteps(p.z, scale));
    }
  }

  /** The caller's index of each triangle, or NO_TRIANGLE. */
  get triangles(): Values<i32> {
    return structAt<Values<i32>, Leaf>(this, offsetof<Leaf>('triangleRow'));
  }

  /** A bit for each lane in use. */
  get occupied(): i32 {
    return i32x4.bitmask(this.triangleRow) ^ 15;
  }

  /** Lanes fill from the first. */
  get count(): i32 {
    return popcnt(this.occupied);
  }

  /** A bit for each pair of lanes in use: four bits for each of this leaf's. */
  pairsWith(other: Leaf): i32 {
    return (other.occupied * 0x1111) & ((1 << (4 * this.count)) - 1);
  }

  /** x, y, z, and then the reach. */
  get originRow(): v128 {
    return v128.load(addressOf(this), offsetof<Leaf>('originX'));
  }

  set originRow(row: v128) {
    v128.store(addressOf(this), row, offsetof<Leaf>('originX'));
  }

  /** One coordinate of the origin, in every lane. */
  originAlong(axis: i32): v128 {
    return v128.load32_splat(addressOf(this) + <usize>axis * 4, offsetof<Leaf>('originX'));
  }

  widenOrigin(out: Vec3): Vec3 {
    return out.set(<f64>this.originX, <f64>this.originY, <f64>this.originZ);
  }
}
