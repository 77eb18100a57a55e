// Poses as read by readPose: three columns, then a translation.
import { type Axes, determinantOf, dualOf, toFrame, worldAxes } from './frames.js';
import { length, times, vec3, vectorAt } from './vec3.js';
import type { Vec3 } from './vectors.js';

export const IDENTITY: Float64Array = /* @__PURE__ */ Float64Array.of(
  1,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
);

export const transformOf = (x: Vec3, y: Vec3, z: Vec3, at: Vec3): Float64Array =>
  Float64Array.of(x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z, at.x, at.y, at.z);

/** Of a pose, or of the nine numbers of a matrix. */
export const columnsOf = (m: ArrayLike<number>): Axes => [
  vectorAt(m, 0),
  vectorAt(m, 3),
  vectorAt(m, 6),
];

export const translationOf = (pose: ArrayLike<number>): Vec3 => vectorAt(pose, 9);

export const isMirror = (pose: Float64Array): boolean => determinantOf(columnsOf(pose)) < 0;

/** The length of the longest column. With no shear, it is the most that a length grows. */
export const stretchOf = (pose: Float64Array): number => Math.max(...columnsOf(pose).map(length));

export const mapPoint = (m: Float64Array, { x, y, z }: Vec3): Vec3 =>
  vec3(
    m[0] * x + m[3] * y + m[6] * z + m[9],
    m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
  );

function mapVectors(m: Float64Array, vectors: Float64Array): Float64Array {
  return vectors.map((_, i) => {
    const axis = i % 3;
    const at = i - axis;
    return m[axis] * vectors[at] + m[3 + axis] * vectors[at + 1] + m[6 + axis] * vectors[at + 2];
  });
}

export function mapPoints(pose: Float64Array, points: Float64Array): Float64Array {
  return mapVectors(pose, points).map((value, i) => value + pose[9 + (i % 3)]);
}

/** The pose that applies `inner`, then `outer`. */
export function compose(outer: Float64Array, inner: Float64Array): Float64Array {
  return mapVectors(outer, inner).map((value, i) => (i < 9 ? value : value + outer[i]));
}

export function inverse(pose: Float64Array): Float64Array {
  const rows = dualOf(columnsOf(pose));
  const [x, y, z] = worldAxes().map((axis) => toFrame(rows, axis));
  return transformOf(x, y, z, toFrame(rows, times(translationOf(pose), -1)));
}

/** From 16 numbers, without a check. */
export function fromMatrix(matrix: ArrayLike<number>): Float64Array {
  return IDENTITY.map((_, i) => matrix[i + Math.floor(i / 3)]);
}

/** The pose that starts at index `at`, as 16 numbers, which is a Pose. */
export function writeMatrix<T extends Float64Array | number[]>(
  pose: ArrayLike<number>,
  out: T,
  at = 0,
): T {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) out[4 * column + row] = pose[at + 3 * column + row];
    out[4 * column + 3] = column === 3 ? 1 : 0;
  }
  return out;
}

export function toMatrix(pose: ArrayLike<number>): number[] {
  return writeMatrix<number[]>(pose, []);
}

/** The most that a pose lengthens anything, or a little more under shear. */
export function greatestStretch(m: Float64Array): number {
  const dot = (i: number, j: number): number =>
    Math.abs(m[i] * m[j] + m[i + 1] * m[j + 1] + m[i + 2] * m[j + 2]);
  return Math.sqrt(Math.max(...[0, 3, 6].map((i) => dot(i, 0) + dot(i, 3) + dot(i, 6))));
}
