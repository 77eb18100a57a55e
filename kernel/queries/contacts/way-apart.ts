// The shortest way apart of two pieces: by a closed form where one holds, and otherwise by EPA.
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Contact } from '../../narrowphase/contact';
import { measureOverlap } from '../../narrowphase/epa';
import { findFlatSide } from '../../narrowphase/flat-side';
import { Proximity } from '../../narrowphase/proximity';
import { leastDepthOfTriangle } from '../../narrowphase/sat';
import { NO_CACHE } from '../../narrowphase/separation';
import { distanceFromTriangle } from '../../narrowphase/triangle-point';
import { Convex, Core } from '../../shapes/convex';
import { setWitness } from './convex-pair';
import { Facet } from './facet';
import { scene } from './scene';

/** Of the pair in hand. */
export const contact = Static.of<Contact>();

const overlap = Static.of<Proximity>();
const outward = Static.of<Vec3>();
const nearest = Static.of<Vec3>();

/** What `findFlatSide` said of the pair in hand. */
export const sideNormal = Static.of<Vec3>();
export const depths = Static.of<Vec3>();
let overSide = 0;
const ALL_CORNERS = 7;

/** Call it first for each triangle. True if that lies wholly over a flat side of the piece. */
export function lookForFlatSide(triangle: Convex, facet: Facet, convex: Convex): bool {
  // The footprint serves a flat part of a mesh better.
  overSide = facet.activeEdges ? findFlatSide(triangle, convex, sideNormal, depths) : 0;
  return overSide == ALL_CORNERS;
}

/** Sets `contact`'s normal and depth where a closed form has them, and returns whether one does. */
export function measureDirectly(triangle: Convex, convex: Convex, way: f64): bool {
  for (let i = 0; i < 3; i++) {
    if (!((overSide >> i) & 1) || depths.get(i) < deepestCorner()) continue;
    contact.depth = depths.get(i);
    contact.normal.scale(sideNormal, way);
    return true;
  }
  if (convex.core != Core.Box) return false;
  contact.depth = leastDepthOfTriangle(triangle, convex, scene.slack, contact.normal);
  contact.normal.scale(contact.normal, way);
  // Across a gap the axes give only a bound.
  return (
    contact.depth < -scene.widestGap || (contact.depth > scene.slack && contact.depth < Infinity)
  );
}

export function deepestCorner(): f64 {
  return greater(greater(depths.x, depths.y), depths.z);
}

/** Sets `contact`, unless the centre is too near the triangle to give a normal. `way` is 1 if that is A's. */
function measureBall(triangle: Convex, ball: Convex, way: f64): bool {
  const distance = distanceFromTriangle(triangle, ball.anchor, Infinity, nearest);
  if (distance <= ball.rounding / 2) return false;
  outward.normalise(outward.subtract(ball.anchor, nearest));
  contact.depth = ball.rounding - distance;
  contact.addScaled(nearest, outward, -contact.depth / 2);
  contact.normal.scale(outward, way);
  return true;
}

/** Sets `contact` to the shortest way apart, with its point. False past the margin. */
export function measurePieces(a: Convex, b: Convex): bool {
  if (a.core == Core.Triangle && b.core == Core.Point && measureBall(a, b, 1)) return true;
  if (b.core == Core.Triangle && a.core == Core.Point && measureBall(b, a, -1)) return true;
  if (measureOverlap(a, b, scene.widestGap, NO_CACHE, overlap) == Infinity) return false;
  setWitness(contact, overlap);
  return true;
}
