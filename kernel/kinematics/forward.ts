// Forward kinematics. A part's bound and shape follow its body only when a pair asks for them.
import { Affine } from '../math/affine';
import { xyOf } from '../math/simd';
import { add2, both, firstOf, mul2, secondOf, sub2 } from '../math/simd-pairs';
import { sineAndCosine } from '../math/sine-cosine';
import { BOUND_PLACE_SHARE } from '../math/tolerances';
import { Vec3 } from '../math/vec3';
import { addressOf, Values } from '../memory/pointers';
import { Part, Placed, Robot, RobotBody } from './robot';

function setPaired(out: Vec3, xy: v128, z: f64): void {
  v128.store(addressOf(out), xy);
  out.z = z;
}

function mappedXy(m: Affine, v: Vec3): v128 {
  const x = mul2(xyOf(m.column(0)), v128.load64_splat(addressOf(v)));
  const y = mul2(xyOf(m.column(1)), v128.load64_splat(addressOf(v), 8));
  return add2(add2(x, y), mul2(xyOf(m.column(2)), v128.load64_splat(addressOf(v), 16)));
}

function mappedZ(m: Affine, v: Vec3): f64 {
  return m.xz * v.x + m.yz * v.y + m.zz * v.z;
}

function mapVector(out: Vec3, m: Affine, v: Vec3): void {
  setPaired(out, mappedXy(m, v), mappedZ(m, v));
}

function mapPoint(out: Vec3, m: Affine, point: Vec3): void {
  setPaired(out, add2(mappedXy(m, point), xyOf(m.translation)), mappedZ(m, point) + m.tz);
}

function mapColumns(out: Affine, outer: Affine, inner: Affine): void {
  inline.always(mapVector(out.column(0), outer, inner.column(0)));
  inline.always(mapVector(out.column(1), outer, inner.column(1)));
  inline.always(mapVector(out.column(2), outer, inner.column(2)));
}

function turn(body: Affine, angle: f64): void {
  const ofAngle = inline.always(sineAndCosine(angle));
  const sine = firstOf(ofAngle);
  const cosine = secondOf(ofAngle);
  const x = body.column(0);
  const y = body.column(1);
  const xXy = xyOf(x);
  const yXy = xyOf(y);
  const xZ = x.z;
  setPaired(x, add2(mul2(xXy, both(cosine)), mul2(yXy, both(sine))), xZ * cosine + y.z * sine);
  setPaired(y, sub2(mul2(yXy, both(cosine)), mul2(xXy, both(sine))), y.z * cosine - xZ * sine);
}

/** A body's pose, from its parent's and the value of its joint. */
export function poseBody(out: Affine, parent: Affine, body: RobotBody, value: f64): void {
  const origin = body.origin;
  inline.always(mapColumns(out, parent, origin));
  inline.always(mapPoint(out.translation, parent, origin.translation));
  if (body.slides) out.translation.addScaled(out.translation, out.column(2), value);
  else inline.always(turn(out, value));
}

export function poseBodies(robot: Robot, q: Values<f64>): void {
  for (let i = 1; i < robot.bodyCount; i++) {
    const body = robot.bodies.at(i);
    const value = body.multiplier * q.get(body.joint) + body.offset;
    const parent = body.parent;
    inline.always(poseBody(body, parent, body, value));
  }
}

/** Poses the bodies, and each part's ball. */
export function poseRobot(robot: Robot, q: Values<f64>): void {
  poseBodies(robot, q);
  for (let i = 0; i < robot.partCount; i++) {
    const part = robot.part(i);
    const centre = part.bound.centre;
    const body = part.body;
    inline.always(mapPoint(centre, body, part.local.bound.centre));
    part.radius = part.localRadius + BOUND_PLACE_SHARE * centre.taxicab();
    part.placed = Placed.Ball;
  }
}

export function placeBound(part: Part): Part {
  if (part.placed != Placed.Ball) return part;
  const local = part.local.bound;
  mapColumns(part.bound, part.body, local);
  part.bound.rounding = local.rounding + (part.radius - part.localRadius);
  part.placed = Placed.Bound;
  return part;
}

export function placeShape(part: Part): Part {
  if (part.placed == Placed.Shape) return part;
  placeBound(part);
  mapColumns(part, part.body, part.local);
  mapPoint(part.translation, part.body, part.local.translation);
  part.placed = Placed.Shape;
  return part;
}
