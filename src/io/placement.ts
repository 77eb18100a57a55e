import { IDENTITY, mapPoints, writeMatrix } from '../math/affine.js';
import { checkPoseProduct, POSE } from '../math/pose.js';
import type { Place, ReadContext } from './context.js';
import type { ModelMesh, ModelPart } from './types.js';

/**
 * A part under three columns and a translation. If those are no valid pose, they are baked into a
 * copy of the mesh.
 */
export function placePart(
  name: string,
  mesh: ModelMesh,
  transform: Float64Array,
  context: ReadContext,
  place: Place,
): ModelPart {
  if (transform.every((value, i) => value === IDENTITY[i])) return { name, mesh, pose: null };
  if (isPose(transform)) return { name, mesh, pose: writeMatrix(transform, new Float64Array(16)) };
  const positions = mapPoints(transform, new Float64Array(mesh.positions));
  if (!positions.every(Number.isFinite)) {
    throw context.error('the transform gives coordinates that are not finite. Correct it.', place);
  }
  return { name, mesh: { positions, indices: mesh.indices }, pose: null };
}

function isPose(transform: Float64Array): boolean {
  try {
    checkPoseProduct(POSE, transform);
    return true;
  } catch {
    return false;
  }
}
