// Rolling resistance, without which a ball in a bowl would swing for minutes. It acts only where a
// mesh is uneven, so rolling on a plane keeps its closed forms however the plane is made. A limb is
// no wheel, and meets it everywhere: a ragdoll's head would otherwise roll to and fro for ever.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { CURVED_A, CURVED_B } from '../../narrowphase/contact';
import { JointKind } from '../joints/joint';
import { Pair } from '../pair';
import { ContactConstraint } from './contact-constraint';
import { Island } from './island';

/** The normal has crossed a crease when it has turned by this many radians. */
const CREASE: f64 = 5e-3;

/** Seconds for which a surface counts as uneven after a crease. */
const MEMORY: f64 = 1;

/** Below this share of sqrt(g / radius) the resistance fades, so that it holds nothing on a slope. */
const FADING_SPIN: f64 = 0.2;

/** Seconds over which the way that it rolls is averaged: about one swing in a large bowl. */
const WANDER_TIME: f64 = 3;

/** The default resistance is whole once the mean roll is this share short of the mean speed. */
const TRAPPED: f64 = 0.25;

const normal = Static.of<Vec3>();
const axis = Static.of<Vec3>();
const turnA = Static.of<Vec3>();
const turnB = Static.of<Vec3>();

/** From 0 for a roller that keeps its heading, to 1 for one that swings or circles in a hollow. */
function updateTrapped(pair: Pair, roll: Vec3, duration: f64): f64 {
  const share = duration / WANDER_TIME;
  pair.meanRoll.lerp(pair.meanRoll, roll, share);
  pair.meanRollSpeed += (roll.length() - pair.meanRollSpeed) * share;
  if (pair.meanRollSpeed == 0) return 0;
  return min(max(1 - pair.meanRoll.length() / pair.meanRollSpeed, 0) / TRAPPED, 1);
}

/** A ball joint at a body's very centre makes a caster of it, not a limb. */
export function markLimbs(island: Island): void {
  for (let i = 0; i < island.bodyCount; i++) island.body(i).isLimb = 0;
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    if (joint.kind != JointKind.Ball) continue;
    for (let side = 0; side < 2; side++) {
      const body = island.state.body(side ? joint.b : joint.a);
      const arm = side ? joint.armB : joint.armA;
      if (body.isDynamic && arm.length() > body.thickness / 2) body.isLimb = 1;
    }
  }
}

/** At the end of a step. By default it spares a roller that is on its way somewhere. */
export function resistRolling(contact: ContactConstraint, duration: f64): void {
  const pair = contact.pair;
  const a = contact.a;
  const b = contact.b;
  const roller = pair.curves & CURVED_A && !(pair.curves & CURVED_B && b.isLimb) ? a : b;
  const ground = roller == a ? b : a;
  const isLimb = roller.isDynamic && roller.isLimb != 0;
  if (pair.curves == 0 || (ground.isConvex && !isLimb)) return;
  let load: f64 = 0;
  normal.set(0, 0, 0);
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    load += row.force;
    normal.addScaled(normal, row.normal, row.force);
  }
  pair.unevenFor = max(pair.unevenFor - duration, 0);
  if (load == 0) return;
  ground.frame.pullBack(normal, normal.normalise(normal));
  if (normal.distanceTo(pair.lastNormal) > CREASE) {
    if (pair.lastNormal.taxicab() > 0) pair.unevenFor = MEMORY;
    pair.lastNormal.copy(normal);
  }
  const spin = axis.subtract(b.spin, a.spin).length();
  const trapped = updateTrapped(pair, axis, duration);
  if ((pair.unevenFor == 0 && !isLimb) || spin == 0) return;

  axis.scale(axis, 1 / spin);
  a.inverseInertia.mapVector(turnA, axis);
  b.inverseInertia.mapVector(turnB, axis);
  const give = turnA.dot(axis) + turnB.dot(axis);
  if (give == 0) return;
  const fading = min(spin / (FADING_SPIN * sqrt(roller.pull / roller.thickness)), 1);
  const share = isLimb ? 1 : a.rollsFreely && b.rollsFreely ? fading * trapped : fading;
  const torque = min(a.rollingResistance, b.rollingResistance) * share * load * roller.thickness;
  const impulse = min(torque * duration, spin / give);
  a.spin.addScaled(a.spin, turnA, impulse);
  b.spin.addScaled(b.spin, turnB, -impulse);
}
