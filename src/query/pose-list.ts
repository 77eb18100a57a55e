// The poses of a batch, read a run at a time.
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
import type { RawMatrices } from '../runtime/batches.js';

/** An array of poses, matrices packed 16 numbers each, or one pose that serves every query. */
export type Poses = Pose | readonly Pose[] | Float32Array | Float64Array;

export interface PoseList {
  /** null for one pose that serves every query. */
  readonly count: number | null;
  /** Checks the poses of some queries, and returns their numbers: in `room`, or else the one pose. */
  read(start: number, end: number, room: Float64Array): Float64Array;
  /** For packed matrices: those of some queries, for the kernel to check. */
  lend?(start: number, end: number, room: Float64Array): RawMatrices;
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
  if (matrices.length === 0) return listOfPoses([], name);
  if (matrices.length % MATRIX_LENGTH !== 0) {
    throw new SolidhitError(
      'INVALID_POSE',
      `${name} has ${matrices.length} numbers; packed matrices have ${MATRIX_LENGTH} each.`,
    );
  }
  // A view of our own, since a subclass's methods are the caller's code.
  const Type = matrices[Symbol.toStringTag] === 'Float32Array' ? Float32Array : Float64Array;
  const numbers = new Type(matrices.buffer as ArrayBuffer, matrices.byteOffset, matrices.length);

  function read(start: number, end: number, room: Float64Array): Float64Array {
    for (let i = start, at = 0; i < end; i++, at += POSE_LENGTH) {
      const from = MATRIX_LENGTH * i;
      if (copyFloatMatrix(numbers, from, room, at)) continue;
      const matrix = Array.from({ length: MATRIX_LENGTH }, (_, k) => numbers[from + k]);
      readByName(matrix, name, i, room, at);
    }
    return room.subarray(0, POSE_LENGTH * (end - start));
  }

  return {
    count: numbers.length / MATRIX_LENGTH,
    read,
    lend: (start, end, room) => ({
      // A getter may have given the buffer away, which leaves no numbers to take a view of.
      matrices:
        numbers.length > 0 ? numbers.subarray(MATRIX_LENGTH * start, MATRIX_LENGTH * end) : numbers,
      check: () => read(start, end, room),
    }),
  };
}

function isPacked(poses: Poses): poses is Float32Array | Float64Array {
  if (!ArrayBuffer.isView(poses)) return false;
  // By name, which holds for an array of another realm too.
  const { length, [Symbol.toStringTag]: type } = poses as Float32Array | Float64Array;
  return (type === 'Float64Array' || type === 'Float32Array') && length !== MATRIX_LENGTH;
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
