// A float32 filter for a small hull's support point: the heights of all its vertices, without a jump.
import { max4, splat, sub4, Vec3x4 } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { structAt } from '../../memory/pointers';

/** Each has a bit of a word. */
export const MOST_ROW_VERTICES = 32;
export const VERTEX_ROWS_BYTES = (MOST_ROW_VERTICES / 4) * offsetof<Vec3x4>();

/**
 * Of the direction's taxicab length. Each of two heights is rounded five times, by half an epsilon
 * of that, and their difference once more.
 */
const HEIGHT_ROUNDING: f32 = 8 * f32.EPSILON;

/** More than a height can lose to underflow. */
const HEIGHT_UNDERFLOW: f32 = 1e-36;

/** Vertices within the unit ball about a point of their hull, four to a row. */
@unmanaged
export class VertexRows {
  set(index: i32, vertex: Vec3): void {
    this.row(index >> 2)
      .lane(index & 3)
      .setFrom(vertex);
  }

  /** A bit for each vertex that may be the furthest. A direction out of float32's range passes all. */
  @inline
  contenders(direction: Vec3): i32 {
    const x = splat(<f32>direction.x);
    const y = splat(<f32>direction.y);
    const z = splat(<f32>direction.z);
    // Doubled, so that it overflows before any height does.
    const doubt = <f32>(2 * direction.taxicab()) * (HEIGHT_ROUNDING / 2) + HEIGHT_UNDERFLOW;
    const a = this.row(0).dot(x, y, z);
    const b = this.row(1).dot(x, y, z);
    const c = this.row(2).dot(x, y, z);
    const d = this.row(3).dot(x, y, z);
    const e = this.row(4).dot(x, y, z);
    const f = this.row(5).dot(x, y, z);
    const g = this.row(6).dot(x, y, z);
    const h = this.row(7).dot(x, y, z);
    let top = max4(max4(max4(a, b), max4(c, d)), max4(max4(e, f), max4(g, h)));
    top = max4(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
    const least = sub4(max4(top, v128.shuffle<f32>(top, top, 2, 3, 0, 1)), splat(doubt));
    return ~(lanesBelow(a, b, c, d, least) | (lanesBelow(e, f, g, h, least) << 16));
  }

  private row(index: i32): Vec3x4 {
    return structAt<Vec3x4, VertexRows>(this, <usize>index * offsetof<Vec3x4>());
  }
}

function lanesBelow(a: v128, b: v128, c: v128, d: v128, least: v128): i32 {
  const first = i16x8.narrow_i32x4_s(f32x4.lt(a, least), f32x4.lt(b, least));
  const second = i16x8.narrow_i32x4_s(f32x4.lt(c, least), f32x4.lt(d, least));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
}
