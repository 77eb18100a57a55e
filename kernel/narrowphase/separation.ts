// How far apart two convex sets are. Either may be a half-space.
import { greater, lesser } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { coreDistance, direction, provenGap, remember, startCold, startWarm } from './gjk';
import { measureFromHalfSpace } from './half-space';
import { Proximity } from './proximity';
import { simplex } from './simplex';
import { sizeOf, TOUCHING } from './tolerances';
import { WarmStart } from './warm-start';

export const NO_CACHE = changetype<WarmStart>(0);

/** A bound this close, as a share of the smaller set, prunes almost as well as the distance. */
const PRUNING_ACCURACY: f64 = 0.01;

const unused = Static.of<Proximity>();

/** Runs GJK on the cores, for limits that are on the whole sets. Neither may be a half-space. */
export function searchCores(a: Convex, b: Convex, limit: f64, enough: f64, cache: WarmStart): f64 {
  const rounding = a.rounding + b.rounding;
  if (cache == NO_CACHE) startCold(a, b);
  else startWarm(a, b, cache);
  const distance = coreDistance(a, b, limit + rounding, enough + rounding, 0);
  if (cache != NO_CACHE) remember(cache);
  return distance;
}

/** What `separate` answers for a limit of 0, without its points. Neither may be a half-space. */
export function boundedSetsMeet(a: Convex, b: Convex, cache: WarmStart): bool {
  return searchCores(a, b, 0, 0, cache) - a.rounding - b.rounding <= TOUCHING * sizeOf(a, b);
}

/** The signed distance where either set is a half-space. */
export function measureWithHalfSpace(a: Convex, b: Convex, out: Proximity): f64 {
  if (a.isHalfSpace) return measureFromHalfSpace(a, b, out);
  const distance = measureFromHalfSpace(b, a, out);
  if (distance != -Infinity) out.flip();
  return distance;
}

/** Fills `out` from the last search, which found the cores this far apart. */
export function describeCores(a: Convex, b: Convex, coreGap: f64, out: Proximity): void {
  out.normal.copy(direction);
  simplex.witnessOnA(out.pointA).addScaled(out.pointA, direction, a.rounding);
  out.pointA.add(out.pointA, a.anchor);
  out.setDistance(coreGap - a.rounding - b.rounding);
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

  const coreGap = searchCores(a, b, limit, enough, cache);
  const distance = coreGap - a.rounding - b.rounding;
  if (coreGap == Infinity || distance > limit + tolerance) return false;
  describeCores(a, b, coreGap, out);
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
    startCold(a, b);
    const coreGap = coreDistance(a, b, limit + tolerance + rounding, rounding, accuracy);
    if (coreGap == Infinity) return Infinity;
    gap = lesser(provenGap, coreGap) - rounding;
  }
  return gap - tolerance > limit ? Infinity : greater(gap - tolerance, 0);
}
