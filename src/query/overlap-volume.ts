import { SolidhitError } from '../math/errors.js';
import { type Pose, POSE_LENGTH } from '../math/pose.js';
import type { Vec3 } from '../math/vectors.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { returnInput } from '../runtime/query-input.js';
import { byKind } from '../shapes/kinds.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { findShared } from './overlap/shared-solid.js';
import { readPairPoses } from './pair-poses.js';

/** The result of `overlapVolume`, in world space. Every number is 0 when nothing is shared. */
export interface OverlapVolume {
  /** In cubic length units. */
  volume: number;
  /** Of the shared volume. It need not lie in it, as that of a ring does not. */
  centroid: Vec3;
  /** The low corner of the shared volume's box. Faces that only touch are not in it. */
  min: Vec3;
  /** The high corner of that box. */
  max: Vec3;
}

function checkSolid(shape: KernelShape, name: string): void {
  const body = byKind(shape);
  if (body.kind === 'compound') {
    for (const leaf of body.leaves) checkSolid(leaf.shape, `children[${leaf.part}] of ${name}`);
  } else if (body.kind === 'triangleMesh' && !body.isEmpty && !body.solid) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      `${name} is a surface, which has no volume; make a mesh that has holes or faces inward with solid: true.`,
    );
  }
}

/** Adding zero turns -0 into 0. */
const toVec3 = ([x, y, z]: number[] = [0, 0, 0]): Vec3 => ({ x: x + 0, y: y + 0, z: z + 0 });

/**
 * The volume that two solids share, with its centroid and its box. Shapes that are apart or only
 * touch share 0. A mesh that is not solid throws `INVALID_GEOMETRY`.
 */
export function overlapVolume(a: Shape, poseA: Pose, b: Shape, poseB: Pose): OverlapVolume {
  const input = readPairPoses(poseA, poseB);
  const poses = [0, POSE_LENGTH].map((at) => input.slice(at, at + POSE_LENGTH));
  returnInput(input);
  const bodyA = shapeBody(a, 'a');
  const bodyB = shapeBody(b, 'b');
  checkSolid(bodyA, 'a');
  checkSolid(bodyB, 'b');
  const shared =
    bodyA.isEmpty || bodyB.isEmpty
      ? null
      : findShared({ shape: bodyA, pose: poses[0] }, { shape: bodyB, pose: poses[1] });
  return {
    volume: shared?.volume ?? 0,
    centroid: toVec3(shared?.centroid),
    min: toVec3(shared?.low),
    max: toVec3(shared?.high),
  };
}
