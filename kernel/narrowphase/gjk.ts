// The distance between two convex cores (Gilbert, Johnson and Keerthi, 1988).
import { greater, lesser, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, Core } from '../shapes/convex';
import { Difference, points, simplex } from './simplex';
import { sizeOf, TOUCHING, UNPROVEN_GAP } from './tolerances';
import { WarmStart } from './warm-start';

/**
 * In exact arithmetic every step gets nearer. Once rounding hides that, a few more in a row may
 * still square up the direction.
 */
const MOST_STALLS = 6;

/** On a curved surface the angle halves with each step, and the error goes as its square. */
const MOST_STEPS = 256;

/** Unit, from A to B: the direction that has proven the widest gap. */
export const direction = Static.of<Vec3>();
const lowest = Static.of<Difference>();
const trial = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const slope = Static.of<Vec3>();

/** After a search, the cores are surely at least this far apart. It may be negative. */
export let provenGap: f64 = 0;

export function startCold(a: Convex, b: Convex): void {
  direction.normalise(direction.subtract(b.anchor, a.anchor));
  simplex.count = 0;
}

/** Starts from the last closest features where they fit this pair, else from the last normal. */
export function startWarm(a: Convex, b: Convex, cache: WarmStart): void {
  if (cache.taxicab() == 0) return startCold(a, b);
  direction.copy(cache);
  simplex.count = 0;
  for (let i = 0; i < min(cache.featureCount, 3); i++) {
    const vertexA = cache.vertices.get(2 * i);
    const vertexB = cache.vertices.get(2 * i + 1);
    const fitsA = <u32>vertexA < <u32>a.vertexCount;
    const fitsB = <u32>vertexB < <u32>b.vertexCount;
    if (fitsA && fitsB) points.at(simplex.count++).setVertices(a, vertexA, b, vertexB);
  }
}

export function remember(cache: WarmStart): void {
  cache.copy(direction);
  cache.featureCount = min(simplex.count, 3);
  for (let i = 0; i < cache.featureCount; i++) {
    cache.vertices.set(2 * i, points.at(i).vertexA);
    cache.vertices.set(2 * i + 1, points.at(i).vertexB);
  }
}

/** Takes the unit `trial`, turned to agree with `direction`, if it proves a wider gap. */
function tryNormal(a: Convex, b: Convex): void {
  trial.scale(trial, copysign(1.0, trial.dot(direction)));
  const gap = lowest.setLowest(a, b, trial).dot(trial);
  if (gap <= provenGap) return;
  provenGap = gap;
  direction.copy(trial);
}

/** A disc that lies flat on a face stalls the search, but its own normal proves the gap. */
function tryFlatEnd(round: Convex, a: Convex, b: Convex): void {
  if (round.core != Core.Cylinder && round.core != Core.Cone) return;
  trial.normalise(trial.cross(round.column(2), round.column(0)));
  tryNormal(a, b);
}

/** So does a point by a cone's side, whose normal follows from its bearing about the axis. */
function tryConeSide(cone: Convex, point: Convex, a: Convex, b: Convex): void {
  if (cone.core != Core.Cone || point.core != Core.Point) return;
  offset.subtract(point.anchor, cone.anchor);
  const sign = copysign(1.0, cone.column(0).dot(trial.cross(cone.column(1), cone.column(2))));
  const x = sign * offset.dot(trial);
  const z = sign * offset.dot(trial.cross(cone.column(0), cone.column(1)));
  offset.normalise(offset.set(x, 0, z));
  cone.mapVector(slope, trial.set(offset.x, -2, offset.z));
  cone.mapVector(offset, trial.set(-offset.z, 0, offset.x));
  trial.normalise(trial.cross(slope, offset));
  tryNormal(a, b);
}

/**
 * Runs a started search. Returns the distance, 0 when the cores meet, or Infinity once they are
 * proven more than `limit` apart. It stops early, with an upper bound, once they are within `enough`,
 * or once the bounds are within `accuracy` of each other.
 */
export function coreDistance(a: Convex, b: Convex, limit: f64, enough: f64, accuracy: f64): f64 {
  const size = sizeOf(a, b);
  const tolerance = TOUCHING * size;
  provenGap = -Infinity;
  if (simplex.count == 0) {
    provenGap = points.at(simplex.count++).setLowest(a, b, direction).dot(direction);
    if (provenGap > limit + tolerance) return Infinity;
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
      direction.copy(trial);
      return distance;
    }

    const point = points.at(simplex.count).setLowest(a, b, trial);
    const gap = point.dot(trial);
    if (gap >= provenGap - tolerance) direction.copy(trial);
    provenGap = greater(provenGap, gap);
    if (provenGap > limit + tolerance) return Infinity;
    if (distance - gap <= tolerance + accuracy) return distance;
    if (stalls == MOST_STALLS || step == MOST_STEPS || simplex.holds(point)) break;
    simplex.count++;
  }
  tryConeSide(a, b, a, b);
  tryConeSide(b, a, a, b);
  if (provenGap <= tolerance) {
    tryFlatEnd(a, a, b);
    tryFlatEnd(b, a, b);
  }
  return provenGap <= tolerance && distance <= UNPROVEN_GAP * size ? 0 : distance;
}
