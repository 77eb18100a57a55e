// Tolerances of the float64 convex algorithms, as shares of a pair's size: see `sizeOf`.
import { Convex } from '../shapes/convex';

/** A support point is a handful of roundings from the true one. Sets this close count as touching. */
export const TOUCHING: f64 = 4 * f64.EPSILON;

/** Where rounding stops the search on a curved surface, an unproven gap this small is none. */
export const UNPROVEN_GAP: f64 = 1e-10;

/** A depth is final when its two bounds are this close. */
export const DEPTH_ACCURACY: f64 = 1e-13;

/** Bounds every point of B - A, and so its rounding. */
export function sizeOf(a: Convex, b: Convex): f64 {
  const reachA = a.isHalfSpace ? 0 : a.reach;
  const reachB = b.isHalfSpace ? 0 : b.reach;
  return reachA + reachB + a.anchor.distanceTo(b.anchor);
}
