import type { Pose } from '../math/pose.js';
import type { Quat, Vec3, Vec3Like } from '../math/vectors.js';
import type { Shape } from '../shapes/shape.js';
import type { Collider } from '../world/types.js';

/** A kinematic body moves only as it is told to, and a fixed one not at all. */
export type BodyType = 'dynamic' | 'fixed' | 'kinematic';

/** What a body is made of, and how it starts. Time is in seconds; other units are yours. */
export interface BodyOptions {
  /** Any number of bodies may share one. The simulation keeps it alive. */
  shape: Shape;
  /** It may have scale. Default: the identity. */
  pose?: Pose;
  /** Default 'dynamic'. */
  type?: BodyType;
  /** It reports what it overlaps in `began` and `ended`, and blocks nothing. Default false. */
  sensor?: boolean;
  /** The whole mass, instead of a density. */
  mass?: number;
  /** Mass for each unit of volume. Default 1. */
  density?: number;
  /** Of the centre of mass, in world space. Default: at rest. */
  velocity?: Vec3Like;
  /** In radians per second, about world axes. Default: none. */
  angularVelocity?: Vec3Like;
  /** Default 0.5. A pair has the geometric mean of its two. */
  friction?: number;
  /** From 0, the default, to 1. A pair has the greater of its two. */
  restitution?: number;
  /**
   * Slows a round primitive that rolls over an uneven mesh or compound, but not over a plane. It is
   * the torque as a share of load times radius. A pair has the lesser of its two. The default
   * is 0.06 while the roller swings or circles in a hollow, and 0 while it keeps its heading. A limb,
   * which a ball joint holds off its centre, has all of it on any surface.
   */
  rollingResistance?: number;
  /** Air resistance is a force of -(linearDrag + quadraticDrag * speed) * velocity. Default 0. */
  linearDrag?: number;
  /** See `linearDrag`. Default 0. */
  quadraticDrag?: number;
  /** Its spin decays as exp(-angularDamping * seconds). Default 0. */
  angularDamping?: number;
  /** What gravity is multiplied by for this body. Default 1. */
  gravityScale?: number;
  /**
   * The most force with which a kinematic body's own motion moves another, or it holds down what it
   * stands on. It still stops and holds up anything else. Default: no limit.
   */
  pushForce?: number;
  /** Keeps the body from being turned. Default false. */
  lockRotation?: boolean;
  /** As 32 bits. Two bodies collide when each one's group meets the other's mask. Default 1. */
  group?: number;
  /** The groups that it collides with. Default: all. */
  mask?: number;
  /** Anything of yours. */
  data?: unknown;
}

/** Every vector is in world space, and is a fresh copy. A removed body keeps its last values. */
export interface Body {
  /** Of the shape's frame. */
  readonly position: Vec3;
  /** Of the shape's frame. */
  readonly rotation: Quat;
  /** Of the centre of mass, which for a body that is not dynamic is the shape's origin. */
  readonly velocity: Vec3;
  /** In radians per second. */
  readonly angularVelocity: Vec3;
  /** As it was added, or last set. */
  readonly type: BodyType;
  /** Infinity unless it is dynamic. */
  readonly mass: number;
  /** Whether it has come to rest, and costs nothing until it is disturbed. */
  readonly sleeping: boolean;
  /** Its collider in the simulation's world, which follows it. */
  readonly collider: Collider<Body>;
  /** Anything of yours. */
  data: unknown;
  /** At a world point; by default the centre of mass. */
  applyImpulse(impulse: Vec3Like, point?: Vec3Like): void;
  /** Acts throughout the next step. */
  applyForce(force: Vec3Like, point?: Vec3Like): void;
  /** Acts throughout the next step. */
  applyTorque(torque: Vec3Like): void;
  /** Acts throughout the next step, with no more force than it takes to reach the velocity. */
  push(options: PushOptions): void;
  /**
   * It keeps its pose and joints, and its velocities unless it becomes fixed. To or from 'fixed', it
   * gets a new `collider`.
   */
  setType(type: BodyType): void;
  /** Of the centre of mass. */
  setVelocity(velocity: Vec3Like): void;
  /** In radians per second. */
  setAngularVelocity(angularVelocity: Vec3Like): void;
  /**
   * The whole pose, scale included. In the next step a kinematic body travels there from where it
   * was, carrying and pushing others, unless `teleport` is set. Other bodies always teleport.
   */
  setPose(pose: Pose, options?: { teleport?: boolean }): void;
}

/** A push such as a character gives: a light body moves at its pace, and a heavy one hardly at all. */
export interface PushOptions {
  /** The push is along this, and ends at its speed. */
  velocity: Vec3Like;
  /** The most that it can give. */
  maxForce: number;
  /** In world space. Default: the centre of mass. */
  point?: Vec3Like;
}

/** Two bodies that began, or ceased, to touch. */
export interface BodyPair {
  /** The one that was added first. */
  a: Body;
  /** The one that was added later. */
  b: Body;
}

/** A moment of one simulation, for its `restore`. It needs no disposal. */
export interface Snapshot {
  /** Tells it from other objects. */
  readonly kind: 'snapshot';
}

/** Two bodies that struck each other. */
export interface BodyImpact {
  /** The one that was added first. */
  a: Body;
  /** The one that was added later. */
  b: Body;
  /** Where, in world space. */
  point: Vec3;
  /** From A's centre of mass to the point, at the moment of the impact. */
  offsetA: Vec3;
  /** Likewise for B. */
  offsetB: Vec3;
  /** Unit, from A to B. */
  normal: Vec3;
  /** What B received along the normal. */
  impulse: number;
}
