import { Vec3 } from '../math/vec3';
import { structAt, Structs, Values } from '../memory/pointers';
import { Ray } from './ray';

export const MOST_BATCHED_RAYS = 1024;
export const RAY_BATCH_BYTES = MOST_BATCHED_RAYS * (6 * 8 + 8 + 4);

/** Each ray's origin and direction, then all the distances, then all the parts. */
@unmanaged
export class RayBatch {
  private get vectors(): Structs<Vec3> {
    return structAt<Structs<Vec3>, RayBatch>(this, 0);
  }

  private get distances(): Values<f64> {
    return changetype<Values<f64>>(this.vectors.at(2 * MOST_BATCHED_RAYS));
  }

  private get parts(): Values<i32> {
    return changetype<Values<i32>>(this.distances.from(MOST_BATCHED_RAYS));
  }

  read(index: i32, out: Ray): Ray {
    return out.set(this.vectors.at(2 * index), this.vectors.at(2 * index + 1));
  }

  /** A distance of Infinity is a miss. */
  answer(index: i32, distance: f64, part: i32): void {
    this.distances.set(index, abs(distance));
    this.parts.set(index, select(part, -1, distance < Infinity));
  }
}
