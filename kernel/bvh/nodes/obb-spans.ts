// Measures a branch along three given axes, with the same result as projecting all of its leaves.
import { add4, lanesWhere, max4, min4, splat, splatX, splatY, splatZ, sub4 } from '../../math/simd';
import { Static, Structs, Values } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { Traversal } from '../traversal';
import { Branch, Node } from '../tree';
import { ObbNode } from './obb-node';
import { Intervals, projectLeavesThreeWays } from './projection';

/** Up to this many leaves, projecting them all is quicker than searching for the outermost. */
const MOST_SCANNED_LEAVES = 256;

/** One leaf in this many is projected first, so that the search starts close to its answer. */
const SAMPLE_STRIDE = 32;

/** The spans so far. Only boxes that reach past them are entered. */
@unmanaged
class Spans extends Intervals {
  axes: Values<f32>;

  overlaps(node: Node): i32 {
    const boxes = changetype<ObbNode>(node);
    return (
      lanesBeyond(boxes, this.axes, splatX(this.lows), splatX(this.highs)) |
      lanesBeyond(boxes, this.axes.from(3), splatY(this.lows), splatY(this.highs)) |
      lanesBeyond(boxes, this.axes.from(6), splatZ(this.lows), splatZ(this.highs))
    );
  }
}

const found = Static.of<Spans>();
const traversal = Traversal.reserve();

/** A bit for each box that reaches past the span. Their padding covers the rounding here. */
function lanesBeyond(node: ObbNode, axis: Values<f32>, low: v128, high: v128): i32 {
  const x = splat(axis.get(0));
  const y = splat(axis.get(1));
  const z = splat(axis.get(2));
  const middles = node.centres.dot(x, y, z);
  const radii = node.radiiAlong(x, y, z);
  return lanesWhere(
    v128.or(f32x4.lt(sub4(middles, radii), low), f32x4.gt(add4(middles, radii), high)),
  );
}

/** The boxes below the branch must have been fitted. The result lasts until the next call. */
export function spansOfBranch(
  branch: Branch,
  leaves: Structs<Leaf>,
  leafCount: i32,
  axes: Values<f32>,
): Intervals {
  if (leafCount <= MOST_SCANNED_LEAVES) return projectLeavesThreeWays(leaves, leafCount, 1, axes);
  const sample = projectLeavesThreeWays(leaves, leafCount, SAMPLE_STRIDE, axes);
  found.lows = sample.lows;
  found.highs = sample.highs;
  found.axes = axes;
  for (traversal.start(branch); traversal.nextLeaf(found);) {
    const spans = projectLeavesThreeWays(changetype<Structs<Leaf>>(traversal.leaf), 1, 1, axes);
    found.lows = min4(found.lows, spans.lows);
    found.highs = max4(found.highs, spans.highs);
  }
  return found;
}
