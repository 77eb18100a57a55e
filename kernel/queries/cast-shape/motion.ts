import { Affine } from '../../math/affine';
import { MOST_ROUND_DISTORTION, UNCHANGED_POSE } from '../../math/tolerances';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { findRotation, rotateMap } from '../../math/rotation';

const inverse = Static.of<Affine>();
const turned = Static.of<Affine>();

/** The room that a Motion needs: four maps and two vectors follow its fields. */
export const MOTION_BYTES = <i32>(offsetof<Motion>() + 4 * offsetof<Affine>() + 48);

/** At time t, the linear part is turn(t * angle) * (start + t * change). */
@unmanaged
export class Motion {
  angle: f64;
  /** The time that `pose` is for. */
  time: f64;
  stretches: bool;
  /** Whether the stretch changes by more along some axes than others. */
  distorts: bool;
  private padding: u32;

  get start(): Affine {
    return this.maps.at(0);
  }

  get pose(): Affine {
    return this.maps.at(1);
  }

  get velocity(): Vec3 {
    return this.change.translation;
  }

  /** Unit, in the world. */
  get axis(): Vec3 {
    return this.maps.at(4).column(0);
  }

  /** The angular velocity. */
  get spin(): Vec3 {
    return this.maps.at(4).column(1);
  }

  get onlyTranslates(): bool {
    return this.angle == 0 && !this.stretches;
  }

  /** After `findGrowth`: what the stretch does to a world offset from the origin, turning aside. */
  get growth(): Affine {
    return this.maps.at(3);
  }

  private get change(): Affine {
    return this.maps.at(2);
  }

  private get maps(): Structs<Affine> {
    return structAt<Structs<Affine>, Motion>(this, offsetof<Motion>());
  }

  /** Both poses or neither must mirror. The stretch then stays positive definite throughout. */
  set(from: Affine, to: Affine): void {
    this.start.copy(from);
    this.pose.copy(from);
    this.time = this.angle = 0;
    this.stretches = this.distorts = false;
    this.axis.set(0, 1, 0);
    this.change.copy(to);
    this.velocity.subtract(to.translation, from.translation);
    let isSame: bool = true;
    for (let i = 0; i < 3; i++) isSame = isSame && from.column(i).equals(to.column(i));
    if (!isSame) this.splitChange(to);
    this.spin.scale(this.axis, this.angle);
  }

  /** Moves the whole path. */
  shift(direction: Vec3, length: f64): void {
    this.start.translation.addScaled(this.start.translation, direction, length);
    this.time = NaN;
  }

  poseAt(time: f64): Affine {
    const pose = this.pose;
    if (time == this.time) return pose;
    this.time = time;
    pose.translation.addScaled(this.start.translation, this.velocity, time);
    if (this.onlyTranslates) return pose;
    for (let i = 0; i < 3; i++) {
      const share = this.stretches ? time : 0;
      pose.column(i).addScaled(this.start.column(i), this.change.column(i), share);
    }
    if (this.angle != 0) rotateMap(pose, this.axis, this.angle * time);
    return pose;
  }

  /** From `time` until this much later. */
  findGrowth(duration: f64): Affine {
    const growth = this.growth;
    growth.setIdentity();
    if (!this.stretches) return growth;
    inverse.setAdjugate(this.pose, 1 / this.pose.determinant());
    turned.copy(this.change);
    rotateMap(turned, this.axis, this.angle * this.time);
    for (let i = 0; i < 3; i++) {
      const rate = turned.mapVector(inverse.column(i), inverse.column(i));
      growth.column(i).addScaled(growth.column(i), rate, duration);
    }
    return growth;
  }

  private splitChange(to: Affine): void {
    const angle = findRotation(this.axis, this.start, to);
    if (angle > UNCHANGED_POSE) this.angle = angle;
    rotateMap(this.change, this.axis, -this.angle);
    for (let i = 0; i < 3; i++) {
      const column = this.start.column(i);
      const change = this.change.column(i).subtract(this.change.column(i), column);
      if (change.length() > 2 * UNCHANGED_POSE * column.length()) this.stretches = true;
    }
    this.distorts = this.findGrowth(1).distortion() > MOST_ROUND_DISTORTION;
  }
}
