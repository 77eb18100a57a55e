import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';
import { PosedShape } from '../shapes/posed-shape';
import { Shape, Trait } from '../shapes/shape';
import { Leg, LEG_BYTES } from './ccd/leg';
import { Quaternion } from '../math/quaternion';

export enum BodyType {
  Vacant,
  Fixed,
  Kinematic,
  Dynamic,
}

const VECTORS_AT: usize = offsetof<Body>();
const MAPS_AT: usize = VECTORS_AT + 10 * offsetof<Vec3>();
const ROTATION_AT: usize = MAPS_AT + 6 * offsetof<Affine>();
const LEGS_AT: usize = ROTATION_AT + offsetof<Quaternion>();
const STAY_AT: usize = LEGS_AT + 2 * LEG_BYTES;

/** A whole number of SIMD rows. */
export const BODY_BYTES: usize = (STAY_AT + offsetof<Stay>() + offsetof<Vec3>() + 15) & ~15;

const row = Static.of<Vec3>();

/** How long a body has kept to one spot. It extends its shift in that time. */
@unmanaged
export class Stay extends Vec3 {
  time: f64;

  get turn(): Vec3 {
    return structAt<Vec3, Stay>(this, offsetof<Stay>());
  }
}

/** Its fields are followed by ten vectors, six maps, a quaternion, two legs and a stay. */
@unmanaged
export class Body {
  type: BodyType;
  shape: Shape;
  isAsleep: i32;
  /** Whether the last step changed its pose. */
  hasMoved: i32;
  /** Whether its inertia is the same about every axis, or its rotation is locked. */
  isIsotropic: i32;
  /** Whether turning about its centre leaves its shape where it was. */
  isBall: i32;
  friction: f64;
  restitution: f64;
  linearDrag: f64;
  quadraticDrag: f64;
  /** No point is further from the centre. Infinity for a half-space. */
  radius: f64;
  /** The length that its tolerances are shares of. */
  size: f64;
  /** About half its thickness; 0 when that is unknown. */
  thickness: f64;
  /** How long it has been almost still. */
  stillFor: f64;
  /** The share of the step at which its first impact bent its path; 1 if none did. */
  bend: f64;
  /** The share of the step at which a sweep halted it; 1 if none did. */
  halt: f64;
  /** The length of `acceleration`. */
  pull: f64;
  /** Towards the root of its island. */
  parent: i32;
  /** The island's next body, or NONE. */
  next: i32;
  /** Of a root: its island's first pair and first hinge. */
  firstPair: i32;
  firstHinge: i32;
  /** Whether a contact or a hinge bore on it at the end of the last step. */
  isSupported: i32;
  /** Whether its velocities are standing in for displacements. */
  isLent: i32;
  inverseMass: f64;
  rollingResistance: f64;
  /** Of its fastest point, at the end of the last step. */
  speed: f64;

  get velocity(): Vec3 {
    return this.vector(0);
  }

  get spin(): Vec3 {
    return this.vector(1);
  }

  /** How far the solver has moved the centre in this step. */
  get moved(): Vec3 {
    return this.vector(2);
  }

  /** The angular velocity, summed likewise. */
  get turned(): Vec3 {
    return this.vector(3);
  }

  get force(): Vec3 {
    return this.vector(4);
  }

  get torque(): Vec3 {
    return this.vector(5);
  }

  /** From gravity and `force`. */
  get acceleration(): Vec3 {
    return this.vector(6);
  }

  /** What to add to the low corner of its box at the start, so that the box holds its path. */
  get growLow(): Vec3 {
    return this.vector(7);
  }

  get growHigh(): Vec3 {
    return this.vector(8);
  }

  /** How far kinematic bodies push it after it is halted. */
  get carry(): Vec3 {
    return this.vector(9);
  }

  /** In the world's axes. */
  get inverseInertia(): Affine {
    return this.map(0);
  }

  /** From the body's axes, about its centre of mass, to the world. */
  get frame(): Affine {
    return this.map(1);
  }

  /** From the shape's coordinates to the body's: any scale, and the centre of mass. */
  get fit(): Affine {
    return this.map(2);
  }

  /** From the shape's coordinates to the world, between steps. */
  get pose(): Affine {
    return this.map(3);
  }

  /** The translations of these two hold the velocities while `isLent`. */
  get localInertia(): Affine {
    return this.map(4);
  }

  get localInverseInertia(): Affine {
    return this.map(5);
  }

  get centre(): Vec3 {
    return this.frame.translation;
  }

  get rotation(): Quaternion {
    return structAt<Quaternion, Body>(this, ROTATION_AT);
  }

  /** Until `bend`: first as foreseen, and after the solver as travelled. */
  get firstLeg(): Leg {
    return structAt<Leg, Body>(this, LEGS_AT);
  }

  get secondLeg(): Leg {
    return structAt<Leg, Body>(this, LEGS_AT + LEG_BYTES);
  }

  get stay(): Stay {
    return structAt<Stay, Body>(this, STAY_AT);
  }

  get isDynamic(): bool {
    return this.type == BodyType.Dynamic;
  }

  get isConvex(): bool {
    return this.shape.isConvex;
  }

  get isCurved(): bool {
    return this.shape.is(Trait.Rounded | Trait.Ruled);
  }

  /** Applies an impulse at an arm from the centre of mass. */
  @inline
  push(x: f64, y: f64, z: f64, arm: Vec3): void {
    const turnX = arm.y * z - arm.z * y;
    const turnY = arm.z * x - arm.x * z;
    const turnZ = arm.x * y - arm.y * x;
    const m = this.inverseInertia;
    const spin = this.spin;
    spin.set(
      spin.x + m.xx * turnX + (m.yx * turnY + m.zx * turnZ),
      spin.y + m.xy * turnX + (m.yy * turnY + m.zy * turnZ),
      spin.z + m.xz * turnX + (m.yz * turnY + m.zz * turnZ),
    );
    const velocity = this.velocity;
    const share = this.inverseMass;
    velocity.set(velocity.x + x * share, velocity.y + y * share, velocity.z + z * share);
  }

  /** Brings `frame` and `inverseInertia` into line with `rotation`. */
  orient(): void {
    const frame = this.frame;
    this.rotation.toMatrix(frame);
    if (this.isIsotropic) return;
    for (let axis = 0; axis < 3; axis++) {
      row.set(frame.column(0).get(axis), frame.column(1).get(axis), frame.column(2).get(axis));
      this.localInverseInertia.mapVector(row, row);
      frame.mapVector(this.inverseInertia.column(axis), row);
    }
  }

  /** Writes the shape's pose when the body has this frame. */
  poseIn(out: Affine, frame: Affine): Affine {
    const fit = this.fit;
    for (let axis = 0; axis < 3; axis++) frame.mapVector(out.column(axis), fit.column(axis));
    frame.mapPoint(out.translation, fit.translation);
    return out;
  }

  placeShape(out: PosedShape, frame: Affine): PosedShape {
    return out.place(this.shape, this.poseIn(out, frame));
  }

  /** Its frame at a share of the step. */
  frameAt(out: Affine, time: f64): Affine {
    const until = min(time, this.halt);
    return this.legAt(until).frameAt(out, this.shareOfLeg(until));
  }

  legAt(time: f64): Leg {
    return time <= this.bend ? this.firstLeg : this.secondLeg;
  }

  shareOfLeg(time: f64): f64 {
    if (time > this.bend) return (time - this.bend) / (1 - this.bend);
    return time == 0 ? 0 : time / this.bend;
  }

  /** Puts the body where its path is at a share of the step. */
  moveTo(time: f64): void {
    const leg = this.legAt(time);
    const share = this.shareOfLeg(time);
    this.centre.addScaled(leg.start, leg.shift, share);
    leg.rotationAt(this.rotation, share);
    this.orient();
  }

  wake(): void {
    this.isAsleep = 0;
    this.stillFor = this.stay.time = 0;
  }

  private vector(index: usize): Vec3 {
    return structAt<Vec3, Body>(this, VECTORS_AT + index * offsetof<Vec3>());
  }

  private map(index: usize): Affine {
    return structAt<Affine, Body>(this, MAPS_AT + index * offsetof<Affine>());
  }
}
