// A robot's poses and velocities along a straight line in joint space, from time 0 to 1. Each pair has
// its own clock, but most stop on a grid of times, and share the kinematics that are kept for those.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs, Values } from '../../memory/pointers';
import { poseBody } from '../forward';
import { Robot, RobotBody } from '../robot';

/** A power of two, so that the grid's times are exact. */
const MOST_CELLS = 32;

/** In radians, or metres, summed over the joints. */
const STRIDE: f64 = 0.25;

const lever = Static.of<Vec3>();

/** A body at one time. It extends its pose. */
@unmanaged
export class BodyState extends Affine {
  private angularX: f64;
  private angularY: f64;
  private angularZ: f64;
  private linearX: f64;
  private linearY: f64;
  private linearZ: f64;
  time: f64;

  get angular(): Vec3 {
    return structAt<Vec3, BodyState>(this, offsetof<BodyState>('angularX'));
  }

  /** Of its origin. */
  get linear(): Vec3 {
    return structAt<Vec3, BodyState>(this, offsetof<BodyState>('linearX'));
  }

  /** Of its joint, through its origin. */
  get axis(): Vec3 {
    return this.column(2);
  }

  velocityAt(out: Vec3, point: Vec3): Vec3 {
    return out.add(this.linear, lever.cross(this.angular, lever.subtract(point, this.translation)));
  }
}

/** A state at each time of the grid, and one at the last time that was off it. */
export const TIMELINE_BYTES_PER_BODY: i32 = (MOST_CELLS + 2) * <i32>offsetof<BodyState>();

@unmanaged
class Timeline {
  /** A step this long is worth taking without a closer look. */
  stride: f64;
  private cells: f64;
  private from: Values<f64>;
  private to: Values<f64>;
  private states: Structs<BodyState>;
  private bodyCount: i32;

  start(robot: Robot, from: Values<f64>, to: Values<f64>, room: usize): void {
    this.from = from;
    this.to = to;
    this.states = changetype<Structs<BodyState>>(room);
    this.bodyCount = robot.bodyCount;
    let travel: f64 = 0;
    for (let i = 1; i < robot.bodyCount; i++) travel += abs(this.rateOf(robot.bodies.at(i)));
    let cells = 2;
    while (cells < MOST_CELLS && <f64>cells * STRIDE < travel) cells *= 2;
    this.cells = <f64>cells;
    this.stride = min(1 / this.cells, STRIDE / travel);
    for (let i = 0; i < (cells + 2) * robot.bodyCount; i++) this.states.at(i).time = -1;
    const base = this.base;
    base.copy(robot.bodies.at(0));
    base.angular.set(0, 0, 0);
    base.linear.set(0, 0, 0);
  }

  /** It never moves. */
  get base(): BodyState {
    return this.states.at(0);
  }

  /** How far a body's joint goes. Not for the base. */
  rateOf(body: RobotBody): f64 {
    return body.multiplier * (this.to.get(body.joint) - this.from.get(body.joint));
  }

  /** One that is off the grid lasts until another such time is asked for. */
  stateOf(body: RobotBody, time: f64): BodyState {
    if (body.index == 0) return this.base;
    const cell = time * this.cells;
    const row = cell == floor(cell) ? <i32>cell + 1 : 0;
    const state = this.states.at(row * this.bodyCount + body.index);
    if (state.time != time) this.fill(state, body, time);
    return state;
  }

  /** Where a step ends: on the grid, if that keeps most of it. */
  endOfStep(time: f64, step: f64): f64 {
    const onGrid = floor((time + step) * this.cells) / this.cells;
    return onGrid > time + step / 2 ? onGrid : time + step;
  }

  private fill(state: BodyState, body: RobotBody, time: f64): void {
    const parent = this.stateOf(body.parent, time);
    const rate = this.rateOf(body);
    poseBody(
      state,
      parent,
      body,
      body.multiplier * this.from.get(body.joint) + body.offset + rate * time,
    );
    state.time = time;
    state.angular.copy(parent.angular);
    parent.velocityAt(state.linear, state.translation);
    const own = body.slides ? state.linear : state.angular;
    own.addScaled(own, state.axis, rate);
  }
}

export const timeline = Static.of<Timeline>();
