import { SolidhitError } from '../math/errors.js';
import { POSE, type Pose, readPose } from '../math/pose.js';
import { readVec3, type Vec3Like } from '../math/vectors.js';
import { POINT_AT, takeInput } from '../runtime/query-input.js';
import { type Projection, projectPoint } from '../runtime/surface.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { POINT } from './contains-point.js';
import { checkResult, newVec3, setVec3 } from './results.js';

export type { Projection };

function rewrite(out: Projection): void {
  out.distance += 0;
  out.point.x += 0;
}

/**
 * The nearest point of a shape's surface to a world point, from inside or outside. For an empty
 * shape the distance is Infinity and the point means nothing.
 */
export function closestPoint(
  shape: Shape,
  pose: Pose,
  point: Vec3Like,
  out?: Projection,
): Projection {
  const result =
    out === undefined
      ? { point: newVec3(), distance: Infinity, inside: false, part: 0 }
      : checkResult(out, rewrite);
  const input = takeInput();
  readPose(pose, POSE, input, 0);
  readVec3(point, POINT, input, POINT_AT);
  if (!projectPoint(shapeBody(shape, 'shape'), input, result)) {
    setVec3(result.point, 0, 0, 0);
    result.distance = Infinity;
    result.inside = false;
    result.part = 0;
  } else if (result.distance === Infinity) {
    throw new SolidhitError(
      'UNSUPPORTED',
      'shape is a compound whose half-spaces leave no way out from this point, so there is no ' +
        'nearest surface; query its children one by one.',
    );
  }
  return result;
}
