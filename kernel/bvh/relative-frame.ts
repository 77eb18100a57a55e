import { Affine } from '../math/affine';
import {
  BLIND_SLACK,
  COMPOSITION_ROUNDING,
  LARGEST_FILTERED,
  MOST_SIMILAR_DISTORTION,
  VOLUME_PADDING,
} from '../math/bounds';
import { add4, dot4, mul4, narrow, Row, splat, Vec3Lane, Vec3x4, xyOf } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, structAt, Structs } from '../memory/pointers';
import { Leaf, PackedCorner, Triangle4 } from './leaf';
import { PosedMesh } from './posed-mesh';

// Float64 vectors are worked on as two pairs: x and y, and z twice.

function twice(v: Vec3, axis: i32): v128 {
  return v128.load64_splat(addressOf(v) + <usize>axis * 8);
}

function combine(a: v128, b: v128, c: v128, x: v128, y: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y)), f64x2.mul(c, z));
}

/** As one row: x, y, z, 0. */
function narrowPairs(xy: v128, zz: v128): v128 {
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(xy), f32x4.demote_f64x2_zero(zz), 0, 1, 4, 6);
}

function narrowScaled(v: Vec3, factors: v128): v128 {
  return narrowPairs(f64x2.mul(xyOf(v), factors), f64x2.mul(twice(v, 2), factors));
}

/** The map from one posed mesh's tree space into another's, in float64 and in float32. */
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

  connect(from: PosedMesh, into: PosedMesh): void {
    const unitRatio = from.mesh.unit * into.mesh.perUnit;
    const factors = f64x2.splat(unitRatio);
    this.linearX = this.composeColumn(0, into.inverse, from.pose, factors);
    this.linearY = this.composeColumn(1, into.inverse, from.pose, factors);
    this.linearZ = this.composeColumn(2, into.inverse, from.pose, factors);
    into.toTreeSpace(this.translation, from.centre);

    const distortion = from.distortion + into.distortion;
    this.keepsAngles = distortion < MOST_SIMILAR_DISTORTION;
    const scale = this.keepsAngles
      ? (unitRatio * from.stretch * (1 + distortion)) / into.stretch
      : this.norm();
    const magnitude = 1 + scale + this.translation.taxicab();
    const composing = COMPOSITION_ROUNDING * into.skew * (from.radius + into.radius);
    const noise = into.inverseStretch * (from.noise + into.noise + composing);
    if (!(magnitude + noise < LARGEST_FILTERED)) return this.disableFilters();

    // Treating `turn` as orthogonal misplaces a point by under 4 distortions of its magnitude. A
    // general map may flatten the other tree's padding, so that is added again here.
    const unpadded = this.keepsAngles ? 4 * distortion : 4 * <f64>VOLUME_PADDING;
    this.slack = splat(<f32>(noise + unpadded * magnitude));
    this.noise = <f32>noise;
    this.scale = splat(<f32>scale);
    this.shift = narrow(this.translation);
    const perScale = f64x2.splat(1 / scale);
    this.turnX = narrowScaled(this.column(0), perScale);
    this.turnY = narrowScaled(this.column(1), perScale);
    this.turnZ = narrowScaled(this.column(2), perScale);
  }

  /** Sets one column to a multiple of that of `map` after `inner`, and returns it as a row. */
  @inline
  private composeColumn(index: i32, map: Affine, inner: Affine, factors: v128): v128 {
    const out = this.column(index);
    const v = inner.column(index);
    const a = map.column(0);
    const b = map.column(1);
    const c = map.column(2);
    const x = twice(v, 0);
    const y = twice(v, 1);
    const z = twice(v, 2);
    const xy = f64x2.mul(combine(xyOf(a), xyOf(b), xyOf(c), x, y, z), factors);
    const zz = f64x2.mul(combine(twice(a, 2), twice(b, 2), twice(c, 2), x, y, z), factors);
    v128.store(addressOf(out), xy);
    out.z = f64x2.extract_lane(zz, 0);
    return narrowPairs(xy, zz);
  }

  /** For sizes too far apart for float32: everything passes on to the exact test. */
  private disableFilters(): void {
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
