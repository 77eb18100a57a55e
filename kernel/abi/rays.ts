// Many rays at one shape, a chunk at a time.
import { castAll } from '../queries/cast-ray/batch';
import { MOST_BATCHED_RAYS, RAY_BATCH_BYTES, RayBatch } from '../shapes/ray-batch';
import { Shape } from '../shapes/shape';
import { numbers, posedA } from './core/input';

export const CHUNK_RAYS = MOST_BATCHED_RAYS;

export const chunk = changetype<RayBatch>(memory.data(RAY_BATCH_BYTES, 16));

/** The shape is not empty, and a mesh may have any tree readied. No direction is zero. */
export function shapeCastRays(shape: Shape, count: i32): void {
  castAll(posedA(shape), chunk, count, numbers.limit);
}
