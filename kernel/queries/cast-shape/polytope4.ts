// Four boxes or four triangles of the world in float32, about a nearby origin.
import { abs4, add4, max4, min4, splat, sub4, Vec3x4 } from '../../math/simd';
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, structsAfter } from '../../memory/pointers';
import { Convex, Core } from '../../shapes/convex';

const vector = Static.of<Vec3>();

/** The centres and then three edges follow the fields. */
@unmanaged
export class Polytope4 {
  /** No point is further than this from its centre. */
  reaches: v128;
  /** The ends of the last projection. */
  low: v128;
  high: v128;
  /** The most that any is grown by, in world units. */
  rounding: f64;
  areBoxes: bool;
  private padding: u32;

  @inline
  static reserve(): Polytope4 {
    return changetype<Polytope4>(
      memory.data(<i32>(offsetof<Polytope4>() + 4 * offsetof<Vec3x4>()), 16),
    );
  }

  /** A triangle has its first corner here. */
  get centres(): Vec3x4 {
    return this.vectors(0);
  }

  /** No point is further than this from the origin. */
  get magnitudes(): v128 {
    return add4(this.centres.lengths, this.reaches);
  }

  /** A box's half-edges, or a triangle's two edges from its first corner and then the third. */
  edge(index: i32): Vec3x4 {
    return this.vectors(1 + index);
  }

  setAll(convex: Convex, origin: Vec3, scale: f64): void {
    this.areBoxes = convex.core == Core.Box;
    this.rounding = 0;
    this.setLane(0, convex, origin, scale);
    this.reaches = splat(<f32>(convex.reach * scale));
    for (let i = 0; i < 4; i++) {
      const first = this.vectors(i).lane(0);
      this.vectors(i).set(first.splatX, first.splatY, first.splatZ);
    }
  }

  setLane(lane: i32, convex: Convex, origin: Vec3, scale: f64): void {
    this.rounding = greater(this.rounding, convex.rounding);
    store<f32>(addressOf(this) + <usize>lane * 4, <f32>(convex.reach * scale));
    this.centres.lane(lane).setFrom(vector.scale(vector.subtract(convex.anchor, origin), scale));
    this.edge(0)
      .lane(lane)
      .setFrom(vector.scale(convex.column(0), scale));
    this.edge(1)
      .lane(lane)
      .setFrom(vector.scale(convex.column(1), scale));
    if (this.areBoxes) vector.copy(convex.column(2));
    else vector.subtract(convex.column(1), convex.column(0));
    this.edge(2).lane(lane).setFrom(vector.scale(vector, scale));
  }

  @inline
  project(x: v128, y: v128, z: v128): void {
    const centre = this.centres.dot(x, y, z);
    const u = this.edge(0).dot(x, y, z);
    const v = this.edge(1).dot(x, y, z);
    if (this.areBoxes) {
      const radius = add4(add4(abs4(u), abs4(v)), abs4(this.edge(2).dot(x, y, z)));
      this.low = sub4(centre, radius);
      this.high = add4(centre, radius);
    } else {
      this.low = add4(centre, min4(splat(0), min4(u, v)));
      this.high = add4(centre, max4(splat(0), max4(u, v)));
    }
  }

  private vectors(index: i32): Vec3x4 {
    return structsAfter<Vec3x4, Polytope4>(this).at(index);
  }
}
