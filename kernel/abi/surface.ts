// Queries of one shape's surface. The shape is not empty, and has been readied.
import { addressOf, Static } from '../memory/pointers';
import { findClosestPoint } from '../queries/closest-point/closest-point';
import { castAtChild } from '../queries/cast-ray/child';
import { castAtCompound } from '../queries/cast-ray/compound';
import { Ray, RayHit } from '../shapes/ray';
import { Shape, ShapeKind } from '../shapes/shape';
import { numbers, posedA, poses, vectors } from './input';

const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();

/**
 * The numbers are the origin, a direction that is not zero, and the limit. A mesh may have any tree
 * readied. Returns the address of a RayHit, or 0 for a miss.
 */
export function shapeCastRay(shape: Shape): usize {
  ray.set(vectors.at(0), vectors.at(1));
  const limit = numbers.get(6);
  const isHit =
    shape.kind == ShapeKind.Compound
      ? castAtCompound(posedA(shape), ray, limit, hit)
      : castAtChild(shape, poses.at(0), ray, limit, hit);
  return isHit && hit.distance != Infinity ? addressOf(hit) : 0;
}

/** The first vector is the point. Returns the address of a Projection. */
export function shapeClosestPoint(shape: Shape): usize {
  return addressOf(findClosestPoint(posedA(shape), vectors.at(0)));
}
