// The way to a first hit between oriented boxes, under frames that keep angles. Each step waits for
// the last, so this takes the same steps as rounds of one pair would, with less between them.
import { lanesWhere, mul4, splat } from '../../math/simd';
import { addressOf } from '../../memory/pointers';
import { FLAG_BIT, LANE_OFFSET_BITS, leastKey } from '../../bvh/lane-order';
import { Branch, Hierarchy } from '../../bvh/tree';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { dwarfs, withPlanesOfLeaf } from './large-leaf';
import { RelativeFrame } from '../../bvh/relative-frame';
import { openings, touch } from './round';
import { testCounts } from '../../bvh/test-counts';
import { waiting, waitingA, waitingB } from './pair-stack';

/**
 * Opens the top of the stack until that is two leaves, or an opening adds nothing. Returns how many
 * steps it took.
 */
export function dive(bIntoA: RelativeFrame, aIntoB: RelativeFrame, sizeRatio: f32): i32 {
  const trial = openings.at(0);
  const a = waitingA.get(waiting.count - 1);
  const b = waitingB.get(waiting.count - 1);
  let opensA = i32(a.size > b.size * sizeRatio);
  let opened = select(a, b, opensA);
  let other = select(b, a, opensA);
  let steps = 0;
  while (!opened.isLeaf) {
    steps++;
    waiting.count--;
    const frame = select(bIntoA, aIntoB, opensA);
    const node = opened.child<ObbNode>();
    touch(node);
    trial.move(changetype<ObbNode>(other), frame);
    trial.project(node);
    let separations = trial.test(node);
    if (dwarfs(other, opened, frame)) {
      separations = withPlanesOfLeaf(Hierarchy.Obb, node, other, frame, separations);
    }
    if (testCounts.isOn) testCounts.volumeTests += <f64>popcnt(node.occupied);
    const meeting = node.meeting(separations);
    if (lanesWhere(meeting) == 0) break;

    // The new top is known sooner from its key than from the stack, and so is which side is larger.
    const areLarger = f32x4.gt(node.sizes, mul4(splat(other.size), frame.scale));
    const key = leastKey(separations, meeting, areLarger);
    waiting.push(node, opensA != 0, other, separations, meeting);
    const child = changetype<Branch>(addressOf(node) + <usize>(key & LANE_OFFSET_BITS));
    const isLarger = key & FLAG_BIT;
    opened = select(child, other, isLarger);
    other = select(other, child, isLarger);
    opensA ^= i32(isLarger == 0);
  }
  return steps;
}
