// Conservative advancement of two convex pieces (Mirtich, 1996): find a plane between them, step
// as far as it surely lasts, and repeat. Contact does not end it; only reaching the floor does.
import { Convex } from '../../shapes/convex';
import { facesAway } from '../../narrowphase/half-space';
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { addBacking, backingDepth } from './backing';
import { bodyA, bodyB, Region } from './body';
import { levels } from './levels';
import { gapAlong, listEdgeNormals, listFaceNormals, normals } from './planes';
import { restingNormal } from './resting-plane';
import { isApproach, safeStep } from './safe-step';

/** A pair takes under ten steps as a rule. Those beyond this come out of the cast's allowance. */
const FREE_STEPS = 64;

/** Enough for pieces that rub all the way at a gap of 1e-8 of their size. */
const SPARE_STEPS = 1 << 16;

/** A normal further than this from that of the face that is hit was a seam's, passed on the way. */
const SAME_CONTACT_COSINE: f64 = 0.9;

/** Planes whose gaps differ by this share of a slop are equally good. */
const TIE: f64 = 0.125;

const nearest = Static.of<Proximity>();
const overlap = Static.of<Proximity>();
const contact = Static.of<Proximity>();
const lastNormal = Static.of<Vec3>();

/** The best hit so far. Its point is `pointA`, and its `distance` holds its time. */
export const impact = Static.of<Proximity>();

/** When the best hit reaches the floor. Nothing later matters. */
export let deadline: f64 = 1;

let spareSteps = 0;

// What the planes tried at the present time have shown. The widest gap's normal is `nearest`'s.
let widestGap: f64 = 0;
let faceGap: f64 = 0;
let longestStep: f64 = 0;
let longestIsApproach: bool = false;
let triesFaces = false;
let remaining: f64 = 0;

export function startImpacts(): void {
  deadline = 1;
  restingNormal.set(0, 0, 0);
  impact.distance = Infinity;
  spareSteps = SPARE_STEPS;
}

export function ranOutOfSteps(): bool {
  return spareSteps < 0;
}

function tryPlane(normal: Vec3, gap: f64): void {
  // Among equals the first wins, and faces come first because their normals are exact.
  if (gap > widestGap + TIE * levels.slop) nearest.normal.copy(normal);
  widestGap = greater(widestGap, gap);
  if (gap <= levels.nearFloor || longestStep == remaining) return;
  const step = safeStep(normal, gap, remaining);
  if (step <= longestStep) return;
  longestStep = step;
  longestIsApproach = isApproach;
  if (step == remaining && gap <= levels.tolerance && triesFaces) restingNormal.copy(normal);
}

function tryListed(a: Convex, b: Convex, count: i32): void {
  for (let i = 0; i < count && longestStep < remaining; i++) {
    tryPlane(normals.at(i), gapAlong(a, b, normals.at(i)));
  }
}

/** So close, the nearest points say little about the normal, so other planes are tried too. */
function tryContactPlanes(a: Convex, b: Convex, hasLastNormal: bool): void {
  overlap.normal.copy(nearest.normal);
  triesFaces = true;
  tryListed(a, b, listFaceNormals(a, b));
  triesFaces = false;
  faceGap = widestGap;
  // The nearest points of a ball's core are far enough apart to give a good normal.
  if (a.rounding + b.rounding == 0 && longestStep < remaining)
    tryListed(a, b, listEdgeNormals(a, b));
  if (longestStep == remaining) return;
  if (nearest.distance == 0) measureOverlap(a, b, Infinity, NO_CACHE, overlap);
  tryPlane(overlap.normal, gapAlong(a, b, overlap.normal));
  if (hasLastNormal) tryPlane(lastNormal, gapAlong(a, b, lastNormal));
}

function recordHit(time: f64): void {
  const hitsFace = faceGap >= widestGap - TIE * levels.slop;
  if (hitsFace && contact.normal.dot(nearest.normal) < SAME_CONTACT_COSINE)
    contact.normal.copy(nearest.normal);
  impact.copy(contact);
  deadline = time;
}

function recordContact(time: f64): void {
  contact.copy(nearest);
  contact.pointA.lerp(nearest.pointA, nearest.pointB, 0.5);
  contact.distance = time;
}

/** Updates `impact` if two pieces, which do not hit before `start`, do so before the deadline. */
export function castPieces(pieceA: Region, pieceB: Region, start: f64): void {
  let inContact = false;
  let needsBacking = levels.floor < 0;
  let backingA: f64 = 0;
  let backingB: f64 = 0;
  for (let time = start, steps = 0; time < deadline; time += longestStep, steps++) {
    if (steps >= FREE_STEPS && --spareSteps < 0) {
      deadline = 0;
      return;
    }
    const a = bodyA.place(pieceA, time);
    const b = bodyB.place(pieceB, time);
    remaining = deadline - time;
    widestGap = faceGap = -Infinity;
    longestStep = 0;
    separate(a, b, Infinity, 0, NO_CACHE, nearest);
    const gap = gapAlong(a, b, nearest.normal);
    if (a.isHalfSpace || b.isHalfSpace) {
      if (!a.isHalfSpace || !b.isHalfSpace || facesAway(a, b)) tryPlane(nearest.normal, gap);
    } else if (gap > levels.tolerance) {
      needsBacking = levels.floor < 0;
      tryPlane(nearest.normal, gap);
    } else {
      if (needsBacking) {
        // Decided once: later the pieces may have crossed, and be on each other's far side.
        backingA = backingDepth(a, bodyA.posedMesh, b, bodyB.posedMesh);
        backingB = backingDepth(b, bodyB.posedMesh, a, bodyA.posedMesh);
        needsBacking = false;
      }
      addBacking(a, backingA);
      addBacking(b, backingB);
      if (backingA != 0 || backingB != 0) nearest.distance = 0;
      tryContactPlanes(a, b, steps > 0);
    }
    if (longestStep == remaining) return;

    if (!inContact) recordContact(time);
    // With no step, the floor is reached, or half-spaces are about to tilt into each other.
    if (longestStep == 0) return recordHit(time);
    inContact = widestGap <= levels.tolerance && !longestIsApproach;
    lastNormal.copy(nearest.normal);
  }
}
