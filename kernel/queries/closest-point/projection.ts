import { Vec3 } from '../../math/vec3';
import { structAt } from '../../memory/pointers';

/** The point of a surface that is nearest another point, in the world. */
@unmanaged
export class Projection {
  distance: f64;
  private pointX: f64;
  private pointY: f64;
  private pointZ: f64;
  part: i32;
  /** 0 or 1. */
  inside: i32;

  get point(): Vec3 {
    return structAt<Vec3, Projection>(this, offsetof<Projection>('pointX'));
  }

  set(distance: f64, point: Vec3, part: i32): void {
    this.distance = distance;
    this.point.copy(point);
    this.part = part;
  }
}
