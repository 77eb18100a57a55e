import { expect, test } from 'vitest';
import { findClashes } from '../../../src/clash/index.ts';
import { loadModel } from '../../../src/io/index.ts';
import { extended, tube, turnedText } from './step-turned.js';

const inInches = (text) =>
  extended(text, (add) => {
    const millimetre = '(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))';
    const inch = add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),${add(millimetre)})`);
    const dimensions = add('DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)');
    const unit = `(CONVERSION_BASED_UNIT('INCH',${inch})LENGTH_UNIT()NAMED_UNIT(${dimensions}))`;
    return text.replace(millimetre, unit);
  });

/** The millimetres in each, and how to write an assembly in it. */
const UNITS = {
  millimetres: [1, (top) => turnedText(top)],
  metres: [1000, (top) => turnedText(top, '$')],
  inches: [25.4, (top) => inInches(turnedText(top))],
};

/** A shaft that is `excess` larger in radius than the hole of its hub. Lengths are in millimetres. */
async function pairsOf(unit, radius, excess, taper) {
  const [millimetres, write] = UNITS[unit];
  const [r, e] = [radius / millimetres, excess / millimetres];
  const [shaft, hub] = [tube(0, r + e, 2 * r), tube(r, 2 * r, r)];
  shaft[2][0] += taper * 2 * r;
  hub[3][0] += taper * r;
  // The shaft is turned, so that the corners of the two meshes do not line up.
  const components = [
    [{ name: 'shaft', profile: shaft }, [0, 0, 0], [0.6, 0.8, 0]],
    [{ name: 'hub', profile: hub }],
  ];
  const model = await loadModel(Buffer.from(write({ name: 'top', components })));
  expect(model.omitted).toEqual([]);
  const { metersPerUnit } = model;
  const report = await findClashes(model.parts.map((part) => ({ ...part, metersPerUnit })));
  expect(report.untested).toEqual([]);
  return report.pairs;
}

// Each difference is less than the error of the first meshes.
test.each([
  ['millimetres', 0.5, 0.0004, 0],
  ['inches', 25.4, 0.02, 0],
  ['metres', 1500, 1.2, 0],
  ['millimetres', 10, 0.008, 0.1],
])(
  'in %s, a shaft of radius %f mm and %f mm less or more, tapered by %f, has the right fit',
  async (unit, radius, difference, taper) => {
    const fit = (excess) => pairsOf(unit, radius, excess, taper);
    expect(await fit(-difference)).toEqual([]);
    expect(await fit(0)).toMatchObject([{ relation: 'touching' }]);
    const [pressed] = await fit(difference);
    expect(pressed.relation).toBe('overlapping');
    expect(Math.abs(pressed.depth / difference - 1)).toBeLessThan(0.15);
  },
);
