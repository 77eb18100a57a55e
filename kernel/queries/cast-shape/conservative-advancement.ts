// Conservative advancement of two convex pieces (Mirtich, 1996): find a plane between them, step
// as far as it surely lasts, and repeat. Contact does not end it; only reaching the hit gap does.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { measureOverlap } from '../../narrowphase/epa';
import { facesAway } from '../../narrowphase/half-space';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { WarmStart } from '../../narrowphase/warm-start';
import { Convex } from '../../shapes/convex';
import { bodyA, bodyB, Region } from './body';
import { extrude, extrusionDepth, isTriangle } from './extrusion';
import { crossingSpeed, grazes, grazesUnlisted } from './grazing';
import { runsAlong } from './resting-plane';
import { safeStep, Step } from './safe-step';
import { AxisList, gapAlong } from './separating-axes';
import { thresholds, Thresholds } from './thresholds';
import { PLANE_TIE_SLOPS, SAME_CONTACT_COSINE } from '../../math/tolerances';

/** A pair takes under ten steps as a rule. Those beyond this come out of the cast's allowance. */
const FREE_STEPS = 64;

/** Once this many more are spent, slow pairs are taken to rub. */
const STRICT_STEPS = 1 << 10;

/** And after these, a pair that still cannot be shown to pass counts as a hit, which is never late. */
const MOST_STEPS = 1 << 16;

const normals = AxisList.reserve();
const nearest = Static.of<Proximity>();
const overlap = Static.of<Proximity>();
const contact = Static.of<Proximity>();
const lastNormal = Static.of<Vec3>();
const velocity = Static.of<Vec3>();
const step = Static.of<Step>();
const lastFeatures = Static.of<WarmStart>();
const strict = Static.of<Thresholds>();

// What the planes tried at the present time have shown. The widest gap's normal is `nearest`'s.
const longest = Static.of<Step>();
let widestGap: f64 = 0;
let faceGap: f64 = 0;
/** Of the listed planes, the one that a straight path crosses last, and in how long. */
const entryNormal = Static.of<Vec3>();
let entryTime: f64 = 0;
let remaining: f64 = 0;
let isLoose = false;

/** What a cast has found so far, over all of its pairs of pieces. */
@unmanaged
export class Cast {
  /** The best hit. Its point is `pointA`, and its `distance` is its time of impact. */
  impact: Proximity;
  /** From A to B; zero until a pair of pieces in contact has slid along a plane. */
  restingNormal: Vec3;
  /** When the best hit reaches the hit gap. Nothing later matters. */
  maxTime: f64;
  /** Beyond the free steps of each pair. */
  stepsSpent: i32;

  start(impact: Proximity, restingNormal: Vec3): void {
    this.impact = impact;
    this.restingNormal = restingNormal.set(0, 0, 0);
    this.maxTime = 1;
    this.stepsSpent = 0;
    impact.distance = Infinity;
  }
}

function tryPlane(normal: Vec3, gap: f64): void {
  // Among equals the first wins, and faces come first because their normals are exact.
  if (gap > widestGap + PLANE_TIE_SLOPS * thresholds.slop) nearest.normal.copy(normal);
  widestGap = greater(widestGap, gap);
  if (gap <= thresholds.nearHitGap || longest.duration == remaining) return;
  safeStep(step, normal, gap, remaining);
  longest.lengthenTo(step);
}

function tryContactPlane(a: Convex, b: Convex, normal: Vec3): f64 {
  const gap = gapAlong(a, b, normal);
  tryPlane(normal, gap);
  if (longest.duration < remaining && grazes(normal, gap, remaining)) longest.duration = remaining;
  return gap;
}

/** A plane is crossed when its gap is gone or, from a start in touch, at the hit gap. */
function roomOf(gap: f64): f64 {
  return gap - lesser(thresholds.hitGap, 0);
}

function isCrossedLater(gap: f64, closing: f64): bool {
  return closing > 0 && roomOf(gap) > entryTime * closing + PLANE_TIE_SLOPS * thresholds.slop;
}

/** Returns the index of the first that lasts to the end, or else -1. */
function tryListed(a: Convex, b: Convex, axes: AxisList): i32 {
  for (let i = 0; i < axes.count; i++) {
    const gap = tryContactPlane(a, b, axes.at(i));
    if (longest.duration == remaining) return i;
    const closing = crossingSpeed(axes.at(i));
    if (!isCrossedLater(gap, closing)) continue;
    entryTime = roomOf(gap) / closing;
    entryNormal.copy(axes.at(i));
  }
  return -1;
}

/** So close, the nearest points say little about the normal, so other planes are tried too. */
function tryKnownPlanes(cast: Cast, a: Convex, b: Convex, hasLastNormal: bool): void {
  entryTime = -Infinity;
  const lasting = tryListed(a, b, normals.ofFaces(a, b));
  if (lasting >= 0 && gapAlong(a, b, normals.at(lasting)) <= thresholds.tolerance) {
    if (runsAlong(normals.at(lasting), remaining)) cast.restingNormal.copy(normals.at(lasting));
  }
  faceGap = widestGap;
  // The nearest points of a ball's core are far enough apart to give a good normal.
  const isSharp = a.rounding + b.rounding == 0;
  if (isSharp && hasLastNormal) tryContactPlane(a, b, lastNormal);
  if (isSharp && longest.duration < remaining) tryListed(a, b, normals.ofEdges(a, b));
}

function trySearchedPlanes(a: Convex, b: Convex, hasLastNormal: bool): void {
  if (nearest.distance == 0) measureOverlap(a, b, Infinity, NO_CACHE, overlap);
  tryContactPlane(a, b, overlap.normal);
  if (hasLastNormal && a.rounding + b.rounding > 0) tryContactPlane(a, b, lastNormal);
}

function recordHit(cast: Cast, time: f64): void {
  const hitsFace = faceGap >= widestGap - PLANE_TIE_SLOPS * thresholds.slop;
  if (hitsFace && contact.normal.dot(nearest.normal) < SAME_CONTACT_COSINE)
    contact.normal.copy(nearest.normal);
  // Corners that meet give any normal between those of their faces, but the path enters by one face.
  const closing = crossingSpeed(nearest.normal);
  if (entryTime > -Infinity && !isCrossedLater(widestGap, closing))
    contact.normal.copy(entryNormal);
  cast.impact.copy(contact);
  cast.maxTime = time;
}

function recordContact(time: f64): void {
  contact.copy(nearest);
  contact.pointA.lerp(nearest.pointA, nearest.pointB, 0.5);
  contact.distance = time;
}

/** Two triangles cannot be given room, for they would pass through each other. */
function rubs(a: Convex, b: Convex): bool {
  return !isLoose && widestGap < thresholds.flush && !(isTriangle(a) && isTriangle(b));
}

/**
 * Where faces meet, all of their pieces hit together. On a straight path, the plane of the best hit
 * shows at once that the placed ones get no closer by then. It needs a hit gap above zero.
 */
function hitsNoSooner(cast: Cast, a: Convex, b: Convex): bool {
  if (cast.impact.distance == Infinity || thresholds.hitGap < 0) return false;
  if (a.isHalfSpace || b.isHalfSpace) return false;
  const normal = cast.impact.normal;
  const closing = velocity.subtract(bodyA.motion.velocity, bodyB.motion.velocity).dot(normal);
  const leastGap = gapAlong(a, b, normal) - greater(closing, 0) * remaining;
  return leastGap > thresholds.hitGap - thresholds.slop / 2;
}

function advance(cast: Cast, pieceA: Region, pieceB: Region, start: f64): void {
  const isStraight = bodyA.motion.onlyTranslates && bodyB.motion.onlyTranslates;
  let inContact = false;
  let needsExtrusion = thresholds.hitGap < 0;
  let extrusionA: f64 = 0;
  let extrusionB: f64 = 0;
  entryTime = -Infinity;
  lastFeatures.set(0, 0, 0);
  for (let time = start, steps = 0; time < cast.maxTime; time += longest.duration, steps++) {
    const a = bodyA.place(pieceA, time);
    const b = bodyB.place(pieceB, time);
    if (steps >= FREE_STEPS && ++cast.stepsSpent > STRICT_STEPS && rubs(a, b)) {
      needsExtrusion = true;
      memory.copy(addressOf(strict), addressOf(thresholds), offsetof<Thresholds>());
      isLoose = true;
      thresholds.loosen();
    }
    remaining = cast.maxTime - time;
    if (steps == 0 && isStraight && hitsNoSooner(cast, a, b)) return;
    widestGap = faceGap = -Infinity;
    const lastStep = longest.duration;
    longest.duration = 0;
    separate(a, b, Infinity, 0, lastFeatures, nearest);
    const gap = gapAlong(a, b, nearest.normal);
    if (a.isHalfSpace || b.isHalfSpace) {
      if (!a.isHalfSpace || !b.isHalfSpace || facesAway(a, b)) tryPlane(nearest.normal, gap);
    } else if (gap > thresholds.tolerance) {
      needsExtrusion = thresholds.hitGap < 0;
      tryPlane(nearest.normal, gap);
    } else {
      if (needsExtrusion) {
        // Decided once: later the pieces may have crossed, and be on each other's far side.
        extrusionA = extrusionDepth(a, bodyA.posedMesh, b, bodyB.posedMesh);
        extrusionB = extrusionDepth(b, bodyB.posedMesh, a, bodyA.posedMesh);
        needsExtrusion = false;
      }
      extrude(a, extrusionA);
      extrude(b, extrusionB);
      if (extrusionA != 0 || extrusionB != 0) nearest.distance = 0;
      overlap.normal.copy(nearest.normal);
      // On a straight path the known planes stay as they were, and the last step has used them up.
      if (inContact && isStraight) entryTime -= lastStep;
      else tryKnownPlanes(cast, a, b, steps > 0);
      if (longest.duration < remaining) trySearchedPlanes(a, b, steps > 0);
    }
    if (longest.duration == remaining) return;

    if (!inContact) recordContact(time);
    // With no step, the hit gap is reached, or half-spaces are about to tilt into each other.
    if (longest.duration == 0 && grazesUnlisted(nearest.normal, remaining)) return;
    if (longest.duration == 0 || (steps >= FREE_STEPS && cast.stepsSpent > MOST_STEPS))
      return recordHit(cast, time);
    inContact = widestGap <= thresholds.tolerance && !longest.isApproach;
    lastNormal.copy(nearest.normal);
  }
}

/** Records a hit if two pieces, which do not hit before `start`, do so before the best one so far. */
export function castPieces(cast: Cast, pieceA: Region, pieceB: Region, start: f64): void {
  isLoose = false;
  advance(cast, pieceA, pieceB, start);
  if (isLoose) memory.copy(addressOf(thresholds), addressOf(strict), offsetof<Thresholds>());
}
