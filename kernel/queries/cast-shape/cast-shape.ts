// The first contact of two moving shapes, once `bodyA` and `bodyB` have been started.
import { greater, Vec3 } from '../../math/vec3';
import { bodyB } from './body';
import { castBodies } from './descent';
import { levels } from './levels';
import { impact, ranOutOfSteps, startImpacts } from './piece-cast';
import { findStartGap, measureBodies, smallerRadius } from './survey';

/** In the order of the outcomes in src/runtime/cast.ts. */
export enum Outcome {
  Miss,
  /** See `impact`. */
  Hit,
  /** They start in overlap. */
  Overlap,
  OutOfSteps,
}

/** A shape can back out of an overlap up to this share of the smaller one's bounding radius. */
const SLIGHT: f64 = 0.25;

/** Covers the gap that a searched penetration leaves, as a share of that radius. */
const FREED_TOLERANCE: f64 = 1e-9;

function cast(): Outcome {
  const startGap = findStartGap();
  if (startGap < -levels.slop) return Outcome.Overlap;
  levels.setFloor(startGap);
  startImpacts();
  castBodies();
  if (ranOutOfSteps()) return Outcome.OutOfSteps;
  return impact.distance == Infinity ? Outcome.Miss : Outcome.Hit;
}

export function findImpact(tolerance: f64): Outcome {
  measureBodies(tolerance);
  return cast();
}

/** For an overlap that this move of B ends: casts from there, unless it is too deep. */
export function findImpactOnceFreed(tolerance: f64, normal: Vec3, depth: f64): Outcome {
  measureBodies(tolerance);
  const radius = smallerRadius == Infinity ? 0 : smallerRadius;
  if (depth > SLIGHT * radius + levels.tolerance) return Outcome.Overlap;
  levels.tolerance = greater(levels.tolerance, FREED_TOLERANCE * radius);
  // The extra slops take a point that lies on a solid's surface off it.
  bodyB.shift(normal, depth + 4 * levels.slop);
  return cast();
}
