import {
  compose,
  fromMatrix,
  IDENTITY,
  mapPoints,
  stretchOf,
  writeMatrix,
} from '../math/affine.js';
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
  const baked: ModelMesh = { positions, indices: mesh.indices };
  if (mesh.precision) baked.precision = mesh.precision * stretchOf(transform);
  return { name, mesh: baked, pose: null };
}

function isPose(transform: Float64Array): boolean {
  try {
    checkPoseProduct(POSE, transform);
    return true;
  } catch {
    return false;
  }
}

/** The part, moved on by three columns and a translation. */
export function movedPart<Part extends ModelPart>(part: Part, move: Float64Array): Part {
  if (move === IDENTITY) return part;
  const own = part.pose ? fromMatrix(part.pose) : IDENTITY;
  return { ...part, pose: writeMatrix(compose(move, own), new Float64Array(16)) };
}
