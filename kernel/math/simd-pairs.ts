// Arithmetic on pairs of float64 values.
import { addressOf, structAt } from '../memory/pointers';
import { Affine } from './affine';
import { joinBacks, joinFronts, xyOf } from './simd';
import { Vec3 } from './vec3';

export function both(value: f64): v128 {
  return f64x2.splat(value);
}

export function firstOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0);
}

export function secondOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 1);
}

export function swap2(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 0);
}

export function add2(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function sub2(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function mul2(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

export function div2(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

/** Two vectors, a pair for each coordinate. 48 bytes. */
@unmanaged
export class Vec3x2 {
  x: v128;
  y: v128;
  z: v128;

  set(x: v128, y: v128, z: v128): Vec3x2 {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  @inline
  gather(first: Vec3, second: Vec3): Vec3x2 {
    const xyFirst = xyOf(first);
    const xySecond = xyOf(second);
    this.x = joinFronts(xyFirst, xySecond);
    this.y = joinBacks(xyFirst, xySecond);
    this.z = f64x2(first.z, second.z);
    return this;
  }

  @inline
  scatter(first: Vec3, second: Vec3): void {
    const x = this.x;
    const y = this.y;
    const z = this.z;
    v128.store(addressOf(first), joinFronts(x, y));
    v128.store(addressOf(second), joinBacks(x, y));
    first.z = firstOf(z);
    second.z = secondOf(z);
  }

  @inline
  dot(v: Vec3x2): v128 {
    return add2(add2(mul2(this.x, v.x), mul2(this.y, v.y)), mul2(this.z, v.z));
  }

  @inline
  taxicab(): v128 {
    return add2(add2(f64x2.abs(this.x), f64x2.abs(this.y)), f64x2.abs(this.z));
  }
}

/** Two affine maps. Each operation rounds as that of `Affine` does. */
@unmanaged
export class Affine2 {
  xx: v128;
  xy: v128;
  xz: v128;
  yx: v128;
  yy: v128;
  yz: v128;
  zx: v128;
  zy: v128;
  zz: v128;
  tx: v128;
  ty: v128;
  tz: v128;

  column(index: i32): Vec3x2 {
    return structAt<Vec3x2, Affine2>(this, <usize>index * offsetof<Vec3x2>());
  }

  get translation(): Vec3x2 {
    return this.column(3);
  }

  @inline
  gather(first: Affine, second: Affine): void {
    this.column(0).gather(first.column(0), second.column(0));
    this.column(1).gather(first.column(1), second.column(1));
    this.column(2).gather(first.column(2), second.column(2));
    this.translation.gather(first.translation, second.translation);
  }

  @inline
  scatterLinear(first: Affine, second: Affine): void {
    this.column(0).scatter(first.column(0), second.column(0));
    this.column(1).scatter(first.column(1), second.column(1));
    this.column(2).scatter(first.column(2), second.column(2));
  }

  @inline
  mapPoint(out: Vec3x2, p: Vec3x2): void {
    const x = p.x;
    const y = p.y;
    const z = p.z;
    out.x = add2(add2(add2(mul2(this.xx, x), mul2(this.yx, y)), mul2(this.zx, z)), this.tx);
    out.y = add2(add2(add2(mul2(this.xy, x), mul2(this.yy, y)), mul2(this.zy, z)), this.ty);
    out.z = add2(add2(add2(mul2(this.xz, x), mul2(this.yz, y)), mul2(this.zz, z)), this.tz);
  }

  /** Applies the linear part, and then the factor. */
  @inline
  mapVector(out: Vec3x2, x: v128, y: v128, z: v128, factor: v128): void {
    out.x = mul2(add2(add2(mul2(this.xx, x), mul2(this.yx, y)), mul2(this.zx, z)), factor);
    out.y = mul2(add2(add2(mul2(this.xy, x), mul2(this.yy, y)), mul2(this.zy, z)), factor);
    out.z = mul2(add2(add2(mul2(this.xz, x), mul2(this.yz, y)), mul2(this.zz, z)), factor);
  }

  /** Sets the linear part to the inverse of another map's. Returns 1 over that one's determinant. */
  @inline
  setInverse(m: Affine2): v128 {
    const xx = minor(m.yy, m.zz, m.yz, m.zy);
    const yx = minor(m.yz, m.zx, m.yx, m.zz);
    const zx = minor(m.yx, m.zy, m.yy, m.zx);
    const factor = div2(both(1), add2(add2(mul2(m.xx, xx), mul2(m.xy, yx)), mul2(m.xz, zx)));
    this.xx = mul2(xx, factor);
    this.yx = mul2(yx, factor);
    this.zx = mul2(zx, factor);
    this.xy = mul2(minor(m.zy, m.xz, m.zz, m.xy), factor);
    this.yy = mul2(minor(m.zz, m.xx, m.zx, m.xz), factor);
    this.zy = mul2(minor(m.zx, m.xy, m.zy, m.xx), factor);
    this.xz = mul2(minor(m.xy, m.yz, m.xz, m.yy), factor);
    this.yz = mul2(minor(m.xz, m.yx, m.xx, m.yz), factor);
    this.zz = mul2(minor(m.xx, m.yy, m.xy, m.yx), factor);
    return factor;
  }

  @inline
  norm(): v128 {
    const x = this.column(0);
    const y = this.column(1);
    const z = this.column(2);
    return f64x2.sqrt(add2(add2(x.dot(x), y.dot(y)), z.dot(z)));
  }
}

/** a * b - c * d */
function minor(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub2(mul2(a, b), mul2(c, d));
}
