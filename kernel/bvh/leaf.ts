import {
  add4,
  differenceOfProducts,
  dot4,
  greatestLane,
  max4,
  splat,
  sub4,
  Vec3x4,
  xyOf,
} from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, structAt, Values } from '../memory/pointers';
import { Mesh } from './mesh';

export const LEAF_CAPACITY = 4;
export const NO_TRIANGLE = -1;

/** Four triangles, a row for each coordinate of each corner. 144 bytes. */
@unmanaged
export class Triangle4 {
  ax: v128;
  ay: v128;
  az: v128;
  bx: v128;
  by: v128;
  bz: v128;
  cx: v128;
  cy: v128;
  cz: v128;

  corner(index: i32): Vec3x4 {
    return structAt<Vec3x4, Triangle4>(this, <usize>index * offsetof<Vec3x4>());
  }

  /** Each is twice as long as its triangle's area. */
  @inline
  findNormals(out: Vec3x4): void {
    const ux = sub4(this.bx, this.ax);
    const uy = sub4(this.by, this.ay);
    const uz = sub4(this.bz, this.az);
    const vx = sub4(this.cx, this.ax);
    const vy = sub4(this.cy, this.ay);
    const vz = sub4(this.cz, this.az);
    out.x = differenceOfProducts(uy, vz, uz, vy);
    out.y = differenceOfProducts(uz, vx, ux, vz);
    out.z = differenceOfProducts(ux, vy, uy, vx);
  }
}

/**
 * Up to four triangles in tree space, relative to an origin among them so that float32 resolves
 * them finely. Unused lanes repeat the first triangle. 176 bytes.
 */
@unmanaged
export class Leaf extends Triangle4 {
  private triangleRow: v128;
  originX: f32;
  originY: f32;
  originZ: f32;
  /** No corner is further than this from the origin. */
  reach: f32;

  /** The caller's index of each triangle, or NO_TRIANGLE. */
  get triangles(): Values<i32> {
    return structAt<Values<i32>, Leaf>(this, offsetof<Leaf>('triangleRow'));
  }

  /** A bit for each lane in use. */
  get occupied(): i32 {
    return i32x4.bitmask(this.triangleRow) ^ 15;
  }

  /** A bit for each pair of lanes in use: four bits for each of this leaf's, which fill from the first. */
  pairsWith(other: Leaf): i32 {
    return (other.occupied * 0x1111) & ((1 << (4 * popcnt(this.occupied))) - 1);
  }

  /** x, y, z, and then the reach. */
  get originRow(): v128 {
    return v128.load(addressOf(this), offsetof<Leaf>('originX'));
  }

  set originRow(row: v128) {
    v128.store(addressOf(this), row, offsetof<Leaf>('originX'));
  }

  widenOrigin(out: Vec3): Vec3 {
    return out.set(<f64>this.originX, <f64>this.originY, <f64>this.originZ);
  }

  /** Copies the triangles' corners from the mesh. */
  fill(mesh: Mesh): void {
    const first = this.triangles.get(0);
    const centreXy = xyOf(mesh.centre);
    const centreZ = f64x2.splat(mesh.centre.z);
    const perUnit = f64x2.splat(mesh.perUnit);
    const anchor = mesh.corner(first, 0);
    const anchorXy = toLeafSpace(xyOf(anchor), centreXy, perUnit, f64x2.splat(0));
    const anchorZ = toLeafSpace(f64x2.splat(anchor.z), centreZ, perUnit, f64x2.splat(0));
    const originXy = f64x2.promote_low_f32x4(anchorXy);
    const originZ = f64x2.promote_low_f32x4(anchorZ);
    const lanes = v128.bitselect(
      i32x4.splat(first),
      this.triangleRow,
      i32x4.shr_s(this.triangleRow, 31),
    );
    let furthest = splat(0);
    for (let corner = 0; corner < 3; corner++) {
      const p = mesh.corner(first, corner);
      const q = mesh.corner(i32x4.extract_lane(lanes, 1), corner);
      const r = mesh.corner(i32x4.extract_lane(lanes, 2), corner);
      const s = mesh.corner(i32x4.extract_lane(lanes, 3), corner);
      const xyP = toLeafSpace(xyOf(p), centreXy, perUnit, originXy);
      const xyQ = toLeafSpace(xyOf(q), centreXy, perUnit, originXy);
      const xyR = toLeafSpace(xyOf(r), centreXy, perUnit, originXy);
      const xyS = toLeafSpace(xyOf(s), centreXy, perUnit, originXy);
      const zPq = toLeafSpace(f64x2(p.z, q.z), centreZ, perUnit, originZ);
      const zRs = toLeafSpace(f64x2(r.z, s.z), centreZ, perUnit, originZ);
      const xyPq = v128.shuffle<f32>(xyP, xyQ, 0, 4, 1, 5);
      const xyRs = v128.shuffle<f32>(xyR, xyS, 0, 4, 1, 5);
      const x = v128.shuffle<f32>(xyPq, xyRs, 0, 1, 4, 5);
      const y = v128.shuffle<f32>(xyPq, xyRs, 2, 3, 6, 7);
      const z = v128.shuffle<f32>(zPq, zRs, 0, 1, 4, 5);
      const rows = this.corner(corner);
      rows.x = x;
      rows.y = y;
      rows.z = z;
      furthest = max4(furthest, dot4(x, y, z, x, y, z));
    }
    // The smallest normal float32 stands in for squares that underflow.
    const reach = sqrt(greatestLane(add4(furthest, splat(f32.MIN_NORMAL_VALUE))));
    this.originRow = f32x4.replace_lane(v128.shuffle<f32>(anchorXy, anchorZ, 0, 1, 4, 4), 3, reach);
  }
}

/** Two float64 coordinates, by the same steps as `toTreeSpace`, into the two low float32 lanes. */
function toLeafSpace(pair: v128, centre: v128, perUnit: v128, leafOrigin: v128): v128 {
  return f32x4.demote_f64x2_zero(
    f64x2.sub(f64x2.mul(f64x2.sub(pair, centre), perUnit), leafOrigin),
  );
}
