// Pieces that pass along a plane between them slide, even where it leaves no gap or, as in a float32
// model, a little less than none. So a shape enters a slot that it fits exactly.
import { lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Compound } from '../../shapes/compound/compound';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Trait } from '../../shapes/shape';
import { Body, bodyA, bodyB } from './body';
import { BOUND_LOOSENESS, isExtruded, isTriangle } from './extrusion';
import { gapAlong } from './separating-axes';
import { thresholds } from './thresholds';
import { FLUSH_SHARE, SLIDING_SINE } from '../../math/tolerances';

/** To find the face that a hull slides along, it is shrunk and moved on by these shares of its size. */
const SHRINKING: f64 = 1.0 / 1024;
const LOOK_AHEAD: f64 = 1.0 / 16;

/** A curved surface that is met more steeply is not about to be passed. */
const TANGENT_SINE: f64 = 1.0 / 16;

const velocity = Static.of<Vec3>();
const direction = Static.of<Vec3>();
const unlisted = Static.of<Vec3>();
const opposite = Static.of<Vec3>();
const whole = Static.of<PosedShape>();
const probe = Static.of<Convex>();
const nearest = Static.of<Proximity>();

/** Sets `velocity` to A's, as B sees it. False if either turns or stretches. */
function findVelocity(): bool {
  velocity.subtract(bodyA.motion.velocity, bodyB.motion.velocity);
  return bodyA.motion.onlyTranslates && bodyB.motion.onlyTranslates;
}

/** How fast a straight path closes a gap from A to B; 0 if it turns, parts or runs along the plane. */
export function crossingSpeed(normal: Vec3): f64 {
  const closing = findVelocity() ? velocity.dot(normal) : 0;
  return closing > SLIDING_SINE * velocity.taxicab() ? closing : 0;
}

function widthOf(convex: Convex, normal: Vec3): f64 {
  return convex.extentAlong(normal) + convex.extentAlong(opposite.scale(normal, -1));
}

/** A piece with no thickness would slip through the other's seams, unless all of that is to one side. */
function cannotSlipThrough(body: Body, other: Body, towardOther: Vec3): bool {
  const piece = body.convex;
  if (isTriangle(piece) && body.posed.mesh.solid) return true;
  if (widthOf(piece, towardOther) > 2 * thresholds.extrusion) return true;
  if (!isTriangle(piece) || other.shape.is(Trait.Unbounded)) return false;
  if (!other.shape.isCompound) whole.place(other.shape, other.motion.pose);
  else whole.placeNode(other.motion.pose, changetype<Compound>(other.shape).nodes.at(0));
  shapeBound(probe, whole);
  return gapAlong(piece, probe, towardOther) > -BOUND_LOOSENESS * widthOf(probe, towardOther);
}

/** Whether the placed pieces, with this gap along a normal from A to B, slide past each other. */
export function grazes(normal: Vec3, gap: f64, remaining: f64): bool {
  if (gap < -thresholds.flush || !findVelocity()) return false;
  const closing = velocity.dot(normal);
  const speed = velocity.length();
  if (abs(closing) > SLIDING_SINE * speed) return false;
  const passing = 2 * (bodyA.convex.reach + bodyB.convex.reach);
  const leastGap = closing <= 0 ? gap : gap - closing * lesser(remaining, passing / speed);
  if (leastGap > thresholds.slop) return true;
  if (leastGap < -thresholds.flush || !cannotSlipThrough(bodyA, bodyB, normal)) return false;
  return cannotSlipThrough(bodyB, bodyA, direction.scale(normal, -1));
}

function isHull(piece: Convex): bool {
  return piece.core == Core.Hull && !isExtruded(piece);
}

/** Likewise for a plane that no AxisList has: a hull's face, or one along the path at a corner or curve. */
export function grazesUnlisted(contactNormal: Vec3, remaining: f64): bool {
  const a = bodyA.convex;
  const b = bodyB.convex;
  if (!findVelocity() || a.isHalfSpace || b.isHalfSpace) return false;
  velocity.normalise(velocity);
  const sine = velocity.dot(contactNormal);
  const isSharp = a.rounding + b.rounding == 0;
  if (abs(sine) < (isSharp ? 1 - SLIDING_SINE : TANGENT_SINE)) {
    const gap = gapAlong(
      a,
      b,
      unlisted.normalise(unlisted.addScaled(contactNormal, velocity, -sine)),
    );
    const isTangent = gap > -FLUSH_SHARE * lesser(a.reach, b.reach) - thresholds.slop;
    if ((isSharp || isTangent) && grazes(unlisted, gap, remaining)) return true;
  }
  const isA = isHull(a);
  if (!isA && !isHull(b)) return false;
  probe.assign(isA ? a : b);
  for (let i = 0; i < 3; i++) probe.column(i).scale(probe.column(i), 1 - SHRINKING);
  const ahead = LOOK_AHEAD * lesser(a.reach, b.reach);
  probe.anchor.addScaled(probe.anchor, velocity, isA ? ahead : -ahead);
  separate(isA ? probe : a, isA ? b : probe, Infinity, 0, NO_CACHE, nearest);
  return nearest.distance > 0 && grazes(nearest.normal, gapAlong(a, b, nearest.normal), remaining);
}
