// The turn between two poses. Each is split into an orthogonal map and a stretch (its polar
// decomposition). Mirrorings go with the orthogonal maps, where they cancel.
import { Affine } from './affine';
import { next3, Vec3 } from './vec3';
import { Static } from '../memory/pointers';
import { POLAR_CONVERGENCE } from './tolerances';

/** With scaling, nine steps suffice for a condition number of 1e16. */
const MOST_POLAR_STEPS = 32;

const inverse = Static.of<Affine>();
const first = Static.of<Affine>();
const last = Static.of<Affine>();
const rotation = Static.of<Affine>();
const across = Static.of<Vec3>();
const inward = Static.of<Vec3>();

/** Averages a map with its inverse transpose until they agree (Higham, 1986). */
function orthogonalPart(out: Affine, pose: Affine): void {
  out.copy(pose);
  for (let step = 0; step < MOST_POLAR_STEPS; step++) {
    inverse.setAdjugate(out, 1 / out.determinant());
    inverse.transpose();
    const balance = sqrt(inverse.norm() / out.norm());
    let change: f64 = 0;
    for (let axis = 0; axis < 3; axis++) {
      const column = out.column(axis).scale(out.column(axis), balance);
      across.scale(inverse.column(axis), 1 / balance);
      change += column.distanceTo(across);
      column.lerp(column, across, 0.5);
    }
    if (change < POLAR_CONVERGENCE) return;
  }
}

/** Writes a multiple of the rotation's quaternion, from its largest component, and returns its w. */
function toQuaternion(out: Vec3, m: Affine): f64 {
  const trace = m.xx + m.yy + m.zz;
  let i = i32(m.yy > m.xx);
  if (m.zz > m.column(i).get(i)) i = 2;
  if (trace >= m.column(i).get(i)) {
    out.set(m.yz - m.zy, m.zx - m.xz, m.xy - m.yx);
    return 1 + trace;
  }
  const j = next3(i);
  const k = next3(j);
  out.setAxis(i, 1 + 2 * m.column(i).get(i) - trace);
  out.setAxis(j, m.column(i).get(j) + m.column(j).get(i));
  out.setAxis(k, m.column(i).get(k) + m.column(k).get(i));
  return m.column(j).get(k) - m.column(k).get(j);
}

/** Writes the world axis of the shorter turn, and returns its angle. Both or neither must mirror. */
export function findRotation(axis: Vec3, from: Affine, to: Affine): f64 {
  orthogonalPart(first, from);
  orthogonalPart(last, to);
  first.transpose();
  for (let i = 0; i < 3; i++) last.mapVector(rotation.column(i), first.column(i));
  const w = toQuaternion(axis, rotation);
  const angle = 2 * Math.atan2(axis.length(), abs(w));
  axis.normalise(axis.scale(axis, w < 0 ? -1 : 1));
  return angle;
}

/** Turns the three columns of a map about a unit axis. */
export function rotateMap(map: Affine, axis: Vec3, angle: f64): void {
  const halfSine = Math.sin(angle / 2);
  const sine = 2 * halfSine * Math.cos(angle / 2);
  for (let i = 0; i < 3; i++) {
    const column = map.column(i);
    inward.cross(axis, across.cross(axis, column));
    column.addScaled(column, across, sine).addScaled(column, inward, 2 * halfSine * halfSine);
  }
}
