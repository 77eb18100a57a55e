import { POSE, type Pose, readPose } from '../math/pose.js';
import { findTouches, type Touch } from '../runtime/all-hits.js';
import { takeInput } from '../runtime/query-input.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type Ray, type RayHit, readRay } from './cast-ray.js';

const isSlide = (touch: Touch): boolean => touch.slideEnd >= 0;

/** One hit for each point. Where a ray lies in the surface, only the start of that stretch counts. */
function merge(touches: Touch[]): RayHit[] {
  touches.sort(({ hit: a }, { hit: b }) => a.distance - b.distance || a.part - b.part);
  const hits: RayHit[] = [];
  let last: Touch | undefined;
  let slidesUntil = -1;
  for (const touch of touches) {
    const { hit, slack } = touch;
    if (last && hit.distance - last.hit.distance <= Math.max(slack, last.slack)) {
      // A triangle that is pierced has the better normal.
      if (isSlide(last) && !isSlide(touch)) hits[hits.length - 1] = (last = touch).hit;
    } else if (!isSlide(touch) || hit.distance - slack > slidesUntil) {
      hits.push((last = touch).hit);
    }
    if (isSlide(touch)) slidesUntil = Math.max(slidesUntil, touch.slideEnd + slack);
  }
  return hits;
}

/**
 * Every point where a ray meets a shape's surface, from either side, nearest first. Each point counts
 * once, however many triangles share it. The surface of a compound is that of its children's union.
 */
export function castRayAll(shape: Shape, pose: Pose, ray: Ray): RayHit[] {
  const input = takeInput();
  readPose(pose, POSE, input, 0);
  readRay(ray, input);
  return merge(findTouches(shapeBody(shape, 'shape'), input));
}
