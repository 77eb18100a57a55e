// Poses as read by readPose: three columns, then a translation.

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
