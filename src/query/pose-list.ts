// The poses of a batch, read a run at a time.
import { builtInType } from '../geometry/number-array.js';
import { SolidhitError } from '../math/errors.js';
import {
  copyFloatMatrix,
  copyPose,
  MATRIX_LENGTH,
  type Pose,
  POSE,
  POSE_LENGTH,
  posePlace,
  readPose,
} from '../math/pose.js';

/** An array of poses, matrices packed 16 numbers each, or one pose that serves every query. */
export type Poses = Pose | readonly Pose[] | Float32Array | Float64Array;

export interface PoseList {
  /** null for one pose that serves every query. */
  readonly count: number | null;
  /** Checks the poses of some queries, and returns their numbers: in `room`, or else the one pose. */
  read(start: number, end: number, room: Float64Array): Float64Array;
}

function readByName(pose: Pose, name: string, index: number, out: Float64Array, at: number): void {
  readPose(pose, posePlace(`${name}[${index}]`), out, at);
}

function listOfPoses(poses: readonly Pose[], name: string): PoseList {
  return {
    count: poses.length,
    read(start, end, room) {
      for (let i = start, at = 0; i < end; i++, at += POSE_LENGTH) {
        const pose = poses[i];
        try {
          readPose(pose, POSE, room, at);
        } catch (error) {
          // Naming every pose would cost more than reading it, so only a bad one is read again.
          if (error instanceof SolidhitError) readByName(pose, name, i, room, at);
          throw error;
        }
      }
      return room.subarray(0, POSE_LENGTH * (end - start));
    },
  };
}

function listOfMatrices(matrices: Float32Array | Float64Array, name: string): PoseList {
  if (matrices.length % MATRIX_LENGTH !== 0) {
    throw new SolidhitError(
      'INVALID_POSE',
      `${name} has ${matrices.length} numbers; packed matrices have ${MATRIX_LENGTH} each.`,
    );
  }
  return {
    count: matrices.length / MATRIX_LENGTH,
    read(start, end, room) {
      for (let i = start, at = 0; i < end; i++, at += POSE_LENGTH) {
        const from = MATRIX_LENGTH * i;
        if (copyFloatMatrix(matrices, from, room, at)) continue;
        const matrix = Array.from({ length: MATRIX_LENGTH }, (_, k) => matrices[from + k]);
        readByName(matrix, name, i, room, at);
      }
      return room.subarray(0, POSE_LENGTH * (end - start));
    },
  };
}

function isPacked(poses: Poses): poses is Float32Array | Float64Array {
  return (
    ArrayBuffer.isView(poses) &&
    /^Float(32|64)Array$/.test(builtInType(poses)) &&
    (poses as Float64Array).length !== MATRIX_LENGTH
  );
}

function listOf(poses: Poses, name: string): PoseList {
  if (Array.isArray(poses) && typeof poses[0] !== 'number') return listOfPoses(poses, name);
  if (isPacked(poses)) return listOfMatrices(poses, name);
  const numbers = copyPose(poses as Pose, posePlace(name));
  return { count: null, read: () => numbers };
}

/** Both sides of a batch, and how many queries they make. */
export function pairLists(posesA: Poses, posesB: Poses): [PoseList, PoseList, number] {
  const listA = listOf(posesA, 'posesA');
  const listB = listOf(posesB, 'posesB');
  const total = listA.count ?? listB.count ?? 1;
  if ((listB.count ?? total) === total) return [listA, listB, total];
  throw new SolidhitError(
    'INVALID_POSE',
    `posesA has ${total} poses and posesB has ${listB.count}; ` +
      'pass as many of each, or a single pose for a shape that stays where it is.',
  );
}
