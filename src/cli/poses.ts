// Poses as models have them: 4×4 by columns, with the translation at 12..14.

export const TRANSLATION = 12;

/** The pose that applies `inner`, then `outer`. */
export function product(outer: Float64Array, inner: Float64Array): Float64Array {
  return inner.map((_, i) => {
    const row = i % 4;
    let sum = 0;
    for (let k = 0; k < 4; k++) sum += outer[4 * k + row] * inner[i - row + k];
    return sum;
  });
}

/** The same linear part, with each coordinate of the translation replaced. */
export const withTranslation = (
  pose: Float64Array,
  replace: (value: number, axis: number) => number,
): Float64Array =>
  pose.map((value, i) => (i < TRANSLATION || i === 15 ? value : replace(value, i - TRANSLATION)));

/** A quarter turn about x, whose sine is 1 or -1. */
export const quarterTurn = (sine: number): Float64Array =>
  Float64Array.of(1, 0, 0, 0, 0, 0, sine, 0, 0, -sine, 0, 0, 0, 0, 0, 1);

export function inverse(pose: Float64Array): Float64Array {
  const at = (row: number, column: number): number => pose[4 * (column % 3) + (row % 3)];
  const cofactor = (i: number, j: number): number =>
    at(i + 1, j + 1) * at(i + 2, j + 2) - at(i + 1, j + 2) * at(i + 2, j + 1);
  const determinant = [0, 1, 2].reduce((sum, j) => sum + at(0, j) * cofactor(0, j), 0);
  const linear = pose.map((value, i) =>
    i < TRANSLATION && i % 4 < 3 ? cofactor(i >> 2, i % 4) / determinant : value,
  );
  const moved = product(
    withTranslation(linear, () => 0),
    pose,
  );
  return withTranslation(linear, (_, axis) => -moved[TRANSLATION + axis]);
}
