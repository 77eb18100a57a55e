// What a body does between impulses: forces change its velocity, and it drifts and tumbles.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Body } from '../body';

/** In radians. Each round of the midpoint rule then gains a digit or more. */
const MOST_TURN: f64 = 0.1;
const MOST_ROUNDS = 12;

/** Bounds the work for an absurd spin, whose axis then stays put. */
const MOST_PIECES: f64 = 256;

/** Of the squared angular velocity. */
const SETTLED: f64 = 1e-26;

const spin = Static.of<Vec3>();
const middle = Static.of<Vec3>();
const rate = Static.of<Vec3>();
const change = Static.of<Vec3>();

/** Applies forces for a time. Either drag alone decays exactly, and terminal velocity is exact. */
export function kick(body: Body, time: f64): void {
  const velocity = body.velocity;
  if (body.linearDrag == 0 && body.quadraticDrag == 0) {
    velocity.addScaled(velocity, body.acceleration, time);
  } else {
    const linear = body.linearDrag * body.inverseMass;
    const quadratic = body.quadraticDrag * body.inverseMass * velocity.length();
    const span = linear > 0 ? -Math.expm1(-linear * time) / linear : time;
    change.addScaled(body.acceleration, velocity, -linear - quadratic);
    velocity.addScaled(velocity, change, span / (1 + quadratic * span));
  }
  // `Math.exp` has a table of 2 kB, and the kernel's data is in every bundle.
  if (body.angularDamping > 0)
    body.spin.scale(body.spin, 1 + Math.expm1(-body.angularDamping * time));
  if (body.torque.taxicab() == 0) return;
  body.spin.addScaled(body.spin, body.inverseInertia.mapVector(change, body.torque), time);
}

/** Euler's equations, in the body's axes. */
function localSpinRate(out: Vec3, body: Body, localSpin: Vec3): Vec3 {
  out.cross(body.localInertia.mapVector(out, localSpin), localSpin);
  return body.localInverseInertia.mapVector(out, out);
}

/**
 * The implicit midpoint rule keeps the energy, and its Cayley rotation keeps the angular momentum.
 * That rotation is by 2 atan(angle / 2), which a slightly longer time makes up for.
 */
function tumble(body: Body, time: f64): void {
  const frame = body.frame;
  frame.pullBack(spin, body.spin);
  const squared = spin.dot(spin);
  const half = (time / 2) * (1 + (squared * time * time) / 12);
  middle.copy(spin);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    change.copy(middle);
    middle.addScaled(spin, localSpinRate(rate, body, middle), half);
    if (middle.squaredDistanceTo(change) <= SETTLED * squared) break;
  }
  spin.lerp(spin, middle, 2);
  frame.mapVector(middle, middle);
  body.rotation.append(middle.x * half, middle.y * half, middle.z * half, 1);
  body.rotation.toMatrix(frame);
  frame.mapVector(body.spin, spin);
}

export function drift(body: Body, time: f64): void {
  body.centre.addScaled(body.centre, body.velocity, time);
  body.turned.addScaled(body.turned, body.spin, time);
  if (body.spin.taxicab() == 0 && !body.isStiffened) return;
  const pieces = body.isIsotropic ? Infinity : ceil((body.spin.length() * time) / MOST_TURN);
  if (pieces > MOST_PIECES) body.rotation.turnBy(body.spin, time);
  else for (let piece: f64 = 0; piece < pieces; piece++) tumble(body, time / pieces);
  body.orient();
}
