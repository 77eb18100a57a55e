import { Affine } from '../math/affine';
import { BLIND_SLACK } from '../math/bounds';
import { add4, dot4, mul4, Row, splat, Vec3Lane, Vec3x4 } from '../math/simd';
import { structAt, Structs } from '../memory/pointers';
import { Leaf, PackedCorner, Triangle4 } from './leaf';

/**
 * The map from one posed mesh's tree space into another's, in float64 and in float32. A `PosedPair`
 * sets it.
 */
@unmanaged
export class RelativeFrame extends Affine {
  /** The columns of the linear part, divided by `scale`. */
  turnX: v128;
  turnY: v128;
  turnZ: v128;
  shift: v128;
  /** In every lane. The map lengthens no vector by more than this. */
  scale: v128;
  /** In every lane: what a volume test must allow for, beyond the volumes' own padding. */
  slack: v128;
  /** The columns of the linear part. */
  private linearX: v128;
  private linearY: v128;
  private linearZ: v128;
  /** How far float64 rounding can put a world vertex from where this map takes it. */
  noise: f32;
  /** For 18-DOP trees, where the search has put this map's table of realigned slabs. */
  realignment: usize;
  /** For 18-DOP trees, the map that goes the other way. */
  reverse: RelativeFrame;
  /** Whether `turn` may be treated as a rotation or a mirroring. */
  keepsAngles: bool;

  /** For sizes too far apart for float32: everything passes on to the exact test. */
  disableFilters(): void {
    memory.fill(changetype<usize>(this), 0, offsetof<RelativeFrame>());
    this.slack = splat(BLIND_SLACK);
    this.noise = BLIND_SLACK;
  }

  /** Unpacks a leaf's triangles, about its origin, and applies the linear part to them. */
  turnTriangles(out: Triangle4, leaf: Leaf): void {
    const step = leaf.step;
    this.turnCorner(out.corner(0), leaf.packedCorner(0), step);
    this.turnCorner(out.corner(1), leaf.packedCorner(1), step);
    this.turnCorner(out.corner(2), leaf.packedCorner(2), step);
  }

  @inline
  private turnCorner(out: Vec3x4, corner: PackedCorner, step: v128): void {
    const columns = structAt<Structs<Row>, RelativeFrame>(this, offsetof<RelativeFrame>('linearX'));
    const x = mul4(corner.x, step);
    const y = mul4(corner.y, step);
    const z = mul4(corner.z, step);
    out.x = dot4(x, y, z, columns.at(0).splatX, columns.at(1).splatX, columns.at(2).splatX);
    out.y = dot4(x, y, z, columns.at(0).splatY, columns.at(1).splatY, columns.at(2).splatY);
    out.z = dot4(x, y, z, columns.at(0).splatZ, columns.at(1).splatZ, columns.at(2).splatZ);
  }

  /** As one row: x, y, z, 0. */
  turnVector(v: Vec3Lane): v128 {
    return dot4(this.turnX, this.turnY, this.turnZ, v.splatX, v.splatY, v.splatZ);
  }

  /** As one row: x, y, z, 0. */
  movePoint(p: Vec3Lane): v128 {
    return add4(mul4(this.turnVector(p), this.scale), this.shift);
  }
}
