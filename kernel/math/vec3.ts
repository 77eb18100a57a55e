import { addressOf, Static } from '../memory/pointers';

/** The square of a shorter length would lose precision to underflow. */
export const SMALLEST_LENGTH: f64 = 1e-150;

/** A float64 vector. Methods write to `this`, which may also be an operand, and return it. */
@unmanaged
export class Vec3 {
  x: f64;
  y: f64;
  z: f64;

  get(axis: i32): f64 {
    return load<f64>(addressOf(this) + <usize>axis * 8);
  }

  setAxis(axis: i32, value: f64): void {
    store<f64>(addressOf(this) + <usize>axis * 8, value);
  }

  set(x: f64, y: f64, z: f64): Vec3 {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Vec3): Vec3 {
    return this.set(v.x, v.y, v.z);
  }

  add(a: Vec3, b: Vec3): Vec3 {
    return this.set(a.x + b.x, a.y + b.y, a.z + b.z);
  }

  subtract(a: Vec3, b: Vec3): Vec3 {
    return this.set(a.x - b.x, a.y - b.y, a.z - b.z);
  }

  scale(v: Vec3, factor: f64): Vec3 {
    return this.set(v.x * factor, v.y * factor, v.z * factor);
  }

  addScaled(a: Vec3, b: Vec3, factor: f64): Vec3 {
    return this.set(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
  }

  lerp(a: Vec3, b: Vec3, t: f64): Vec3 {
    return this.set(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
  }

  cross(a: Vec3, b: Vec3): Vec3 {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  min(a: Vec3, b: Vec3): Vec3 {
    return this.set(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
  }

  max(a: Vec3, b: Vec3): Vec3 {
    return this.set(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
  }

  /** The unit vector along v, or +y when v has no direction. */
  normalise(v: Vec3): Vec3 {
    const length = v.length();
    if (!(length > SMALLEST_LENGTH)) return this.set(0, 1, 0);
    return this.set(v.x / length, v.y / length, v.z / length);
  }

  /** Some unit vector at a right angle to v. */
  perpendicularTo(v: Vec3): Vec3 {
    return this.normalise(abs(v.x) > abs(v.z) ? this.set(-v.y, v.x, 0) : this.set(0, -v.z, v.y));
  }

  dot(v: Vec3): f64 {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  length(): f64 {
    return sqrt(this.dot(this));
  }

  /** The sum of the magnitudes: a cheap upper bound of the length. */
  taxicab(): f64 {
    return abs(this.x) + abs(this.y) + abs(this.z);
  }

  squaredDistanceTo(v: Vec3): f64 {
    const x = this.x - v.x;
    const y = this.y - v.y;
    const z = this.z - v.z;
    return x * x + y * y + z * z;
  }

  distanceTo(v: Vec3): f64 {
    return sqrt(this.squaredDistanceTo(v));
  }

  equals(v: Vec3): bool {
    return this.x == v.x && this.y == v.y && this.z == v.z;
  }
}

/** Never written to. */
export const ORIGIN = Static.of<Vec3>();

// The built-in min and max branch to order NaN and -0; these are one instruction.

export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** The nearest value from -half to half. */
export function clampWithin(value: f64, half: f64): f64 {
  return greater(-half, lesser(value, half));
}

/** The greatest power of two that is not above a positive, normal number. */
export function powerOfTwoWithin(value: f64): f64 {
  return reinterpret<f64>(reinterpret<u64>(value) & ((<u64>0x7ff) << 52));
}

/** The axis, or triangle corner, after this one: 1, 2, 0. */
export function next3(index: i32): i32 {
  return (1 << index) & 3;
}
