// The joints that move one body against another, and bounds on the motion that they give a ball.
//
// Number them from the body that is held still. A point's velocity is the sum of a u(i) for each: a
// slide's rate, or a turn's w(i) times the point's lever. Its acceleration is the sum over the turns of
// w(i) x (u(i) + 2 (u(i + 1) + u(i + 2) + ...)). So a bound on each lever bounds both.
import { lesser, Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { RobotBody } from '../robot';
import { timeline } from './timeline';

@unmanaged
export class ChainJoint {
  /** Not negative. */
  rate: f64;
  /** A bound of its term of the acceleration. */
  bend: f64;
  body: RobotBody;
  private padding: u32;
}

export const CHAIN_BYTES_PER_BODY: i32 = <i32>offsetof<ChainJoint>();

/** It extends its centre. */
@unmanaged
export class Ball extends Vec3 {
  radius: f64;

  place(centre: Vec3, radius: f64): Ball {
    this.copy(centre);
    this.radius = radius;
    return this;
  }
}

/** Bounds for every point of a ball, over a span of time. */
@unmanaged
export class Sweep {
  speed: f64;
  acceleration: f64;
  private ballX: f64;
  private ballY: f64;
  private ballZ: f64;
  private ballRadius: f64;

  /** It holds them throughout. */
  get ball(): Ball {
    return structAt<Ball, Sweep>(this, offsetof<Sweep>('ballX'));
  }
}

/** Like the sweep's own ball, but it moves on to each axis, and so holds whole turns. */
const orbit = Static.of<Ball>();
const arm = Static.of<Vec3>();

function fromAxis(out: Vec3, point: Vec3, origin: Vec3, axis: Vec3): Vec3 {
  out.subtract(point, origin);
  return out.addScaled(out, axis, -out.dot(axis));
}

@unmanaged
class Chain {
  /** From body A to body B. */
  joints: Structs<ChainJoint>;
  private count: i32;

  /** The joints above the bodies' common ancestor move both alike, and are left out. */
  connect(a: RobotBody, b: RobotBody): void {
    let ancestor = a;
    for (let other = b; ancestor != other;) {
      if (ancestor.index > other.index) ancestor = ancestor.parent;
      else other = other.parent;
    }
    this.count = 0;
    for (; a != ancestor; a = a.parent) this.count += this.write(this.count, a);
    for (let body = b; body != ancestor; body = body.parent) {
      this.count += i32(timeline.rateOf(body) != 0);
    }
    for (let end = this.count; b != ancestor; b = b.parent) end -= this.write(end - 1, b);
  }

  /** For a ball that A carries, as B sees it, or the reverse, within `span` of `time`. */
  sweep(out: Sweep, movesA: bool, centre: Vec3, radius: f64, time: f64, span: f64): Sweep {
    const ball = out.ball.place(centre, radius);
    orbit.place(centre, radius);
    out.speed = out.acceleration = 0;
    for (let i = 0; i < this.count; i++) {
      const joint = this.joints.at(movesA ? i : this.count - 1 - i);
      const rate = joint.rate;
      if (joint.body.slides) {
        ball.radius += rate * span;
        orbit.radius += rate * span;
        out.speed += rate;
        continue;
      }
      const state = timeline.stateOf(joint.body, time);
      const offAxis = fromAxis(arm, ball, state.translation, state.axis).length();
      orbit.radius += fromAxis(arm, orbit, state.translation, state.axis).length();
      orbit.subtract(orbit, arm);
      const speed = rate * lesser(offAxis + ball.radius, orbit.radius);
      ball.radius += offAxis * rate * span;
      if (ball.radius > orbit.radius) ball.place(orbit, orbit.radius);
      joint.bend = rate * (speed + 2 * out.speed);
      out.acceleration += joint.bend;
      out.speed += speed;
    }
    return out;
  }

  /**
   * The last sweep's acceleration along a normal that the still body carries. A turn adds only by the
   * sine of its axis to that normal, which changes no faster than the turns before it tilt the two.
   */
  accelerationAlong(normal: Vec3, movesA: bool, time: f64, span: f64): f64 {
    let acceleration: f64 = 0;
    let tilt: f64 = 0;
    for (let i = 0; i < this.count; i++) {
      const joint = this.joints.at(movesA ? this.count - 1 - i : i);
      if (joint.body.slides) continue;
      const sine = lesser(
        arm.cross(normal, timeline.stateOf(joint.body, time).axis).length() + tilt,
        1,
      );
      acceleration += joint.bend * sine;
      tilt += joint.rate * sine * span;
    }
    return acceleration;
  }

  /** Returns 0, and writes nothing, for a joint that stays still. */
  private write(index: i32, body: RobotBody): i32 {
    const rate = abs(timeline.rateOf(body));
    if (rate == 0) return 0;
    this.joints.at(index).rate = rate;
    this.joints.at(index).body = body;
    return 1;
  }
}

export const chain = Static.of<Chain>();
