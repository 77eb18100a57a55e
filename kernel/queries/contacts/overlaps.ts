// Which overlaps are real. Features that face each other may seem to overlap from the far side of a
// sheet, or across two thin parts that are apart. So each pair of pieces that do meet takes the
// shallowest region that would part it, and an overlap that none takes is no contact.
import { Triangle } from '../../math/triangle';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { liesInside } from '../../midphase/nested-shapes';
import { depthAlong } from '../../narrowphase/clip';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { trianglesMeet } from '../../predicates/triangles';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Trait } from '../../shapes/shape';
import { takeStep } from './clock';
import { NO_REGION, Region, regions } from './regions';
import { scene } from './scene';
import { forEachSuspect } from './suspects';
import { LIKE_NORMAL, SAME_ANGLE } from './tolerances';

/** In a hollow, several regions lift a piece together, so one is allowed this multiple of its depth. */
const SHARED_LIFT: f64 = 2;

/** And its overlap curves out of the region's plane, by up to this multiple. */
const HOLLOW_RISE: f64 = 4;

const unused = Static.of<Proximity>();
const moved = Static.of<Convex>();
const triangleA = Static.of<Triangle>();
const triangleB = Static.of<Triangle>();
const offset = Static.of<Vec3>();
const reversed = Static.of<Vec3>();

/** The shallowest region that is not a gap. */
let first = 0;
let hasMet = false;
let isAccounted = false;

/** Whether a piece comes near a region's plane. Any move would part small pieces elsewhere. */
function isBeside(piece: Convex, region: Region): bool {
  const limit = HOLLOW_RISE * abs(region.depth) + 2 * SAME_ANGLE * scene.size + scene.slack;
  const height = offset.subtract(piece.anchor, region.deepest).dot(region.normal);
  if (abs(height) <= limit) return true;
  return (
    abs(height) - piece.extentAlong(reversed.scale(region.normal, -copysign(1.0, height))) <= limit
  );
}

function cornersOf(out: Triangle, piece: Convex): Triangle {
  for (let i = 0; i < 3; i++) out.corner(i).add(piece.vertex(offset, i), piece.anchor);
  return out;
}

function parts(region: Region, a: Convex, b: Convex, multiple: f64): bool {
  if (!isBeside(a.reach < b.reach ? a : b, region)) return false;
  const length = multiple * max(region.depth, 0) + scene.tie;
  if (depthAlong(a, b, region.normal) < length) return true;
  moved.assign(b);
  moved.anchor.addScaled(b.anchor, region.normal, length);
  if (a.core != Core.Triangle || b.core != Core.Triangle)
    return !separate(a, moved, 0, 0, NO_CACHE, unused);
  return !trianglesMeet(cornersOf(triangleA, a), cornersOf(triangleB, moved));
}

function shallowestParting(a: Convex, b: Convex, multiple: f64): Region {
  for (let i = first; i < regions.count; i++) {
    if (parts(regions.at(i), a, b, multiple)) return regions.at(i);
  }
  return NO_REGION;
}

function visitPieces(a: Convex, b: Convex): void {
  if (!takeStep()) return cutoff.stop();

  // Mostly there is one overlap, and it does not matter whether the pairs that it parts do meet.
  if (hasMet && regions.at(first).isNeeded && parts(regions.at(first), a, b, 1)) return;
  if (!separate(a, b, 2 * scene.slack, 2 * scene.slack, NO_CACHE, unused)) return;
  hasMet = true;
  let region = shallowestParting(a, b, 1);
  if (region == NO_REGION) region = shallowestParting(a, b, SHARED_LIFT);
  if (region == NO_REGION) isAccounted = false;
  else region.isNeeded = 1;
}

function visitChildren(a: PosedShape, b: PosedShape): void {
  // What overlaps a half-space has no other way out, so its region is needed from the start.
  if (a.shape.is(Trait.Unbounded) || b.shape.is(Trait.Unbounded)) return;
  hasMet = false;
  forEachSuspect(a, b, visitPieces);
  if (!hasMet && !cutoff.isStopped && liesInside(a, b)) isAccounted = false;
}

/** A region that is no deeper than a needed one of like normal is another foot of the same stance. */
function isReal(index: i32): bool {
  const region = regions.at(index);
  if (region.depth < -scene.slack) return true;
  for (let i = 0; i < regions.count; i++) {
    const other = regions.at(i);
    if (!other.isNeeded || other.depth < region.depth - scene.tie) continue;
    if (other.normal.dot(region.normal) >= LIKE_NORMAL) return true;
  }
  return false;
}

/** Removes the overlaps that are not real. Returns whether the rest account for all that meets. */
export function chooseOverlaps(doShapesMeet: bool): bool {
  regions.sort();
  first = 0;
  while (first < regions.count && regions.at(first).depth < -scene.tie) first++;
  if (first == regions.count) return !doShapesMeet;
  isAccounted = true;
  cutoff.distance = 2 * scene.slack;
  forEachChildPair(scene.a, scene.b, visitChildren);
  for (let i = regions.count - 1; i >= first; i--) if (!isReal(i)) regions.remove(i);
  return !doShapesMeet || (isAccounted && regions.count > 0);
}
