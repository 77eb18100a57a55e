// QuickCD's ways to split a group in two (Klosowski et al., 1998). Each chooses a coordinate axis,
// and the group is cut across it at the mean of the centroids.
import {
  add4,
  div4,
  lanesWhere,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  xOf,
  yOf,
  zOf,
} from '../../math/simd';
import { Structs } from '../../memory/pointers';
import { Piece } from './piece';

export enum SplitRule {
  LargestVariance,
  LongestSide,
  LeastSummedVolume,
  LeastLargerVolume,
}

/** Each side is lengthened by this share of the group's longest, so that flat boxes still compare. */
const THICKENING: f32 = 1.0 / 1024;

/** Summed in float64, since float32 stops growing after 2^24 terms. */
function meanCentroid(pieces: Structs<Piece>, count: i32): v128 {
  let x: f64 = 0;
  let y: f64 = 0;
  let z: f64 = 0;
  for (let i = 0; i < count; i++) {
    const centroid = pieces.at(i).centroid;
    x += <f64>xOf(centroid);
    y += <f64>yOf(centroid);
    z += <f64>zOf(centroid);
  }
  return div4(f32x4(<f32>x, <f32>y, <f32>z, 0), splat(<f32>count));
}

function spreadAbout(mean: v128, pieces: Structs<Piece>, count: i32): v128 {
  let sum = splat(0);
  for (let i = 0; i < count; i++) {
    const offset = sub4(pieces.at(i).centroid, mean);
    sum = add4(sum, mul4(offset, offset));
  }
  return sum;
}

/** A bit for each axis along which the piece's centroid is below the mean. */
function axesBelow(piece: Piece, mean: v128): i32 {
  return lanesWhere(f32x4.lt(piece.centroid, mean));
}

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

function greatestAxis(scores: v128): i32 {
  if (xOf(scores) >= yOf(scores) && xOf(scores) >= zOf(scores)) return 0;
  return yOf(scores) >= zOf(scores) ? 1 : 2;
}

function chooseAxis(pieces: Structs<Piece>, count: i32, mean: v128, rule: SplitRule): i32 {
  if (rule == SplitRule.LargestVariance) return greatestAxis(spreadAbout(mean, pieces, count));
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

/** Moves the pieces below the mean to the front, and counts them. */
function cutAcross(axis: i32, pieces: Structs<Piece>, count: i32, mean: v128): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    if ((axesBelow(pieces.at(i), mean) >> axis) & 1) pieces.at(i).swap(pieces.at(kept++));
  }
  return kept;
}

/** Reorders two or more pieces into two groups, neither empty. Returns the size of the first. */
export function splitByRule(pieces: Structs<Piece>, count: i32, rule: SplitRule): i32 {
  const mean = meanCentroid(pieces, count);
  let kept = cutAcross(chooseAxis(pieces, count, mean, rule), pieces, count, mean);
  if (kept > 0 && kept < count) return kept;
  // Long pieces side by side have level centroids along their longest side.
  kept = cutAcross(greatestAxis(spreadAbout(mean, pieces, count)), pieces, count, mean);
  // If that fails too, every centroid is the same point, and any halves will do.
  return kept > 0 && kept < count ? kept : count >> 1;
}
