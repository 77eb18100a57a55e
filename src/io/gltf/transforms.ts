// The ways that glTF writes a transform, each read into three columns and a translation.
import { fromMatrix } from '../../math/affine.js';
import { LAST_ROW_TOLERANCE, POSE, POSE_LENGTH, readPose } from '../../math/pose.js';
import type { Json } from './json.js';

export function localPose(node: Json): Float64Array {
  const matrix = node.get('matrix');
  if (!matrix.exists) {
    return fromParts(
      node.get('translation').numbers(3, [0, 0, 0]),
      node.get('rotation').numbers(4, [0, 0, 0, 1]),
      node.get('scale').numbers(3, [1, 1, 1]),
      node.get('rotation'),
    );
  }
  const m = matrix.numbers(16);
  if (Math.hypot(m[3], m[7], m[11], m[15] - 1) > LAST_ROW_TOLERANCE) {
    throw matrix.error('the last row is not 0, 0, 0, 1; glTF matrices are column-major.');
  }
  return fromMatrix(m);
}

export function fromParts(
  position: ArrayLike<number>,
  rotation: ArrayLike<number>,
  scale: ArrayLike<number>,
  place: Json,
): Float64Array {
  const pose = new Float64Array(POSE_LENGTH);
  try {
    readPose({ rotation }, POSE, pose, 0);
  } catch {
    throw place.error(`the quaternion [${Array.from(rotation).join(', ')}] is not a rotation.`);
  }
  // The scale is applied here because a Pose may not have a zero in it.
  return pose.map((value, i) => (i < 9 ? value * scale[Math.floor(i / 3)] : position[i - 9]));
}
