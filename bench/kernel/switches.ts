// One more unit of the kernel, in the benchmark's own build alone: see scripts/kernel/ablations.js.
// It has QuickCD's other rules for the axis across which a group is cut.
import { axesBelow, greatestAxis, Piece, setAxisRule } from '../../kernel/bvh/build/quick-cd';
import { add4, div4, max4, min4, splat, sub4, xOf, yOf, zOf } from '../../kernel/math/simd';
import { Structs } from '../../kernel/memory/pointers';

export { overlapSteps } from '../../kernel/broadphase/overlaps';
export { setUsesConvexity } from '../../kernel/midphase/mesh-mesh/leaf-pair';

export enum SplitRule {
  LargestVariance,
  LongestSide,
  LeastSummedVolume,
  LeastLargerVolume,
}

/** Each side is lengthened by this share of the group's longest, so that flat boxes still compare. */
const THICKENING: f32 = 1.0 / 1024;

let rule = SplitRule.LargestVariance;

/** The sides of the box of the pieces whose `axesBelow`, under `mask`, equals `wanted`. */
function sidesOfPart(pieces: Structs<Piece>, count: i32, mean: v128, mask: i32, wanted: i32): v128 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let i = 0; i < count; i++) {
    const piece = pieces.at(i);
    const belongs = i32x4.splat(-i32((axesBelow(piece, mean) & mask) == wanted));
    low = min4(low, v128.bitselect(piece.low, splat(Infinity), belongs));
    high = max4(high, v128.bitselect(piece.high, splat(-Infinity), belongs));
  }
  return sub4(high, low);
}

/** In units of the group's longest side. An empty part makes no split, so it counts as infinite. */
function volumeOf(sides: v128, longest: f32): f32 {
  const shares = add4(div4(sides, splat(longest)), splat(THICKENING));
  return abs(xOf(shares) * yOf(shares) * zOf(shares));
}

function chooseAxis(pieces: Structs<Piece>, count: i32, mean: v128): i32 {
  const sides = sidesOfPart(pieces, count, mean, 0, 0);
  let best = greatestAxis(sides);
  if (rule == SplitRule.LongestSide) return best;

  const longest = max(max(xOf(sides), yOf(sides)), zOf(sides));
  let least: f32 = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const below = volumeOf(sidesOfPart(pieces, count, mean, 1 << axis, 1 << axis), longest);
    const above = volumeOf(sidesOfPart(pieces, count, mean, 1 << axis, 0), longest);
    const cost = rule == SplitRule.LeastSummedVolume ? below + above : max(below, above);
    if (!(cost < least)) continue;
    least = cost;
    best = axis;
  }
  return best;
}

/** Returns the rule that it replaces. */
export function swapSplitRule(next: SplitRule): SplitRule {
  const previous = rule;
  rule = next;
  if (rule == SplitRule.LargestVariance) setAxisRule(null);
  else setAxisRule(chooseAxis);
  return previous;
}
