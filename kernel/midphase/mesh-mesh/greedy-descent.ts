// The way to a first hit between oriented boxes, under frames that keep angles. Each step waits for
// the last, so this takes the same steps as packets of one pair would, with less between them.
import { FLAG_BIT, LANE_OFFSET_BITS, leastKey } from '../../bvh/lane-order';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { RelativeFrame } from '../../bvh/relative-frame';
import { testCounts } from '../../bvh/test-counts';
import { Branch, Hierarchy } from '../../bvh/tree';
import { lanesWhere, mul4, splat } from '../../math/simd';
import { addressOf } from '../../memory/pointers';
import { isLargeLeaf, withPlanesOfLeaf } from './large-leaf';
import { openings, prefetch } from './packet';
import { branchesA, branchesB, pairStack } from './pair-stack';

/**
 * Opens the top of the stack until that is two leaves, or an opening adds nothing. Returns how many
 * steps it took.
 */
export function descendGreedily(bIntoA: RelativeFrame, aIntoB: RelativeFrame, sizeRatio: f32): i32 {
  const sat = openings.at(0);
  const a = branchesA.get(pairStack.count - 1);
  const b = branchesB.get(pairStack.count - 1);
  let opensA = i32(a.size > b.size * sizeRatio);
  let opened = select(a, b, opensA);
  let other = select(b, a, opensA);
  let steps = 0;
  while (!opened.isLeaf) {
    steps++;
    pairStack.count--;
    const frame = select(bIntoA, aIntoB, opensA);
    const node = opened.child<ObbNode>();
    prefetch(node);
    sat.move(changetype<ObbNode>(other), frame);
    sat.project(node);
    let separations = sat.test(node);
    if (isLargeLeaf(other, opened, frame)) {
      separations = withPlanesOfLeaf(Hierarchy.Obb, node, other, frame, separations);
    }
    if (testCounts.isOn) testCounts.volumeTests += <f64>popcnt(node.occupied);
    const meeting = node.meeting(separations);
    if (lanesWhere(meeting) == 0) break;

    // The new top is known sooner from its key than from the stack, and so is which side is larger.
    const areLarger = f32x4.gt(node.sizes, mul4(splat(other.size), frame.scale));
    const key = leastKey(separations, meeting, areLarger);
    pairStack.push(node, opensA != 0, other, separations, meeting);
    const child = changetype<Branch>(addressOf(node) + <usize>(key & LANE_OFFSET_BITS));
    const isLarger = key & FLAG_BIT;
    opened = select(child, other, isLarger);
    other = select(other, child, isLarger);
    opensA ^= i32(isLarger == 0);
  }
  return steps;
}
