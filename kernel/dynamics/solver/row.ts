// A contact point as the solver sees it. Only tracking.ts moves its arms within a step.
import { Affine } from '../../math/affine';
import { greater, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { Body } from '../body';
import { Pair, Point } from '../pair';

const offset = Static.of<Vec3>();
const other = Static.of<Vec3>();
const frameA = Static.of<Affine>();
const frameB = Static.of<Affine>();
const response = Static.of<Affine>();

/** The force on B is along n, u and v. */
@unmanaged
export class Row {
  a: Body;
  b: Body;
  /** From each centre of mass to the point. */
  ax: f64;
  ay: f64;
  az: f64;
  bx: f64;
  by: f64;
  bz: f64;
  nx: f64;
  ny: f64;
  nz: f64;
  ux: f64;
  uy: f64;
  uz: f64;
  vx: f64;
  vy: f64;
  vz: f64;
  force: f64;
  forceU: f64;
  forceV: f64;
  /** The least speed at which the surfaces may part; -Infinity leaves the point out. */
  target: f64;
  /** The normal force may not fall below this. */
  least: f64;
  friction: f64;
  /** The impulse along the normal for a unit of speed. */
  mass: f64;
  /** The speed that a unit impulse gives, in sizes. */
  pace: f64;
  /** The slip that a unit impulse along the normal causes. */
  slipU: f64;
  slipV: f64;
  /** The impulse that stops a unit of slip: a symmetric matrix. */
  massUU: f64;
  massUV: f64;
  massVV: f64;
  /** No direction of slip has less. */
  slideMass: f64;
  /** The sum of its normal impulses in this step. */
  impulse: f64;
  /** The gap if neither body had moved. */
  startGap: f64;
  gap: f64;
  /** The pair's size. */
  size: f64;
  /** A slower approach is resting contact, not an impact. */
  gentle: f64;
  /** The part of `impulse` that came from impacts. */
  struck: f64;
  /** The force, set aside while the fields above serve another purpose. */
  kept: f64;
  keptU: f64;
  keptV: f64;
  restitution: f64;
  pair: Pair;
  point: Point;
  /** Whether it was apart and approached faster than `gentle` at the start of the step. */
  isIncoming: i32;
  private padding: i32;

  /** Its first three columns are both arms and the normal. */
  get geometry(): Affine {
    return structAt<Affine, Row>(this, offsetof<Row>('ax'));
  }

  get armA(): Vec3 {
    return structAt<Vec3, Row>(this, offsetof<Row>('ax'));
  }

  get armB(): Vec3 {
    return structAt<Vec3, Row>(this, offsetof<Row>('bx'));
  }

  get normal(): Vec3 {
    return this.direction(0);
  }

  /** How fast the surfaces are closing. */
  get approach(): f64 {
    return -this.parting(this.a.velocity, this.a.spin, this.b.velocity, this.b.spin);
  }

  direction(index: i32): Vec3 {
    return structAt<Vec3, Row>(this, offsetof<Row>('nx') + <usize>index * offsetof<Vec3>());
  }

  /** How much the gap widens under these shifts and small turns. */
  parting(shiftA: Vec3, turnA: Vec3, shiftB: Vec3, turnB: Vec3): f64 {
    const x = shiftB.x + turnB.y * this.bz - turnB.z * this.by - shiftA.x;
    const y = shiftB.y + turnB.z * this.bx - turnB.x * this.bz - shiftA.y;
    const z = shiftB.z + turnB.x * this.by - turnB.y * this.bx - shiftA.z;
    return (
      (x - turnA.y * this.az + turnA.z * this.ay) * this.nx +
      (y - turnA.z * this.ax + turnA.x * this.az) * this.ny +
      (z - turnA.x * this.ay + turnA.y * this.ax) * this.nz
    );
  }

  measureGap(): f64 {
    const a = this.a;
    const b = this.b;
    return (this.gap = this.startGap + this.parting(a.moved, a.turned, b.moved, b.turned));
  }

  /** Sets the geometry and the starting force. Both bodies are at the start of the step. */
  place(a: Body, b: Body, point: Point): void {
    const time = point.time;
    const atA = time == 0 ? a.frame : a.frameAt(frameA, time);
    const atB = time == 0 ? b.frame : b.frameAt(frameB, time);
    const normal = atA.mapVector(this.normal, point.normal);
    const armA = atA.mapVector(this.armA, point.onA);
    const armB = atB.mapVector(this.armB, point.onB);
    offset.subtract(atB.translation, atA.translation).add(offset, armB).subtract(offset, armA);
    // Equal and opposite impulses keep angular momentum only if they act at one point.
    armA.addScaled(armA, offset, 0.5);
    armB.addScaled(armB, offset, -0.5);
    this.startGap = point.gap = offset.dot(normal);
    if (time > 0) {
      const legA = a.firstLeg;
      const legB = b.firstLeg;
      this.startGap -= time * this.parting(legA.shift, legA.turn, legB.shift, legB.turn);
    }
    this.direction(2).cross(normal, this.direction(1).perpendicularTo(normal));
    this.a = a;
    this.b = b;
    this.point = point;
    this.force = point.force;
    this.forceU = point.friction.dot(this.direction(1));
    this.forceV = point.friction.dot(this.direction(2));
    this.least = this.impulse = this.struck = 0;
  }

  /** Finds the masses, from the bodies' present inertia. */
  weigh(): void {
    const linear = this.a.inverseMass + this.b.inverseMass;
    response.xx = response.yy = response.zz = linear;
    response.xy = response.xz = response.yz = 0;
    if (this.a.isDynamic) this.addTurning(this.a.inverseInertia, this.armA);
    if (this.b.isDynamic) this.addTurning(this.b.inverseInertia, this.armB);
    const uu = response.yy;
    const uv = response.yz;
    const vv = response.zz;
    const scale = 1 / (uu * vv - uv * uv);
    this.mass = 1 / response.xx;
    this.pace = response.xx / this.size;
    this.slipU = response.xy;
    this.slipV = response.xz;
    this.massUU = vv * scale;
    this.massUV = -uv * scale;
    this.massVV = uu * scale;
    this.slideMass = 1 / (greater(uu, vv) + abs(uv));
  }

  /** Applies an impulse, given along the three directions, to B, and its opposite to A. */
  @inline
  apply(n: f64, u: f64, v: f64): void {
    const x = this.nx * n + this.ux * u + this.vx * v;
    const y = this.ny * n + this.uy * u + this.vy * v;
    const z = this.nz * n + this.uz * u + this.vz * v;
    this.impulse += n;
    if (this.a.isDynamic) this.a.push(-x, -y, -z, this.armA);
    if (this.b.isDynamic) this.b.push(x, y, z, this.armB);
  }

  setForceAside(): void {
    this.kept = this.force;
    this.keptU = this.forceU;
    this.keptV = this.forceV;
  }

  takeForceBack(): void {
    this.force = this.kept;
    this.forceU = this.keptU;
    this.forceV = this.keptV;
  }

  clearForce(): void {
    this.force = this.forceU = this.forceV = this.least = 0;
  }

  /** Keeps the force for the next step. */
  save(): void {
    const friction = this.point.friction;
    this.point.force = this.force;
    // The frame that a foreseen point was found in is about to be forgotten.
    if (this.point.time > 0) this.a.frameAt(frameA, 0).pullBack(this.point.normal, this.normal);
    friction
      .scale(this.direction(1), this.forceU)
      .addScaled(friction, this.direction(2), this.forceV);
  }

  private addTurning(inverseInertia: Affine, arm: Vec3): void {
    const n = frameA.column(0).cross(arm, this.direction(0));
    const u = frameA.column(1).cross(arm, this.direction(1));
    const v = frameA.column(2).cross(arm, this.direction(2));
    inverseInertia.mapVector(other, n);
    response.xx += other.dot(n);
    response.xy += other.dot(u);
    response.xz += other.dot(v);
    inverseInertia.mapVector(other, u);
    response.yy += other.dot(u);
    response.yz += other.dot(v);
    response.zz += inverseInertia.mapVector(other, v).dot(v);
  }
}
