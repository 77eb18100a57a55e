// Conservative advancement of two convex pieces (Mirtich, 1996): find a plane between them, step
// as far as it surely lasts, and repeat. Contact does not end it; only reaching the hit gap does.
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { measureOverlap } from '../../narrowphase/epa';
import { facesAway } from '../../narrowphase/half-space';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { bodyA, bodyB, Region } from './body';
import { extrude, extrusionDepth } from './extrusion';
import { safeStep, Step } from './safe-step';
import { AxisList, gapAlong } from './separating-axes';
import { thresholds } from './thresholds';
import { PLANE_TIE_SLOPS, SAME_CONTACT_COSINE } from '../../math/tolerances';

/** A pair takes under ten steps as a rule. Those beyond this come out of the cast's allowance. */
const FREE_STEPS = 64;

/** Enough for pieces that rub all the way at a gap of 1e-8 of their size. */
const SPARE_STEPS = 1 << 16;

const normals = AxisList.reserve();
const nearest = Static.of<Proximity>();
const overlap = Static.of<Proximity>();
const contact = Static.of<Proximity>();
const lastNormal = Static.of<Vec3>();
const step = Static.of<Step>();

// What the planes tried at the present time have shown. The widest gap's normal is `nearest`'s.
const longest = Static.of<Step>();
let widestGap: f64 = 0;
let faceGap: f64 = 0;
let remaining: f64 = 0;

/** What a cast has found so far, over all of its pairs of pieces. */
@unmanaged
export class Cast {
  /** The best hit. Its point is `pointA`, and its `distance` is its time of impact. */
  impact: Proximity;
  /** From A to B; zero until a pair of pieces in contact has been cleared. */
  restingNormal: Vec3;
  /** When the best hit reaches the hit gap. Nothing later matters. */
  maxTime: f64;
  /** Negative once it has given up. */
  spareSteps: i32;

  start(impact: Proximity, restingNormal: Vec3): void {
    this.impact = impact;
    this.restingNormal = restingNormal.set(0, 0, 0);
    this.maxTime = 1;
    this.spareSteps = SPARE_STEPS;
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

/** Returns the index of the first that lasts to the end, or else -1. */
function tryListed(a: Convex, b: Convex, axes: AxisList): i32 {
  for (let i = 0; i < axes.count; i++) {
    tryPlane(axes.at(i), gapAlong(a, b, axes.at(i)));
    if (longest.duration == remaining) return i;
  }
  return -1;
}

/** So close, the nearest points say little about the normal, so other planes are tried too. */
function tryContactPlanes(cast: Cast, a: Convex, b: Convex, hasLastNormal: bool): void {
  overlap.normal.copy(nearest.normal);
  const lasting = tryListed(a, b, normals.ofFaces(a, b));
  if (lasting >= 0 && gapAlong(a, b, normals.at(lasting)) <= thresholds.tolerance) {
    cast.restingNormal.copy(normals.at(lasting));
  }
  faceGap = widestGap;
  // The nearest points of a ball's core are far enough apart to give a good normal.
  if (a.rounding + b.rounding == 0 && longest.duration < remaining)
    tryListed(a, b, normals.ofEdges(a, b));
  if (longest.duration == remaining) return;
  if (nearest.distance == 0) measureOverlap(a, b, Infinity, NO_CACHE, overlap);
  tryPlane(overlap.normal, gapAlong(a, b, overlap.normal));
  if (hasLastNormal) tryPlane(lastNormal, gapAlong(a, b, lastNormal));
}

function recordHit(cast: Cast, time: f64): void {
  const hitsFace = faceGap >= widestGap - PLANE_TIE_SLOPS * thresholds.slop;
  if (hitsFace && contact.normal.dot(nearest.normal) < SAME_CONTACT_COSINE)
    contact.normal.copy(nearest.normal);
  cast.impact.copy(contact);
  cast.maxTime = time;
}

function recordContact(time: f64): void {
  contact.copy(nearest);
  contact.pointA.lerp(nearest.pointA, nearest.pointB, 0.5);
  contact.distance = time;
}

/** Records a hit if two pieces, which do not hit before `start`, do so before the best one so far. */
export function castPieces(cast: Cast, pieceA: Region, pieceB: Region, start: f64): void {
  let inContact = false;
  let needsExtrusion = thresholds.hitGap < 0;
  let extrusionA: f64 = 0;
  let extrusionB: f64 = 0;
  for (let time = start, steps = 0; time < cast.maxTime; time += longest.duration, steps++) {
    if (steps >= FREE_STEPS && --cast.spareSteps < 0) {
      cast.maxTime = 0;
      return;
    }
    const a = bodyA.place(pieceA, time);
    const b = bodyB.place(pieceB, time);
    remaining = cast.maxTime - time;
    widestGap = faceGap = -Infinity;
    longest.duration = 0;
    separate(a, b, Infinity, 0, NO_CACHE, nearest);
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
      tryContactPlanes(cast, a, b, steps > 0);
    }
    if (longest.duration == remaining) return;

    if (!inContact) recordContact(time);
    // With no step, the hit gap is reached, or half-spaces are about to tilt into each other.
    if (longest.duration == 0) return recordHit(cast, time);
    inContact = widestGap <= thresholds.tolerance && !longest.isApproach;
    lastNormal.copy(nearest.normal);
  }
}
