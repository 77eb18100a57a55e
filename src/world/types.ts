import type { Pose } from '../math/pose.js';
import type { Vec3, Vec3Like } from '../math/vectors.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import type { Shape } from '../shapes/shape.js';
import type { BroadPhaseKind } from './finders/kinds.js';

/** These change a world's speed, never its answers. */
export interface WorldOptions {
  /** Default: 'bvh'. */
  broadPhase?: BroadPhaseKind;
  /** A length: the longest edge that the finest cell of the 'grid' takes. Default: automatic. */
  cellSize?: number;
  /** The tree that two meshes are compared with. Default: 'obb'. */
  hierarchy?: Hierarchy;
}

/** Two colliders are tested when each one's group meets the other's mask, unless both are fixed. */
export interface ColliderOptions<T = unknown> {
  /** Any number of colliders may share one. The world keeps it alive. */
  shape: Shape;
  /** Relative to the parent. Default: the identity. */
  pose?: Pose;
  /** A frame or collider of the same world, which carries this one. Default: none. */
  parent?: Frame;
  /** Two fixed colliders are never tested against each other. Default: false. */
  fixed?: boolean;
  /** Reports overlaps, and blocks nothing. Default: false. */
  sensor?: boolean;
  /** The groups that it is in, as 32 bits. Default: 1. */
  group?: number;
  /** The groups that it collides with, as 32 bits. Default: all. */
  mask?: number;
  /** Anything of yours. */
  data?: T;
}

/** A node of the scene graph. Its pose is relative to its parent. */
export interface Frame {
  /** Its children follow. */
  setPose(pose: Pose): void;
}

/** A frame with a shape. */
export interface Collider<T = unknown> extends Frame {
  /** As given to `add`. */
  readonly shape: Shape;
  /** Anything of yours. */
  data: T;
}

/** Two colliders of one world. */
export interface ColliderPair<T = unknown> {
  /** The one that was added first. */
  a: Collider<T>;
  /** The one that was added later. */
  b: Collider<T>;
}

/** Which colliders a query of a world looks at. */
export interface QueryFilter {
  /** The groups to look at, as 32 bits. Default: all. */
  mask?: number;
  /** One or more colliders to pass over, such as the one that is asking. Default: none. */
  exclude?: Collider | readonly Collider[];
}

/** How a collider walks. */
export interface SlideOptions {
  /** Which way is up. Default: +y. */
  up?: Vec3Like;
  /** The steepest ground, in radians. Default: π / 4. */
  maxSlope?: number;
  /** The highest ledge that it steps onto. Default: 0. */
  stepHeight?: number;
  /** A mover that was grounded and is not going up stays on ground that drops by up to this. Default: `stepHeight`. */
  snapDistance?: number;
  /** Whether the ground carries it, by as much as that has moved since its last move. Default: true. */
  ride?: boolean;
  /** The groups that may block this move, of those in the collider's own mask. Default: all. */
  mask?: number;
}

/** Something that was in a mover's way. */
export interface SlideHit<T = unknown> {
  /** What it met. */
  collider: Collider<T>;
  /** Where they touched, in world space. */
  point: Vec3;
  /** Unit, from the obstacle to the mover. */
  normal: Vec3;
}

/** Where `moveAndSlide` left a collider. */
export interface SlideResult<T = unknown> {
  /** Of the collider's origin, in the world. */
  position: Vec3;
  /** Whether it ends standing on ground. */
  grounded: boolean;
  /** What it ends standing on, with that surface's unit normal; null in the air. */
  ground: { collider: Collider<T>; normal: Vec3 } | null;
  /** What stopped, turned or pushed it, in the order met. Each face is listed once. */
  hits: SlideHit<T>[];
  /** Whether it still overlaps something after backing out. */
  squeezed: boolean;
}

/** Who is looking, so that a budget goes first to what they would notice. */
export interface Viewer {
  /** Of the eye, in world space. */
  position: Vec3Like;
  /** The line of sight, of any length but zero. */
  direction: Vec3Like;
  /** The full angle of the cone of view, in radians. Default: π / 2. */
  fieldOfView?: number;
}

/**
 * Each list is ordered by when `a` was added, then `b`. The next update reuses this object and
 * its lists, so copy any that you keep.
 */
export interface Update<T = unknown> {
  /** Pairs that collide now and did not before. */
  began: readonly ColliderPair<T>[];
  /** Pairs that collided and no longer do. Removing a collider ends its pairs. */
  ended: readonly ColliderPair<T>[];
  /** All pairs that collide, those that began included. */
  colliding: readonly ColliderPair<T>[];
  /** Pairs left untested by the budget. They keep their last state and gain priority. */
  deferred: readonly ColliderPair<T>[];
}

/** A budget for one update. By default every pair is tested. */
export interface UpdateOptions<T = unknown> {
  /** Stop testing after this many milliseconds. */
  timeoutMs?: number;
  /** Test at most this many pairs. Unlike time, it gives the same result on every run. */
  maxTests?: number;
  /** Under a budget, what this viewer would notice is tested first. */
  viewer?: Viewer;
  /** Under a budget, higher is tested first. `noticeability` is the viewer's, or 1 without one. */
  priority?: (a: Collider<T>, b: Collider<T>, noticeability: number) => number;
}
