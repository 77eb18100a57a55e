// How far apart two convex sets are. Either may be a half-space.
import { greater, lesser } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, sizeOf } from '../shapes/convex';
import { coreDistance, remember, startCold, startWarm } from './gjk';
import { measureFromHalfSpace } from './half-space';
import { Proximity } from './proximity';
import { PRUNING_ACCURACY, TOUCHING } from '../math/tolerances';
import { WarmStart } from './warm-start';
import { Simplex, SIMPLEX_BYTES } from './simplex';

export const NO_CACHE = changetype<WarmStart>(0);

const unused = Static.of<Proximity>();
const own = changetype<Simplex>(memory.data(SIMPLEX_BYTES, 16));

/** Runs GJK on the cores, for limits that are on the whole sets. Neither may be a half-space. */
export function searchCores(
  simplex: Simplex,
  a: Convex,
  b: Convex,
  limit: f64,
  enough: f64,
  cache: WarmStart,
): f64 {
  const rounding = a.rounding + b.rounding;
  if (cache == NO_CACHE) startCold(simplex, a, b);
  else startWarm(simplex, a, b, cache);
  const distance = coreDistance(simplex, a, b, limit + rounding, enough + rounding, 0);
  if (cache != NO_CACHE) remember(simplex, cache);
  return distance;
}

/** The signed distance where either set is a half-space. */
export function measureWithHalfSpace(a: Convex, b: Convex, out: Proximity): f64 {
  if (a.isHalfSpace) return measureFromHalfSpace(a, b, out);
  const distance = measureFromHalfSpace(b, a, out);
  if (distance != -Infinity) out.flip();
  return distance;
}

/** Fills `out` from a search that found the cores this far apart. */
export function describeCores(
  simplex: Simplex,
  a: Convex,
  b: Convex,
  coreGap: f64,
  out: Proximity,
): void {
  out.normal.copy(simplex.normal);
  simplex.witnessOnA(out.pointA).addScaled(out.pointA, out.normal, a.rounding);
  out.pointA.add(out.pointA, a.anchor);
  out.setDistance(coreGap - a.rounding - b.rounding);
  out.squaredCoreGap = simplex.squaredDistance;
}

/**
 * Whether the sets are within `limit`. If so, `out` has their distance and nearest points, or 0 and
 * a point that they share. The search may stop once it finds points within `enough`.
 */
export function separate(
  a: Convex,
  b: Convex,
  limit: f64,
  enough: f64,
  cache: WarmStart,
  out: Proximity,
): bool {
  const tolerance = TOUCHING * sizeOf(a, b);
  out.partA = a.part;
  out.partB = b.part;
  if (a.isHalfSpace || b.isHalfSpace) {
    const distance = measureWithHalfSpace(a, b, out);
    if (distance > tolerance) return distance <= limit + tolerance;
    // The lowest point of the bounded set is in both.
    if (a.isHalfSpace) out.pointA.copy(out.pointB);
    out.setDistance(0);
    return true;
  }

  const coreGap = searchCores(own, a, b, limit, enough, cache);
  const distance = coreGap - a.rounding - b.rounding;
  if (coreGap == Infinity || distance > limit + tolerance) return false;
  describeCores(own, a, b, coreGap, out);
  if (distance > tolerance) return true;
  // The middle of the stretch between the cores that both balls cover.
  const shared = (greater(coreGap - b.rounding, 0) + lesser(a.rounding, coreGap)) / 2;
  out.pointA.addScaled(out.pointA, out.normal, shared - a.rounding);
  out.setDistance(0);
  return true;
}

/**
 * For pruning: Infinity when the sets are surely more than `limit` apart, and otherwise a lower
 * bound of their distance that is good enough to order them by.
 */
export function leastGap(a: Convex, b: Convex, limit: f64): f64 {
  const tolerance = 4 * TOUCHING * sizeOf(a, b);
  let gap: f64;
  if (a.isHalfSpace || b.isHalfSpace) {
    gap = measureWithHalfSpace(a, b, unused);
  } else {
    const rounding = a.rounding + b.rounding;
    const accuracy = PRUNING_ACCURACY * lesser(a.reach, b.reach);
    startCold(own, a, b);
    const coreGap = coreDistance(own, a, b, limit + tolerance + rounding, rounding, accuracy);
    if (coreGap == Infinity) return Infinity;
    gap = lesser(own.lowerBound, coreGap) - rounding;
  }
  return gap - tolerance > limit ? Infinity : greater(gap - tolerance, 0);
}
