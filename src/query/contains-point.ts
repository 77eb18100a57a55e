import { POSE, type Pose, readPose } from '../math/pose.js';
import { type Place, readVec3, type Vec3Like } from '../math/vectors.js';
import { shapeContainsPoint } from '../runtime/proximity.js';
import { POINT_AT, takeInput } from '../runtime/query-input.js';
import type { Shape } from '../shapes/shape.js';
import { shapeBody } from '../shapes/shape-handle.js';

export const POINT: Place = { name: 'point', code: 'INVALID_GEOMETRY' };

/** Whether a world point is on a shape's surface or, for a solid, inside it. */
export function containsPoint(shape: Shape, pose: Pose, point: Vec3Like): boolean {
  const input = takeInput();
  readPose(pose, POSE, input, 0);
  readVec3(point, POINT, input, POINT_AT);
  return shapeContainsPoint(shapeBody(shape, 'shape'), input);
}
