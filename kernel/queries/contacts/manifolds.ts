// What becomes of the points that two pieces have along a normal. If that is a normal of both whole
// shapes, they go to a region. Otherwise they only support: they widen a region whose normal is like
// theirs, and take that normal. So the far corners of a tilted box count, and no seam has a normal.

import { ONE_FACE_ANGLE } from '../../math/tolerances';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Contact, CONTACT_BYTES, ContactList, LIST_BYTES } from '../../narrowphase/contact';
import { Convex, Core } from '../../shapes/convex';
import { features, keepDepths, manifold } from './convex-pair';
import { isExposed } from './exposure';
import { facetOf } from './facet';
import { NO_REGION, Place, regions } from './regions';
import { scene } from './scene';
import { LEVEL, LIKE_NORMAL, SAME_ANGLE, SAME_NORMAL } from './tolerances';

/** When more come, those so far are lent to the regions so far. */
const MOST_SUPPORTS = 2048;

/** A face or an edge is tested this many seams inside its border, clear of any wall that stands there. */
const INSET: f64 = 4;

const supports = changetype<ContactList>(
  memory.data(LIST_BYTES + MOST_SUPPORTS * CONTACT_BYTES, 16),
);
const place = Static.of<Place>();
const normal = Static.of<Vec3>();
const outward = Static.of<Vec3>();
const point = Static.of<Vec3>();
const offset = Static.of<Vec3>();

export function clearManifolds(): void {
  regions.count = supports.count = 0;
}

/** Each goes to the nearest region of like normal that is as deep. */
export function lendSupports(): void {
  for (let i = 0; i < supports.count; i++) {
    const support = supports.at(i);
    let nearest = NO_REGION;
    let leastGap = Infinity;
    for (let j = 0; j < regions.count; j++) {
      const region = regions.at(j);
      if (region.normal.dot(support.normal) < LIKE_NORMAL) continue;
      // Measured along another normal, the same overlap is a little deeper.
      if (support.depth - region.depth > (1 - LIKE_NORMAL) * abs(region.depth) + scene.tie)
        continue;
      const gap = region.gapTo(support, support);
      if (gap >= leastGap) continue;
      leastGap = gap;
      nearest = region;
    }
    if (nearest == NO_REGION) continue;
    support.normal.copy(nearest.normal);
    support.depth = min(support.depth, nearest.depth);
    nearest.take(support);
  }
  supports.count = 0;
}

export function keepSupport(contact: Contact): void {
  if (supports.count == MOST_SUPPORTS) lendSupports();
  supports.append().assign(contact);
}

/** Fills `manifold`. */
export function clipAlong(a: Convex, b: Convex, direction: Vec3): void {
  features.find(a, b, direction);
  features.clip(manifold, scene.slack);
}

/** Adds the pieces' deepest point if clipping missed it, as on curved and crossing features. */
export function includeDeepest(deepest: Contact): void {
  if (manifold.greatestDepth < deepest.depth - scene.slack) manifold.append().assign(deepest);
}

/** Whether clipping has left any of the pieces' deepest part, as it does of a face that lies level. */
export function reaches(depth: f64): bool {
  return manifold.greatestDepth >= depth - scene.tie - LEVEL * scene.size;
}

/** The mean of the manifold's points from `least` deep, on the surface that has `outward`. */
function meanOnSurface(least: f64): Vec3 {
  const origin = manifold.at(0);
  let count: f64 = 0;
  point.set(0, 0, 0);
  for (let i = 0; i < manifold.count; i++) {
    const contact = manifold.at(i);
    if (contact.depth < least) continue;
    point.add(point, offset.subtract(contact, origin)).addScaled(point, outward, contact.depth / 2);
    count++;
  }
  return point.addScaled(origin, point, 1 / count);
}

/** How far a normal of two pieces may be off: the search on a curved side stops short of the true one. */
export function normalError(a: Convex, b: Convex): f64 {
  return a.vertexCount > 0 && b.vertexCount > 0 ? ONE_FACE_ANGLE : SAME_ANGLE;
}

/** Whether one shape has the manifold's normal: in the middle of a face, and else where deepest. */
function hasNormal(a: Convex, b: Convex, isOfA: bool, depth: f64): bool {
  const piece = isOfA ? a : b;
  const shape = isOfA ? scene.a : scene.b;
  if (shape.isConvex) return true;
  const seam = isOfA ? scene.seamA : scene.seamB;
  const angle = normalError(a, b);
  const isFace = (isOfA ? features.facingA : features.facingB) >= 1 - (angle * angle) / 2;
  outward.scale(manifold.at(0).normal, isOfA ? 1 : -1);
  meanOnSurface(isFace ? -Infinity : depth - scene.slack);
  if (piece.core == Core.Triangle) {
    facetOf(piece, isOfA).inset(point.subtract(point, piece.anchor), outward, angle, INSET * seam);
    point.add(point, piece.anchor);
  }
  return isExposed(shape, point, outward, seam, angle);
}

/** Turns the manifold's normal to that of a triangle, if they are all but the same. */
function snapToFace(a: Convex, b: Convex): void {
  normal.copy(manifold.at(0).normal);
  const isSnapped = a.core == Core.Triangle && facetOf(a, true).snap(normal);
  if (!isSnapped && b.core == Core.Triangle) facetOf(b, false).snap(normal);
  for (let i = 0; i < manifold.count; i++) manifold.at(i).normal.copy(normal);
}

/** Leaves in `manifold` the points that are within the margin, with their ids. */
function trim(a: Convex, b: Convex): void {
  keepDepths(scene.leastDepth(manifold.at(0).normal), Infinity);
  for (let i = 0; i < manifold.count; i++) features.identify(manifold.at(i), a, b, scene.tie);
}

/**
 * Takes what `clipAlong` left in `manifold`, and returns whether that went to a region. `isPeak` says
 * that the overlap along its normal is deepest here, as far as the pieces can tell.
 */
export function keepManifold(a: Convex, b: Convex, isPeak: bool): bool {
  const depth = manifold.greatestDepth;
  if (manifold.count == 0 || depth < scene.leastDepth(manifold.at(0).normal)) return false;
  // A half-space has one normal, along which everything leaves it, however deep.
  const isSure = a.isHalfSpace || b.isHalfSpace;
  if (isSure || (isPeak && depth <= scene.depthLimit)) {
    const spread = isSure ? Infinity : 2 * SAME_ANGLE * scene.size + scene.slack;
    let region = regions.find(manifold.at(0), place.surround(manifold), depth, spread);
    if (
      isSure ||
      region != NO_REGION ||
      (hasNormal(a, b, true, depth) && hasNormal(a, b, false, depth))
    ) {
      trim(a, b);
      if (!isSure) snapToFace(a, b);
      if (region == NO_REGION) region = regions.open(manifold.at(0));
      region.absorb(manifold, place);
      region.isNeeded |= i32(isSure);
      return true;
    }
  }
  // A curved surface bears at one point only, which another normal would move.
  if (max(features.facingA, features.facingB) < SAME_NORMAL) return false;
  trim(a, b);
  for (let i = 0; i < manifold.count; i++) keepSupport(manifold.at(i));
  return false;
}

/** Takes the manifold about a point at which features of two pieces face each other. */
export function keepAround(a: Convex, b: Convex, contact: Contact, isPeak: bool): bool {
  clipAlong(a, b, contact.normal);
  includeDeepest(contact);
  return keepManifold(a, b, isPeak);
}
