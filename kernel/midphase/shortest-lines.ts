// The shortest lines between segments, four pairs at a time in float32.
import { Triangle4 } from '../bvh/leaf';
import {
  add4,
  differenceOfProducts,
  div4,
  dot4,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3Lane,
  Vec3x4,
} from '../math/simd';
import { Static, structAt } from '../memory/pointers';

/** From 0 to 1, and 0 for 0 / 0. */
function clampedShare(part: v128, whole: v128): v128 {
  return min4(max4(splat(0), div4(part, whole)), splat(1));
}

/** Four segments: their vectors, which this extends, and their starts. */
@unmanaged
export class Segment4 extends Vec3x4 {
  private startX: v128;
  private startY: v128;
  private startZ: v128;

  get starts(): Vec3x4 {
    return structAt<Vec3x4, Segment4>(this, offsetof<Segment4>('startX'));
  }

  /** Takes each triangle's edge opposite the corner whose height is `chosen`. */
  @inline
  setOpposite(triangles: Triangle4, heights: Vec3x4, chosen: v128): void {
    const isA = f32x4.eq(heights.x, chosen);
    const isB = v128.andnot(f32x4.eq(heights.y, chosen), isA);
    this.startX = v128.bitselect(triangles.cx, triangles.ax, isA);
    this.x = sub4(v128.bitselect(triangles.cx, triangles.bx, isB), this.startX);
    this.startY = v128.bitselect(triangles.cy, triangles.ay, isA);
    this.y = sub4(v128.bitselect(triangles.cy, triangles.by, isB), this.startY);
    this.startZ = v128.bitselect(triangles.cz, triangles.az, isA);
    this.z = sub4(v128.bitselect(triangles.cz, triangles.bz, isB), this.startZ);
  }

  /** From each of these to the segment in the same lane. */
  @inline
  findLinesTo(out: Vec3x4, starts: Vec3x4, edges: Vec3x4): void {
    const ux = this.x;
    const uy = this.y;
    const uz = this.z;
    const x = sub4(starts.x, this.startX);
    const y = sub4(starts.y, this.startY);
    const z = sub4(starts.z, this.startZ);
    const uu = dot4(ux, uy, uz, ux, uy, uz);
    const uv = edges.dot(ux, uy, uz);
    const vv = edges.dot(edges.x, edges.y, edges.z);
    const alongU = dot4(ux, uy, uz, x, y, z);
    const alongV = edges.dot(x, y, z);
    const first = clampedShare(
      differenceOfProducts(alongU, vv, alongV, uv),
      differenceOfProducts(uu, vv, uv, uv),
    );
    const t = clampedShare(sub4(mul4(first, uv), alongV), vv);
    const s = clampedShare(add4(mul4(t, uv), alongU), uu);
    out.set(
      add4(x, differenceOfProducts(t, edges.x, s, ux)),
      add4(y, differenceOfProducts(t, edges.y, s, uy)),
      add4(z, differenceOfProducts(t, edges.z, s, uz)),
    );
  }
}

const repeated = Static.of<Segment4>();

/** From one segment to each of four. A segment is a start and a vector. */
export function findShortestLines(
  out: Vec3x4,
  from: Vec3Lane,
  edge: Vec3Lane,
  starts: Vec3x4,
  edges: Vec3x4,
): void {
  repeated.starts.set(from.splatX, from.splatY, from.splatZ);
  repeated.set(edge.splatX, edge.splatY, edge.splatZ);
  repeated.findLinesTo(out, starts, edges);
}
