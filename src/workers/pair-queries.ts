// The queries that a batch of poses can ask. Answers cross as numbers, since cloning an object takes
// longer than most queries of convex shapes.
import type { Pose } from '../math/pose.js';
import { vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { distance, type Separation } from '../query/distance.js';
import { intersects } from '../query/intersects.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import type { Shape } from '../shapes/shape.js';

export interface QueryOptions {
  margin?: number;
  hierarchy?: Hierarchy;
  maxDistance?: number;
}

export interface PairQuery<Answer> {
  ask(a: Shape, poseA: Pose, b: Shape, poseB: Pose, options: QueryOptions): Answer;
  /** How many numbers an answer takes. */
  width: number;
  write(answer: Answer, out: Float64Array, at: number): void;
  read(numbers: Float64Array, at: number): Answer;
}

function writeVector({ x, y, z }: Vec3, out: Float64Array, at: number): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

const INTERSECTS: PairQuery<boolean> = {
  ask: intersects,
  width: 1,
  write: (isHit, out, at) => void (out[at] = Number(isHit)),
  read: (numbers, at) => numbers[at] === 1,
};

const DISTANCE: PairQuery<Separation> = {
  ask: distance,
  width: 12,
  write(separation, out, at) {
    out[at] = separation.distance;
    writeVector(separation.pointA, out, at + 1);
    writeVector(separation.pointB, out, at + 4);
    writeVector(separation.normal, out, at + 7);
    out[at + 10] = separation.partA;
    out[at + 11] = separation.partB;
  },
  read: (numbers, at) => ({
    distance: numbers[at],
    pointA: vectorAt(numbers, at + 1),
    pointB: vectorAt(numbers, at + 4),
    normal: vectorAt(numbers, at + 7),
    partA: numbers[at + 10] | 0,
    partB: numbers[at + 11] | 0,
  }),
};

export const PAIR_QUERIES = { intersects: INTERSECTS, distance: DISTANCE };

export interface Question {
  name: keyof typeof PAIR_QUERIES;
  options: QueryOptions;
}
