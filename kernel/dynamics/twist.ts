import { Vec3 } from '../math/vec3';
import { addressOf, structAt, Structs } from '../memory/pointers';

/** A linear and an angular vector, as three SIMD rows: a velocity, an impulse or a Jacobian. 48 B. */
@unmanaged
export class Twist {
  private first: v128;
  private second: v128;
  private third: v128;

  get linear(): Vec3 {
    return structAt<Vec3, Twist>(this, 0);
  }

  get angular(): Vec3 {
    return structAt<Vec3, Twist>(this, offsetof<Vec3>());
  }

  get(index: i32): f64 {
    return load<f64>(addressOf(this) + <usize>index * 8);
  }

  set(index: i32, value: f64): void {
    store<f64>(addressOf(this) + <usize>index * 8, value);
  }

  clear(): void {
    this.first = this.second = this.third = f64x2.splat(0);
  }

  @inline
  copy(other: Twist): void {
    this.first = other.first;
    this.second = other.second;
    this.third = other.third;
  }

  @inline
  addScaled(other: Twist, factor: f64): void {
    const both = f64x2.splat(factor);
    this.first = f64x2.add(this.first, f64x2.mul(other.first, both));
    this.second = f64x2.add(this.second, f64x2.mul(other.second, both));
    this.third = f64x2.add(this.third, f64x2.mul(other.third, both));
  }

  /** Becomes a matrix of six columns times `weights`. */
  @inline
  combine(columns: Structs<Twist>, weights: Twist): void {
    this.first = weights.combineRow(addressOf(columns));
    this.second = weights.combineRow(addressOf(columns) + 16);
    this.third = weights.combineRow(addressOf(columns) + 32);
  }

  /** Adds a multiple of its outer product with itself to a matrix of six columns. */
  @inline
  addSquareTo(columns: Structs<Twist>, factor: f64): void {
    for (let i = 0; i < 6; i++) columns.at(i).addScaled(this, this.get(i) * factor);
  }

  @inline
  dot(other: Twist): f64 {
    return sumOfPair(this.products(other));
  }

  /** Its dot product with `other`, plus that of `a` with `b`. */
  @inline
  dotBoth(other: Twist, a: Twist, b: Twist): f64 {
    return sumOfPair(f64x2.add(this.products(other), a.products(b)));
  }

  @inline
  private products(other: Twist): v128 {
    return f64x2.add(
      f64x2.add(f64x2.mul(this.first, other.first), f64x2.mul(this.second, other.second)),
      f64x2.mul(this.third, other.third),
    );
  }

  @inline
  private combineRow(at: usize): v128 {
    const linear = f64x2.add(f64x2.add(this.term(at, 0), this.term(at, 1)), this.term(at, 2));
    const angular = f64x2.add(f64x2.add(this.term(at, 3), this.term(at, 4)), this.term(at, 5));
    return f64x2.add(linear, angular);
  }

  @inline
  private term(at: usize, index: usize): v128 {
    const weight = v128.load64_splat(addressOf(this) + index * 8);
    return f64x2.mul(v128.load(at + index * offsetof<Twist>()), weight);
  }
}

export function sumOfPair(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}
