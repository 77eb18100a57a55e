// Distances between the world's float64 and a descent's float32, rounded to the safe side.
import { greater, lesser, Vec3 } from '../math/vec3';
import { PosedMesh } from '../bvh/posed-mesh';
import { horizon } from './horizon';

/** More than the rounding of narrowing a value. */
const NARROWING: f64 = 1e-6;

/** From this many of their own radii apart, float32 cannot tell two shapes' parts apart well. */
const FAR: f64 = 32;

/** Boxes are ordered by their gap plus this share of their centres' distance, which breaks ties. */
export const TIE_BREAK: f32 = 0.1;

@unmanaged
export class Gauge {
  /** The world length of the mesh's tree unit. */
  unit: f64;
  /** For shapes that are far apart, a distance that they surely exceed, and that readings omit. */
  private base: f64;

  /** Whether bounds must be found in float64, in the world. */
  get isFar(): bool {
    return this.base > 0;
  }

  /** The horizon: finite, so that it rules out a bound of Infinity, and negative once closed. */
  get limit(): f32 {
    if (horizon.isClosed) return -1;
    const reading = ((horizon.limit - this.base) / this.unit) * (1 + NARROWING);
    return <f32>lesser(reading, <f64>f32.MAX_VALUE);
  }

  calibrate(mesh: PosedMesh, otherCentre: Vec3, otherRadius: f64): void {
    this.unit = mesh.stretch * mesh.mesh.unit;
    const radii = mesh.radius + otherRadius;
    const distance = mesh.centre.distanceTo(otherCentre) * (1 - 16 * f64.EPSILON);
    this.base = distance > FAR * radii ? distance - radii : 0;
  }

  /** A lower bound as a reading. Infinity, for a pruned pair, stays. */
  read(gap: f64): f32 {
    if (gap == Infinity) return Infinity;
    const reading = (greater(gap - this.base, 0) / this.unit) * (1 - NARROWING);
    return <f32>lesser(reading, <f64>f32.MAX_VALUE);
  }
}
