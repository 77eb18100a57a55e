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
