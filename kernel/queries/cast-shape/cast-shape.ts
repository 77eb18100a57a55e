// The time of impact of two moving shapes, once `bodyA` and `bodyB` have been started.
import { greater, Vec3 } from '../../math/vec3';
import { Proximity } from '../../narrowphase/proximity';
import { bodyB } from './body';
import { findStartGap, measureBodies } from './initial-state';
import { castBodies } from './region-pairs';
import { thresholds } from './thresholds';
import { FREED_TOLERANCE } from '../../math/tolerances';

export enum Outcome {
  Miss,
  Hit,
  /** They start in overlap. */
  Overlap,
}

/** A shape can back out of an overlap up to this share of the smaller one's bounding radius. */
const SLIGHT: f64 = 0.25;

/** Casts from where they are, unless they overlap by more than `deepest`. */
function cast(deepest: f64, impact: Proximity, throughHoles: bool = true): Outcome {
  const startGap = findStartGap(throughHoles);
  if (startGap < -thresholds.slop - deepest) return Outcome.Overlap;
  thresholds.setHitGap(startGap);
  castBodies(impact);
  return impact.distance == Infinity ? Outcome.Miss : Outcome.Hit;
}

/** After a hit, `impact` has the point in `pointA`, the normal, and the time in `distance`. */
export function findImpact(tolerance: f64, impact: Proximity): Outcome {
  measureBodies(tolerance);
  return cast(0, impact);
}

/** Likewise for a mover that keeps a skin about it, and so may brush an obstacle by as much. */
export function findImpactWithSkin(skin: f64, impact: Proximity): Outcome {
  measureBodies(skin);
  thresholds.flush = greater(thresholds.flush, skin);
  // A move is many casts, which only triangles stop. Holes are searched once, by the cast that stands still.
  return cast(thresholds.flush, impact, bodyB.motion.velocity.taxicab() == 0);
}

/** For an overlap that this move of B ends: casts from there, unless it is too deep. */
export function findImpactOnceFreed(
  tolerance: f64,
  normal: Vec3,
  depth: f64,
  impact: Proximity,
): Outcome {
  const smallerRadius = measureBodies(tolerance);
  if (depth > thresholds.extrusion) {
    // In a flush slot the only way out is a long one, and none is needed.
    const outcome = cast(thresholds.flush, impact);
    if (outcome != Outcome.Overlap) return outcome;
  }
  const radius = smallerRadius == Infinity ? 0 : smallerRadius;
  if (depth > SLIGHT * radius + thresholds.tolerance) return Outcome.Overlap;
  thresholds.tolerance = greater(thresholds.tolerance, FREED_TOLERANCE * radius);
  // The extra slops take a point that lies on a solid's surface off it.
  bodyB.shift(normal, depth + 4 * thresholds.slop);
  return cast(0, impact);
}
