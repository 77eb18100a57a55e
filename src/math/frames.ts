// 3×3 matrices as three columns, and rotations. With a translation, see affine.ts.
import type { Quat, Vec3 } from './vectors.js';
import { addScaled, cross, dot, length, sumOfSizes, times, unit, vec3 } from './vec3.js';

/** Three columns. As a frame, they are orthonormal and right-handed. */
export type Axes = [Vec3, Vec3, Vec3];

export const worldAxes = (): Axes => [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

export const toFrame = ([u, v, w]: Axes, a: Vec3): Vec3 => vec3(dot(u, a), dot(v, a), dot(w, a));

export const fromFrame = ([u, v, w]: Axes, a: Vec3): Vec3 =>
  addScaled(addScaled(times(u, a.x), v, a.y), w, a.z);

export const determinantOf = ([u, v, w]: Axes): number => dot(u, cross(v, w));

/** The rows of the inverse, which for a symmetric matrix are its columns too. */
export function dualOf(matrix: Axes): Axes {
  // A power of two keeps the determinant in range, and costs no digit.
  const scale = 2 ** -Math.round(Math.log2(Math.max(...matrix.map(sumOfSizes))));
  const [u, v, w] = matrix.map((column) => times(column, scale));
  const divisor = determinantOf([u, v, w]) / scale;
  const row = ({ x, y, z }: Vec3): Vec3 => vec3(x / divisor, y / divisor, z / divisor);
  return [row(cross(v, w)), row(cross(w, u)), row(cross(u, v))];
}

/** A frame whose first axis is the unit vector `u`, and whose second leans to `hint` if it can. */
export function frameAround(u: Vec3, hint: Vec3 = vec3(0, 0, 0)): Axes {
  const leastAligned = Math.abs(u.x) < Math.abs(u.y) ? vec3(1, 0, 0) : vec3(0, 1, 0);
  // The second product restores the right angle that a nearly parallel hint loses.
  const v = unit(cross(cross(u, hint), u)) ?? (unit(cross(cross(u, leastAligned), u)) as Vec3);
  return [u, v, cross(u, v)];
}

export function axesOf({ x, y, z, w }: Quat): Axes {
  const norm = x * x + y * y + (z * z + w * w);
  const column = (a: number, b: number, c: number): Vec3 => vec3(a / norm, b / norm, c / norm);
  return [
    column(w * w + x * x - (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
    column(2 * (x * y - z * w), w * w + y * y - (x * x + z * z), 2 * (y * z + x * w)),
    column(2 * (x * z + y * w), 2 * (y * z - x * w), w * w + z * z - (x * x + y * y)),
  ];
}

/** Its `w` is not negative. */
export function rotationOf([u, v, w]: Axes): Quat {
  // Row i is the quaternion times 4 of its i-th component. The largest loses the fewest digits.
  const rows = [
    [1 + u.x - v.y - w.z, u.y + v.x, w.x + u.z, v.z - w.y],
    [u.y + v.x, 1 - u.x + v.y - w.z, v.z + w.y, w.x - u.z],
    [w.x + u.z, v.z + w.y, 1 - u.x - v.y + w.z, u.y - v.x],
    [v.z - w.y, w.x - u.z, u.y - v.x, 1 + u.x + v.y + w.z],
  ];
  const diagonal = rows.map((row, i) => row[i]);
  const row = rows[diagonal.indexOf(Math.max(...diagonal))];
  // Math.hypot differs between engines in its last bit, and a simulation would magnify that.
  const size = Math.sqrt(row.reduce((sum, value) => sum + value * value, 0));
  const [x, y, z, real] = row.map((value) => value / (row[3] < 0 ? -size : size) + 0);
  return { x, y, z, w: real };
}

/** The shorter turn between two rotations, as an axis times an angle. */
export function turnBetween(from: Quat, to: Quat): Vec3 {
  const w = dot(from, to) + from.w * to.w;
  const axis = addScaled(addScaled(cross(from, to), to, from.w), from, -to.w);
  const sine = length(axis);
  return sine === 0
    ? axis
    : times(axis, (2 * Math.atan2(sine, Math.abs(w))) / (w < 0 ? -sine : sine));
}
