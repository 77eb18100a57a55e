// How far a box tree has drifted from the order that it was sorted in.
//
// Each twig is compared with its own past, axis by axis, so that huge boxes hide nothing about the
// rest. Shrinking counts too: boxes that gather in one place leave small twigs that all overlap.
import { div4, max4, min4, splat, sub4, xOf, yOf, zOf } from '../math/simd';
import { rowOf } from './box-node';
import { BoxTree, TWIG_SLOTS } from './box-tree';

/** Extents are kept in this range, so that those of empty, flat and infinite twigs can be divided. */
const SHORTEST: f32 = 1e-30;
const LONGEST: f32 = 1e30;

/** A box has strayed when its twig's distortion is over this. */
const MOST_DISTORTION: f32 = 1.5;

/** The decay if every slot had been filled since the last rebuild. */
const APPENDED_DECAY: f32 = 4;

function extentOf(tree: BoxTree, twig: i32): v128 {
  const box = tree.laneOf(tree.firstTwig + twig);
  return min4(max4(sub4(rowOf(box.high), rowOf(box.low)), splat(SHORTEST)), splat(LONGEST));
}

/** The factor by which a twig has grown or shrunk, averaged over the axes. */
function distortionOf(tree: BoxTree, twig: i32): f32 {
  const now = extentOf(tree, twig);
  const sorted = tree.sortedExtents.get(twig);
  const factors = div4(max4(now, sorted), min4(now, sorted));
  return (xOf(factors) + yOf(factors) + zOf(factors)) / 3;
}

/** Takes the twigs of these slots, as they are, for the standard. */
export function noteSorted(tree: BoxTree, start: i32, end: i32): void {
  for (let twig = start / TWIG_SLOTS; twig * TWIG_SLOTS < end; twig++) {
    tree.sortedExtents.set(twig, extentOf(tree, twig));
  }
}

export function hasStrayed(tree: BoxTree, slot: i32): bool {
  return distortionOf(tree, slot / TWIG_SLOTS) > MOST_DISTORTION;
}

/** Roughly the share by which a search has become slower than in a fresh tree. */
export function decayOf(tree: BoxTree): f32 {
  const twigs = (tree.slotEnd + TWIG_SLOTS - 1) / TWIG_SLOTS;
  if (twigs == 0) return 0;
  let sum: f32 = 0;
  for (let twig = 0; twig < twigs; twig++) {
    const distortion = distortionOf(tree, twig);
    // At worst a twig meets all the others.
    sum += min<f32>(distortion * distortion - 1, <f32>twigs);
  }
  const appended = <f32>(tree.slotEnd - tree.sortedEnd) / <f32>tree.slotEnd;
  return sum / <f32>twigs + APPENDED_DECAY * appended;
}
