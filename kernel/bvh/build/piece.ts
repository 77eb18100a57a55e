import { add4, max4, min4, mul4, narrow, splat } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, Values } from '../../memory/pointers';
import { NO_TRIANGLE } from '../leaf';
import { Mesh } from '../mesh';

const point = Static.of<Vec3>();

/** A patch or a lone triangle in tree space, while QuickCD's rules sort it into a tree. 64 bytes. */
@unmanaged
export class Piece {
  low: v128;
  high: v128;
  /** The mean of its triangles' centroids. */
  centroid: v128;
  firstTriangle: i32;
  triangleCount: i32;
  private padding: u64;

  /** `links` gives the triangle after each. */
  measure(mesh: Mesh, first: i32, links: Values<i32>): void {
    let low = splat(Infinity);
    let high = splat(-Infinity);
    let sum = splat(0);
    let count = 0;
    for (let triangle = first; triangle != NO_TRIANGLE; triangle = links.get(triangle), count++) {
      for (let corner = 0; corner < 3; corner++) {
        const row = narrow(mesh.toTreeSpace(point, mesh.corner(triangle, corner)));
        low = min4(low, row);
        high = max4(high, row);
        sum = add4(sum, row);
      }
    }
    this.low = low;
    this.high = high;
    this.centroid = mul4(sum, splat(1 / (3 * <f32>count)));
    this.firstTriangle = first;
    this.triangleCount = count;
  }

  swap(other: Piece): void {
    const mine = changetype<Values<v128>>(this);
    const theirs = changetype<Values<v128>>(other);
    for (let row = 0; row < <i32>offsetof<Piece>() / 16; row++) {
      const kept = mine.get(row);
      mine.set(row, theirs.get(row));
      theirs.set(row, kept);
    }
  }
}
