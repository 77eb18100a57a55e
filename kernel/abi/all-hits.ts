// Every hit of one ray.
import { Static, Structs } from '../memory/pointers';
import { findTouches, Touch } from '../queries/cast-ray/all-hits';
import { Ray } from '../shapes/ray';
import { Shape } from '../shapes/shape';
import { numbers, posedA } from './core/input';

export { Touch };

const ray = Static.of<Ray>();

/** The ray is as for `shapeCastRay`. A count above `room` asks for another call, with that much. */
export function shapeTouches(shape: Shape, out: Structs<Touch>, room: i32): i32 {
  ray.set(numbers.point, numbers.direction);
  return findTouches(posedA(shape), ray, numbers.limit, out, room);
}
