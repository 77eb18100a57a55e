// The pair whose clock is running: a part A, and a part or obstacle B, in whose frame A's motion is seen.
import { Affine } from '../../math/affine';
import { LEAST_MOTION_GAP, MOTION_PLACE_SHARE } from '../../math/tolerances';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Part } from '../robot';
import { Solid } from '../solid';
import { Sweep } from './chain';
import { BodyState, timeline } from './timeline';

/** In metres. Steps that were judged by a smaller part's own size would get nowhere. */
const LEAST_SIZE: f64 = 1e-3;

const ofB = Static.of<Vec3>();
const velocity = Static.of<Vec3>();
const posedA = Static.of<PosedShape>();
const posedB = Static.of<PosedShape>();

/** How long a gap that is not negative lasts, if it grows at `slope` and that falls by `acceleration`. */
export function timeToClose(gap: f64, slope: f64, acceleration: f64): f64 {
  const root = sqrt(slope * slope + 2 * acceleration * gap);
  if (slope < 0) return (2 * gap) / (root - slope);
  return acceleration > 0 ? (slope + root) / acceleration : Infinity;
}

function place(out: PosedShape, body: Affine, local: Solid): PosedShape {
  out.place(local.shape, local);
  for (let axis = 0; axis < 3; axis++) body.mapVector(out.column(axis), local.column(axis));
  body.mapPoint(out.translation, local.translation);
  return out;
}

@unmanaged
class MovingPair {
  a: Part;
  b: Solid;
  /** Of A's ball, over the whole motion. */
  sweep: Sweep;
  stateA: BodyState;
  /** The base's, for an obstacle. */
  stateB: BodyState;
  /** How far rounding may misjudge a gap. */
  noise: f64;
  /** The distance that the shapes must keep, with the noise. */
  required: f64;
  /** The length by which steps are judged. */
  size: f64;
  time: f64;
  private centreX: f64;
  private centreY: f64;
  private centreZ: f64;
  private angularX: f64;
  private angularY: f64;
  private angularZ: f64;
  /** Of A's fastest point, now. Set by `placeShapes`. */
  private speed: f64;

  /** Of A's ball. */
  get centre(): Vec3 {
    return structAt<Vec3, MovingPair>(this, offsetof<MovingPair>('centreX'));
  }

  /** A's angular velocity, less B's. Set by `placeShapes`. */
  get angular(): Vec3 {
    return structAt<Vec3, MovingPair>(this, offsetof<MovingPair>('angularX'));
  }

  get hasObstacle(): bool {
    return this.b.id < 0;
  }

  get partB(): Part {
    return changetype<Part>(this.b);
  }

  get remaining(): f64 {
    return 1 - this.time;
  }

  /** Valid after `placeShapes`. */
  get shapeA(): PosedShape {
    return posedA;
  }

  get shapeB(): PosedShape {
    return this.hasObstacle ? this.b : posedB;
  }

  start(a: Part, b: Solid, sweep: Sweep, required: f64): void {
    this.a = a;
    this.b = b;
    this.sweep = sweep;
    const magnitude = sweep.ball.taxicab() + sweep.ball.radius + b.bound.centre.taxicab();
    this.noise = LEAST_MOTION_GAP + MOTION_PLACE_SHARE * (magnitude + required);
    this.required = required + this.noise;
    this.size = greater(a.localRadius, LEAST_SIZE);
    this.stateB = timeline.base;
  }

  moveTo(time: f64): void {
    this.time = time;
    this.stateA = timeline.stateOf(this.a.body, time);
    if (!this.hasObstacle) this.stateB = timeline.stateOf(this.partB.body, time);
    this.stateA.mapPoint(this.centre, this.a.local.bound.centre);
  }

  /** What `moveTo` leaves out, since most steps need only the ball. */
  placeShapes(): void {
    place(posedA, this.stateA, this.a.local);
    if (!this.hasObstacle) place(posedB, this.stateB, this.partB.local);
    this.angular.subtract(this.stateA.angular, this.stateB.angular);
    this.speed =
      this.velocityAt(velocity, this.centre).length() + this.angular.length() * this.a.localRadius;
  }

  /** Of a point that A carries, as B sees it. */
  velocityAt(out: Vec3, point: Vec3): Vec3 {
    this.stateA.velocityAt(out, point);
    return this.hasObstacle ? out : out.subtract(out, this.stateB.velocityAt(ofB, point));
  }

  /** No point of A goes further in this time from now. */
  travelIn(step: f64): f64 {
    return step * lesser(this.sweep.speed, this.speed + 0.5 * this.sweep.acceleration * step);
  }

  /** The inverse of `travelIn`. */
  timeToTravel(length: f64): f64 {
    return greater(
      length / this.sweep.speed,
      timeToClose(length, -this.speed, this.sweep.acceleration),
    );
  }
}

export const pair = Static.of<MovingPair>();
