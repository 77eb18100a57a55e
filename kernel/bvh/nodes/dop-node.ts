// 18-DOPs: nine slabs in fixed directions of the mesh's own frame (Klosowski and others, 1998).
import { paddingFor } from '../../math/bounds';
import { add4, max4, mul4, ratio, splat, sub4, Vec3x4, xOf } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { RelativeFrame } from '../relative-frame';
import { Branch } from '../tree';
import { AabbNode } from './aabb-node';
import {
  HALF_OFFSET,
  realignedSlab,
  SLAB_COUNT,
  slabDirection,
  slabOffset,
  SlabTerm,
} from './dop-slabs';
import { mergeIntervals, projectLeaf } from './projection';

const direction = Static.of<Vec3>();

export const DOP_NODE_BYTES: usize = offsetof<DopNode>() + 4 * offsetof<Vec3x4>();

/** Four 18-DOPs: their boxes, then the diagonal slabs, three at a time like the boxes'. 320 bytes. */
@unmanaged
export class DopNode extends AabbNode {
  middles(slab: i32): v128 {
    return v128.load(addressOf(this) + slabOffset(slab));
  }

  halves(slab: i32): v128 {
    return v128.load(addressOf(this) + slabOffset(slab), HALF_OFFSET);
  }

  /** The lane's box must have been fitted. */
  fitDiagonals(lane: i32): void {
    const branch = this.branch(lane);
    const child = branch.child<DopNode>();
    // A diagonal is longer than an axis, and so is its padding.
    const magnitude = <f32>this.centres.lane(lane).widen(direction).taxicab() + 2 * branch.radius;
    const padding = paddingFor(magnitude * 2);
    for (let slab = 3; slab < SLAB_COUNT; slab++) {
      const span = branch.isLeaf
        ? projectLeaf(branch.child<Leaf>(), slabDirection(direction, slab))
        : mergeIntervals(child, child.middles(slab), child.halves(slab));
      store<f32>(addressOf(branch) + slabOffset(slab), span.middle);
      store<f32>(addressOf(branch) + slabOffset(slab), span.half + padding, HALF_OFFSET);
    }
  }

  /**
   * Realigns these four to the other's slabs, and not the other to these. The other is often a leaf,
   * whose slabs are the ones worth keeping tight, and whole rows are weighted at once.
   */
  slabSeparations(other: Branch, frame: RelativeFrame): v128 {
    const reverse = frame.reverse;
    // Rounding can swamp a far smaller or flatter mesh's space, and still leave this one's usable.
    if (xOf(reverse.slack) > other.radius) return this.separations(other, frame);
    const slack = add4(reverse.slack, reverse.slack);
    let separation = splat(0);
    for (let slab = 0; slab < SLAB_COUNT; slab++) {
      const terms = realignedSlab(reverse.realignment, slab);
      const a = terms.term(0);
      const b = terms.term(1);
      const c = terms.term(2);
      const middles = add4(
        add4(middlesOf(this, a), middlesOf(this, b)),
        add4(middlesOf(this, c), splat(terms.shift)),
      );
      const halves = add4(add4(halvesOf(this, a), halvesOf(this, b)), halvesOf(this, c));
      const span = addressOf(other) + slabOffset(slab);
      const reach = add4(add4(v128.load32_splat(span, HALF_OFFSET), slack), halves);
      separation = max4(separation, ratio(sub4(v128.load32_splat(span), middles), reach));
    }
    return separation;
  }
}

function middlesOf(node: DopNode, term: SlabTerm): v128 {
  return mul4(v128.load(addressOf(node) + term.offset), term.weights);
}

function halvesOf(node: DopNode, term: SlabTerm): v128 {
  return mul4(v128.load(addressOf(node) + term.offset, HALF_OFFSET), term.weightSizes);
}
