import { addressOf } from '../memory/pointers';

/** A caller's box, in float64. Closed, perhaps infinite, and never NaN. */
@unmanaged
export class ExactBox {
  lowX: f64;
  lowY: f64;
  lowZ: f64;
  highX: f64;
  highY: f64;
  highZ: f64;

  /** Bounds are numbered in the order of the fields. */
  bound(index: i32): f64 {
    return load<f64>(addressOf(this) + <usize>index * 8);
  }

  /** That bound and the next. */
  twoBounds(index: i32): v128 {
    return v128.load(addressOf(this) + <usize>index * 8);
  }

  get isEmpty(): bool {
    return this.lowX > this.highX || this.lowY > this.highY || this.lowZ > this.highZ;
  }

  /** Neither may be empty. */
  @inline
  overlaps(other: ExactBox): bool {
    const xy = v128.and(
      f64x2.le(this.twoBounds(0), other.twoBounds(3)),
      f64x2.le(other.twoBounds(0), this.twoBounds(3)),
    );
    const yz = v128.and(
      f64x2.le(this.twoBounds(1), other.twoBounds(4)),
      f64x2.le(other.twoBounds(1), this.twoBounds(4)),
    );
    return i64x2.all_true(v128.and(xy, yz));
  }
}
