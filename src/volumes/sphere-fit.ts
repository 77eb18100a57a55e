import type { Positions } from '../geometry/positions.js';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  midpoint,
  subtract,
  times,
  vectorAt,
  vertexAt,
} from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { localise } from './local-points.js';
import { readPoints } from './read.js';
import { type BoundingSphere, ROUNDING } from './volume.js';

/** Exact pivots always enlarge the ball. This many without progress are rounding going in circles. */
const MOST_IDLE_PIVOTS = 16;

/** Its multiples spread evenly over 0..1 and fall in step with no period of the input. */
const GOLDEN_RATIO = 0.6180339887498949;

interface Ball {
  center: Vec3;
  radius: number;
}

/** The smallest ball around up to four points, all of them on its boundary. */
interface SupportedBall extends Ball {
  support: Vec3[];
}

/** The smallest sphere around the points. */
export function fitSphere(points: Positions): BoundingSphere {
  const packed = readPoints(points);
  const { local, origin, scale } = localise(packed);
  const center = addScaled(origin, smallestBall(local).center, scale);
  // Measured from the rounded centre, as a test of containment will measure it.
  let radius = 0;
  for (let at = 0; at < packed.length; at += 3) {
    radius = Math.max(radius, distance(vectorAt(packed, at), center));
  }
  return { kind: 'sphere', center, radius };
}

/**
 * Clarkson's method: solve a sample, add the points left outside, and repeat. Those always include
 * one of the four that hold the answer, so five passes suffice, and each adds about √n points.
 */
function smallestBall(points: Float64Array): Ball {
  const count = points.length / 3;
  const sampleSize = Math.min(count, Math.ceil(4 * Math.sqrt(count)));
  const sample = Array.from({ length: sampleSize }, (_, i) =>
    vertexAt(points, Math.floor(((i * GOLDEN_RATIO) % 1) * count)),
  );
  for (;;) {
    const ball = pivotToSmallest(sample);
    const limit = ball.radius * (1 + ROUNDING);
    const solved = sample.length;
    for (let at = 0; at < points.length; at += 3) {
      if (distance(vectorAt(points, at), ball.center) > limit) sample.push(vectorAt(points, at));
    }
    if (sample.length === solved) return ball;
  }
}

/** Brings the furthest point into the support until the supported ball holds them all. */
function pivotToSmallest(points: Vec3[]): Ball {
  let inner: SupportedBall = { center: points[0], radius: 0, support: [points[0]] };
  let outer: Ball = { center: points[0], radius: Infinity };
  let lowerBound = 0;
  for (let idle = 0; idle < MOST_IDLE_PIVOTS; idle++) {
    const furthest = furthestFrom(inner.center, points);
    const radius = distance(furthest, inner.center);
    if (radius < outer.radius || inner.radius > lowerBound) idle = 0;
    if (radius < outer.radius) outer = { center: inner.center, radius };
    lowerBound = Math.max(lowerBound, inner.radius);
    if (outer.radius <= lowerBound * (1 + ROUNDING)) break;
    inner = pivot(inner.support, furthest);
  }
  return outer;
}

function furthestFrom(center: Vec3, points: Vec3[]): Vec3 {
  let furthest = points[0];
  let reach = 0;
  for (const point of points) {
    const gap = distance(point, center);
    if (gap <= reach) continue;
    reach = gap;
    furthest = point;
  }
  return furthest;
}

/**
 * The smallest ball around a support and a point outside its ball. Each subset is judged by the
 * radius that its centre really needs, so a degenerate one just loses, with no threshold.
 */
function pivot(support: Vec3[], newcomer: Vec3): SupportedBall {
  const all = [newcomer, ...support];
  let best: SupportedBall = { center: newcomer, radius: 0, support: [newcomer] };
  let leastReach = Infinity;
  for (let mask = 1; mask < 1 << support.length; mask++) {
    const subset = [newcomer, ...support.filter((_, i) => mask & (1 << i))];
    const center = subset.length <= 4 ? enclosedCircumcentre(subset) : null;
    if (!center) continue;
    const reach = distance(furthestFrom(center, all), center);
    if (!(reach < leastReach)) continue;
    leastReach = reach;
    const radius = Math.min(...subset.map((point) => distance(point, center)));
    best = { center, radius, support: subset };
  }
  return best;
}

/** The circumcentre of 2 to 4 points, or null if it is outside their hull or there is none. */
function enclosedCircumcentre([apex, ...others]: Vec3[]): Vec3 | null {
  if (others.length === 1) return midpoint(apex, others[0]);
  const edges = others.map((point) => subtract(point, apex));
  const [a, b] = edges;
  const c = edges[2] ?? cross(a, b);
  const volume = dot(a, cross(b, c));
  const duals = [cross(b, c), cross(c, a), cross(a, b)].map((dual) => times(dual, 1 / volume));
  const offset = edges.map((edge, i) => times(duals[i], dot(edge, edge) / 2)).reduce(add);
  const weights = edges.map((_, i) => dot(duals[i], offset));
  // A flat simplex gives NaN or Infinity, which fail here too.
  const isEnclosed = weights.every((w) => w >= 0) && weights.reduce((sum, w) => sum + w) <= 1;
  return isEnclosed ? add(apex, offset) : null;
}
