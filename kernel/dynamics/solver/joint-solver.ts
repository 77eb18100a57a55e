// The rows of an island's joints, whatever their kind: their masses, their targets and their passes.
import { Affine } from '../../math/affine';
import { clampWithin, greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Body, BodyType, Level } from '../body';
import { layOutJoint } from '../joints/dispatch';
import { JointRow, RowKind } from '../joints/row';
import { AT_LIMIT } from '../tolerances';
import { Twist } from '../twist';
import { Island } from './island';
import { aimMotor } from './motors';
import { energyOf, MOST_GAIN } from './warm-start';

// A row gives way by these shares of what its impulse would do to the whole island. That shares out
// the load where rows repeat each other, and bounds it where they cannot all hold.

/** Too little to measure. */
const VELOCITY_GIVE: f64 = 1e-6;
/** What is left is undone in the next step. Less would make a taut bridge all but infinitely tense. */
const POSITION_GIVE: f64 = 1e-2;
/** A kinematic body may pull without end, so its joints are the ones to give. */
const DRIVER_VELOCITY_GIVE: f64 = 0.05;
/** With less, it would haul harder than `stiffenLinks` allows for. */
const DRIVER_POSITION_GIVE: f64 = 1;

/** And by this share of what it does to its own bodies, which is well above rounding. */
const OWN_GIVE: f64 = 1e-12;

const spareA = Static.of<Affine>();
const spareB = Static.of<Affine>();
const sum = Static.of<Vec3>();

/** The length that a radian counts as, and that a joint's tolerances are shares of. */
export function lengthOf(a: Body, b: Body): f64 {
  return min(a.isDynamic ? a.radius : Infinity, b.isDynamic ? b.radius : Infinity);
}

/** Brings the rows to where the bodies are. */
export function layOutJoints(island: Island): void {
  const time = island.time;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a);
    const b = island.state.body(joint.b);
    layOutJoint(joint, a, a.frameWhen(time, spareA), b, b.frameWhen(time, spareB));
  }
}

function respond(out: Twist, body: Body, jacobian: Twist): f64 {
  out.linear.scale(jacobian.linear, body.inverseMass);
  body.inverseInertia.mapVector(out.angular, jacobian.angular);
  // A SIMD load of what was just stored in halves would stall.
  return out.linear.dot(jacobian.linear) + out.angular.dot(jacobian.angular);
}

/** Finds the rows' masses from the bodies' present inertia. */
export function weighJoints(island: Island, level: Level): void {
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a);
    const b = island.state.body(joint.b);
    const usual = level == Level.Velocity ? VELOCITY_GIVE : POSITION_GIVE;
    const driven = level == Level.Velocity ? DRIVER_VELOCITY_GIVE : DRIVER_POSITION_GIVE;
    const isDriven = a.type == BodyType.Kinematic || b.type == BodyType.Kinematic;
    const gives = level == Level.Velocity ? a.isDriver || b.isDriver : isDriven;
    const linear = (gives ? driven : usual) / island.mass;
    const angular = linear / (island.extent * island.extent);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      row.inverseMass = respond(row.responseA, a, row.jacobianA);
      row.inverseMass += respond(row.responseB, b, row.jacobianB);
      row.compliance = (row.isAngular ? angular : linear) + OWN_GIVE * row.inverseMass;
    }
  }
}

/**
 * After a drift, a joint's bodies are moving off its curved path. Stopping that would drain a swing
 * of energy, so each row aims back by a share of it: the share that best fits how the path curved.
 * It is one share for the island, and at most 1, so the aims never return more than was stopped.
 */
export function aimAlongArcs(island: Island, drift: f64): void {
  let fit: f64 = 0;
  let norm: f64 = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a).motion(Level.Velocity);
    const b = island.state.body(joint.b).motion(Level.Velocity);
    joint.aimTime = drift;
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      const holds = row.isBound != 0 && (row.kind == RowKind.Held || row.force != 0);
      row.aim = holds && row.inverseMass > 0 ? -row.rate(a, b) : 0;
      if (row.aim == 0) continue;
      const weighted = row.aim / row.inverseMass;
      fit += (weighted * (row.aim + row.lastRate)) / 2;
      norm += weighted * row.aim;
    }
  }
  const share = fit > 0 ? min(fit / norm, 1) : 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let j = 0; j < joint.rowCount; j++) joint.row(j).aim *= share;
  }
}

/**
 * A blow, as when a limit or a contact strikes, brings impulses that no arc foresaw, and the aims do
 * work on those. If that has raised the energy from `before`, this drops the aims and returns true.
 */
export function dropAimsAtBlow(island: Island, before: f64): bool {
  let work: f64 = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      if (row.kind != RowKind.Driven) work += row.impulse * row.aim;
    }
  }
  const most = MOST_GAIN * before;
  if (!(before + 2 * work > most && energyOf(island) > most)) return false;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      if (row.kind == RowKind.Driven) continue;
      row.aim = 0;
      row.low = row.kind == RowKind.Held ? 0 : min(row.low, 0);
      row.high = row.kind == RowKind.Held ? 0 : max(row.high, 0);
    }
  }
  return true;
}

/** The rate at which a row may close on a limit that is `gap` away, before a drift. */
function allowance(gap: f64, tolerance: f64, drift: f64, aim: f64): f64 {
  if (gap <= tolerance) return aim;
  return drift > 0 ? gap / drift : Infinity;
}

/** Sets the targets for forces that act for `time` before a drift. 0 is an impact. */
export function aimJoints(island: Island, time: f64, drift: f64): void {
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a);
    const b = island.state.body(joint.b);
    const share = drift < joint.aimTime ? drift / joint.aimTime : 1;
    const length = lengthOf(a, b);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      const aim = drift > 0 ? row.aim * share : 0;
      row.low = row.high = aim;
      row.mostImpulse = Infinity;
      row.isBound = i32(row.kind == RowKind.Held);
      if (row.kind == RowKind.Limited) {
        const tolerance = AT_LIMIT * (row.isAngular ? 1 : length);
        row.low = -allowance(row.value - row.lower, tolerance, drift, -aim);
        row.high = allowance(row.upper - row.value, tolerance, drift, aim);
        row.isBound = i32(min(row.value - row.lower, row.upper - row.value) <= tolerance);
        if (row.low > row.high) row.low = row.high = 0;
      } else if (row.kind == RowKind.Driven) {
        if (time > 0) aimMotor(island, joint, row, time);
        else row.mostImpulse = 0;
      }
      row.impulse = 0;
    }
  }
}

/** One pass over the rows that the tree leaves out. Returns twice the kinetic energy of its changes. */
export function relaxJoints(island: Island, level: Level): f64 {
  let change: f64 = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a).motion(level);
    const b = island.state.body(joint.b).motion(level);
    for (
      let j = joint.isInTree || island.loopRowCount > 0 ? joint.heldCount : 0;
      j < joint.rowCount;
      j++
    ) {
      const row = joint.row(j);
      if (row.isInTree) continue;
      const free = row.rate(a, b) - row.inverseMass * row.impulse;
      const shortfall = greater(row.low, lesser(free, row.high)) - free;
      if (shortfall == 0 && row.impulse == 0) continue;
      const impulse = clampWithin(shortfall / (row.inverseMass + row.compliance), row.mostImpulse);
      const more = impulse - row.impulse;
      row.impulse = impulse;
      row.apply(a, b, more);
      change += more * more * row.inverseMass;
    }
  }
  return change;
}

/** After a solve of the velocities. If `time` is above 0, its forces are kept for warm starting. */
export function recordJoints(island: Island, time: f64): void {
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a).motion(Level.Velocity);
    const b = island.state.body(joint.b).motion(Level.Velocity);
    for (let j = 0; j < joint.rowCount; j++) {
      const row = joint.row(j);
      row.lastRate = row.rate(a, b);
      if (time > 0) row.force = row.impulse / time;
    }
    joint.impulse.add(joint.impulse, joint.sumImpulses(sum));
    if (time > 0) joint.tension = sum.length() / time;
  }
}

/** The squared angular frequency at which a unit force at the end of an arm swings a body. */
export function wagOf(body: Body, arm: Vec3): f64 {
  const length = arm.length();
  if (!body.isDynamic || length == 0) return 0;
  const inverse = body.inverseInertia;
  const along = inverse.mapVector(sum, arm).dot(arm) / length;
  return length * (inverse.xx + inverse.yy + inverse.zz) - along;
}

/** Likewise for a unit torque on a curved limit, which rocks a body from side to side in its cone. */
export function rockOf(body: Body, row: JointRow): f64 {
  if (row.curvature == 0) return 0;
  const axis = row.jacobianB.angular;
  return 2 * row.curvature * body.inverseInertia.mapVector(sum, axis).dot(axis);
}

/** Sets each body's `wag`, from the geometric stiffness of its joints. Returns the greatest. */
export function measureWag(island: Island): f64 {
  let most: f64 = 0;
  for (let i = 0; i < island.bodyCount; i++) island.body(i).wag = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    for (let side = 0; side < 2; side++) {
      const body = island.state.body(side ? joint.b : joint.a);
      if (!body.isDynamic) continue;
      const asString = (2 * body.inverseMass) / max(joint.span, body.radius);
      body.wag += joint.tension * (wagOf(body, side ? joint.armB : joint.armA) + asString);
      for (let j = joint.heldCount; j < joint.rowCount; j++) {
        body.wag += abs(joint.row(j).force) * rockOf(body, joint.row(j));
      }
      most = max(most, body.wag);
    }
  }
  return most;
}
