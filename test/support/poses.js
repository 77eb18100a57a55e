// A matrix is 16 numbers, column by column. A sample pose is { pose, matrix }: what the library is
// given, and the same transform for `bake`.

import { add, cross, pointsOf, times } from './vectors.js';

/** The matrix of { position, rotation, scale }, all as arrays but for a uniform scale. */
export function compose({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = {}) {
  const [x, y, z, w] = rotation.map((value) => value / Math.hypot(...rotation));
  const rotate = (vector) => {
    const twist = times(cross([x, y, z], vector), 2);
    return add(add(vector, times(twist, w)), cross([x, y, z], twist));
  };
  const [sx, sy, sz] = typeof scale === 'number' ? [scale, scale, scale] : scale;
  const columns = [rotate([sx, 0, 0]), rotate([0, sy, 0]), rotate([0, 0, sz])];
  return [...columns.flatMap((column) => [...column, 0]), ...position, 1];
}

export const IDENTITY = Object.freeze(compose());

/** `inner` first, then `outer`. */
export const multiply = (outer, inner) =>
  Array.from({ length: 16 }, (_, i) => {
    const row = i % 4;
    return [0, 1, 2, 3].reduce((sum, k) => sum + outer[4 * k + row] * inner[i - row + k], 0);
  });

/** The order of operations is the library's contract: answers are exact for these very points. */
export const transformPoint = (m, [x, y, z]) =>
  [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);

/** The mesh in world space. Its indices are kept, so a mirror turns it inside out. */
export const bake = ({ positions, indices }, matrix) => ({
  positions: Float64Array.from(pointsOf(positions).flatMap((p) => transformPoint(matrix, p))),
  indices,
});

export const stretch = (random) => [0, 1, 2].map(() => random.between(0.5, 1.6));

const SCALES = {
  rigid: () => 1,
  uniform: (random) => random.between(0.5, 1.6),
  // Close enough to rigid to tempt a fast path that ignores the difference.
  'nearly rigid': (random) =>
    [0, 1, 2].map(() => 1 + random.between(-1, 1) * 10 ** -random.integer(2, 8)),
  'non-uniform': stretch,
  mirrored: (random) => random.pick([-1, [-1, 1, 1], [1, -1, 1], [0.7, 1.2, -1.5]]),
  sheared: stretch,
};

export const POSE_KINDS = Object.keys(SCALES);
export const POSE_FORMS = ['matrix', 'float32 matrix', 'object'];

/**
 * In object form, `matrix` may differ in its last bits from the library's own, so exact contact
 * needs a matrix form. A shear has no object form and comes as a matrix.
 */
export function randomPose(random, { kind = 'rigid', form = 'matrix', reach = 1 } = {}) {
  const parts = {
    position: random.point(reach),
    rotation: random.quaternion(),
    scale: SCALES[kind](random),
  };
  let matrix = compose(parts);
  if (kind === 'sheared') matrix = multiply(matrix, compose({ rotation: random.quaternion() }));
  else if (form === 'object') return { pose: parts, matrix };
  if (form === 'float32 matrix') matrix = Float32Array.from(matrix);
  return { pose: matrix, matrix };
}
