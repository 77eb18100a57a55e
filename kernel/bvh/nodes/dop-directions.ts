// The nine slab directions of an 18-DOP: x, y, z, then for each axis the sum and the difference of
// the other two. The diagonals are left unnormalised, so that projecting on them is one addition.
import { next3, Vec3 } from '../../math/vec3';
import { Node } from '../tree';

export const SLAB_COUNT = 9;

/** A slab's row of half-widths is this far after its row of middles. */
export const HALF_OFFSET = 48;

/** Where in a node a slab's row of middles is. */
export function slabOffset(slab: i32): usize {
  return offsetof<Node>('centreX') + <usize>(16 * slab + HALF_OFFSET * (slab / 3));
}

/** The slab across the diagonal next(axis) + next(next(axis)), or across their difference. */
export function diagonalSlab(axis: i32, isDifference: bool): i32 {
  return 3 + 2 * axis + i32(isDifference);
}

export function slabDirection(out: Vec3, slab: i32): Vec3 {
  out.set(0, 0, 0);
  if (slab < 3) {
    out.setAxis(slab, 1);
  } else {
    const first = next3((slab - 3) >> 1);
    out.setAxis(first, 1);
    out.setAxis(next3(first), slab & 1 ? 1 : -1);
  }
  return out;
}
