// What a kind of joint is written with: both of its frames in the world, and the ways to add a row.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static, structsAfter } from '../../memory/pointers';
import { Body } from '../body';
import { Joint } from './joint';
import { JointRow, RowKind } from './row';

const direction = Static.of<Vec3>();
const arm = Static.of<Vec3>();
const error = Static.of<Vec3>();

function worldAxis(index: i32): Vec3 {
  direction.set(0, 0, 0).setAxis(index, 1);
  return direction;
}

/** About a line through the end of an arm from the centre of mass. */
function momentAbout(body: Body, frame: Affine, axis: Vec3, toLine: Vec3): f64 {
  if (body.inverseInertia.xx == 0) return Infinity;
  frame.pullBack(direction, axis);
  const own = body.localInertia.mapVector(error, direction).dot(direction);
  return own + arm.cross(toLine, axis).dot(arm) / body.inverseMass;
}

export const LAYOUT_BYTES = <i32>(offsetof<Layout>() + 2 * offsetof<Affine>());

/** Add the rows that are held first, and always the same rows for the same settings. */
@unmanaged
export class Layout {
  joint: Joint;
  a: Body;
  b: Body;
  private padding: i32;

  /** The joint's axes on A. */
  get onA(): Affine {
    return structsAfter<Affine, Layout>(this).at(0);
  }

  get onB(): Affine {
    return structsAfter<Affine, Layout>(this).at(1);
  }

  /** From A's anchor to B's. */
  get offset(): Vec3 {
    return this.onB.translation;
  }

  /** The mass that a force between the bodies moves. */
  get mass(): f64 {
    return 1 / (this.a.inverseMass + this.b.inverseMass);
  }

  /** Likewise for a torque about the joint's axis. */
  get moment(): f64 {
    const axis = this.onA.column(0);
    const ofA = momentAbout(this.a, this.a.frame, axis, this.joint.armA);
    return 1 / (1 / ofA + 1 / momentAbout(this.b, this.b.frame, axis, this.joint.armB));
  }

  /** Empties the joint's rows, for bodies with these frames. */
  start(joint: Joint, a: Body, frameA: Affine, b: Body, frameB: Affine): Layout {
    this.joint = joint;
    this.a = a;
    this.b = b;
    for (let i = 0; i < 3; i++) {
      frameA.mapVector(this.onA.column(i), joint.localA.column(i));
      frameB.mapVector(this.onB.column(i), joint.localB.column(i));
    }
    frameA.mapVector(joint.armA, joint.localA.translation);
    frameB.mapVector(joint.armB, joint.localB.translation);
    const offset = this.offset.subtract(frameB.translation, frameA.translation);
    offset.add(offset, joint.armB).subtract(offset, joint.armA);
    joint.rowCount = joint.heldCount = 0;
    joint.span = Infinity;
    return this;
  }

  /** A row for how far B's anchor is from A's, along a unit direction that turns with A. */
  along(unit: Vec3): JointRow {
    return this.addLinear(unit, arm.add(this.joint.armA, this.offset));
  }

  /** A row for an angle, whose rate is B's angular velocity against A's, times `axis`. */
  about(axis: Vec3, angle: f64): JointRow {
    const row = this.joint.row(this.joint.rowCount++);
    row.isAngular = 1;
    row.curvature = 0;
    row.value = angle;
    row.jacobianA.linear.set(0, 0, 0);
    row.jacobianB.linear.set(0, 0, 0);
    row.jacobianA.angular.scale(axis, -1);
    row.jacobianB.angular.copy(axis);
    return row;
  }

  /** Keeps the row's value at `value`. */
  hold(row: JointRow, value: f64): void {
    row.kind = RowKind.Held;
    row.lower = row.upper = value;
    this.joint.heldCount++;
  }

  limit(row: JointRow, lower: f64, upper: f64): void {
    row.kind = RowKind.Limited;
    row.lower = lower;
    row.upper = upper;
  }

  /** Gives the row to the joint's motor. `load` is `mass` or `moment`. */
  drive(row: JointRow, load: f64): void {
    row.kind = RowKind.Driven;
    row.load = load;
  }

  /** Three rows that keep the anchors together. */
  holdAnchors(): void {
    for (let i = 0; i < 3; i++) this.hold(this.addLinear(worldAxis(i), this.joint.armA), 0);
  }

  /** Two rows that keep the axes in line. */
  holdAxes(): void {
    const axis = this.onB.column(0);
    for (let i = 1; i < 3; i++) {
      const across = this.onA.column(i);
      this.hold(this.about(direction.cross(axis, across), axis.dot(across)), 0);
    }
  }

  /** Three rows that keep the frames turned alike. */
  holdRotation(): void {
    error.set(0, 0, 0);
    for (let i = 0; i < 3; i++) {
      error.addScaled(error, direction.cross(this.onA.column(i), this.onB.column(i)), 0.5);
    }
    for (let i = 0; i < 3; i++) this.hold(this.about(worldAxis(i), error.get(i)), 0);
  }

  private addLinear(unit: Vec3, armA: Vec3): JointRow {
    const row = this.joint.row(this.joint.rowCount++);
    row.isAngular = 0;
    row.curvature = 0;
    row.value = this.offset.dot(unit);
    row.jacobianA.linear.scale(unit, -1);
    row.jacobianB.linear.copy(unit);
    row.jacobianA.angular.cross(unit, armA);
    row.jacobianB.angular.cross(this.joint.armB, unit);
    return row;
  }
}
