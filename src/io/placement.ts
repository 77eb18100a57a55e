import { posePlace, POSE_LENGTH, readPose } from '../math/pose.js';
import type { Place, ReadContext } from './context.js';
import type { ModelMesh, ModelPart } from './types.js';

/** 4×4, column-major, with a last row of 0, 0, 0, 1. Null is the identity. */
export type Matrix = Float64Array | null;

const POSE = posePlace('pose');
const scratch = new Float64Array(POSE_LENGTH);

/** A part with a pose of its own. A matrix that is no valid pose is baked into a copy of the mesh. */
export function placePart(
  name: string,
  mesh: ModelMesh,
  matrix: Matrix,
  context: ReadContext,
  place?: Place,
): ModelPart {
  if (!matrix || isIdentity(matrix)) return { name, mesh, pose: null };
  if (isPose(matrix)) return { name, mesh, pose: matrix.slice() };
  const positions = transformed(mesh.positions, matrix);
  if (!positions.every(Number.isFinite)) {
    throw context.error('the transform gives coordinates that are not finite. Correct it.', place);
  }
  return { name, mesh: { positions, indices: mesh.indices }, pose: null };
}

const isIdentity = (matrix: Float64Array): boolean =>
  matrix.every((value, i) => value === (i % 5 === 0 ? 1 : 0));

function isPose(matrix: Float64Array): boolean {
  try {
    readPose(matrix, POSE, scratch, 0);
    return true;
  } catch {
    return false;
  }
}

function transformed(points: ModelMesh['positions'], m: Float64Array): Float64Array {
  const moved = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    for (let row = 0; row < 3; row++) {
      moved[i + row] =
        m[row] * points[i] + m[4 + row] * points[i + 1] + m[8 + row] * points[i + 2] + m[12 + row];
    }
  }
  return moved;
}
