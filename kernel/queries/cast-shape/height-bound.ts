// Lower bounds of how high a part of one body stays above a plane that another body carries.
//
// The carrier spins at a and the mover at b; d = b - a. Their origins are p apart, and part at v.
// A point at r from the mover's origin has the velocity w = v - a x p + d x r in the carrier's
// frame. With the plane's normal n, its height h has
//   h' = n . w   and   h'' = n . (d x (b x r) - a x v - a x w).
// Every term is bounded through cross products that the spins leave unchanged. So the bound of h''
// vanishes, and one step covers the whole motion, for a spin about the normal, a point on the axis
// and bodies that turn together.
import { Affine } from '../../math/affine';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Motion } from './motion';

const STILL = Static.of<Vec3>();
const slip = Static.of<Vec3>();
const carried = Static.of<Vec3>();
const velocity = Static.of<Vec3>();
const scratch = Static.of<Vec3>();
const swing = Static.of<Vec3>();
const commutator = Static.of<Affine>();

/** After a time s, it is at least height + slope * s - bend * s^2 / 2. */
@unmanaged
export class HeightBound {
  height: f64;
  slope: f64;
  bend: f64;

  /** Whether the bound is ever above a level. */
  exceeds(level: f64): bool {
    if (this.height > level) return true;
    return this.slope > 0 && this.slope * this.slope > 2 * this.bend * (level - this.height);
  }

  /** When the bound comes down to a level; 0 if it is never above it. */
  timeTo(level: f64): f64 {
    const room = this.height - level;
    if (!(room > 0 || this.exceeds(level))) return 0;
    const root = sqrt(this.slope * this.slope + 2 * this.bend * room);
    // Each form avoids cancellation, and gives Infinity for a bound that never comes down.
    return this.slope > 0 ? (root + this.slope) / this.bend : (2 * room) / (root - this.slope);
  }

  /** Becomes the bound of a part that changes linearly into `last`'s over a duration. */
  blend(last: HeightBound, duration: f64): void {
    const slowing = greater(this.slope - last.slope, 0) / duration;
    this.bend = greater(this.bend, last.bend) + 2 * slowing;
    this.slope += (last.height - this.height) / duration;
  }
}

function crossLength(a: Vec3, b: Vec3): f64 {
  return scratch.cross(a, b).length();
}

/** The Frobenius norm of the rate at which a spin changes E E^T. It is 0 about an axis of symmetry. */
export function asymmetry(spin: Vec3, shape: Affine): f64 {
  for (let i = 0; i < 3; i++) commutator.column(i).set(0, 0, 0);
  for (let k = 0; k < 3; k++) {
    const axis = shape.column(k);
    swing.cross(spin, axis);
    for (let i = 0; i < 3; i++) {
      const column = commutator.column(i);
      column.addScaled(column, swing, axis.get(i)).addScaled(column, axis, swing.get(i));
    }
  }
  return commutator.norm();
}

/** A plane that one body carries, and the other body's rigid motion as seen from it. */
@unmanaged
export class CarriedPlane {
  /** Unit, from the carrier to the mover, at the motions' present time. */
  normal: Vec3;
  /** The bounds hold for this long. */
  duration: f64;
  /** The normal never turns faster than this in the mover's frame. */
  tumble: f64;
  /** How fast the mover spins in the carrier's frame. */
  slipRate: f64;
  private carrier: Motion;
  private mover: Motion;
  /** How fast the normal turns in the world. */
  private turning: f64;
  /** The mover's speed across the carrier's axis. */
  private swerve: f64;

  /** A plane that does not turn with its carrier only moves with its origin. */
  set(carrier: Motion, turns: bool, mover: Motion, normal: Vec3, duration: f64): void {
    this.setMotions(carrier, turns, mover, duration);
    this.normal = normal;
    this.turning = crossLength(turns ? carrier.spin : STILL, normal);
    const tumble = crossLength(slip, normal) + duration * this.slipRate * this.turning;
    this.tumble = lesser(tumble, this.slipRate);
  }

  /** The part of `set` that is the same for every normal. */
  setMotions(carrier: Motion, turns: bool, mover: Motion, duration: f64): void {
    const spin = turns ? carrier.spin : STILL;
    this.carrier = carrier;
    this.mover = mover;
    this.duration = duration;
    this.slipRate = slip.subtract(mover.spin, spin).length();
    carried.subtract(mover.velocity, carrier.velocity);
    this.swerve = crossLength(carrier.axis, carried);
    scratch.subtract(mover.pose.translation, carrier.pose.translation);
    carried.subtract(carried, scratch.cross(spin, scratch));
  }

  /** In the carrier's frame, of the point at an offset from the mover's origin. */
  velocityAt(offset: Vec3): Vec3 {
    return velocity.add(carried, velocity.cross(slip, offset));
  }

  /** The bend for each unit of `turning`, of a point with this velocity and speed about its axis. */
  sway(pointVelocity: Vec3, orbit: f64): f64 {
    const gain = this.duration * (this.carrier.angle * this.swerve + this.slipRate * orbit);
    return crossLength(this.carrier.axis, pointVelocity) + gain + this.swerve;
  }

  /** Sets the slope and bend of the point at an offset from the mover's origin. */
  boundPoint(out: HeightBound, offset: Vec3): void {
    out.slope = this.velocityAt(offset).dot(this.normal);
    const orbit = crossLength(this.mover.spin, offset);
    out.bend = this.tumble * orbit;
    if (this.turning != 0) out.bend += this.turning * this.sway(velocity, orbit);
  }

  /**
   * Lowers a point's bound to that of the ellipsoid, or disc, that a map E makes of the unit ball
   * about it. That reaches e = |E^T n| further down, and e <= e0 + (e^2 - e0^2) / (2 e0).
   */
  widen(out: HeightBound, shape: Affine, room: f64): void {
    const extent = shape.pullBack(velocity, this.normal).length();
    out.height -= extent;
    if (extent <= room) {
      // A disc that lies flat has a kink in e, and only its rate can be bounded.
      out.slope -= this.tumble * shape.norm();
      return;
    }
    shape.mapVector(velocity, velocity);
    out.slope -= scratch.cross(slip, velocity).dot(this.normal) / extent;
    const ownRate = asymmetry(this.mover.spin, shape);
    const slipRate = asymmetry(slip, shape) + 2 * this.duration * this.slipRate * ownRate;
    out.bend += (this.turning * slipRate + this.tumble * ownRate) / extent;
  }
}
