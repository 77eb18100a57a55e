// Queries of one shape's surface. The shape is not empty, and has been readied.
import { Projection } from '../queries/closest-point/projection';
import { addressOf, Static } from '../memory/pointers';
import { findClosestPoint } from '../queries/closest-point/closest-point';
import { castAtChild } from '../queries/cast-ray/child';
import { castAtCompound } from '../queries/cast-ray/compound';
import { Ray, RayHit } from '../shapes/ray';
import { Shape } from '../shapes/shape';
import { numbers, posedA, poses } from './core/input';

export { Projection, RayHit };

const closest = Static.of<Projection>();
const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();

/**
 * The ray starts at the point, and its direction is not zero. A mesh may have any tree readied.
 * Returns the address of a RayHit, or 0 for a miss.
 */
export function shapeCastRay(shape: Shape): usize {
  ray.set(numbers.point, numbers.direction);
  const limit = numbers.limit;
  const isHit = shape.isCompound
    ? castAtCompound(posedA(shape), ray, limit, hit)
    : castAtChild(shape, poses.at(0), ray, limit, hit);
  return isHit && hit.distance != Infinity ? addressOf(hit) : 0;
}

export function shapeClosestPoint(shape: Shape): Projection {
  return findClosestPoint(posedA(shape), numbers.point, closest);
}
