// Rolling resistance, without which a ball in a bowl would swing for minutes. It acts only where a
// mesh is uneven, so rolling on a plane keeps its closed forms however the plane is made.
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Row } from './row';

/** The normal has crossed a crease when it has turned by this many radians. */
const CREASE: f64 = 5e-3;

/** Seconds for which a surface counts as uneven after a crease. */
const MEMORY: f64 = 1;

/** Below this share of sqrt(g / radius) the resistance fades, so that it holds nothing on a slope. */
const FADING_SPIN: f64 = 0.2;

const normal = Static.of<Vec3>();
const axis = Static.of<Vec3>();
const turnA = Static.of<Vec3>();
const turnB = Static.of<Vec3>();

/** For the rows of one pair, at the end of a step. */
export function resistRolling(rows: Structs<Row>, duration: f64): void {
  const pair = rows.at(0).pair;
  const a = rows.at(0).a;
  const b = rows.at(0).b;
  const roller = a.isCurved ? a : b;
  const ground = a.isCurved ? b : a;
  if (!roller.isCurved || ground.isConvex) return;
  let load: f64 = 0;
  normal.set(0, 0, 0);
  for (let i = 0; i < pair.pointCount; i++) {
    load += rows.at(i).force;
    normal.addScaled(normal, rows.at(i).normal, rows.at(i).force);
  }
  pair.unevenFor = max(pair.unevenFor - duration, 0);
  if (load == 0) return;
  ground.frame.pullBack(normal, normal.normalise(normal));
  if (normal.distanceTo(pair.lastNormal) > CREASE) {
    if (pair.lastNormal.taxicab() > 0) pair.unevenFor = MEMORY;
    pair.lastNormal.copy(normal);
  }
  const spin = axis.subtract(b.spin, a.spin).length();
  if (pair.unevenFor == 0 || spin == 0) return;

  axis.scale(axis, 1 / spin);
  a.inverseInertia.mapVector(turnA, axis);
  b.inverseInertia.mapVector(turnB, axis);
  const give = turnA.dot(axis) + turnB.dot(axis);
  if (give == 0) return;
  const fading = min(spin / (FADING_SPIN * sqrt(roller.pull / roller.thickness)), 1);
  const torque = min(a.rollingResistance, b.rollingResistance) * fading * load * roller.thickness;
  const impulse = min(torque * duration, spin / give);
  a.spin.addScaled(a.spin, turnA, impulse);
  b.spin.addScaled(b.spin, turnB, -impulse);
}
