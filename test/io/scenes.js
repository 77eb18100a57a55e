import { expect } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { SolidhitError } from '../../src/math/errors.ts';
import { isSound, worldTriangles } from './read.js';

/** The least corner of a part's box in world space, then the greatest. */
export function boundsOf(part) {
  const points = worldTriangles(part).flat();
  return [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))),
  );
}

/** Matches nested arrays of numbers to so many decimal places. */
export const near = (value, digits = 9) =>
  Array.isArray(value) ? value.map((item) => near(item, digits)) : expect.closeTo(value, digits);

/** A damaged file must be refused by name, or give usable parts. Resolves to whether it was read. */
export async function expectSoundOrRefused(bytes, name) {
  const model = await loadModel(bytes, { name }).catch((error) => {
    if (!(error instanceof SolidhitError)) throw error;
    expect(error.message.startsWith(name), error.message).toBe(true);
    expect(error.code, error.message).not.toBe('OUT_OF_MEMORY');
  });
  if (model) expect(model.parts.every(isSound)).toBe(true);
  return Boolean(model);
}
