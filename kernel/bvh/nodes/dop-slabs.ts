// The nine slab directions of an 18-DOP: x, y, z, then for each axis the sum and the difference of
// the other two. The diagonals are left unnormalised, so that projecting on them is one addition.
import { Affine } from '../../math/affine';
import { greater, next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Structs } from '../../memory/pointers';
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

// Carries one tree's 18-DOPs into another's frame without touching a vertex (Zachmann, 1998).
// Seen from the other tree, each slab direction is a combination of the three nearest of its own,
// and the same combination of their spans bounds the span along it. The weights depend only on the
// relative pose, so they are found once per query.

const direction = Static.of<Vec3>();
const pulled = Static.of<Vec3>();

/** One slab of the other tree, and its weight. */
@unmanaged
export class SlabTerm {
  private weight: f32;
  private weightSize: f32;
  /** The slab's `slabOffset`. */
  offset: usize;

  get weights(): v128 {
    return v128.load32_splat(addressOf(this), offsetof<SlabTerm>('weight'));
  }

  get weightSizes(): v128 {
    return v128.load32_splat(addressOf(this), offsetof<SlabTerm>('weightSize'));
  }

  set(slab: i32, weight: f64): void {
    this.offset = slabOffset(slab);
    this.weight = <f32>weight;
    this.weightSize = <f32>abs(weight);
  }
}

/** How to find the other tree's span along one slab direction. */
@unmanaged
export class RealignedSlab {
  /** Where the other tree's origin lies along the direction. */
  shift: f32;

  term(index: i32): SlabTerm {
    return structAt<Structs<SlabTerm>, RealignedSlab>(this, 4).at(index);
  }
}

const REALIGNED_SLAB_BYTES = 4 + 3 * <i32>offsetof<SlabTerm>();
export const REALIGNMENT_BYTES = SLAB_COUNT * REALIGNED_SLAB_BYTES;

export function realignedSlab(table: usize, slab: i32): RealignedSlab {
  return changetype<RealignedSlab>(table + <usize>(slab * REALIGNED_SLAB_BYTES));
}

/** Weights the diagonal between the two axes other than `axis`, on the side that `pulled` is. */
function setDiagonal(term: SlabTerm, axis: i32, size: f64): void {
  const first = pulled.get(next3(axis));
  const second = pulled.get(next3(next3(axis)));
  const isDifference = (reinterpret<i64>(first) ^ reinterpret<i64>(second)) < 0;
  term.set(diagonalSlab(axis, isDifference), copysign(size, first));
}

function decompose(out: RealignedSlab): void {
  const x = abs(pulled.x);
  const y = abs(pulled.y);
  const z = abs(pulled.z);
  const half = (x + y + z) / 2;
  const excess = greater(greater(greater(x, y), z) - half, 0);
  for (let axis = 0; axis < 3; axis++) {
    // Three diagonals do, unless one component outweighs the others. Its axis then stands in for
    // the diagonal across from it, whose weight would be negative.
    const size = half - abs(pulled.get(axis));
    if (size < 0) out.term(axis).set(axis, copysign(2 * excess, pulled.get(axis)));
    else setDiagonal(out.term(axis), axis, size - excess);
  }
}

/** `map` takes the other tree's space into this one's. */
export function realign(table: usize, map: Affine): void {
  for (let slab = 0; slab < SLAB_COUNT; slab++) {
    slabDirection(direction, slab);
    map.pullBack(pulled, direction);
    realignedSlab(table, slab).shift = <f32>map.translation.dot(direction);
    decompose(realignedSlab(table, slab));
  }
}
