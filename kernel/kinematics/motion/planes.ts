// How long a plane surely keeps a convex piece of A from one of B. One body carries the plane, and the
// height of each point of the other is at least a parabola in time: its own velocity, and the worst
// acceleration. Normals are unit, and point from B to A.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Convex } from '../../shapes/convex';
import { chain, Sweep } from './chain';
import { pair, timeToClose } from './moving-pair';

/** How many corners are tried as the first to reach the plane. */
const MOST_CORNERS = 3;

/** Once A may travel this share of its size, a tighter bound is not worth its cost. */
const AMPLE_TRAVEL: f64 = 0.25;

const up = Static.of<Vec3>();
const tilt = Static.of<Vec3>();
const corner = Static.of<Vec3>();
const scratch = Static.of<Vec3>();
const sweep = Static.of<Sweep>();

/** The mover's lowest point after a time, by velocities alone. */
function findCorner(mover: Convex, time: f64): void {
  mover.support(corner, scratch.scale(scratch.addScaled(up, tilt, time), -1));
}

function stepOfPlane(
  a: Convex,
  b: Convex,
  normal: Vec3,
  movesA: bool,
  acceleration: f64,
  limit: f64,
): f64 {
  const mover = movesA ? a : b;
  const carrier = movesA ? b : a;
  up.scale(normal, movesA ? 1 : -1);
  // The point at y from the mover's anchor starts at `height + y . up`, and rises at `rise + y . tilt`.
  const floor = carrier.extentAlong(up) + mover.rounding + pair.required;
  const height = scratch.subtract(mover.anchor, carrier.anchor).dot(up) - floor;
  const rise = pair.velocityAt(scratch, mover.anchor).dot(normal);
  tilt.cross(normal, pair.angular);
  findCorner(mover, 0);
  const gap = height + corner.dot(up);
  if (!(gap > 0)) return 0;

  let step = limit;
  let gapAtEnd: f64 = 0;
  for (let i = 0; i < MOST_CORNERS; i++) {
    const slope = rise + corner.dot(tilt);
    step = lesser(step, timeToClose(greater(height + corner.dot(up), gap), slope, acceleration));
    findCorner(mover, step);
    gapAtEnd =
      height + corner.dot(up) + step * (rise + corner.dot(tilt) - 0.5 * acceleration * step);
    if (gapAtEnd >= 0) return step;
    if (gapAtEnd > -0.125 * gap) break;
  }
  // The least of the parabolas is concave, so it stays above its chord.
  return (step * gap) / (gap - gapAtEnd);
}

/** With the piece's own levers, and only the acceleration across the plane: none, for a flat slide. */
function stepOfTightPlane(a: Convex, b: Convex, normal: Vec3, movesA: bool, limit: f64): f64 {
  const mover = movesA ? a : b;
  chain.sweep(
    sweep,
    movesA,
    mover.anchor,
    greater(mover.reach - mover.rounding, 0),
    pair.time,
    limit,
  );
  return stepOfPlane(
    a,
    b,
    normal,
    movesA,
    chain.accelerationAlong(normal, movesA, pair.time, limit),
    limit,
  );
}

/** At most `limit`, and 0 if the plane does not part them. A half-space takes only its own normal. */
export function stepAlong(a: Convex, b: Convex, normal: Vec3, limit: f64): f64 {
  let step = stepOfPlane(a, b, normal, true, pair.sweep.acceleration, limit);
  const ample = lesser(limit, (AMPLE_TRAVEL * pair.size) / pair.sweep.speed);
  if (step == 0 || step >= ample) return step;
  step = greater(step, stepOfTightPlane(a, b, normal, true, limit));
  if (step >= ample || b.isHalfSpace) return step;
  return greater(step, stepOfTightPlane(a, b, normal, false, limit));
}
