import { Vec3 } from '../math/vec3';
import { addressOf, structAt } from '../memory/pointers';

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

  @inline
  dot(other: Twist): f64 {
    return sumOfPair(
      f64x2.add(
        f64x2.add(f64x2.mul(this.first, other.first), f64x2.mul(this.second, other.second)),
        f64x2.mul(this.third, other.third),
      ),
    );
  }
}

export function sumOfPair(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}
