// Measures a branch along three given axes, with the same result as projecting all of its leaves.
import { add4, lanesWhere, max4, min4, splat, splatX, splatY, splatZ, sub4 } from '../../math/simd';
import { Static, Structs, Values } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { Branch } from '../tree';
import { ObbNode } from './obb-node';
import { Intervals, projectLeavesThreeWays } from './projection';

/** Up to this many leaves, projecting them all is quicker than searching for the outermost. */
const MOST_SCANNED = 256;

/** One leaf in this many is projected first, so that the search starts close to its answer. */
const SAMPLE_STRIDE = 32;

const found = Static.of<Intervals>();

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

function widenOver(node: ObbNode, axes: Values<f32>): void {
  const beyond =
    lanesBeyond(node, axes, splatX(found.lows), splatX(found.highs)) |
    lanesBeyond(node, axes.from(3), splatY(found.lows), splatY(found.highs)) |
    lanesBeyond(node, axes.from(6), splatZ(found.lows), splatZ(found.highs));
  for (let lanes = beyond & node.occupied; lanes != 0; lanes &= lanes - 1) {
    const branch = node.branch(ctz(lanes));
    if (branch.isLeaf) {
      const spans = projectLeavesThreeWays(branch.child<Structs<Leaf>>(), 1, 1, axes);
      found.lows = min4(found.lows, spans.lows);
      found.highs = max4(found.highs, spans.highs);
    } else widenOver(branch.child<ObbNode>(), axes);
  }
}

/** The boxes below the branch must have been fitted. The result lasts until the next call. */
export function spansOfBranch(
  branch: Branch,
  leaves: Structs<Leaf>,
  leafCount: i32,
  axes: Values<f32>,
): Intervals {
  if (leafCount <= MOST_SCANNED) return projectLeavesThreeWays(leaves, leafCount, 1, axes);
  const sample = projectLeavesThreeWays(leaves, leafCount, SAMPLE_STRIDE, axes);
  found.lows = sample.lows;
  found.highs = sample.highs;
  widenOver(branch.child<ObbNode>(), axes);
  return found;
}
