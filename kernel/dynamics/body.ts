import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';
import { PosedShape } from '../shapes/posed-shape';
import { Shape, Trait } from '../shapes/shape';
import { Segment, SEGMENT_BYTES } from './ccd/segment';
import { Quaternion } from '../math/quaternion';
import { Twist } from './twist';

export enum BodyType {
  Vacant,
  Fixed,
  Kinematic,
  Dynamic,
}

/** What a solve changes. Overlap is undone by a displacement of its own, so that it never becomes speed. */
export enum Level {
  Velocity,
  Position,
}

/** Above anything that valid input gives, and low enough that its square is finite. */
export const MOST_STATE: f64 = 1e130;

const TWISTS_AT: usize = (offsetof<Body>() + 15) & ~15;
const VECTORS_AT: usize = TWISTS_AT + 4 * offsetof<Twist>();
const MAPS_AT: usize = VECTORS_AT + 6 * offsetof<Vec3>();
const ROTATION_AT: usize = MAPS_AT + 6 * offsetof<Affine>();
const SEGMENTS_AT: usize = ROTATION_AT + offsetof<Quaternion>();
const STAY_AT: usize = SEGMENTS_AT + 3 * SEGMENT_BYTES;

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

/** Its fields are followed by four twists, six vectors, six maps, a quaternion, three segments and a stay. */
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
  /** Whether it reports overlaps, and blocks nothing. */
  isSensor: i32;
  /** Whether its rolling resistance was left to the default. */
  rollsFreely: i32;
  friction: f64;
  restitution: f64;
  linearDrag: f64;
  quadraticDrag: f64;
  angularDamping: f64;
  gravityScale: f64;
  /** The most that its advance gives another body, if it is kinematic. */
  pushForce: f64;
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
  /** Towards the root of its group. */
  parent: i32;
  /** The group's next body, or NONE. */
  next: i32;
  /** Of a root: its group's first pair and first joint. */
  firstPair: i32;
  firstJoint: i32;
  /** Whether its cluster has been taken up in this step. */
  isAdvanced: i32;
  /** Whether it has left the box that this step's pairs were found with. */
  hasStrayed: i32;
  /** Whether a contact or a joint bore on it at the end of the last step. */
  isSupported: i32;
  /** Whether a ball joint holds it off its centre. Set at the end of each step. */
  isLimb: i32;
  /** How many joints bind it, while a sweep's halts are spread. */
  ties: i32;
  /** Whether a sweep has set it ahead of a kinematic body in this step. */
  isCarried: i32;
  /** Whether `inverseInertia` is scaled down, until the body next turns. */
  isStiffened: i32;
  /** Its place among its island's jointed bodies. */
  node: i32;
  /** A bit for each colour that one of its contacts has, or may not have. */
  colours: u64;
  /** The colour after that of its last contact. */
  nextColour: i32;
  /** The squared angular frequency at which the tension of its joints would wag it. */
  wag: f64;
  inverseMass: f64;
  rollingResistance: f64;
  /** Of its fastest point, at the end of the last step. */
  speed: f64;

  get velocity(): Vec3 {
    return structAt<Vec3, Body>(this, TWISTS_AT);
  }

  get spin(): Vec3 {
    return structAt<Vec3, Body>(this, TWISTS_AT + offsetof<Vec3>());
  }

  /** Its motion after the solver's previous pass. */
  get lastMotion(): Twist {
    return structAt<Twist, Body>(this, TWISTS_AT + 2 * offsetof<Twist>());
  }

  /** Its motion before a solve with a kinematic body, and then as that solve left it. */
  get keptMotion(): Twist {
    return structAt<Twist, Body>(this, TWISTS_AT + 3 * offsetof<Twist>());
  }

  /** The angular velocity, summed over this step so far. */
  get turned(): Vec3 {
    return this.vector(0);
  }

  get force(): Vec3 {
    return this.vector(1);
  }

  get torque(): Vec3 {
    return this.vector(2);
  }

  /** From gravity and `force`. */
  get acceleration(): Vec3 {
    return this.vector(3);
  }

  /** What to add to the low corner of its box at the start, so that the box holds its path. */
  get growLow(): Vec3 {
    return this.vector(4);
  }

  get growHigh(): Vec3 {
    return this.vector(5);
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
  get path(): Segment {
    return structAt<Segment, Body>(this, SEGMENTS_AT);
  }

  get rebound(): Segment {
    return structAt<Segment, Body>(this, SEGMENTS_AT + SEGMENT_BYTES);
  }

  /** Over the whole step, while `path` is that of one collision step. */
  get wholePath(): Segment {
    return structAt<Segment, Body>(this, SEGMENTS_AT + 2 * SEGMENT_BYTES);
  }

  get stay(): Stay {
    return structAt<Stay, Body>(this, STAY_AT);
  }

  get isDynamic(): bool {
    return this.type == BodyType.Dynamic;
  }

  /** Whether it is a kinematic body that moves in this step. */
  get isDriver(): bool {
    return this.type == BodyType.Kinematic && this.hasMoved != 0;
  }

  /** False once a step has overflowed. No query may be given such a body. */
  get isInRange(): bool {
    const pose = this.centre.taxicab() + this.rotation.taxicab();
    return pose + this.velocity.taxicab() + this.spin.taxicab() <= MOST_STATE;
  }

  get isConvex(): bool {
    return this.shape.isConvex;
  }

  get isCurved(): bool {
    return this.shape.is(Trait.Rounded | Trait.Ruled);
  }

  /** Its velocities, or the displacement that undoes its overlaps. */
  motion(level: Level): Twist {
    return structAt<Twist, Body>(this, TWISTS_AT + <usize>level * offsetof<Twist>());
  }

  /** Brings `frame` and `inverseInertia` into line with `rotation`. */
  orient(): void {
    const frame = this.frame;
    this.rotation.toMatrix(frame);
    if (this.isIsotropic && !this.isStiffened) return;
    this.isStiffened = 0;
    for (let axis = 0; axis < 3; axis++) {
      const column = this.inverseInertia.column(axis);
      if (this.isIsotropic) {
        column.copy(this.localInverseInertia.column(axis));
        continue;
      }
      row.set(frame.column(0).get(axis), frame.column(1).get(axis), frame.column(2).get(axis));
      frame.mapVector(column, this.localInverseInertia.mapVector(row, row));
    }
  }

  /** Makes it harder to turn, by a factor above 1, until the next `orient`. */
  stiffen(factor: f64): void {
    this.isStiffened = 1;
    for (let axis = 0; axis < 3; axis++) {
      this.inverseInertia.column(axis).scale(this.inverseInertia.column(axis), 1 / factor);
    }
  }

  /** Its frame once the solver has come to a share of the step. `spare` may be written to. */
  frameWhen(time: f64, spare: Affine): Affine {
    return this.isDriver ? this.frameAt(spare, time) : this.frame;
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
    return this.segmentAt(until).frameAt(out, this.shareOfSegment(until));
  }

  segmentAt(time: f64): Segment {
    return time <= this.bend ? this.path : this.rebound;
  }

  shareOfSegment(time: f64): f64 {
    if (time > this.bend) return (time - this.bend) / (1 - this.bend);
    return time == 0 ? 0 : time / this.bend;
  }

  /** Puts the body where its path is at a share of the step. */
  moveTo(time: f64): void {
    const segment = this.segmentAt(time);
    const share = this.shareOfSegment(time);
    this.centre.addScaled(segment.start, segment.shift, share);
    segment.rotationAt(this.rotation, share);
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
