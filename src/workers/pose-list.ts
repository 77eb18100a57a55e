import { builtInType } from '../geometry/number-array.js';
import { allocate } from '../geometry/allocate.js';
import { writeMatrix } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { copyPose, type Pose, POSE_LENGTH, posePlace, readPose } from '../math/pose.js';

/** An array of poses, matrices packed 16 numbers each, or one pose that serves every query. */
export type Poses = Pose | readonly Pose[] | Float32Array | Float64Array;

const MATRIX_LENGTH = 16;

/** Checked poses, POSE_LENGTH numbers each. */
export interface PoseList {
  numbers: Float64Array<ArrayBuffer>;
  /** null for one pose that serves every query. */
  count: number | null;
}

function pack(count: number, poseAt: (i: number) => Pose, name: string): PoseList {
  const numbers = allocate(Float64Array, POSE_LENGTH * count);
  const place = posePlace(name);
  for (let i = 0; i < count; i++) {
    const pose = poseAt(i);
    try {
      readPose(pose, place, numbers, POSE_LENGTH * i);
    } catch (error) {
      // Naming every pose would cost more than reading it, so only a bad one is read again by name.
      readPose(pose, posePlace(`${name}[${i}]`), numbers, POSE_LENGTH * i);
      throw error;
    }
  }
  return { numbers, count };
}

function packMatrices(matrices: Float32Array | Float64Array, name: string): PoseList {
  if (matrices.length % MATRIX_LENGTH !== 0) {
    throw new SolidhitError(
      'INVALID_POSE',
      `${name} has ${matrices.length} numbers; packed matrices have ${MATRIX_LENGTH} each.`,
    );
  }
  const matrix = new Float64Array(MATRIX_LENGTH);
  const matrixAt = (i: number): Pose => {
    for (let k = 0; k < MATRIX_LENGTH; k++) matrix[k] = matrices[MATRIX_LENGTH * i + k];
    return matrix;
  };
  return pack(matrices.length / MATRIX_LENGTH, matrixAt, name);
}

export function readPoses(poses: Poses, name: string): PoseList {
  if (Array.isArray(poses) && typeof poses[0] !== 'number') {
    return pack(poses.length, (i) => poses[i], name);
  }
  if (/^Float(32|64)Array$/.test(builtInType(poses))) {
    const matrices = poses as Float32Array | Float64Array;
    if (matrices.length !== MATRIX_LENGTH) return packMatrices(matrices, name);
  }
  return { numbers: copyPose(poses as Pose, posePlace(name)), count: null };
}

/** A copy of the poses of some queries. */
export function slicePoses({ numbers, count }: PoseList, start: number, end: number): PoseList {
  if (count === null) return { numbers: numbers.slice(), count };
  return { numbers: numbers.slice(POSE_LENGTH * start, POSE_LENGTH * end), count: end - start };
}

/** Gives each query's pose, in a matrix that is reused. It reads back as the very same numbers. */
export function poseReader({ numbers, count }: PoseList): (query: number) => Pose {
  const matrix = new Float64Array(MATRIX_LENGTH);
  return (query) => writeMatrix(numbers, matrix, count === null ? 0 : POSE_LENGTH * query);
}
