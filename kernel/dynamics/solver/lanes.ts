// A contact is solved with its two bodies side by side: A in the first float64 lane, and B in the
// second. A's motion is negated, so that the lanes add up to the motion of B against A.
import { Vec3 } from '../../math/vec3';
import { addressOf } from '../../memory/pointers';
import { sumOfPair, Twist } from '../twist';

export function lanes(a: f64, b: f64): v128 {
  return f64x2.replace_lane(f64x2.splat(a), 1, b);
}

/** One of the six numbers of both motions. */
export function motionLanes(a: Twist, b: Twist, index: i32): v128 {
  return lanes(-a.get(index), b.get(index));
}

export function storeMotionLanes(a: Twist, b: Twist, index: i32, both: v128): void {
  store<f64>(addressOf(a) + <usize>index * 8, -f64x2.extract_lane(both, 0));
  store<f64>(addressOf(b) + <usize>index * 8, f64x2.extract_lane(both, 1));
}

export function mulAdd(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function dotLanes(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return mulAdd(mulAdd(f64x2.mul(ax, bx), ay, by), az, bz);
}

/** One direction at a contact point, which it extends. 128 B. */
@unmanaged
export class Axis extends Vec3 {
  /** Along it, in this solve. */
  impulse: f64;
  /** Each arm crossed with the direction. */
  leverX: v128;
  leverY: v128;
  leverZ: v128;
  /** The spin that a unit impulse gives each body. */
  turnX: v128;
  turnY: v128;
  turnZ: v128;

  get bothX(): v128 {
    return v128.load64_splat(addressOf(this));
  }

  get bothY(): v128 {
    return v128.load64_splat(addressOf(this), 8);
  }

  get bothZ(): v128 {
    return v128.load64_splat(addressOf(this), 16);
  }

  /** How fast B's point moves along it against A's, for these velocities and spins. */
  @inline
  rate(vx: v128, vy: v128, vz: v128, wx: v128, wy: v128, wz: v128): f64 {
    const linear = dotLanes(this.bothX, this.bothY, this.bothZ, vx, vy, vz);
    const angular = dotLanes(this.leverX, this.leverY, this.leverZ, wx, wy, wz);
    return sumOfPair(f64x2.add(linear, angular));
  }
}
