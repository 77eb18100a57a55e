// Arithmetic on four float32 lanes, each of which belongs to another pair of bodies.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { addressOf } from '../../memory/pointers';

export const LANES = 4;

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function all(value: f64): v128 {
  return f32x4.splat(<f32>value);
}

/** a b + c d. */
export function mulSum(a: v128, b: v128, c: v128, d: v128): v128 {
  return add(mul(a, b), mul(c, d));
}

/** a b - c d: one coordinate of a cross product. */
export function mulDifference(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add(mulSum(ax, bx, ay, by), mul(az, bz));
}

/** One lane of the field at an offset in a struct. */
export function getLane<T>(struct: T, field: usize, lane: i32): f64 {
  return load<f32>(addressOf(struct) + field + <usize>lane * 4);
}

export function setLane<T>(struct: T, field: usize, lane: i32, value: f64): void {
  store<f32>(addressOf(struct) + field + <usize>lane * 4, <f32>value);
}

@unmanaged
export class WideVec3 {
  x: v128;
  y: v128;
  z: v128;

  @inline
  set(x: v128, y: v128, z: v128): WideVec3 {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  @inline
  put(lane: i32, vector: Vec3, scale: f64): void {
    setLane(this, 0, lane, vector.x * scale);
    setLane(this, 16, lane, vector.y * scale);
    setLane(this, 32, lane, vector.z * scale);
  }

  @inline
  along(x: v128, y: v128, z: v128): v128 {
    return dot(this.x, this.y, this.z, x, y, z);
  }

  @inline
  dot(other: WideVec3): v128 {
    return this.along(other.x, other.y, other.z);
  }

  @inline
  cross(a: WideVec3, b: WideVec3): WideVec3 {
    return this.set(
      mulDifference(a.y, b.z, a.z, b.y),
      mulDifference(a.z, b.x, a.x, b.z),
      mulDifference(a.x, b.y, a.y, b.x),
    );
  }

  @inline
  add(other: WideVec3): WideVec3 {
    return this.set(add(this.x, other.x), add(this.y, other.y), add(this.z, other.z));
  }

  @inline
  taxicab(): v128 {
    return add(add(f32x4.abs(this.x), f32x4.abs(this.y)), f32x4.abs(this.z));
  }
}

/** Symmetric matrices. It extends their diagonals, and the rest follows. */
@unmanaged
export class WideTensor extends WideVec3 {
  yz: v128;
  xz: v128;
  xy: v128;

  putMatrix(lane: i32, matrix: Affine, scale: f64): void {
    setLane(this, 0, lane, matrix.xx * scale);
    setLane(this, 16, lane, matrix.yy * scale);
    setLane(this, 32, lane, matrix.zz * scale);
    setLane(this, offsetof<WideTensor>('yz'), lane, matrix.yz * scale);
    setLane(this, offsetof<WideTensor>('xz'), lane, matrix.xz * scale);
    setLane(this, offsetof<WideTensor>('xy'), lane, matrix.xy * scale);
  }

  @inline
  mapX(x: v128, y: v128, z: v128): v128 {
    return dot(this.x, this.xy, this.xz, x, y, z);
  }

  @inline
  mapY(x: v128, y: v128, z: v128): v128 {
    return dot(this.xy, this.y, this.yz, x, y, z);
  }

  @inline
  mapZ(x: v128, y: v128, z: v128): v128 {
    return dot(this.xz, this.yz, this.z, x, y, z);
  }

  @inline
  map(out: WideVec3, v: WideVec3): WideVec3 {
    return out.set(this.mapX(v.x, v.y, v.z), this.mapY(v.x, v.y, v.z), this.mapZ(v.x, v.y, v.z));
  }
}

/** Where four twists are, less an offset that is the same for all. */
@unmanaged
export class WideTwist {
  private first: usize;
  private second: usize;
  private third: usize;
  private fourth: usize;

  put(lane: i32, address: usize): void {
    store<usize>(addressOf(this) + <usize>lane * sizeof<usize>(), address);
  }

  /** The float64 at an offset in each. */
  @inline
  gather(at: usize): v128 {
    return narrow(this.low(at), this.high(at));
  }

  /** Subtracts before it rounds, so that a speed that both share costs no digits. */
  @inline
  gatherAgainst(other: WideTwist, at: usize): v128 {
    return narrow(f64x2.sub(this.low(at), other.low(at)), f64x2.sub(this.high(at), other.high(at)));
  }

  /** Adds to the two float64s at an offset in each. */
  @inline
  scatter(at: usize, x: v128, y: v128): void {
    const low = f32x4.shuffle(x, y, 0, 4, 1, 5);
    const high = f32x4.shuffle(x, y, 2, 6, 3, 7);
    addTo(this.first + at, low);
    addTo(this.second + at, f32x4.shuffle(low, low, 2, 3, 2, 3));
    addTo(this.third + at, high);
    addTo(this.fourth + at, f32x4.shuffle(high, high, 2, 3, 2, 3));
  }

  @inline
  private low(at: usize): v128 {
    return v128.load64_lane(this.second + at, v128.load64_zero(this.first + at), 1);
  }

  @inline
  private high(at: usize): v128 {
    return v128.load64_lane(this.fourth + at, v128.load64_zero(this.third + at), 1);
  }
}

function narrow(low: v128, high: v128): v128 {
  return f32x4.shuffle(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 1, 4, 5);
}

function addTo(address: usize, two: v128): void {
  v128.store(address, f64x2.add(v128.load(address), f64x2.promote_low_f32x4(two)));
}
