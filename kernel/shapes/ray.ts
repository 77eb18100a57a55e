import { greater, powerOfTwoWithin, Vec3 } from '../math/vec3';
import { structAt } from '../memory/pointers';
import { NodeId } from './compound/node-id';

/** Less the bits of a power of two, these are the bits of its reciprocal. */
const RECIPROCAL_BITS: u64 = (<u64>0x7fe) << 52;

/** Lifts a denormal to where it has an exponent of its own: 2^64. */
const DENORMAL_LIFT: f64 = 18446744073709551616.0;

/** A ray in the world. A "time" is a multiple of its direction; a distance is a length. */
@unmanaged
export class Ray {
  /** The length of the direction, which is near 1. */
  speed: f64;
  private originX: f64;
  private originY: f64;
  private originZ: f64;
  private directionX: f64;
  private directionY: f64;
  private directionZ: f64;

  get origin(): Vec3 {
    return structAt<Vec3, Ray>(this, offsetof<Ray>('originX'));
  }

  get direction(): Vec3 {
    return structAt<Vec3, Ray>(this, offsetof<Ray>('directionX'));
  }

  /** Scales the direction by a power of two: normalising would round it, and so bend the ray. */
  set(origin: Vec3, direction: Vec3): Ray {
    this.origin.copy(origin);
    const x = direction.x * DENORMAL_LIFT;
    const y = direction.y * DENORMAL_LIFT;
    const z = direction.z * DENORMAL_LIFT;
    const largest = greater(greater(abs(x), abs(y)), abs(z));
    const scale = reinterpret<f64>(RECIPROCAL_BITS - reinterpret<u64>(powerOfTwoWithin(largest)));
    this.speed = this.direction.set(x * scale, y * scale, z * scale).length();
    return this;
  }

  pointAt(out: Vec3, distance: f64): Vec3 {
    return out.addScaled(this.origin, this.direction, distance / this.speed);
  }

  /** The unit vector back along the ray: the normal of what has none of its own. */
  backward(out: Vec3): Vec3 {
    return out.scale(this.direction, -1 / this.speed);
  }
}

/** Where a ray meets a surface, in the world. */
@unmanaged
export class RayHit {
  /** Infinity for a ray that stays inside a half-space, or the ground under a height field. */
  distance: f64;
  private pointX: f64;
  private pointY: f64;
  private pointZ: f64;
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;
  part: i32;
  /** Whether the ray leaves a solid here. */
  isExit: bool;
  /** Of a compound. A part would not tell the children of a nested one apart. */
  child: NodeId;

  get point(): Vec3 {
    return structAt<Vec3, RayHit>(this, offsetof<RayHit>('pointX'));
  }

  get normal(): Vec3 {
    return structAt<Vec3, RayHit>(this, offsetof<RayHit>('normalX'));
  }

  copy(other: RayHit): void {
    this.distance = other.distance;
    this.point.copy(other.point);
    this.normal.copy(other.normal);
    this.part = other.part;
    this.child = other.child;
    this.isExit = other.isExit;
  }
}
