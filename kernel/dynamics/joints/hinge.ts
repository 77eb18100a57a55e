// A hinge is six equations solved as one: three hold the anchors together, two keep the axes in
// line, and the last, which can only push, is the nearer limit.
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, structsAfter, Values } from '../../memory/pointers';
import { Body } from '../body';
import { bendOf } from '../solver/free-motion';

const EQUATIONS = 6;
const LIMIT = 5;
const VECTORS = 23;

/** The fields are followed by the vectors, three numbers for each equation, and the matrix. */
export const HINGE_BYTES: usize =
  offsetof<Hinge>() + VECTORS * offsetof<Vec3>() + 8 * EQUATIONS * (3 + EQUATIONS);

/** A pivot below this share of its diagonal is an equation that the others already decide. */
const DEPENDENT: f64 = 1e-12;

const vector = Static.of<Vec3>();
const other = Static.of<Vec3>();
const linear = Static.of<Vec3>();
const angular = Static.of<Vec3>();
const unknowns = changetype<Values<f64>>(memory.data(8 * EQUATIONS, 16));

/** The angle is that of B against A. A hinge on the world has the ground, body 0, as A. */
@unmanaged
export class Hinge {
  a: i32;
  /** 0 when the hinge has been removed. */
  b: i32;
  /** The island's next hinge, or NONE. */
  next: i32;
  private padding: i32;
  lower: f64;
  upper: f64;
  /** It counts whole turns. */
  angle: f64;
  private limitSide: f64;

  /** The first six are those of `local`. */
  get vectors(): Structs<Vec3> {
    return structsAfter<Vec3, Hinge>(this);
  }

  /** In the frame of A (0) or B (1): the anchor, the axis, and a direction across it. */
  local(side: i32, index: i32): Vec3 {
    return this.vector(3 * side + index);
  }

  /** Takes the bodies' present poses: finds the angle, the errors and the factored matrix. */
  place(a: Body, b: Body): void {
    const armA = a.frame.mapVector(this.vector(6), this.local(0, 0));
    const armB = b.frame.mapVector(this.vector(7), this.local(1, 0));
    const axisB = b.frame.mapVector(this.vector(8), this.local(1, 1));
    const axisA = a.frame.mapVector(this.onB(LIMIT), this.local(0, 1));
    const across = a.frame.mapVector(this.vector(9), this.local(0, 2));
    const beside = this.vector(10).cross(axisA, across);
    b.frame.mapVector(vector, this.local(1, 2));
    const turn = Math.atan2(vector.dot(beside), vector.dot(across)) - this.angle;
    this.angle += turn - 2 * Math.PI * nearest(turn / (2 * Math.PI));

    other.subtract(b.centre, a.centre).add(other, armB).subtract(other, armA);
    for (let i = 0; i < 3; i++) {
      vector.set(0, 0, 0).setAxis(i, 1);
      this.onA(i).cross(armA, vector);
      this.onB(i).cross(armB, vector);
      this.errors.set(i, other.get(i));
    }
    for (let i = 3; i < LIMIT; i++) {
      this.onA(i).copy(this.onB(i).cross(axisB, this.vector(6 + i)));
      this.errors.set(i, axisB.dot(this.vector(6 + i)));
    }
    const side: f64 = this.angle - this.lower <= this.upper - this.angle ? 1 : -1;
    if (side != this.limitSide) this.forces.set(LIMIT, 0);
    this.limitSide = side;
    this.onA(LIMIT).copy(axisA.scale(axisA, side));
    this.errors.set(LIMIT, side > 0 ? this.angle - this.lower : this.upper - this.angle);
    this.factor(a, b);
  }

  /** Applies the forces that it last had. */
  warmStart(a: Body, b: Body, time: f64): void {
    for (let i = 0; i < EQUATIONS; i++) unknowns.set(i, this.forces.get(i) * time);
    this.apply(a, b);
  }

  /**
   * Corrects the velocities, with forces that act for `time`. Before a drift, they are aimed so that
   * the hinge holds after it, which is what keeps a pendulum's energy. Returns the change of speed.
   */
  relax(a: Body, b: Body, time: f64, drift: f64, slack: f64): f64 {
    for (let i = 0; i < EQUATIONS; i++) unknowns.set(i, 0);
    if (drift > 0) this.aimAlongCurves(a, b, drift);
    const room = this.errors.get(LIMIT);
    if (room > slack) unknowns.set(LIMIT, drift > 0 ? -room / drift : -Infinity);
    return this.solve(a, b, time);
  }

  /** With displacements in place of the velocities: undoes the errors. */
  realign(a: Body, b: Body): f64 {
    for (let i = 0; i < EQUATIONS; i++) unknowns.set(i, -this.errors.get(i));
    return this.solve(a, b, 1);
  }

  setForceAside(): void {
    memory.copy(addressOf(this.kept), addressOf(this.forces), 8 * EQUATIONS);
  }

  takeForceBack(): void {
    memory.copy(addressOf(this.forces), addressOf(this.kept), 8 * EQUATIONS);
  }

  clearForce(): void {
    for (let i = 0; i < EQUATIONS; i++) this.forces.set(i, 0);
  }

  private aimAlongCurves(a: Body, b: Body, drift: f64): void {
    bendOf(vector, b, this.vector(7)).subtract(vector, bendOf(other, a, this.vector(6)));
    for (let i = 0; i < 3; i++) unknowns.set(i, (-vector.get(i) * drift) / 2);
    const axis = this.vector(8);
    for (let i = 3; i < LIMIT; i++) {
      const across = this.vector(6 + i);
      let bend = bendOf(vector, a, across).dot(axis) + bendOf(vector, b, axis).dot(across);
      bend += 2 * vector.cross(a.spin, across).dot(other.cross(b.spin, axis));
      unknowns.set(i, (-bend * drift) / 2);
    }
  }

  /** `unknowns` holds the rates wanted. Clamping between the two substitutions solves the limit exactly. */
  private solve(a: Body, b: Body, time: f64): f64 {
    const size = min(a.size, b.size);
    let change: f64 = 0;
    vector.subtract(b.velocity, a.velocity);
    for (let i = 0; i < EQUATIONS; i++) {
      let shortfall = unknowns.get(i) - this.onB(i).dot(b.spin) + this.onA(i).dot(a.spin);
      if (i < 3) shortfall -= vector.get(i);
      if (i < LIMIT) change = max(change, abs(shortfall) / (i < 3 ? size : 1));
      for (let j = 0; j < i; j++) shortfall -= this.entry(i, j) * unknowns.get(j);
      unknowns.set(i, shortfall);
    }
    for (let i = LIMIT; i >= 0; i--) {
      let impulse = this.entry(i, i) == 0 ? 0 : unknowns.get(i) * this.entry(i, i);
      for (let j = i + 1; j < EQUATIONS; j++) impulse -= this.entry(j, i) * unknowns.get(j);
      if (i == LIMIT) impulse = max(impulse, -this.forces.get(i) * time);
      if (i == LIMIT && impulse != 0) change = max(change, abs(impulse) / this.entry(i, i));
      unknowns.set(i, impulse);
      this.forces.set(i, this.forces.get(i) + impulse / time);
    }
    this.apply(a, b);
    return change;
  }

  private apply(a: Body, b: Body): void {
    linear.set(unknowns.get(0), unknowns.get(1), unknowns.get(2));
    a.velocity.addScaled(a.velocity, linear, -a.inverseMass);
    b.velocity.addScaled(b.velocity, linear, b.inverseMass);
    angular.set(0, 0, 0);
    linear.set(0, 0, 0);
    for (let i = 0; i < EQUATIONS; i++) {
      angular.addScaled(angular, this.onA(i), unknowns.get(i));
      linear.addScaled(linear, this.onB(i), unknowns.get(i));
    }
    a.spin.subtract(a.spin, a.inverseInertia.mapVector(angular, angular));
    b.spin.add(b.spin, b.inverseInertia.mapVector(linear, linear));
  }

  /** L D Lt, with the inverse of D on the diagonal. `unknowns` holds D meanwhile. */
  private factor(a: Body, b: Body): void {
    for (let i = 0; i < EQUATIONS; i++) {
      a.inverseInertia.mapVector(vector, this.onA(i));
      b.inverseInertia.mapVector(other, this.onB(i));
      for (let j = 0; j <= i; j++) {
        let whole = vector.dot(this.onA(j)) + other.dot(this.onB(j));
        if (i == j && i < 3) whole += a.inverseMass + b.inverseMass;
        let rest = whole;
        for (let k = 0; k < j; k++) rest -= this.entry(i, k) * this.entry(j, k) * unknowns.get(k);
        if (j == i) unknowns.set(i, rest);
        const pivot = rest > DEPENDENT * whole ? 1 / rest : 0;
        this.matrix.set(EQUATIONS * i + j, j < i ? rest * this.entry(j, j) : pivot);
      }
    }
  }

  private entry(i: i32, j: i32): f64 {
    return this.matrix.get(EQUATIONS * i + j);
  }

  /** Six local vectors; the arms, B's axis and A's two directions across; then the Jacobian. */
  private vector(index: i32): Vec3 {
    return this.vectors.at(index);
  }

  private onA(equation: i32): Vec3 {
    return this.vector(11 + equation);
  }

  private onB(equation: i32): Vec3 {
    return this.vector(17 + equation);
  }

  private get forces(): Values<f64> {
    return changetype<Values<f64>>(this.vector(VECTORS));
  }

  private get kept(): Values<f64> {
    return this.forces.from(EQUATIONS);
  }

  private get errors(): Values<f64> {
    return this.forces.from(2 * EQUATIONS);
  }

  private get matrix(): Values<f64> {
    return this.forces.from(3 * EQUATIONS);
  }
}
