// A quick first test for a body that moves through a larger mesh which does not turn: the path of
// a ball around it, against four of the mesh's boxes at once.
import { TreeRay } from '../../bvh/tree-ray';
import { VOLUME_PADDING } from '../../math/bounds';
import { Body, Region } from './body';
import { thresholds } from './thresholds';

/** In tree space. The rounding of a longer path, or a larger ball, would blur the boxes. */
const LARGEST_MAGNITUDE: f64 = 64;

/** False when these bodies do not suit it. The regions are their roots. */
export function sweepSphere(
  out: TreeRay,
  mesh: Body,
  meshRoot: Region,
  other: Body,
  otherRoot: Region,
): bool {
  if (!mesh.shape.isMesh || !mesh.motion.onlyTranslates) return false;
  if (other.motion.stretches || otherRoot.isUnbounded) return false;
  const bound = other.place(otherRoot, 0);
  if (bound.reach >= mesh.place(meshRoot, 0).reach) return false;

  const posed = mesh.posedMesh.invert();
  const start = posed.toTreeSpace(out.start, bound.anchor);
  const travel = out.heading.subtract(other.motion.velocity, mesh.motion.velocity);
  posed.vectorToTreeSpace(travel, travel);
  const swing = other.motion.angle * bound.anchor.distanceTo(other.motion.start.translation);
  const worldRadius = bound.reach + swing + 2 * thresholds.tolerance;
  const size = worldRadius * posed.inverse.stretch() * posed.mesh.perUnit + posed.treeNoise;
  const magnitude = 1 + start.taxicab() + travel.taxicab() + size;
  out.fillRows(<f32>(size + <f64>VOLUME_PADDING * magnitude));
  return magnitude < LARGEST_MAGNITUDE;
}
