// The gaps at which a cast acts, in world units. From the top: tolerance, aim, floor.
import { greater, lesser } from '../../math/vec3';
import { Static } from '../../memory/pointers';

/** The least tolerance, as a share of the shapes' size. Four slops are 5 times DEPTH_ACCURACY. */
const SIZE_SHARE: f64 = 2e-12;

/** And of a cylinder's or cone's, whose side can stall GJK: the floor stays above UNPROVEN_GAP. */
const RULED_SHARE: f64 = 5e-10;

/** And of the coordinates and the length of the path, so that a slop is 16 roundings of those. */
const PLACE_SHARE: f64 = 256 * f64.EPSILON;

const SLOPS_IN_LEAST_TOLERANCE: f64 = 16;

/** Shapes left by one cast must be in contact for the next, whose least tolerance may be smaller. */
const SLOPS_IN_CONTACT_AT_START: f64 = 4 * SLOPS_IN_LEAST_TOLERANCE;

/** Keeps the levels distinct for two points at the origin. */
const SMALLEST_TOLERANCE: f64 = 1e-100;

@unmanaged
class Levels {
  /** Gaps that differ by less cannot be told apart. */
  slop: f64;
  /** Pieces this close are in contact. */
  tolerance: f64;
  /** Contact becomes a hit when the gap goes on down to here. Sliding never gets there. */
  floor: f64;
  /** A gap this small counts as having reached the floor, which curved paths only approach. */
  nearFloor: f64;

  /** Where an approach stops. */
  get aim(): f64 {
    return this.tolerance / 2;
  }

  /** A wider gap at the start changes nothing. */
  get widestStartGap(): f64 {
    return greater(this.aim, SLOPS_IN_CONTACT_AT_START * this.slop);
  }

  setTolerance(wanted: f64, size: f64, ruledSize: f64, place: f64): void {
    const least =
      SIZE_SHARE * size + RULED_SHARE * ruledSize + PLACE_SHARE * place + SMALLEST_TOLERANCE;
    this.slop = least / SLOPS_IN_LEAST_TOLERANCE;
    this.tolerance = greater(wanted, least);
  }

  /** Shapes that start with a gap always keep some of it. Those without may sink by rounding. */
  setFloor(startGap: f64): void {
    if (startGap < this.widestStartGap) {
      this.tolerance = greater(this.tolerance, startGap + this.slop);
    }
    if (startGap >= 2 * this.slop) {
      this.floor = lesser(startGap, this.aim) / 2;
      this.nearFloor = 1.25 * this.floor;
    } else {
      this.floor = lesser(startGap, 0) - 4 * this.slop;
      this.nearFloor = this.floor + this.slop;
    }
  }
}

export const levels = Static.of<Levels>();
