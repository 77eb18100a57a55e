import type { Vec3Like } from '../../math/vectors.js';
import type { Body } from '../types.js';

/** What every joint is given. Anchors and axes are in world space, as the bodies now are. */
export interface JointOptions {
  /** The body whose position is measured. */
  a: Body;
  /** Without it, the joint is on the world. */
  b?: Body;
  /** Where the bodies are joined. */
  anchor: Vec3Like;
  /** The joint breaks once its mean force over a step would be greater. Default: never. */
  breakForce?: number;
}

/** Drives a joint toward a velocity or, given a `position`, toward that as a spring. */
export interface Motor {
  /** In radians, or lengths, a second. Default 0, which is a brake. */
  velocity?: number;
  /** In radians or lengths, as the joint's `position` is. */
  position?: number;
  /** Of the spring, in hertz, if it moved the joint's own two bodies alone. Default 5. */
  frequency?: number;
  /** Of the spring. Default 1, the least that does not overshoot. */
  dampingRatio?: number;
  /** A torque for a hinge. Default: no limit. */
  maxForce?: number;
}

/** Two bodies that turn about one line. */
export interface HingeOptions extends JointOptions {
  /** Of any length but zero. */
  axis: Vec3Like;
  /** The least and the greatest angle, in radians. Default: no limits. */
  limits?: readonly [number, number];
  /** Default: none. */
  motor?: Motor;
}

/** Two bodies that turn about one point. */
export interface BallJointOptions extends JointOptions {
  /** What the limits are measured from. Default: from the anchor to `a`'s centre of mass. */
  axis?: Vec3Like;
  /** How far the axis may lean, in radians from 0 to π. Default: no limit. */
  swingLimit?: number;
  /** The least and the greatest turn about the axis, in radians. Default: no limits. */
  twistLimits?: readonly [number, number];
}

/** Two bodies that slide along one line, and do not turn. */
export interface SliderOptions extends JointOptions {
  /** Of any length but zero. */
  axis: Vec3Like;
  /** The least and the greatest travel from here. Default: no limits. */
  limits?: readonly [number, number];
  /** Default: none. */
  motor?: Motor;
}

/** A rod, a rope or a spring, from `anchor` on `a` to `anchorB`. Its bodies still collide. */
export interface DistanceJointOptions extends JointOptions {
  /** On `b`, or on the world. */
  anchorB: Vec3Like;
  /** The least and the greatest length. Default: the present one for a rod, and none for a spring. */
  limits?: readonly [number, number];
  /** In hertz. It makes a spring, whose length at rest is the present one. */
  frequency?: number;
  /** Of the spring. Default 0. */
  dampingRatio?: number;
}

/** A removed joint keeps its last values. */
export interface Joint {
  /** As it was given. */
  readonly a: Body;
  /** null for the world. */
  readonly b: Body | null;
  /**
   * Of `a` against `b`: a hinge's angle, a slider's travel, a distance joint's length, or the twist
   * of a ball joint that limits it. Otherwise 0.
   */
  readonly position: number;
  /** The size of its mean force in the last step in which its bodies were awake. */
  readonly force: number;
  /** Whether its `breakForce` was passed, and it was removed for that. */
  readonly broken: boolean;
  /** Replaces the motor of a hinge or a slider. null takes it off. */
  setMotor(motor: Motor | null): void;
}

/** A joint made by `addHinge`. */
export interface Hinge extends Joint {
  /**
   * In radians: how far `a` has turned against `b` since the hinge was made, anticlockwise about
   * the axis.
   */
  readonly angle: number;
}
