// The normals along which a convex piece may meet another piece: a triangle's own, the pair's
// shortest way apart, and the faces of a compound's child.

import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { depthAlong, findFace } from '../../narrowphase/clip';
import { FACE_ID, mixIds } from '../../narrowphase/contact';
import { measureOverlap } from '../../narrowphase/epa';
import { bearsAtOnePoint, vertexId } from '../../narrowphase/feature';
import { isPastSide } from '../../narrowphase/flat-side';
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
  keepSupport,
  normalError,
  reaches,
} from './manifolds';
import { scene } from './scene';
import { suspect } from './suspects';
import { LIKE_SLOPE, SHALLOW } from './tolerances';
import { collideTriangles } from './triangle-pair';
import {
  contact,
  deepestCorner,
  depths,
  lookForFlatSide,
  measureDirectly,
  measurePieces,
  sideNormal,
} from './way-apart';

const overlap = Static.of<Proximity>();
const outward = Static.of<Vec3>();
const reversed = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const lowest = Static.of<Vec3>();

/** Of the pair in hand, if a region has taken its lowest point on the triangle's face. */
let depthOfFace: f64 = 0;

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
function collideWithFace(a: Convex, b: Convex, isOfA: bool, reach: f64): bool {
  const triangle = isOfA ? a : b;
  const convex = isOfA ? b : a;
  const facet = facetOf(triangle, isOfA);
  const height = offset.subtract(convex.anchor, triangle.anchor).dot(facet);
  const nearEdges = facet.activeEdgesNear(convex, offset, reach + scene.tie);
  let isSettled = !(nearEdges & ~facet.edgesFoldedTowards(offset, nearEdges));
  let gap = -Infinity;
  for (let pass = 0; pass < 2 && facet.hasFace; pass++) {
    const isNearSide = pass == 0;
    const side = copysign(1.0, isNearSide ? height : -height);
    outward.scale(facet, side);
    contact.normal.scale(outward, isOfA ? 1 : -1);
    convex.support(lowest, reversed.scale(facet, -side));
    lowest.addScaled(lowest, reversed, convex.rounding).add(lowest, offset);
    const depth = -lowest.dot(outward);
    if (depth < -scene.widestGap) return true;
    if (isNearSide) gap = -depth;
    if (!isNearSide && depth > scene.depthLimit) break;

    if (!isShallow(depth) && depth <= scene.depthLimit) isSettled = false;

    const cover = facet.coverOf(lowest, outward, depth);
    if (cover == Cover.None && bearsAtOnePoint(convex, facet)) continue;

    const isFlat = cover == Cover.None && !nearEdges;
    if (isFlat && !isUnderFootprint(triangle, convex, reversed)) continue;
    if (cover == Cover.None && !isFlat && isPastSide(triangle, convex, scene.widestGap)) continue;
    clipAlong(a, b, contact.normal);
    if (cover == Cover.Face) {
      contact.addScaled(lowest, outward, depth / 2).add(contact, triangle.anchor);
      contact.depth = depth;
      includeDeepest(contact);
    }
    const isKept = keepManifold(a, b, isShallow(depth) && (cover != Cover.None || reaches(depth)));
    if (isKept && cover == Cover.Face && isNearSide) {
      depthOfFace = depth;
      // The core is clear of the face, so nothing of the triangle is nearer to it.
      if (depth < convex.rounding) isSettled = true;
    }
    if ((isSettled && depth < 0) || abs(height) > scene.depthLimit) break;
  }
  if (isSettled) suspect(a, b, gap);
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

function collideWithHalfSpace(a: Convex, b: Convex): void {
  const distance = measureOverlap(a, b, scene.widestGap, NO_CACHE, overlap);
  if (distance == Infinity) return;
  suspect(a, b, distance);
  if (distance == -Infinity) {
    scene.isEndless = true;
    return;
  }
  manifold.count = 0;
  if (a.isHalfSpace != b.isHalfSpace) clipAlong(a, b, overlap.normal);
  includeDeepest(setWitness(contact, overlap));
  keepManifold(a, b, true);
}

/** Takes the manifold along `contact`'s normal, if the surfaces allow. Returns whether a region has it. */
function collideAlongWayApart(a: Convex, b: Convex, hasPoint: bool): bool {
  if (!scene.admits(contact.depth, contact.normal)) return false;
  const angle = normalError(a, b);
  const rise = max(riseOf(a, true, angle), riseOf(b, false, angle));
  if (rise > LIKE_SLOPE) return false;
  if (hasPoint) return keepAround(a, b, contact, rise <= angle);
  clipAlong(a, b, contact.normal);
  if (manifold.greatestDepth >= contact.depth - scene.slack)
    return keepManifold(a, b, rise <= angle);
  return measurePieces(a, b) && collideAlongWayApart(a, b, true);
}

/** Tells the scene how deep a pair is. False if there is no use in going on. */
function noteDepth(a: Convex, b: Convex, depth: f64): bool {
  suspect(a, b, -depth);
  if (depth > scene.depthLimit && scene.canDeepen) scene.isTooShallow = true;
  return !scene.isTooShallow && depth >= -scene.widestGap;
}

/** For a triangle of a curved mesh, wholly over a flat side. Returns whether that settles the pair. */
function collideWithFlatSide(a: Convex, b: Convex, isOfA: bool): bool {
  const triangle = isOfA ? a : b;
  const facet = facetOf(triangle, isOfA);
  if (!lookForFlatSide(triangle, facet, isOfA ? b : a)) return false;
  const depth = deepestCorner();
  if (!noteDepth(a, b, depth)) return true;
  if (depth > scene.depthLimit) return false;
  contact.normal.scale(sideNormal, isOfA ? 1 : -1);
  const angle = normalError(a, b);
  const rise = facet.riseAlong(sideNormal, angle);
  if (rise <= angle) {
    clipAlong(a, b, contact.normal);
    return keepManifold(a, b, true);
  }
  contact.curves = 0;
  for (let i = 0; i < 3 && rise <= LIKE_SLOPE; i++) {
    contact.depth = depths.get(i);
    if (contact.depth < scene.leastDepth(contact.normal)) continue;
    contact
      .addScaled(facet.corner(i), sideNormal, -contact.depth / 2)
      .add(contact, triangle.anchor);
    contact.id = isOfA ? mixIds(vertexId(a, i), FACE_ID) : mixIds(FACE_ID, vertexId(b, i));
    keepSupport(contact);
  }
  return true;
}

/** Features that are further apart than `reach`, or overlap by more, do not count. */
export function collidePieces(a: Convex, b: Convex, reach: f64): void {
  const isTriangleA = a.core == Core.Triangle;
  const isTriangleB = b.core == Core.Triangle;
  if (isTriangleA && isTriangleB) return collideTriangles(a, b, reach);
  if (a.isHalfSpace || b.isHalfSpace) return collideWithHalfSpace(a, b);
  contact.partA = a.part;
  contact.partB = b.part;
  depthOfFace = Infinity;
  let hasPoint = true;
  if (isTriangleA || isTriangleB) {
    if (collideWithFlatSide(a, b, isTriangleA) || collideWithFace(a, b, isTriangleA, reach)) return;
    hasPoint = isTriangleA ? !measureDirectly(a, b, 1) : !measureDirectly(b, a, -1);
  }
  if (hasPoint && !measurePieces(a, b)) return;
  const depth = contact.depth;
  if (!noteDepth(a, b, depth) || abs(depth - depthOfFace) <= scene.slack) return;
  if (collideAlongWayApart(a, b, hasPoint) || depth < -scene.slack) return;
  collideWithChildFaces(a, b, true);
  collideWithChildFaces(a, b, false);
}
