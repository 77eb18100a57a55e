// A robot as plain data: what the readers make of its files, and what the checks are built from.
import type { Quat, Vec3 } from '../math/vectors.js';
import type { LinkShape, RobotJoint } from './types.js';

/** A turn about, or a slide along, one axis, by `multiplier * q[joint] + offset`. */
export interface FrameMotion {
  readonly kind: 'revolute' | 'prismatic';
  /** A unit vector, in the frame itself. */
  readonly axis: Vec3;
  readonly joint: number;
  /** 1 and 0, unless it mimics that joint. */
  readonly multiplier: number;
  readonly offset: number;
}

/** Its pose is its parent's, then the origin, then the motion. A planar or floating joint is a chain of them. */
export interface Frame {
  /** Null within such a chain. */
  readonly link: string | null;
  /** An earlier frame, or -1 for the root. */
  readonly parent: number;
  readonly origin: { readonly position: Vec3; readonly rotation: Quat };
  readonly motion: FrameMotion | null;
  readonly shapes: readonly LinkShape[];
}

/** Whoever is given one disposes of its shapes. Links may share a shape. */
export interface RobotModel {
  readonly name: string;
  readonly frames: readonly Frame[];
  readonly joints: readonly RobotJoint[];
  /** The frames that are checked against each other, those that the SRDF disables left out. */
  readonly pairs: readonly (readonly [number, number])[];
  readonly groups: ReadonlyMap<string, readonly string[]>;
  readonly states: ReadonlyMap<string, readonly number[]>;
  readonly warnings: readonly string[];
}
