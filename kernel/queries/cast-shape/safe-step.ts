// How long a plane surely keeps the two bodies' placed convex sets apart.
import { Affine } from '../../math/affine';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Convex, Core } from '../../shapes/convex';
import { Body, bodyA, bodyB } from './body';
import { asymmetry, CarriedPlane, HeightBound } from './height-bound';
import { extentOf } from './separating-axes';
import { extentGain, mostGain, radiusGain, tiltOf } from './stretch';
import { thresholds } from './thresholds';
import { PARALLEL_TILT_RATE } from '../../math/tolerances';

/** Bounds over a shorter time are tighter. One is tried when the step was under this share of it. */
const SHORTENING: f64 = 1.0 / 8;
const MOST_SHORTENINGS = 16;

const plane = Static.of<CarriedPlane>();
const normal = Static.of<Vec3>();
const centre = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const rim = Static.of<Affine>();
const grownRim = Static.of<Affine>();
const bound = Static.of<HeightBound>();
const grown = Static.of<HeightBound>();

let carrier = bodyA;
let mover = bodyB;
let gap: f64 = 0;
/** Of the mover's anchor above the plane, less its ball. */
let anchorHeight: f64 = 0;
/** How fast stretching closes the gap, besides what it does to the mover's core. */
let swelling: f64 = 0;

/** A time for which a plane lasts. */
@unmanaged
export class Step {
  duration: f64;
  /** Whether it ends with the approach of a part that was not in contact before it. */
  isApproach: bool;

  set(duration: f64, isApproach: bool): void {
    this.duration = duration;
    this.isApproach = isApproach;
  }

  lengthenTo(other: Step): void {
    if (other.duration > this.duration) this.set(other.duration, other.isApproach);
  }
}

const shortest = Static.of<Step>();
const rough = Static.of<Step>();

function choose(carrierIsA: bool, direction: Vec3): void {
  carrier = carrierIsA ? bodyA : bodyB;
  mover = carrierIsA ? bodyB : bodyA;
  normal.scale(direction, carrierIsA ? 1 : -1);
}

/** No point of the mover's set gets further than this from the carrier's anchor. */
function mostDistance(duration: f64): f64 {
  const apart = mover.motion.pose.translation.distanceTo(carrier.motion.pose.translation);
  const travel = duration * mover.motion.velocity.distanceTo(carrier.motion.velocity);
  return apart + travel + mover.arm * (1 + mostGain(mover)) + carrier.arm * (1 + mostGain(carrier));
}

/** The disc or ellipsoid at the end of a curved core, as a map of the unit ball. */
function findRim(convex: Convex): Affine {
  switch (convex.core) {
    case Core.SkewedCapsule:
      for (let i = 0; i < 3; i++) rim.column(i).scale(convex.column(i), convex.ballRadius);
      return rim;
    case Core.Cylinder:
    case Core.Cone:
      for (let i = 0; i < 3; i++) rim.column(i).scale(convex.column(i), f64(i != 1));
      return rim;
    case Core.Point:
    case Core.Segment:
    case Core.Triangle:
    case Core.Box:
    case Core.Hull:
    case Core.HalfSpace:
  }
  return unreachable();
}

/** Whether turning leaves a body's set where it is, as it does a wheel. Its plane need not turn. */
function spinsInPlace(body: Body): bool {
  const convex = body.convex;
  const motion = body.motion;
  const isRound = convex.isRound || convex.vertexCount == 0;
  if (motion.angle == 0 || !isRound || convex.isHalfSpace) return false;
  const unnoticed = thresholds.slop / 4;
  offset.subtract(convex.anchor, motion.pose.translation);
  if (motion.stretches) return convex.core == Core.Point && offset.length() <= unnoticed;
  let speed = offset.cross(motion.spin, offset).length();
  if (convex.core == Core.Point) return speed <= unnoticed;
  const isSkewed = convex.core == Core.SkewedCapsule;
  speed += offset.cross(motion.spin, convex.column(1)).length() * (isSkewed ? convex.sweep : 1);
  if (convex.core != Core.Segment) {
    const size = findRim(convex).norm();
    if (size > 0) speed += asymmetry(motion.spin, rim) / size;
  }
  return speed <= unnoticed;
}

function preparePlane(duration: f64): void {
  plane.set(carrier.motion, !spinsInPlace(carrier), mover.motion, normal, duration);
  swelling = 0;
  if (!carrier.motion.stretches && !mover.motion.stretches) return;
  carrier.motion.findGrowth(duration);
  mover.motion.findGrowth(duration);
  swelling = extentGain(carrier, normal) + radiusGain(mover);
  if (carrier.convex.isHalfSpace) swelling += tiltOf(carrier) * mostDistance(duration);
  swelling /= duration;
}

function limitByBound(): void {
  bound.slope -= swelling;
  const approaches = bound.exceeds(thresholds.tolerance);
  const step = bound.timeTo(approaches ? thresholds.target : thresholds.hitGap);
  if (!(step >= shortest.duration)) shortest.set(step, approaches);
}

/** Limits the step by the point at `centre` from the mover's anchor, or by `rim` about it. */
function limitByPart(hasRim: bool): void {
  const motion = mover.motion;
  const room = gap - thresholds.hitGap;
  offset.subtract(mover.convex.anchor, motion.pose.translation).add(offset, centre);
  const height = (bound.height = anchorHeight + centre.dot(normal));
  plane.boundPoint(bound, offset);
  if (hasRim) plane.widen(bound, rim, room);
  if (motion.stretches) {
    grown.height = height - offset.dot(normal);
    grown.height += motion.growth.mapVector(offset, offset).dot(normal);
    plane.boundPoint(grown, offset);
    if (hasRim) {
      for (let i = 0; i < 3; i++) motion.growth.mapVector(grownRim.column(i), rim.column(i));
      plane.widen(grown, grownRim, room);
    }
    bound.blend(grown, plane.duration);
  }
  limitByBound();
}

function limitByVertices(convex: Convex): void {
  for (let id = 0; id < convex.vertexCount; id++) {
    convex.vertex(centre, id);
    limitByPart(false);
  }
}

/** A curved core is the hull of its two ends: discs, ellipsoids or a tip. */
function limitByEnds(convex: Convex): void {
  const isCapsule = convex.core == Core.SkewedCapsule;
  findRim(convex);
  centre.scale(convex.column(1), isCapsule ? convex.sweep : 1);
  limitByPart(convex.core != Core.Cone);
  centre.scale(centre, -1);
  limitByPart(true);
}

/** Half-spaces that stop being parallel meet at once, far away. */
function limitByHalfSpace(): void {
  let tilt = plane.tumble;
  if (carrier.motion.stretches || mover.motion.stretches) tilt += tiltOf(carrier) + tiltOf(mover);
  centre.set(0, 0, 0);
  if (tilt > PARALLEL_TILT_RATE) shortest.duration = 0;
  else limitByPart(false);
}

function limitByPieces(): void {
  const convex = mover.convex;
  anchorHeight = offset.subtract(convex.anchor, carrier.convex.anchor).dot(normal);
  anchorHeight -= extentOf(carrier.convex, normal) + convex.rounding;
  if (convex.isHalfSpace) limitByHalfSpace();
  else if (convex.vertexCount > 0) limitByVertices(convex);
  else limitByEnds(convex);
}

/** Takes the mover as its anchor, and lets its extent change as fast as any set's of its reach. */
function limitRoughly(): void {
  const convex = mover.convex;
  const motion = mover.motion;
  plane.boundPoint(bound, offset.subtract(convex.anchor, motion.pose.translation));
  bound.height = gap;
  bound.slope -= swelling + plane.tumble * greater(convex.reach - convex.rounding, 0);
  if (motion.stretches) bound.slope -= (mostGain(mover) * mover.arm) / plane.duration;
  shortest.duration = min(bound.timeTo(thresholds.tolerance), plane.duration);
}

/** Lengthens a step to at most `remaining`, and to exactly that if the plane lasts. */
function lengthen(step: Step, remaining: f64, isRough: bool): f64 {
  const stretches = carrier.motion.stretches || mover.motion.stretches;
  let best: f64 = 0;
  for (let i = 0, duration = remaining; i < MOST_SHORTENINGS; i++, duration *= SHORTENING) {
    preparePlane(duration);
    shortest.set(duration, false);
    if (isRough) limitRoughly();
    else limitByPieces();
    step.lengthenTo(shortest);
    if (shortest.duration > best) best = shortest.duration;
    if (!stretches || best >= SHORTENING * duration) break;
  }
  return best;
}

function closingSpeed(direction: Vec3): f64 {
  const speed = offset.subtract(bodyA.motion.velocity, bodyB.motion.velocity).dot(direction);
  return speed > 0 ? speed : 0;
}

/**
 * For two pieces with this gap along a direction: a time, up to `remaining`, in which no part that
 * is in contact gets below the hit gap, nor any other below the target.
 */
export function safeStep(out: Step, direction: Vec3, gapNow: f64, remaining: f64): void {
  gap = gapNow;
  if (bodyA.motion.onlyTranslates && bodyB.motion.onlyTranslates) {
    const isApproach = gap > thresholds.tolerance;
    const room = gap - (isApproach ? thresholds.target : thresholds.hitGap);
    return out.set(min(room / closingSpeed(direction), remaining), isApproach);
  }
  // Either may carry the plane, except against a half-space. One that does not turn is tried first.
  const hasHalfSpace = bodyA.convex.isHalfSpace || bodyB.convex.isHalfSpace;
  const startsWithA = hasHalfSpace
    ? bodyA.convex.isHalfSpace
    : bodyA.motion.angle <= bodyB.motion.angle;
  choose(startsWithA, direction);
  out.set(0, false);
  if (lengthen(out, remaining, false) == remaining || hasHalfSpace) return;
  choose(!startsWithA, direction);
  lengthen(out, remaining, false);
}

/** For bounds further apart than the tolerance: a time, up to `remaining`, for which they stay so. */
export function roughStep(direction: Vec3, gapNow: f64, remaining: f64): f64 {
  gap = gapNow;
  if (bodyA.motion.onlyTranslates && bodyB.motion.onlyTranslates) {
    return min((gap - thresholds.tolerance) / closingSpeed(direction), remaining);
  }
  choose(bodyA.convex.reach >= bodyB.convex.reach, direction);
  return lengthen(rough, remaining, true);
}
