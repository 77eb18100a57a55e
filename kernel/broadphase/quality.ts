// How far a box tree has drifted from the order that it was sorted in.
//
// Each cluster is compared with its own past, axis by axis, so that huge boxes hide nothing about the
// rest. Shrinking counts too: boxes that gather in one place leave small clusters that all overlap.
import { div4, max4, min4, splat, sub4, xOf, yOf, zOf } from '../math/simd';
import { rowOf } from './box-node';
import { BoxTree, CLUSTER_SLOTS } from './box-tree';

/** Extents are kept in this range, so that those of empty, flat and infinite clusters can be divided. */
const SHORTEST: f32 = 1e-30;
const LONGEST: f32 = 1e30;

/** A box has strayed when its cluster's distortion is over this. */
const MOST_DISTORTION: f32 = 1.5;

/** The slowdown if every slot had been filled since the last rebuild. */
const APPENDED_SLOWDOWN: f32 = 4;

function extentOf(tree: BoxTree, cluster: i32): v128 {
  const box = tree.laneOf(tree.firstCluster + cluster);
  return min4(max4(sub4(rowOf(box.high), rowOf(box.low)), splat(SHORTEST)), splat(LONGEST));
}

/** The factor by which a cluster has grown or shrunk, averaged over the axes. */
function distortionOf(tree: BoxTree, cluster: i32): f32 {
  const now = extentOf(tree, cluster);
  const sorted = tree.sortedExtents.get(cluster);
  const factors = div4(max4(now, sorted), min4(now, sorted));
  return (xOf(factors) + yOf(factors) + zOf(factors)) / 3;
}

/** Takes the clusters of these slots, as they are, for the standard. */
export function noteSorted(tree: BoxTree, start: i32, end: i32): void {
  for (let cluster = start / CLUSTER_SLOTS; cluster * CLUSTER_SLOTS < end; cluster++) {
    tree.sortedExtents.set(cluster, extentOf(tree, cluster));
  }
}

export function hasStrayed(tree: BoxTree, slot: i32): bool {
  return distortionOf(tree, slot / CLUSTER_SLOTS) > MOST_DISTORTION;
}

/** Roughly the share by which a search has become slower than in a fresh tree. */
export function slowdownOf(tree: BoxTree): f32 {
  const clusters = (tree.slotEnd + CLUSTER_SLOTS - 1) / CLUSTER_SLOTS;
  if (clusters == 0) return 0;
  let sum: f32 = 0;
  for (let cluster = 0; cluster < clusters; cluster++) {
    const distortion = distortionOf(tree, cluster);
    // At worst a cluster meets all the others.
    sum += min<f32>(distortion * distortion - 1, <f32>clusters);
  }
  const appended = <f32>(tree.slotEnd - tree.sortedEnd) / <f32>tree.slotEnd;
  return sum / <f32>clusters + APPENDED_SLOWDOWN * appended;
}
