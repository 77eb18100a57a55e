// The gaps at which a cast acts, in world units. From the top: tolerance, target, hit gap.
import { greater, lesser } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import {
  CAST_PLACE_SHARE,
  CAST_RULED_SHARE,
  CAST_SIZE_SHARE,
  LEAST_SIZE,
} from '../../math/tolerances';

const SLOPS_IN_LEAST_TOLERANCE: f64 = 16;

/** Shapes left by one cast must be in contact for the next, whose least tolerance may be smaller. */
const SLOPS_IN_CONTACT_AT_START: f64 = 4 * SLOPS_IN_LEAST_TOLERANCE;

/** Far more than the hit gap is deep, and far less than any wall is thick. */
const SLOPS_IN_EXTRUSION: f64 = 256;
const FLUSHES_IN_EXTRUSION: f64 = 4;

@unmanaged
export class Thresholds {
  /** Gaps that differ by less cannot be told apart. */
  slop: f64;
  /** Pieces this close are in contact. */
  tolerance: f64;
  /** Contact becomes a hit when the gap goes on down to here. Sliding never gets there. */
  hitGap: f64;
  /** A gap this small counts as having reached the hit gap, which curved paths only approach. */
  nearHitGap: f64;
  /** An overlap up to this deep is the model's rounding, and pieces slide in it. */
  flush: f64;

  /** The most that a triangle is extruded by. */
  get extrusion(): f64 {
    return greater(SLOPS_IN_EXTRUSION * this.slop, FLUSHES_IN_EXTRUSION * this.flush);
  }

  /** Where an approach stops. */
  get target(): f64 {
    return this.tolerance / 2;
  }

  /** A wider gap at the start changes nothing. */
  get widestStartGap(): f64 {
    return greater(this.target, SLOPS_IN_CONTACT_AT_START * this.slop);
  }

  setTolerance(wanted: f64, size: f64, ruledSize: f64, place: f64): void {
    const least =
      CAST_SIZE_SHARE * size + CAST_RULED_SHARE * ruledSize + CAST_PLACE_SHARE * place + LEAST_SIZE;
    this.slop = least / SLOPS_IN_LEAST_TOLERANCE;
    this.tolerance = greater(wanted, least);
  }

  /** Shapes that start with a gap always keep some of it. Those without may sink by rounding. */
  setHitGap(startGap: f64): void {
    if (startGap < this.widestStartGap) {
      this.tolerance = greater(this.tolerance, greater(startGap + this.slop, -2 * startGap));
    }
    if (startGap >= 2 * this.slop) {
      this.hitGap = lesser(startGap, this.target) / 2;
      this.nearHitGap = 1.25 * this.hitGap;
    } else {
      this.hitGap = lesser(startGap, 0) - 4 * this.slop;
      this.nearHitGap = this.hitGap + this.slop;
    }
  }

  /** Gives pieces that rub the room of a flush fit, which makes their steps far longer. */
  loosen(): void {
    this.tolerance = greater(this.tolerance, this.flush);
    this.hitGap = lesser(this.hitGap, -this.flush);
    this.nearHitGap = lesser(this.nearHitGap, 0.75 * this.hitGap);
  }
}

export const thresholds = Static.of<Thresholds>();
