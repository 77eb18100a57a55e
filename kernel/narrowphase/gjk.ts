// The distance between two convex cores (Gilbert, Johnson and Keerthi, 1988).
import { greater, lesser, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, Core, sizeOf } from '../shapes/convex';
import { MinkowskiPoint, Simplex } from './simplex';
import { TOUCHING, UNPROVEN_GAP } from '../math/tolerances';
import { WarmStart } from './warm-start';

/**
 * In exact arithmetic every step gets nearer. Once rounding hides that, a few more in a row may
 * still square up the direction.
 */
const MOST_STALLS = 6;

/** On a curved surface the angle halves with each step, and the error goes as its square. */
const MOST_STEPS = 256;

const lowest = Static.of<MinkowskiPoint>();
const trial = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const slope = Static.of<Vec3>();

export function startCold(simplex: Simplex, a: Convex, b: Convex): void {
  simplex.normal.normalise(simplex.normal.subtract(b.anchor, a.anchor));
  simplex.count = 0;
}

/** Starts from the last closest features where they fit this pair, else from the last normal. */
export function startWarm(simplex: Simplex, a: Convex, b: Convex, cache: WarmStart): void {
  if (cache.taxicab() == 0) return startCold(simplex, a, b);
  simplex.normal.copy(cache);
  simplex.count = 0;
  for (let i = 0; i < min(cache.featureCount, 3); i++) {
    const vertexA = cache.vertices.get(2 * i);
    const vertexB = cache.vertices.get(2 * i + 1);
    const fitsA = <u32>vertexA < <u32>a.vertexCount;
    const fitsB = <u32>vertexB < <u32>b.vertexCount;
    if (fitsA && fitsB) simplex.point(simplex.count++).setVertices(a, vertexA, b, vertexB);
  }
}

export function remember(simplex: Simplex, cache: WarmStart): void {
  cache.copy(simplex.normal);
  cache.featureCount = min(simplex.count, 3);
  for (let i = 0; i < cache.featureCount; i++) {
    cache.vertices.set(2 * i, simplex.point(i).vertexA);
    cache.vertices.set(2 * i + 1, simplex.point(i).vertexB);
  }
}

/** Takes the unit `trial`, turned to agree with the normal, if it proves a wider gap. */
function tryNormal(simplex: Simplex, a: Convex, b: Convex): void {
  trial.scale(trial, copysign(1.0, trial.dot(simplex.normal)));
  const gap = lowest.setLowest(a, b, trial).dot(trial);
  if (gap <= simplex.lowerBound) return;
  simplex.lowerBound = gap;
  simplex.normal.copy(trial);
}

/** A disc that lies flat on a face stalls the search, but its own normal proves the gap. */
function tryFlatEnd(simplex: Simplex, round: Convex, a: Convex, b: Convex): void {
  if (round.core != Core.Cylinder && round.core != Core.Cone) return;
  trial.normalise(trial.cross(round.column(2), round.column(0)));
  tryNormal(simplex, a, b);
}

/** So does a point by a cone's side, whose normal follows from its bearing about the axis. */
function tryConeSide(simplex: Simplex, cone: Convex, point: Convex, a: Convex, b: Convex): void {
  if (cone.core != Core.Cone || point.core != Core.Point) return;
  offset.subtract(point.anchor, cone.anchor);
  const sign = copysign(1.0, cone.column(0).dot(trial.cross(cone.column(1), cone.column(2))));
  const x = sign * offset.dot(trial);
  const z = sign * offset.dot(trial.cross(cone.column(0), cone.column(1)));
  offset.normalise(offset.set(x, 0, z));
  cone.mapVector(slope, trial.set(offset.x, -2, offset.z));
  cone.mapVector(offset, trial.set(-offset.z, 0, offset.x));
  trial.normalise(trial.cross(slope, offset));
  tryNormal(simplex, a, b);
}

/**
 * Runs a started search. Returns the distance, 0 when the cores meet, or Infinity once they are
 * proven more than `limit` apart. It stops early, with an upper bound, once they are within `enough`,
 * or once the bounds are within `accuracy` of each other.
 */
export function coreDistance(
  simplex: Simplex,
  a: Convex,
  b: Convex,
  limit: f64,
  enough: f64,
  accuracy: f64,
): f64 {
  const size = sizeOf(a, b);
  const tolerance = TOUCHING * size;
  simplex.lowerBound = -Infinity;
  if (simplex.count == 0) {
    simplex.lowerBound = simplex
      .point(simplex.count++)
      .setLowest(a, b, simplex.normal)
      .dot(simplex.normal);
    if (simplex.lowerBound > limit + tolerance) return Infinity;
  }

  let distance: f64;
  let least = Infinity;
  for (let step = 0, stalls = 0; ; step++) {
    simplex.reduce();
    const nearer = sqrt(simplex.squaredDistance);
    if (nearer <= tolerance) return 0;
    stalls = nearer < least ? 0 : stalls + 1;
    least = lesser(least, nearer);
    distance = nearer;
    trial.scale(simplex, 1 / distance);
    if (distance <= enough) {
      simplex.normal.copy(trial);
      return distance;
    }

    const point = simplex.point(simplex.count).setLowest(a, b, trial);
    const gap = point.dot(trial);
    if (gap >= simplex.lowerBound - tolerance) simplex.normal.copy(trial);
    simplex.lowerBound = greater(simplex.lowerBound, gap);
    if (simplex.lowerBound > limit + tolerance) return Infinity;
    if (distance - gap <= tolerance + accuracy) return distance;
    if (stalls == MOST_STALLS || step == MOST_STEPS || simplex.holds(point)) break;
    simplex.count++;
  }
  tryConeSide(simplex, a, b, a, b);
  tryConeSide(simplex, b, a, a, b);
  if (simplex.lowerBound <= tolerance) {
    tryFlatEnd(simplex, a, a, b);
    tryFlatEnd(simplex, b, a, b);
  }
  return simplex.lowerBound <= tolerance && distance <= UNPROVEN_GAP * size ? 0 : distance;
}
