// A float32 filter for hill climbing on a hull: eight of a vertex's edges at once.
import { add4, mul4, splat } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, structAt, Values } from '../../memory/pointers';

export const FILTERED_EDGES = 8;

/** A slope is rounded five times, and its terms add up to at most 1: see `set` and `slopes`. */
const SLOPE_ROUNDING: f32 = 4 * f32.EPSILON;

/** 128 B: for each half, the rows x, y and z of four edges; then where the edges lead. */
@unmanaged
export class EdgeSlopes {
  private x0: v128;
  private y0: v128;
  private z0: v128;
  private x1: v128;
  private y1: v128;
  private z1: v128;
  private ends0: v128;
  private ends1: v128;

  get ends(): Values<i32> {
    return structAt<Values<i32>, EdgeSlopes>(this, offsetof<EdgeSlopes>('ends0'));
  }

  /** An edge of no length is never surely rising or falling. */
  set(slot: i32, edge: Vec3, end: i32): void {
    const rows = changetype<Values<f32>>(addressOf(this)).from(12 * (slot >> 2) + (slot & 3));
    const length = edge.taxicab();
    for (let axis = 0; axis < 3; axis++) {
      rows.set(4 * axis, length > 0 ? <f32>(edge.get(axis) / length) : 0);
    }
    this.ends.set(slot, end);
  }

  /**
   * Along a direction of taxicab length 1: a bit for each edge that surely rises, and eight
   * places up, a bit for each that surely falls.
   */
  slopes(x: v128, y: v128, z: v128): i32 {
    const first = add4(add4(mul4(this.x0, x), mul4(this.y0, y)), mul4(this.z0, z));
    const second = add4(add4(mul4(this.x1, x), mul4(this.y1, y)), mul4(this.z1, z));
    const up = splat(SLOPE_ROUNDING);
    const down = splat(-SLOPE_ROUNDING);
    const rising = i16x8.narrow_i32x4_s(f32x4.gt(first, up), f32x4.gt(second, up));
    const falling = i16x8.narrow_i32x4_s(f32x4.lt(first, down), f32x4.lt(second, down));
    return i8x16.bitmask(i8x16.narrow_i16x8_s(rising, falling));
  }
}

export const ANY_RISES = 0xff;
export const ALL_FALL = 0xff00;
