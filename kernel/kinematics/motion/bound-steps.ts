// Safe steps that bounds give cheaply: A's ball against B's box, and then their convex hulls.
import { Affine } from '../../math/affine';
import { clampWithin, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { grow } from '../../midphase/bounds';
import { coreDistance } from '../../narrowphase/gjk';
import { leastGap } from '../../narrowphase/separation';
import { Simplex, SIMPLEX_BYTES } from '../../narrowphase/simplex';
import { Convex } from '../../shapes/convex';
import { Hull } from '../../shapes/hull/hull';
import { MeshShape } from '../../shapes/mesh/mesh-shape';
import { PosedShape } from '../../shapes/posed-shape';
import { Bound } from '../bound';
import { Part } from '../robot';
import { pair, timeToClose } from './moving-pair';
import { stepAlong } from './planes';

/** As a share of A's size: hulls are first measured only this well. */
const ROUGH_ACCURACY: f64 = 0.1;

/** From B to A, as the ball and the box gave it. */
const normal = Static.of<Vec3>();
const point = Static.of<Vec3>();
const velocity = Static.of<Vec3>();
const hullA = Static.of<Convex>();
const hullB = Static.of<Convex>();
const simplex = changetype<Simplex>(memory.data(SIMPLEX_BYTES, 16));

/** Sets the normal, in the frame that the box is in. */
function gapFromBox(box: Bound, centre: Vec3): f64 {
  const halves = box.halves;
  const at = box.pullBack(point, point.subtract(centre, box.centre));
  at.set(
    at.x - clampWithin(at.x, halves.x),
    at.y - clampWithin(at.y, halves.y),
    at.z - clampWithin(at.z, halves.z),
  );
  const distance = at.length();
  if (distance > SMALLEST_LENGTH) box.mapVector(normal, at.scale(at, 1 / distance));
  else normal.normalise(normal.subtract(centre, box.centre));
  return distance - box.rounding;
}

function gapFromCentre(): f64 {
  if (pair.hasObstacle) {
    const bound = pair.b.bound;
    if (!pair.b.isHalfSpace) return gapFromBox(bound, pair.centre);
    return (
      point.subtract(pair.centre, bound.centre).dot(normal.copy(bound.column(1))) - bound.rounding
    );
  }
  const body = pair.stateB;
  body.pullBack(velocity, velocity.subtract(pair.centre, body.translation));
  const gap = gapFromBox(pair.partB.local.bound, velocity);
  body.mapVector(normal, normal);
  return gap;
}

export function stepOfBall(): f64 {
  const gap = gapFromCentre() - pair.a.localRadius - pair.required;
  if (!(gap > 0)) return 0;
  const slope = pair.velocityAt(velocity, pair.centre).dot(normal);
  return max(gap / pair.sweep.speed, timeToClose(gap, slope, pair.sweep.acceleration));
}

function boxOf(out: Convex, box: Bound): Convex {
  for (let axis = 0; axis < 3; axis++)
    out.column(axis).scale(box.column(axis), box.halves.get(axis));
  out.anchor.copy(box.centre);
  return grow(out.finishBox(), box.rounding);
}

function hullOfPart(out: Convex, part: Part, posed: PosedShape, body: Affine): Convex {
  if (posed.isConvex) return out.setShape(posed);
  if (posed.isMesh) {
    out.copy(posed);
    return out.finishHull(changetype<Hull>(changetype<MeshShape>(posed.shape).hull));
  }
  boxOf(out, part.local.bound);
  for (let axis = 0; axis < 3; axis++) body.mapVector(out.column(axis), out.column(axis));
  body.mapPoint(out.anchor, out.anchor);
  return out;
}

function hullOfA(): Convex {
  return hullOfPart(hullA, pair.a, pair.shapeA, pair.stateA);
}

/** An obstacle's mesh may be a whole building, whose hull would be dear and of no use. */
function hullOfB(): Convex {
  if (!pair.hasObstacle) return hullOfPart(hullB, pair.partB, pair.shapeB, pair.stateB);
  return pair.b.isConvex ? hullB.setShape(pair.b) : boxOf(hullB, pair.b.bound);
}

/** Call it after `stepOfBall`, whose normal it starts from. It tries no harder once it has `enough`. */
export function stepOfHulls(enough: f64): f64 {
  const a = hullOfA();
  const b = hullOfB();
  if (b.isHalfSpace) return stepAlong(a, b, b.normal, pair.remaining);
  const touching = a.rounding + b.rounding + pair.required;
  if (touching == Infinity) return 0;
  const outOfReach = touching + pair.travelIn(pair.remaining);
  simplex.normal.copy(normal);
  simplex.count = 0;
  const distance = coreDistance(simplex, b, a, outOfReach, touching, ROUGH_ACCURACY * pair.size);
  if (distance == Infinity) return pair.remaining;
  if (distance <= touching) return 0;
  const step = stepAlong(a, b, simplex.normal, pair.remaining);
  if (step >= enough) return step;
  if (coreDistance(simplex, b, a, Infinity, touching, 0) <= touching) return step;
  return max(step, stepAlong(a, b, simplex.normal, pair.remaining));
}

export function hullsAreApart(): bool {
  return leastGap(hullOfA(), hullOfB(), 0) > 0;
}
