import { differenceOfProducts, sub4, Vec3x4 } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, structAt, Values } from '../memory/pointers';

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
  triangleRow: v128;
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

  /** Lanes fill from the first. */
  get count(): i32 {
    return popcnt(this.occupied);
  }

  /** A bit for each pair of lanes in use: four bits for each of this leaf's. */
  pairsWith(other: Leaf): i32 {
    return (other.occupied * 0x1111) & ((1 << (4 * this.count)) - 1);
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
}
