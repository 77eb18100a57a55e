import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static, structsAfter } from '../../memory/pointers';
import { Quaternion } from '../../math/quaternion';

export const SEGMENT_BYTES: usize = offsetof<Segment>() + 4 * offsetof<Vec3>();

const rotation = Static.of<Quaternion>();
const axis = Static.of<Vec3>();

/** A stretch of a body's path at an even pace. It extends the rotation at its start. */
@unmanaged
export class Segment extends Quaternion {
  /** The centre of mass at the start. */
  get start(): Vec3 {
    return structsAfter<Vec3, Segment>(this).at(0);
  }

  get shift(): Vec3 {
    return structsAfter<Vec3, Segment>(this).at(1);
  }

  /** The angular velocity summed over the segment, which may be many revolutions. */
  get turn(): Vec3 {
    return structsAfter<Vec3, Segment>(this).at(2);
  }

  /** The further turn that makes up for an axis that wandered. */
  get wobble(): Vec3 {
    return structsAfter<Vec3, Segment>(this).at(3);
  }

  get angle(): f64 {
    return this.turn.length() + this.wobble.length();
  }

  /** The part of that angle by which the body's y axis is moved. */
  get tilt(): f64 {
    const x = this.x;
    const y = this.y;
    const z = this.z;
    axis.set(2 * (x * y - this.w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + this.w * x));
    return axis.cross(axis, this.turn).length() + this.wobble.length();
  }

  begin(centre: Vec3, facing: Quaternion): void {
    this.assign(facing);
    this.start.copy(centre);
    this.shift.set(0, 0, 0);
    this.turn.set(0, 0, 0);
    this.wobble.set(0, 0, 0);
  }

  /** Call it once `turn` is set. */
  end(centre: Vec3, facing: Quaternion): void {
    this.shift.subtract(centre, this.start);
    rotation.assign(this).turnBy(this.turn, 1).turnTo(this.wobble, facing);
  }

  rotationAt(out: Quaternion, share: f64): Quaternion {
    return out.assign(this).turnBy(this.turn, share).turnBy(this.wobble, share);
  }

  frameAt(out: Affine, share: f64): Affine {
    this.rotationAt(rotation, share).toMatrix(out);
    out.translation.addScaled(this.start, this.shift, share);
    return out;
  }
}
