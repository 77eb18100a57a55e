import { Affine } from './affine';
import { Vec3 } from './vec3';
import { Static } from '../memory/pointers';

/** Below this squared angle, three terms of the series for the tangent are exact in float64. */
const SMALL_TURN: f64 = 1e-4;

/** A unit quaternion, which extends its vector part. */
@unmanaged
export class Quaternion extends Vec3 {
  w: f64;

  assign(other: Quaternion): Quaternion {
    this.copy(other);
    this.w = other.w;
    return this;
  }

  /** Follows this rotation by that of a quaternion of any length. */
  append(x: f64, y: f64, z: f64, w: f64): void {
    const newX = w * this.x + x * this.w + y * this.z - z * this.y;
    const newY = w * this.y + y * this.w + z * this.x - x * this.z;
    const newZ = w * this.z + z * this.w + x * this.y - y * this.x;
    const newW = w * this.w - x * this.x - y * this.y - z * this.z;
    const scale = 1 / sqrt(newX * newX + newY * newY + newZ * newZ + newW * newW);
    this.set(newX * scale, newY * scale, newZ * scale);
    this.w = newW * scale;
  }

  /** Follows this rotation by a share of a turn, which is an axis times an angle. */
  turnBy(turn: Vec3, share: f64): Quaternion {
    const squared = turn.dot(turn) * share * share;
    if (squared == 0) return this;
    let along = share * (0.5 + squared * (1.0 / 24 + squared / 240));
    let w: f64 = 1;
    if (squared > SMALL_TURN) {
      const angle = sqrt(squared);
      along = (share * Math.sin(angle / 2)) / angle;
      w = Math.cos(angle / 2);
    }
    this.append(turn.x * along, turn.y * along, turn.z * along, w);
    return this;
  }

  /** Writes the shorter turn from this rotation to another. */
  turnTo(out: Vec3, to: Quaternion): Vec3 {
    between.set(-this.x, -this.y, -this.z);
    between.w = this.w;
    between.append(to.x, to.y, to.z, to.w);
    const sine = between.length();
    if (sine == 0) return out.set(0, 0, 0);
    return out.scale(between, copysign((2 * Math.atan2(sine, abs(between.w))) / sine, between.w));
  }

  /** Writes the linear part of a map. */
  toMatrix(out: Affine): void {
    const x = this.x;
    const y = this.y;
    const z = this.z;
    const w = this.w;
    out.column(0).set(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w));
    out.column(1).set(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w));
    out.column(2).set(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y));
  }
}

const between = Static.of<Quaternion>();
