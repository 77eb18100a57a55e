import { columnsOf, translationOf } from '../math/affine.js';
import { absolute, add, dot, sumOfSizes, vec3 } from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';

/** A ball. */
export interface BoundingSphere {
  /** Tells the kinds of volume apart. */
  kind: 'sphere';
  /** Its middle. */
  center: Vec3;
  /** A length. */
  radius: number;
}

/** An axis-aligned box. */
export interface Aabb {
  /** Tells the kinds of volume apart. */
  kind: 'aabb';
  /** The lowest corner. */
  min: Vec3;
  /** The highest corner. */
  max: Vec3;
}

/** An oriented box: the box of `halfExtents` at the pose `{ position: center, rotation }`. */
export interface Obb {
  /** Tells the kinds of volume apart. */
  kind: 'obb';
  /** Its middle. */
  center: Vec3;
  /** Half its length along each of its own axes. */
  halfExtents: Vec3;
  /** From its own axes to those around it. */
  rotation: Quat;
}

/**
 * A k-DOP: the points whose i-th sum lies in min[i]..max[i], for k / 2 sums. They are x, y, z; then
 * for 18 and 26, x+y, x-y, x+z, x-z, y+z, y-z; then for 14 and 26, x+y+z, x+y-z, x-y+z, x-y-z.
 */
export interface Dop {
  /** Tells the kinds of volume apart. */
  kind: 'dop';
  /** The number of planes. */
  k: 6 | 14 | 18 | 26;
  /** The least value of each sum. */
  min: number[];
  /** The greatest value of each sum. */
  max: number[];
}

/** Plain data, and a closed set: its boundary belongs to it. */
export type Volume = BoundingSphere | Aabb | Obb | Dop;

/** The type of a volume of the same kind as V. */
export type SameKind<V extends Volume> = Extract<Volume, { kind: V['kind'] }>;

/**
 * Relative to the sum of its terms' sizes, this bounds the error of a chain of 32 roundings: enough
 * for any projection here, with the error of its axis and that of the test that follows.
 */
export const ROUNDING = 2 ** -48;

const LEAST_NORMAL = 2 ** -1022;

/** The sum of the sizes of all terms in moving a point that is within `reach` of `center`. */
export function sizeOfMove(pose: Float64Array, center: Vec3, reach: number): number {
  // Denormals round by as much as the least normal number does, both before the move and after it.
  const padded = reach + LEAST_NORMAL;
  const furthest = add(absolute(center), vec3(padded, padded, padded));
  const [u, v, w] = columnsOf(pose).map(sumOfSizes);
  return dot(vec3(u, v, w), furthest) + sumOfSizes(translationOf(pose)) + LEAST_NORMAL;
}
