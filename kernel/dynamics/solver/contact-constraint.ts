// A pair's points as the solver sees them: a header, followed by a row for each point.
import { Affine } from '../../math/affine';
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt } from '../../memory/pointers';
import { Body, Level } from '../body';
import { Pair, Point } from '../pair';
import { sumOfPair } from '../twist';
import { Axis, dotLanes, lanes } from './lanes';

const AXES_AT: usize = (offsetof<ContactRow>() + 15) & ~15;
const VECTORS_AT: usize = AXES_AT + 3 * offsetof<Axis>();
const ROW_BYTES: usize = (VECTORS_AT + 4 * offsetof<Vec3>() + 15) & ~15;
const HEADER_BYTES: usize = (offsetof<ContactConstraint>() + 15) & ~15;

/** Enough for each point, even if it is its pair's only one. */
export const CONTACT_BYTES: usize = HEADER_BYTES + ROW_BYTES;

const sum = Static.of<Vec3>();
const spin = Static.of<Vec3>();

function coupling(one: Axis, other: Axis): f64 {
  return sumOfPair(
    dotLanes(one.leverX, one.leverY, one.leverZ, other.turnX, other.turnY, other.turnZ),
  );
}

/** Three axes and four vectors follow its fields. */
@unmanaged
export class ContactRow {
  point: Point;
  /** Whether the solve that ends the step must leave it with no approach. */
  isResting: i32;
  gap: f64;
  /** How fast the surfaces closed when last measured. */
  approach: f64;
  /** What it bore in the last solve along each axis, for warm starting. */
  force: f64;
  forceU: f64;
  forceV: f64;
  /** The slip that a unit impulse along the normal causes. */
  slipU: f64;
  slipV: f64;
  /** The impulse that stops a unit of slip: a symmetric matrix. */
  massUU: f64;
  massUV: f64;
  massVV: f64;
  /** No direction of slip has less. */
  slideMass: f64;
  inverseMass: f64;
  /** The impulse along the normal for a unit of speed. */
  mass: f64;
  /** The least speed at which the surfaces may part; -Infinity leaves the point out. */
  target: f64;
  /** The normal impulse may not fall below this. */
  least: f64;
  /** The part of the approach that is a kinematic body's own advance. */
  push: f64;
  /** Likewise of the slip, signed as the friction that it causes. */
  dragU: f64;
  dragV: f64;

  /** From A to B. */
  get normal(): Axis {
    return this.axis(0);
  }

  get u(): Axis {
    return this.axis(1);
  }

  get v(): Axis {
    return this.axis(2);
  }

  /** From each centre of mass to the point. */
  get armA(): Vec3 {
    return this.vector(0);
  }

  get armB(): Vec3 {
    return this.vector(1);
  }

  /** The normal, in the frame of the body that carries the plane of contact. */
  get localNormal(): Vec3 {
    return this.vector(2);
  }

  /** The three impulses after the solver's previous pass. */
  get lastImpulses(): Vec3 {
    return this.vector(3);
  }

  get next(): ContactRow {
    return structAt<ContactRow, ContactRow>(this, ROW_BYTES);
  }

  /** The next row if `way` is 1, and the previous if it is -1. */
  neighbour(way: i32): ContactRow {
    return structAt<ContactRow, ContactRow>(this, <usize>way * ROW_BYTES);
  }

  axis(index: i32): Axis {
    return structAt<Axis, ContactRow>(this, AXES_AT + <usize>index * offsetof<Axis>());
  }

  clearImpulses(): void {
    this.normal.impulse = this.u.impulse = this.v.impulse = this.least = 0;
  }

  private vector(index: usize): Vec3 {
    return structAt<Vec3, ContactRow>(this, VECTORS_AT + index * offsetof<Vec3>());
  }
}

@unmanaged
export class ContactConstraint {
  a: Body;
  b: Body;
  pair: Pair;
  /** The next constraint, which starts where this one's rows end. */
  end: usize;
  /** The constraint that ends where this one starts. The end of the last has this field too. */
  previous: usize;
  /** If it is to be batched: the next of its colour and kind, or 0. */
  nextAlike: usize;
  /** The index of its report in this step, or NONE. */
  impact: i32;
  /** Whether a substep ends at each of its impacts. */
  isTimed: i32;
  isPressed: i32;
  friction: f64;
  restitution: f64;
  /** A slower approach is resting contact, not an impact. */
  restitutionThreshold: f64;
  /** The pair's size. */
  size: f64;
  /** A point gives more in one solve only as a wall that stood still would. Infinity if `push` is 0. */
  mostImpulse: f64;
  /** Likewise for friction along the drag. */
  mostDrag: f64;
  /** How far its bodies have turned since its rows were last weighed, in radians. */
  turn: f64;

  get firstRow(): ContactRow {
    return structAt<ContactRow, ContactConstraint>(this, HEADER_BYTES);
  }

  get lastRow(): ContactRow {
    return changetype<ContactRow>(this.end - ROW_BYTES);
  }

  has(row: ContactRow): bool {
    return addressOf(row) < this.end;
  }

  /** Finds each row's levers and masses, from its arms and axes and the bodies' present inertia. */
  weigh(): void {
    const a = this.a.inverseInertia;
    const b = this.b.inverseInertia;
    const linear = this.a.inverseMass + this.b.inverseMass;
    this.turn = 0;
    for (let row = this.firstRow; this.has(row); row = row.next) {
      weighAxes(row, a, b);
      const uu = linear + coupling(row.u, row.u);
      const uv = coupling(row.u, row.v);
      const vv = linear + coupling(row.v, row.v);
      const scale = 1 / (uu * vv - uv * uv);
      row.inverseMass = linear + coupling(row.normal, row.normal);
      row.mass = 1 / row.inverseMass;
      row.slipU = coupling(row.normal, row.u);
      row.slipV = coupling(row.normal, row.v);
      row.massUU = vv * scale;
      row.massUV = -uv * scale;
      row.massVV = uu * scale;
      row.slideMass = 1 / (greater(uu, vv) + abs(uv));
    }
  }

  /** Sets each row's `approach`, and closes its gap at that rate for a time. */
  close(level: Level, time: f64): void {
    const a = this.a.motion(level);
    const b = this.b.motion(level);
    const x = lanes(a.angular.x, -b.angular.x);
    const y = lanes(a.angular.y, -b.angular.y);
    const z = lanes(a.angular.z, -b.angular.z);
    sum.subtract(a.linear, b.linear);
    for (let row = this.firstRow; this.has(row); row = row.next) {
      const n = row.normal;
      row.approach = sum.dot(n) + sumOfPair(dotLanes(n.leverX, n.leverY, n.leverZ, x, y, z));
      row.gap -= row.approach * time;
    }
  }

  /** Gives B these impulses along a row's axes, and A their opposites. */
  @inline
  apply(row: ContactRow, level: Level, n: f64, u: f64, v: f64): void {
    const a = this.a.motion(level);
    const b = this.b.motion(level);
    row.normal.impulse += n;
    row.u.impulse += u;
    row.v.impulse += v;
    sum.scale(row.normal, n).addScaled(sum, row.u, u).addScaled(sum, row.v, v);
    a.linear.addScaled(a.linear, sum, -this.a.inverseMass);
    b.linear.addScaled(b.linear, sum, this.b.inverseMass);
    const bothN = f64x2.splat(n);
    const bothU = f64x2.splat(u);
    const bothV = f64x2.splat(v);
    const x = dotLanes(row.normal.turnX, row.u.turnX, row.v.turnX, bothN, bothU, bothV);
    const y = dotLanes(row.normal.turnY, row.u.turnY, row.v.turnY, bothN, bothU, bothV);
    const z = dotLanes(row.normal.turnZ, row.u.turnZ, row.v.turnZ, bothN, bothU, bothV);
    spin.set(f64x2.extract_lane(x, 0), f64x2.extract_lane(y, 0), f64x2.extract_lane(z, 0));
    a.angular.subtract(a.angular, spin);
    spin.set(f64x2.extract_lane(x, 1), f64x2.extract_lane(y, 1), f64x2.extract_lane(z, 1));
    b.angular.add(b.angular, spin);
  }
}

export function constraintAt(address: usize): ContactConstraint {
  return changetype<ContactConstraint>(address);
}

function weighAxes(row: ContactRow, a: Affine, b: Affine): void {
  const armX = lanes(row.armA.x, row.armB.x);
  const armY = lanes(row.armA.y, row.armB.y);
  const armZ = lanes(row.armA.z, row.armB.z);
  const xx = lanes(a.xx, b.xx);
  const xy = lanes(a.xy, b.xy);
  const xz = lanes(a.xz, b.xz);
  const yy = lanes(a.yy, b.yy);
  const yz = lanes(a.yz, b.yz);
  const zz = lanes(a.zz, b.zz);
  for (let i = 0; i < 3; i++) {
    const axis = row.axis(i);
    const x = f64x2.sub(f64x2.mul(armY, axis.bothZ), f64x2.mul(armZ, axis.bothY));
    const y = f64x2.sub(f64x2.mul(armZ, axis.bothX), f64x2.mul(armX, axis.bothZ));
    const z = f64x2.sub(f64x2.mul(armX, axis.bothY), f64x2.mul(armY, axis.bothX));
    axis.leverX = x;
    axis.leverY = y;
    axis.leverZ = z;
    axis.turnX = dotLanes(xx, xy, xz, x, y, z);
    axis.turnY = dotLanes(xy, yy, yz, x, y, z);
    axis.turnZ = dotLanes(xz, yz, zz, x, y, z);
  }
}
