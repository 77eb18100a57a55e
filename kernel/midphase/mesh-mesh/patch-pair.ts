// Patch against patch. A convex patch lies behind every one of its planes, so a triangle that is
// wholly in front of any one of them misses all of the patch.
//
// A patch is exactly convex in its mesh's own coordinates, and so under a pose in exact arithmetic,
// but its rounded world vertices may not be. Suppose two rounded triangles meet. Their common point
// is within one mesh's rounding of the one ideal triangle, and within the other's of the other. So
// shifting either ideal triangle by both roundings makes it meet the other ideal patch, and puts a
// corner of it on or behind each plane of that patch. That moves no corner further than the frame's
// `noise` from where the leaf test took it to be, and a sure sign of that test survives any such
// move (LEAF_NOISE_FACTOR). Hence a triangle surely in front meets no rounded triangle of the patch.
import { Affine } from '../../math/affine';
import { ORIGIN } from '../../math/vec3';
import { side } from '../../predicates/orientation';

/** What is known of the leaves that a search compares. */
export enum Convexity {
  None,
  Patches,
  /** B is mirrored in A's frame, so normals found from its corners there point into its patches. */
  MirroredPatches,
}

function handedness(pose: Affine): i32 {
  return side(ORIGIN, pose.column(0), pose.column(1), pose.column(2));
}

/** The signs are exact, however flat a pose is. */
export function convexityUnder(poseA: Affine, poseB: Affine): Convexity {
  return handedness(poseA) == handedness(poseB) ? Convexity.Patches : Convexity.MirroredPatches;
}

/** From a bit 4 * plane + triangle, a bit for each triangle that has one for any plane. */
function forAnyPlane(bits: i32): i32 {
  const halves = bits | (bits >> 8);
  return (halves | (halves >> 4)) & 15;
}

/** The pairs of B's triangles that are outside a plane of A's patch. */
export function pairsOutsideA(outside: i32): i32 {
  return forAnyPlane(outside) * 0x1111;
}

/** The pairs of A's triangles that are outside a plane of B's patch. */
export function pairsOutsideB(outside: i32): i32 {
  const triangles = forAnyPlane(outside);
  const halves = triangles | (triangles << 6);
  // Bit i has moved to bit 4i, and is spread over that nibble.
  return (((halves & 0x0303) * 9) & 0x1111) * 15;
}
