import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { boundsOf, near } from '../scenes.js';
import { PIN, stepText } from './files.js';
import { volumeOf } from './measures.js';
import { tube, turnedText } from './step-turned.js';

const partsOf = async (text) => (await loadModel(Buffer.from(text), { name: 'a.step' })).parts;

test('a part has its path, whatever the order of the file', async () => {
  const places = async (order) => {
    const axle = { name: 'axle', components: order([[PIN], [PIN, [0, 5, 0]]]) };
    const components = order([[axle], [axle, [9, 0, 0]], [PIN, [0, 0, 3]]]);
    const parts = await partsOf(stepText({ name: 'car', components }));
    return Object.fromEntries(
      parts.map((part) => [part.id, [part.parent, part.parentName, boundsOf(part)[0]]]),
    );
  };
  const expected = {
    'car/axle[1]/pin[1]': ['car/axle[1]', 'axle', near([0, 0, 0])],
    'car/axle[1]/pin[2]': ['car/axle[1]', 'axle', near([0, 5, 0])],
    'car/axle[2]/pin[1]': ['car/axle[2]', 'axle', near([9, 0, 0])],
    'car/axle[2]/pin[2]': ['car/axle[2]', 'axle', near([9, 5, 0])],
    'car/pin': ['car', 'car', near([0, 0, 3])],
  };
  expect(await places((list) => list)).toEqual(expected);
  expect(await places((list) => list.toReversed())).toEqual(expected);
});

test('a product with several solids has them as bodies, which its occurrences share', async () => {
  const weld = {
    name: 'weld',
    bodies: [
      [[0, 0, 0], 3],
      [[1, 0, 0], 6],
    ],
  };
  const [first, second, pin] = await partsOf(
    stepText({ name: 'top', components: [[weld], [weld, [20, 0, 0]], [PIN]] }),
  );
  expect(first.bodies.map((mesh) => volumeOf({ mesh }))).toEqual(near([4.5, 36]));
  expect(volumeOf(first)).toBeCloseTo(40.5, 9);
  expect(second.bodies).toBe(first.bodies);
  expect(pin).not.toHaveProperty('bodies');
});

test('each body has its own error, and is refined alone', async () => {
  const [bush, pin] = [tube(5, 8, 10), tube(0, 1, 1)].map((profile) => [{ name: 'a', profile }]);
  const text = turnedText({ name: 'top', components: [bush, pin] });
  const [, second] = [...text.matchAll(/(#\d+)=MANIFOLD_SOLID_BREP/g)][1];
  const [{ mesh, bodies }] = await partsOf(
    text.replace(/_BREP_SHAPE_REPRESENTATION\('',\([^)]*/, `$&,${second}`),
  );
  expect(mesh.chordError).toBe(Math.max(...bodies.map(({ chordError }) => chordError)));
  const fine = await bodies[0].refine(1e-3);
  expect(fine.chordError).toBeLessThanOrEqual(1e-3);
  expect(volumeOf({ mesh: fine })).toBeCloseTo(390 * Math.PI, 0);
  expect(volumeOf({ mesh: await mesh.refine(1e-3) })).toBeCloseTo(391 * Math.PI, 0);
});
