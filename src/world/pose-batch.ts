import { grown } from '../geometry/allocate.js';
import { isFloatArray } from '../math/components.js';
import { isArrayLike, located } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { copyFloatMatrix, copyFloatParts, POSE, POSE_LENGTH, readPose } from '../math/pose.js';

/** A position and a quaternion, or a matrix. */
const STRIDES = [7, 16];

/** Checks many poses from one array, before any of them is applied. */
export class PoseBatch {
  /** POSE_LENGTH numbers for each. */
  numbers: Float64Array = new Float64Array(0);
  private readonly matrix = new Float64Array(16);
  private readonly parts = { position: new Float64Array(3), rotation: new Float64Array(4) };

  read(poses: ArrayLike<number>, count: number): void {
    if (
      !isArrayLike(poses) ||
      (poses.length !== STRIDES[0] * count && poses.length !== STRIDES[1] * count)
    ) {
      throw badOption(
        'poses',
        poses,
        `${STRIDES.join(' or ')} numbers for each of the ${count} nodes`,
      );
    }
    this.numbers = grown(Float64Array, this.numbers, POSE_LENGTH * count);
    const { matrix, parts, numbers } = this;
    const stride = (poses.length / count) | 0;
    const floats = isFloatArray(poses) ? poses : null;
    let index = 0;
    try {
      for (; index < count; index++) {
        const from = stride * index;
        const at = POSE_LENGTH * index;
        const isRead =
          floats !== null &&
          (stride === matrix.length
            ? copyFloatMatrix(floats, from, numbers, at)
            : copyFloatParts(floats, from, numbers, at));
        if (isRead) continue;
        if (stride === matrix.length) copy(poses, from, matrix);
        else {
          copy(poses, from, parts.position);
          copy(poses, from + 3, parts.rotation);
        }
        readPose(stride === matrix.length ? matrix : parts, POSE, numbers, at);
      }
    } catch (error) {
      throw located(error, `For nodes[${index}], from poses[${stride * index}]`);
    }
  }
}

function copy(from: ArrayLike<number>, start: number, to: Float64Array): void {
  for (let i = 0; i < to.length; i++) {
    const value = from[start + i];
    to[i] = typeof value === 'number' ? value : NaN;
  }
}
