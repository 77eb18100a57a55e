import type { Pose } from '../math/pose.js';
import type { Quat, Vec3, Vec3Like } from '../math/vectors.js';
import type { Shape } from '../shapes/shape.js';
import type { Collider } from '../world/types.js';

/** What a body is made of, and how it starts. Time is in seconds; other units are yours. */
export interface BodyOptions {
  /** Any number of bodies may share one. The simulation keeps it alive. */
  shape: Shape;
  /** It may have scale. Default: the identity. */
  pose?: Pose;
  /** Default 'dynamic'. A kinematic body moves only as it is told to, and a fixed one not at all. */
  type?: 'dynamic' | 'fixed' | 'kinematic';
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
   * the torque as a share of load times radius. Default 0.06. A pair has the lesser of its two.
   */
  rollingResistance?: number;
  /** Air resistance is a force of -(linearDrag + quadraticDrag * speed) * velocity. Default 0. */
  linearDrag?: number;
  /** See `linearDrag`. Default 0. */
  quadraticDrag?: number;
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

/** Two bodies that turn about one line. */
export interface HingeOptions {
  /** The body whose angle is measured. */
  a: Body;
  /** Without it, the hinge is on the world. */
  b?: Body;
  /** In world space, as the bodies now are. */
  anchor: Vec3Like;
  /** In world space, of any length but zero. */
  axis: Vec3Like;
  /** The least and the greatest angle, in radians. Default: no limits. */
  limits?: readonly [number, number];
}

/** A joint made by `addHinge`. */
export interface Hinge {
  /**
   * In radians: how far `a` has turned against `b` since the hinge was made, anticlockwise about
   * the axis.
   */
  readonly angle: number;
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
