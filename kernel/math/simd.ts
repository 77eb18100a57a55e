// Arithmetic on rows of four float32 values.
import { addressOf, structAt } from '../memory/pointers';
import { Vec3 } from './vec3';

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function add4(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub4(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul4(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function div4(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

export function abs4(a: v128): v128 {
  return f32x4.abs(a);
}

const MAGNITUDE_BITS = memory.data<i32>([0x7fffffff, 0x7fffffff, 0x7fffffff, 0x7fffffff], 16);

/**
 * For `absBy`. Node 20 rebuilds this row for every `abs4`, which triples its cost, so the hottest
 * tests load it once.
 */
export function magnitudeMask(): v128 {
  return v128.load(MAGNITUDE_BITS);
}

export function absBy(mask: v128, a: v128): v128 {
  return v128.and(a, mask);
}

/** |offset| / reach: over 1 when an axis separates two volumes. */
export function ratio(offset: v128, reach: v128): v128 {
  return div4(abs4(offset), reach);
}

/** By how much |offset| exceeds reach, or 0. */
export function excess(offset: v128, reach: v128): v128 {
  return max4(splat(0), sub4(abs4(offset), reach));
}

export function min4(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function max4(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function dot4(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add4(add4(mul4(ax, bx), mul4(ay, by)), mul4(az, bz));
}

/** a * b + c * d */
export function sumOfProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return add4(mul4(a, b), mul4(c, d));
}

/** a * b - c * d */
export function differenceOfProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub4(mul4(a, b), mul4(c, d));
}

/** A bit for each lane where a comparison holds. */
export function lanesWhere(comparison: v128): i32 {
  return i32x4.bitmask(comparison);
}

export function xOf(row: v128): f32 {
  return f32x4.extract_lane(row, 0);
}

export function yOf(row: v128): f32 {
  return f32x4.extract_lane(row, 1);
}

export function zOf(row: v128): f32 {
  return f32x4.extract_lane(row, 2);
}

export function splatX(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 0, 0, 0, 0);
}

export function splatY(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 1, 1, 1, 1);
}

export function splatZ(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 2, 2, 2, 2);
}

function swapNeighbours(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 1, 0, 3, 2);
}

function swapHalves(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 2, 3, 0, 1);
}

export function leastLane(row: v128): f32 {
  const pairs = min4(row, swapHalves(row));
  return xOf(min4(pairs, swapNeighbours(pairs)));
}

export function greatestLane(row: v128): f32 {
  const pairs = max4(row, swapHalves(row));
  return xOf(max4(pairs, swapNeighbours(pairs)));
}

export function sumOfLanes(row: v128): f32 {
  const pairs = add4(row, swapHalves(row));
  return xOf(add4(pairs, swapNeighbours(pairs)));
}

/** In float64, where the squares cannot underflow. */
export function lengthOf(x: f64, y: f64, z: f64): f32 {
  return <f32>sqrt(x * x + y * y + z * z);
}

export function interleaveFronts(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

export function interleaveBacks(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

export function joinFronts(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

export function joinBacks(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** The least lane of each row, as one row. */
export function leastOfEach(a: v128, b: v128, c: v128, d: v128 = c): v128 {
  const ab = min4(interleaveFronts(a, b), interleaveBacks(a, b));
  const cd = min4(interleaveFronts(c, d), interleaveBacks(c, d));
  return min4(joinFronts(ab, cd), joinBacks(ab, cd));
}

export function greatestOfEach(a: v128, b: v128, c: v128, d: v128 = c): v128 {
  const ab = max4(interleaveFronts(a, b), interleaveBacks(a, b));
  const cd = max4(interleaveFronts(c, d), interleaveBacks(c, d));
  return max4(joinFronts(ab, cd), joinBacks(ab, cd));
}

/** A vector's x and y, as two float64 lanes. */
export function xyOf(v: Vec3): v128 {
  return v128.load(addressOf(v));
}

/** A vector as one row: x, y, z, 0. */
export function narrow(v: Vec3): v128 {
  return f32x4(<f32>v.x, <f32>v.y, <f32>v.z, 0);
}

/** A vector stored as one row, from which a coordinate is spread more cheaply than by a shuffle. */
@unmanaged
export class Row {
  lanes: v128;

  get(lane: i32): f32 {
    return load<f32>(addressOf(this) + <usize>lane * 4);
  }

  splat(lane: i32): v128 {
    return v128.load32_splat(addressOf(this) + <usize>lane * 4);
  }

  get splatX(): v128 {
    return v128.load32_splat(addressOf(this));
  }

  get splatY(): v128 {
    return v128.load32_splat(addressOf(this), 4);
  }

  get splatZ(): v128 {
    return v128.load32_splat(addressOf(this), 8);
  }
}

/** Four vectors, a row for each coordinate. 48 bytes. */
@unmanaged
export class Vec3x4 {
  x: v128;
  y: v128;
  z: v128;

  set(x: v128, y: v128, z: v128): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Sets the lanes in which the mask is all ones. */
  setWhere(mask: v128, x: v128, y: v128, z: v128): void {
    this.set(
      v128.bitselect(x, this.x, mask),
      v128.bitselect(y, this.y, mask),
      v128.bitselect(z, this.z, mask),
    );
  }

  row(axis: i32): v128 {
    return v128.load(addressOf(this) + <usize>axis * 16);
  }

  setRow(axis: i32, row: v128): void {
    v128.store(addressOf(this) + <usize>axis * 16, row);
  }

  get lengths(): v128 {
    return f32x4.sqrt(this.dot(this.x, this.y, this.z));
  }

  /** x + y + z */
  get sum(): v128 {
    return add4(add4(this.x, this.y), this.z);
  }

  dot(x: v128, y: v128, z: v128): v128 {
    return dot4(this.x, this.y, this.z, x, y, z);
  }

  lane(index: i32): Vec3Lane {
    return structAt<Vec3Lane, Vec3x4>(this, <usize>index * 4);
  }
}

/** One vector of a Vec3x4, so its coordinates are a row apart. */
@unmanaged
export class Vec3Lane {
  get x(): f32 {
    return load<f32>(addressOf(this));
  }

  get y(): f32 {
    return load<f32>(addressOf(this), 16);
  }

  get z(): f32 {
    return load<f32>(addressOf(this), 32);
  }

  get splatX(): v128 {
    return v128.load32_splat(addressOf(this));
  }

  get splatY(): v128 {
    return v128.load32_splat(addressOf(this), 16);
  }

  get splatZ(): v128 {
    return v128.load32_splat(addressOf(this), 32);
  }

  set(x: f32, y: f32, z: f32): void {
    store<f32>(addressOf(this), x);
    store<f32>(addressOf(this), y, 16);
    store<f32>(addressOf(this), z, 32);
  }

  dot(x: v128, y: v128, z: v128): v128 {
    return dot4(this.splatX, this.splatY, this.splatZ, x, y, z);
  }

  /** From x, y and z of one row. */
  setRow(row: v128): void {
    this.set(xOf(row), yOf(row), zOf(row));
  }

  setFrom(v: Vec3): void {
    this.set(<f32>v.x, <f32>v.y, <f32>v.z);
  }

  widen(out: Vec3): Vec3 {
    return out.set(<f64>this.x, <f64>this.y, <f64>this.z);
  }
}
