// A joint is a frame on each of two bodies, and up to MOST_ROWS coordinates between those frames
// that it holds, limits or drives. Each kind has a file that says which.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { structAt } from '../../memory/pointers';
import { JOINT_ROW_BYTES, JointRow } from './row';

export enum JointKind {
  Vacant,
  Hinge,
  Ball,
  Fixed,
  Slider,
  Distance,
  Push,
}

/** Five that a hinge or a slider holds, a limit and a motor. */
export const MOST_ROWS = 7;

const FRAMES_AT: usize = offsetof<Joint>();
const VECTORS_AT: usize = FRAMES_AT + 2 * offsetof<Affine>();
const ROWS_AT: usize = (VECTORS_AT + 3 * offsetof<Vec3>() + 15) & ~15;
export const JOINT_BYTES: usize = ROWS_AT + <usize>MOST_ROWS * JOINT_ROW_BYTES;

/** Its position is that of B against A. One on the world has the ground, body 0, as A. */
@unmanaged
export class Joint {
  kind: JointKind;
  a: i32;
  b: i32;
  /** The group's next joint, or NONE. */
  next: i32;
  rowCount: i32;
  /** The rows that it holds, which come first. */
  heldCount: i32;
  /** 0 if it closes a loop, or holds nothing. */
  isInTree: i32;
  /** How many of its rows the tree solves, and their indices in four bits each. */
  treeCount: i32;
  private treeRows: i32;
  /** Whether B is the side that is nearer to the root of its tree. */
  isParentB: i32;
  /** An angle, which counts whole turns, or a length. */
  position: f64;
  lower: f64;
  upper: f64;
  swingLimit: f64;
  motorVelocity: f64;
  motorPosition: f64;
  /** Of the motor's spring, in radians a second; 0 if it drives the velocity alone. */
  motorFrequency: f64;
  motorDampingRatio: f64;
  /** 0 if there is no motor. */
  motorMaxForce: f64;
  breakForce: f64;
  /** The mean over the last step in which it moved. */
  force: f64;
  /** The force of the last solve. */
  tension: f64;
  /** Between the anchors, if tension swings the joint as it does a string; otherwise Infinity. */
  span: f64;
  /** The substep that its rows' `aim` was found for, in seconds. */
  aimTime: f64;

  /** In the frame of A. The origin is the anchor, and x is the axis. */
  get localA(): Affine {
    return structAt<Affine, Joint>(this, FRAMES_AT);
  }

  get localB(): Affine {
    return structAt<Affine, Joint>(this, FRAMES_AT + offsetof<Affine>());
  }

  /** From each centre of mass to its anchor, in the world. */
  get armA(): Vec3 {
    return structAt<Vec3, Joint>(this, VECTORS_AT);
  }

  get armB(): Vec3 {
    return structAt<Vec3, Joint>(this, VECTORS_AT + offsetof<Vec3>());
  }

  /** What B has received in this step. */
  get impulse(): Vec3 {
    return structAt<Vec3, Joint>(this, VECTORS_AT + 2 * offsetof<Vec3>());
  }

  /** Whether its motor would never let it rest. */
  get isDriven(): bool {
    return this.motorMaxForce > 0 && this.motorFrequency == 0 && this.motorVelocity != 0;
  }

  get isLimited(): bool {
    return this.lower > -Infinity || this.upper < Infinity;
  }

  row(index: i32): JointRow {
    return structAt<JointRow, Joint>(this, ROWS_AT + <usize>index * JOINT_ROW_BYTES);
  }

  treeRow(index: i32): JointRow {
    return this.row((this.treeRows >> (4 * index)) & 15);
  }

  listTreeRows(): void {
    this.treeCount = this.treeRows = 0;
    for (let i = 0; i < this.rowCount; i++) {
      if (this.row(i).isInTree) this.treeRows |= i << (4 * this.treeCount++);
    }
  }

  /** What B has received in the present solve. */
  sumImpulses(out: Vec3): Vec3 {
    out.set(0, 0, 0);
    for (let i = 0; i < this.rowCount; i++) {
      out.addScaled(out, this.row(i).jacobianB.linear, this.row(i).impulse);
    }
    return out;
  }

  /** Takes the angle that is nearest to its last, of those that differ from this by whole turns. */
  turnTo(angle: f64): f64 {
    const turns = nearest((angle - this.position) / (2 * Math.PI));
    return (this.position = angle - 2 * Math.PI * turns);
  }
}
