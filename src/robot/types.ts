/// <reference lib="esnext.disposable" preserve="true" />
import type { Positions } from '../geometry/positions.js';
import type { Pose } from '../math/pose.js';
import type { Quat, Vec3 } from '../math/vectors.js';
import type { Shape } from '../shapes/shape.js';
import type { Collider } from '../world/types.js';
import type { World } from '../world/world.js';

/** A value for each of `robot.joints`, in radians or metres. */
export type Configuration = ArrayLike<number>;

/** One coordinate. A planar joint has three, `NAME/x`, `/y` and `/yaw`, and a floating one six. */
export interface RobotJoint {
  /** The joint's, in the URDF. */
  readonly name: string;
  /** Whether it turns between limits, turns without end, or slides. */
  readonly type: 'revolute' | 'continuous' | 'prismatic';
  /** -π and π for a continuous joint, though it may turn further. Infinite for an endless slide. */
  readonly lower: number;
  /** In radians or metres, as `lower` is. */
  readonly upper: number;
}

/** What a shape was made from, to draw it by. As in the shape, a cylinder or capsule lies along y. */
export type LinkGeometry =
  | { readonly kind: 'box'; readonly halfExtents: Vec3 }
  | { readonly kind: 'sphere'; readonly radius: number }
  | { readonly kind: 'cylinder' | 'capsule'; readonly radius: number; readonly halfHeight: number }
  | {
      readonly kind: 'triangleMesh';
      readonly positions: Float32Array | Float64Array;
      readonly indices: Uint32Array;
    };

/** What a robot is loaded with, besides its URDF. */
export interface LoadRobotOptions {
  /** The SRDF's content: pairs that are not checked, groups and named states. */
  srdf?: string | Uint8Array;
  /**
   * Supplies a collision mesh, given its reference as the URDF writes it, such as
   * `package://arm/meshes/base.stl`. That is untrusted text, and may be any path or URL.
   */
  readFile?: (reference: string) => Uint8Array | Promise<Uint8Array>;
  /** Whether a mesh includes its interior, even if it is open. Default: true. */
  solid?: boolean;
}

/** One `<collision>` of a link. */
export interface LinkShape {
  /** For queries of your own. */
  readonly shape: Shape;
  /** For drawing. */
  readonly geometry: LinkGeometry;
  /** In the link's frame, with the mesh's scale: 16 numbers, column by column. */
  readonly pose: Float64Array;
}

/** What a robot is checked against. */
export interface CheckOptions {
  /** The obstacles. Without it, the robot is checked against itself alone. */
  world?: World;
  /** In metres: gaps up to this count too. Default: 0. */
  margin?: number;
  /** The groups of obstacles to look at, as 32 bits. Default: all. */
  mask?: number;
}

/** Two things that are checked against each other. Links and attached objects go by name. */
export interface RobotPair {
  /** A link or an attached object. */
  a: string;
  /** Another, or an obstacle. */
  b: string | Collider;
}

/** The nearest pair of a configuration. */
export interface RobotDistance extends RobotPair {
  /** 0 in collision. */
  distance: number;
  /** On `a`, in the world. */
  pointA: Vec3;
  /** On `b`, in the world. */
  pointB: Vec3;
  /** How fast the distance grows with each joint. All 0 in collision. */
  gradient: number[];
}

/** The first contact of a motion. */
export interface RobotImpact extends RobotPair {
  /** From 0 at `from` to 1 at `to`. */
  time: number;
}

/** An object that a link carries. */
export interface AttachOptions {
  /** The name of the link that carries it. */
  link: string;
  /** Its geometry. */
  shape: Shape;
  /** In the link's frame. */
  pose?: Pose;
  /** The links that it may touch, besides those that move with its own, such as the fingers. */
  touches?: readonly string[];
}

/** A robot's links as colliders of a world, so that other robots and queries meet them. */
export interface RobotPresence {
  /** Those that it has added to the world. */
  readonly colliders: readonly Collider[];
  /** Moves them. */
  setConfiguration(q: Configuration): void;
  /** Takes them out of the world. */
  remove(): void;
}

/** A tree of links and joints, from `loadRobot`. */
export interface Robot extends Disposable {
  /** The URDF's. */
  readonly name: string;
  /** The joints that move and mimic no other, in the file's order. */
  readonly joints: readonly RobotJoint[];
  /** Every link, each after its parent. */
  readonly links: readonly string[];
  /** For each link but the root, the link that its joint is mounted on. */
  readonly parents: ReadonlyMap<string, string>;
  /** The pairs of links that are checked. */
  readonly pairs: readonly (readonly [string, string])[];
  /** The SRDF's groups, as names from `joints`. */
  readonly groups: ReadonlyMap<string, readonly string[]>;
  /** The SRDF's named states. A joint that one leaves out is as near 0 as its limits allow. */
  readonly states: ReadonlyMap<string, readonly number[]>;
  /** What was odd in the files, but did not stop them loading. */
  readonly warnings: readonly string[];

  /** In the world. */
  linkPose(q: Configuration, link: string): { position: Vec3; rotation: Quat };
  /** The robot owns these. An attached object has none, as its shape is yours. */
  linkShapes(link: string): readonly LinkShape[];

  /** Whether any checked pair touches, or is within its margin. */
  collides(q: Configuration, options?: CheckOptions): boolean;
  /** Configurations end to end. 1 for each that collides. */
  collidesMany(qs: Float64Array, options?: CheckOptions): Uint8Array;
  /** Every such pair. */
  collisions(q: Configuration, options?: CheckOptions): RobotPair[];
  /**
   * The nearest pair, between padded surfaces; margins do not change it. With no pair to check, the
   * distance is Infinity and both names are empty.
   */
  distance(q: Configuration, options?: CheckOptions): RobotDistance;
  /** The first contact on the straight line in joint space. `null` is a proof that there is none. */
  castMotion(from: Configuration, to: Configuration, options?: CheckOptions): RobotImpact | null;
  /**
   * The world points, as x, y, z in their order, that are neither in a link or an attached object nor
   * within its padding plus `margin` (metres; default 0). Points with a NaN are dropped too.
   */
  filterPoints(q: Configuration, points: Positions, options?: { margin?: number }): Float64Array;

  /** Where the root link is in the world, with no scale. At first, the origin. */
  setBase(pose: Pose): void;
  /** Grows a link or an attached object by this many metres, in every check. */
  setPadding(link: string, padding: number): void;
  /** The gap that one link keeps from obstacles, where that is more than the call's `margin`. */
  setMargin(link: string, margin: number): void;
  /** Stops checking one pair or, with `allowed` false, starts. */
  allow(a: string, b: string | Collider, allowed?: boolean): void;
  /** Makes an object move with a link. The robot keeps the shape alive. */
  attach(name: string, options: AttachOptions): void;
  /** Removes an attached object. */
  detach(name: string): void;
  /** Its own checks against that world leave those colliders out. */
  addTo(world: World, q: Configuration): RobotPresence;

  /** Frees memory now. Idempotent. */
  dispose(): void;
}
