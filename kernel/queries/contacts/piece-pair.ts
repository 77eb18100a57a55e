// The normals along which a convex piece may meet another piece: a triangle's own, the pair's
// shortest way apart, and the faces of a compound's child.

import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { depthAlong, findFace } from '../../narrowphase/clip';
import { Contact } from '../../narrowphase/contact';
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { Convex, Core } from '../../shapes/convex';
import { manifold, setWitness } from './convex-pair';
import { Cover, facetOf, forgetFacets } from './facet';
import { forgetFootprint, isUnderFootprint } from './footprint';
import {
  clipAlong,
  includeDeepest,
  keepManifold,
  keepAround,
  normalError,
  reaches,
} from './manifolds';
import { scene } from './scene';
import { LIKE_SLOPE, SHALLOW } from './tolerances';
import { collideTriangles } from './triangle-pair';

const overlap = Static.of<Proximity>();
const contact = Static.of<Contact>();
const outward = Static.of<Vec3>();
const reversed = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const lowest = Static.of<Vec3>();

/** Call it for each new pair of children. */
export function forgetPieces(): void {
  forgetFacets();
  forgetFootprint();
}

/** Any deeper, a face gives a normal only if that is the pair's own shortest way apart. */
function isShallow(depth: f64): bool {
  return depth <= SHALLOW * scene.size + scene.tie;
}

/** Tries both sides of a triangle. Returns whether that settles the pair. */
function collideWithFace(a: Convex, b: Convex, isOfA: bool): bool {
  const triangle = isOfA ? a : b;
  const convex = isOfA ? b : a;
  const facet = facetOf(triangle, isOfA);
  const height = offset.subtract(convex.anchor, triangle.anchor).dot(facet);
  let isSettled = !facet.activeEdges;
  for (let pass = 0; pass < 2 && facet.hasFace; pass++) {
    const isNearSide = pass == 0;
    const side = copysign(1.0, isNearSide ? height : -height);
    outward.scale(facet, side);
    contact.normal.scale(outward, isOfA ? 1 : -1);
    convex.support(lowest, reversed.scale(facet, -side));
    lowest.addScaled(lowest, reversed, convex.rounding).add(lowest, offset);
    const depth = -lowest.dot(outward);
    if (depth < -scene.widestGap) return true;
    if (!isNearSide && depth > scene.depthLimit) break;

    if (!isShallow(depth) && depth <= scene.depthLimit) isSettled = false;

    const cover = facet.coverOf(lowest, outward, depth);
    if (cover == Cover.None && convex.core == Core.Point) continue;

    const isFlat = cover == Cover.None && !facet.activeEdges;
    if (isFlat && !isUnderFootprint(triangle, convex, reversed)) continue;
    clipAlong(a, b, contact.normal);
    if (cover == Cover.Face) {
      contact.addScaled(lowest, outward, depth / 2).add(contact, triangle.anchor);
      contact.depth = depth;
      includeDeepest(contact);
    }
    const isKept = keepManifold(a, b, isShallow(depth) && (cover != Cover.None || reaches(depth)));
    if (isKept && cover == Cover.Face && depth < 0) return true;
    if (abs(height) > scene.depthLimit) break;
  }
  return isSettled;
}

/** A corner that sinks in beside a seam leaves each child soonest sideways, yet rests on their faces. */
function collideWithChildFaces(a: Convex, b: Convex, isOfA: bool): void {
  const child = isOfA ? a : b;
  if (!(isOfA ? scene.a : scene.b).isCompound || child.core == Core.Triangle) return;
  for (let face = 0; face < 6; face++) {
    reversed.scale(reversed.normalise(child.column(face >> 1)), face & 1 ? -1 : 1);
    if (!findFace(outward, child, reversed)) continue;
    const depth = depthAlong(a, b, outward.scale(outward, isOfA ? 1 : -1));
    if (depth > scene.depthLimit) continue;
    clipAlong(a, b, outward);
    keepManifold(a, b, reaches(depth));
  }
}

/** How far a mesh rises past a triangle along `contact`'s normal. Other pieces cannot tell. */
function riseOf(piece: Convex, isOfA: bool, angle: f64): f64 {
  if (piece.core != Core.Triangle) return 0;
  return facetOf(piece, isOfA).riseAlong(outward.scale(contact.normal, isOfA ? 1 : -1), angle);
}

function collideWithHalfSpace(a: Convex, b: Convex, distance: f64): void {
  if (distance == -Infinity) {
    scene.isEndless = true;
    return;
  }
  manifold.count = 0;
  if (a.isHalfSpace != b.isHalfSpace) clipAlong(a, b, overlap.normal);
  includeDeepest(setWitness(contact, overlap));
  keepManifold(a, b, true);
}

/** Features that are further apart than `reach`, or overlap by more, do not count. */
export function collidePieces(a: Convex, b: Convex, reach: f64): void {
  const isTriangleA = a.core == Core.Triangle;
  const isTriangleB = b.core == Core.Triangle;
  if (isTriangleA && isTriangleB) return collideTriangles(a, b, reach);
  const hasHalfSpace = a.isHalfSpace || b.isHalfSpace;
  contact.partA = a.part;
  contact.partB = b.part;
  if ((isTriangleA || isTriangleB) && !hasHalfSpace && collideWithFace(a, b, isTriangleA)) return;

  const distance = measureOverlap(a, b, scene.widestGap, NO_CACHE, overlap);
  if (distance == Infinity) return;
  if (hasHalfSpace) return collideWithHalfSpace(a, b, distance);
  setWitness(contact, overlap);
  const angle = normalError(a, b);
  const rise = scene.admits(contact.depth, contact.normal)
    ? max(riseOf(a, true, angle), riseOf(b, false, angle))
    : 1;
  if (rise <= LIKE_SLOPE && keepAround(a, b, contact, rise <= angle)) return;
  if (distance > scene.slack) return;
  collideWithChildFaces(a, b, true);
  collideWithChildFaces(a, b, false);
}
