// What one pair of pieces adds to the regions of two concave shapes.
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { cutoff } from '../../midphase/cutoff';
import {
  BEARING_ANGLE,
  bearingDepth,
  BEARS,
  facingAlong,
  findBearing,
  isSteep,
  mayBear,
} from './bearing';
import { depthAlong } from '../../narrowphase/clip';
import { addWitness, features, keepDepths, manifold } from './convex-pair';
import { Contact } from '../../narrowphase/contact';
import { facesOut, isExposed } from './exposure';
import { Piece } from './pieces';
import { addToRegions, markPlace, regionAt, regionCount, wouldJoin } from './regions';
import { scene } from './scene';
import { isGhost } from './sieve';
import { SAME_NORMAL } from './tolerances';

/** What became of a pair. */
export enum Verdict {
  /** It is out of reach, or its points are in a region. */
  Settled,
  /** It gave a true normal that no region had. */
  Founded,
  /** Its own normal is not one of the shapes', or nothing accounts for its overlap. */
  Doubtful,
  /** Two half-spaces. */
  Endless,
}

/** Manifolds less than twice this share of the smaller shape apart are in one place. */
const LINK: f64 = 0.05;

/** Past this share of the smaller shape, one face's depth says little about the way out. */
const SHALLOW: f64 = 0.1;

/** In a hollow, several regions lift a piece together, so one is allowed this multiple of its depth. */
const SHARED_LIFT: f64 = 2;

const overlap = Static.of<Proximity>();
const unused = Static.of<Proximity>();
const normal = Static.of<Vec3>();
const reversed = Static.of<Vec3>();
const point = Static.of<Vec3>();
const saved = Static.of<Vec3>();

/** The signed distance that the last `surveyPair` measured; Infinity if it had no need to. */
export let surveyedGap: f64 = 0;

/** Puts the manifold's points that are within the margin into a region. */
export function keepManifold(): void {
  if (manifold.count == 0) return;
  markPlace(manifold, LINK * scene.size + scene.slack);
  keepDepths(scene.leastDepth(manifold.at(0).normal), Infinity);
  if (manifold.count > 0) addToRegions(manifold);
}

function clipAlong(a: Piece, b: Piece, direction: Vec3): void {
  features.find(a, b, direction);
  features.clip(manifold, scene.slack);
}

/** The mean of the manifold's points from `least` deep, on A (`way` 1) or on B (-1). */
function meanOnSurface(least: f64, way: f64): Vec3 {
  const origin = manifold.at(0);
  let count: f64 = 0;
  point.set(0, 0, 0);
  for (let i = 0; i < manifold.count; i++) {
    const contact = manifold.at(i);
    if (contact.depth < least) continue;
    point.add(point, saved.subtract(contact, origin));
    point.addScaled(point, normal, (way * contact.depth) / 2);
    count++;
  }
  return point.addScaled(origin, point, 1 / count);
}

/** Whether both shapes have `normal` at the manifold: in the middle of a face, else where deepest. */
function isTrueNormal(a: Piece, b: Piece): bool {
  const deepest = manifold.greatestDepth - scene.slack;
  meanOnSurface(features.facingA >= SAME_NORMAL ? -Infinity : deepest, 1);
  if (!isExposed(scene.a, a, point, normal, b)) return false;
  meanOnSurface(features.facingB >= SAME_NORMAL ? -Infinity : deepest, -1);
  return isExposed(scene.b, b, point, reversed.scale(normal, -1), a);
}

/** Whether the manifold lies between the fronts of its faces, unlike a ceiling's along a floor's normal. */
function facesEachOther(a: Piece, b: Piece): bool {
  if (features.facingA >= BEARS && !facesOut(scene.a, a, meanOnSurface(-Infinity, 1), normal))
    return false;
  reversed.scale(normal, -1);
  return features.facingB < BEARS || facesOut(scene.b, b, meanOnSurface(-Infinity, -1), reversed);
}

/** Keeps a manifold along a borrowed normal. Only one that starts a region is worth testing. */
function keepBorrowed(a: Piece, b: Piece): bool {
  if (manifold.greatestDepth < scene.leastDepth(normal)) return true;
  markPlace(manifold, LINK * scene.size + scene.slack);
  if (!wouldJoin(normal) && !facesEachOther(a, b)) return false;
  keepManifold();
  return true;
}

/** Two-sided triangles in one plane cannot tell which is on top. */
function isAmbiguous(a: Piece, b: Piece): bool {
  if (!a.hasFace || !b.hasFace) return false;
  if (abs(depthAlong(a, b, normal)) > scene.slack) return false;
  if (abs(depthAlong(a, b, reversed.scale(normal, -1))) > scene.slack) return false;
  normal.copy(reversed);
  const isTrueReversed = isTrueNormal(a, b);
  normal.scale(normal, -1);
  return isTrueReversed;
}

/** Sets `normal` to one of the four sides of two triangles. False if that piece has none. */
function chooseSide(a: Piece, b: Piece, side: i32): bool {
  if (!(side < 2 ? a.hasFace : b.hasFace)) return false;
  normal.scale(side < 2 ? a.face : b.face, side & 1 ? -1 : 1);
  return true;
}

/** Whether the piece that meets the face along `normal` is deepest over it, and truly so. */
function restsOnFace(a: Piece, b: Piece, depth: f64): bool {
  clipAlong(a, b, normal);
  return manifold.greatestDepth >= depth - scene.slack && isTrueNormal(a, b) && !isAmbiguous(a, b);
}

/** Adds the pair's points along the normal of a region that it bears on. False if there is none. */
function extendRegion(a: Piece, b: Piece, cosine: f64): bool {
  const index = findBearing(a, b, cosine);
  if (index < 0) return false;
  const region = regionAt(index);
  normal.copy(region.deepest.normal);
  // Until its own normal has been tried, a triangle that is not square to the region's may be a wall.
  const mayBeWall = cosine > BEARS && (isSteep(a, normal, cosine) || isSteep(b, normal, cosine));
  if (!mayBeWall && region.surrounds(a, b, bearingDepth)) return true;
  clipAlong(a, b, normal);
  return manifold.count > 0
    ? keepBorrowed(a, b)
    : min(features.facingA, features.facingB) >= cosine;
}

/**
 * A tilted face that overhangs the other dips below every region, but not where the two overlap.
 * Adds the points there to the deepest region that the pair bears on.
 */
function extendWhereOverlapping(a: Piece, b: Piece): void {
  let depth = -Infinity;
  for (let i = 0; i < regionCount; i++) {
    const deepest = regionAt(i).deepest;
    if (deepest.depth <= depth || facingAlong(a, b, deepest.normal, BEARS) < BEARS) continue;
    depth = deepest.depth;
    normal.copy(deepest.normal);
  }
  if (depth == -Infinity || depthAlong(a, b, normal) < depth) return;
  clipAlong(a, b, normal);
  const excess = manifold.greatestDepth - depth;
  if (excess <= scene.tie) {
    keepBorrowed(a, b);
  } else if (
    excess <= BEARING_ANGLE * scene.size &&
    min(features.facingA, features.facingB) >= BEARS
  ) {
    // Faces that are almost in line part soonest sideways, which hides their deepest point.
    if (facesEachOther(a, b)) keepManifold();
  }
}

function surveyWithHalfSpace(a: Piece, b: Piece): Verdict {
  const distance = measureOverlap(a, b, cutoff.distance, NO_CACHE, overlap);
  if (abs(distance) == Infinity) return distance < 0 ? Verdict.Endless : Verdict.Settled;
  surveyedGap = distance;
  manifold.count = 0;
  if (a.isHalfSpace != b.isHalfSpace) clipAlong(a, b, overlap.normal);
  addWitness(overlap, overlap.normal);
  keepManifold();
  return Verdict.Settled;
}

function clipWithWitness(): void {
  features.clip(manifold, scene.slack);
  if (manifold.greatestDepth < -overlap.distance - scene.slack) addWitness(overlap, normal);
}

/** The first look at a pair: it counts if its own shortest way apart is a normal of both shapes. */
export function surveyPair(a: Piece, b: Piece): Verdict {
  surveyedGap = Infinity;
  if (a.isHalfSpace || b.isHalfSpace) return surveyWithHalfSpace(a, b);
  if ((a.hasFace || b.hasFace) && extendRegion(a, b, SAME_NORMAL)) return Verdict.Settled;
  const depth = -measureOverlap(a, b, cutoff.distance, NO_CACHE, overlap);
  if (depth == -Infinity) return Verdict.Settled;
  surveyedGap = -depth;
  if (abs(depth) > scene.slack && isGhost(a, b, overlap.normal)) return Verdict.Doubtful;

  let snapped = -1;
  for (let side = 3; side >= 0; side--) {
    if (!chooseSide(a, b, side)) continue;
    if (normal.dot(overlap.normal) >= SAME_NORMAL) {
      snapped = side;
    } else if (abs(depth) <= scene.slack && depthAlong(a, b, normal) <= scene.slack) {
      // Pieces that just touch can part in many directions, and a face's is the likeliest to be true.
      if (!restsOnFace(a, b, depth)) continue;
      keepManifold();
      return Verdict.Founded;
    }
  }
  if (snapped < 0) normal.copy(overlap.normal);
  else chooseSide(a, b, snapped);
  features.find(a, b, normal);
  // Edges that are only nearly parallel are clipped to points beside them, so their crossing is tested.
  const hasFace = max(features.facingA, features.facingB) >= SAME_NORMAL;
  manifold.count = 0;
  if (hasFace) clipWithWitness();
  else addWitness(overlap, normal);
  if (!isTrueNormal(a, b) || isAmbiguous(a, b)) return Verdict.Doubtful;
  if (!hasFace) clipWithWitness();
  keepManifold();
  return Verdict.Founded;
}

/** Whether moving B by a multiple of a contact's depth parts the pair. */
function isPartedBy(a: Piece, b: Piece, contact: Contact, multiple: f64): bool {
  const length = multiple * max(contact.depth, 0) + scene.tie;
  if (depthAlong(a, b, contact.normal) < length) return true;
  saved.copy(b.anchor);
  b.anchor.addScaled(saved, contact.normal, length);
  const stillMeets = separate(a, b, 0, 0, NO_CACHE, unused);
  b.anchor.copy(saved);
  return !stillMeets;
}

function isPartedByRegion(a: Piece, b: Piece, shallowerThan: f64, multiple: f64): bool {
  for (let i = 0; i < regionCount; i++) {
    const deepest = regionAt(i).deepest;
    if (deepest.depth < -scene.slack || deepest.depth >= shallowerThan) continue;
    if (isPartedBy(a, b, deepest, multiple)) return true;
  }
  return false;
}

/** A corner that sinks in beside a seam leaves each triangle soonest sideways, yet rests on one. */
function foundOnFace(a: Piece, b: Piece): bool {
  for (let side = 0; side < 4; side++) {
    if (!chooseSide(a, b, side)) continue;
    const depth = depthAlong(a, b, normal);
    if (depth > SHALLOW * scene.size || !restsOnFace(a, b, depth)) continue;
    if (isPartedByRegion(a, b, depth - scene.tie, 1)) continue;
    keepManifold();
    return true;
  }
  return false;
}

/** The second look, with the true normals known: the pair widens a region, or is parted by one. */
export function settlePair(a: Piece, b: Piece, areApart: bool, mayFound: bool): Verdict {
  if (a.isHalfSpace || b.isHalfSpace) return Verdict.Settled;
  if (mayBear(a, b)) {
    if (extendRegion(a, b, BEARS)) return Verdict.Settled;
    extendWhereOverlapping(a, b);
  }
  if (areApart || !separate(a, b, 0, 0, NO_CACHE, unused)) return Verdict.Settled;
  if (mayFound && foundOnFace(a, b)) return Verdict.Founded;
  return isPartedByRegion(a, b, Infinity, SHARED_LIFT) ? Verdict.Settled : Verdict.Doubtful;
}
