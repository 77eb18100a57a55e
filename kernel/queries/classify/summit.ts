// The state of one search for the point of a shape, the probe, that is furthest to one side of
// another's surface, the field. That distance is the point's height.
import { greater, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';

/** Heights this close to the bar, as a share of it, may be taken for either side of it. */
export const LEEWAY: f64 = 1.0 / 512;

/** Once the tolerance is passed, only a point this much higher than the best is worth finding. */
const WORTHWHILE_GAIN: f64 = 1.01;

@unmanaged
class Summit {
  /** Of the highest point found, and at least 0. */
  height: f64;
  tolerance: f64;
  /** What cannot rise above this is left unsearched. */
  bar: f64;
  private pointX: f64;
  private pointY: f64;
  private pointZ: f64;
  /** For the whole query. It ends a search that the tolerance makes endless. */
  samplesLeft: f64;
  /** How many more samples may go to improving a height that has passed the tolerance. */
  private refinementsLeft: i32;

  get point(): Vec3 {
    return structAt<Vec3, Summit>(this, offsetof<Summit>('pointX'));
  }

  get isPastTolerance(): bool {
    return this.height > this.tolerance;
  }

  /** What cannot rise above this may also be left. */
  get lenientBar(): f64 {
    return this.bar * (1 + LEEWAY);
  }

  get isOver(): bool {
    return this.samplesLeft < 0 || (this.isPastTolerance && this.refinementsLeft <= 0);
  }

  start(refinements: i32): void {
    this.height = 0;
    this.bar = this.tolerance;
    this.refinementsLeft = refinements;
  }

  countSample(): void {
    this.samplesLeft--;
    if (this.isPastTolerance) this.refinementsLeft--;
  }

  /** The point must belong to the probe. True if it raised the bar. */
  offer(point: Vec3, height: f64): bool {
    if (!(height > this.height)) return false;
    this.height = height;
    this.point.copy(point);
    if (!this.isPastTolerance) return false;
    this.bar = greater(this.bar, height * WORTHWHILE_GAIN);
    return true;
  }
}

export const summit = Static.of<Summit>();
