import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { seeded } from '../../support/random.js';
import { expectRefusal } from '../read.js';
import { boundsOf, expectSoundOrRefused, near } from '../scenes.js';
import { mutated, PIN, retyped, stepText } from './files.js';

const load = (text) => loadModel(Buffer.from(text), { name: 'a.step' });

test('gives millimetres whatever the unit, past a byte order mark and CRLF', async () => {
  const model = await load(`\ufeff${stepText(PIN, '$').replaceAll('\n', '\r\n')}`);
  expect(model).toMatchObject({ format: 'step', metersPerUnit: 0.001, up: 'z', warnings: [] });
  expect(model.parts.map(boundsOf)).toEqual(
    near([
      [
        [0, 0, 0],
        [1000, 1000, 1000],
      ],
    ]),
  );
});

test('a part is an occurrence of a product with all its bodies, however deeply nested', async () => {
  const pair = {
    name: 'Geh\\X2\\00E4\\X0\\use',
    bodies: [
      [[0, 0, 0], 2],
      [[0, 0, 5], 2],
    ],
  };
  const unit = {
    name: 'unit',
    components: [
      [pair, [0, 0, 0]],
      [PIN, [10, 0, 0]],
    ],
  };
  const far = 1_000_000.001;
  const { parts } = await load(
    stepText({
      name: 'top',
      components: [
        [unit, [0, 0, far]],
        [unit, [0, 100, 0], [0, 1, 0]],
        [pair, [50, 0, 0]],
      ],
    }),
  );
  expect(parts.map((part) => [part.name, boundsOf(part)])).toEqual([
    [
      'Gehäuse',
      near(
        [
          [0, 0, far],
          [2, 2, far + 7],
        ],
        7,
      ),
    ],
    [
      'pin',
      near(
        [
          [10, 0, far],
          [11, 1, far + 1],
        ],
        7,
      ),
    ],
    [
      'Gehäuse',
      near(
        [
          [-2, 100, 0],
          [0, 102, 7],
        ],
        7,
      ),
    ],
    [
      'pin',
      near(
        [
          [-1, 110, 0],
          [0, 111, 1],
        ],
        7,
      ),
    ],
    [
      'Gehäuse',
      near(
        [
          [50, 0, 0],
          [52, 2, 7],
        ],
        7,
      ),
    ],
  ]);
  expect(new Set(parts.map((part) => part.mesh)).size).toBe(2);
});

test('products of one name but different sizes keep their own meshes', async () => {
  const longer = { name: 'pin', bodies: [[[0, 0, 0], 1.0001]] };
  const { parts } = await load(stepText({ name: 'top', components: [[PIN], [longer]] }));
  expect(parts.map((part) => boundsOf(part)[1][0])).toEqual(near([1, 1.0001]));
});

test('refuses a file that is cut short', () =>
  expectRefusal(load(stepText(PIN).slice(0, 900)), /^a.step, line \d+: .*cut short/));

test('refuses a file with no shape', () =>
  expectRefusal(load(stepText({ name: 'empty' })), /^a.step.*no shape/));

test('refuses an assembly that contains itself', async () => {
  const top = { name: 'top', components: [[PIN]] };
  top.components.push([top]);
  await expectRefusal(load(stepText(top)), /^a.step, #\d+: .*cycle/);
});

test('refuses an assembly that doubles forty times', async () => {
  let top = PIN;
  for (let level = 0; level < 40; level++)
    top = { name: `level ${level}`, components: [[top], [top]] };
  await expectRefusal(load(stepText(top)), /maxParts/, 'LIMIT_EXCEEDED');
});

test('mutations give sound parts or a refusal', async () => {
  const random = seeded(4);
  const text = stepText({ name: 'top', components: [[PIN], [PIN, [5, 0, 0]]] });
  const outcomes = [];
  for (let run = 0; run < 30; run++)
    outcomes.push(await expectSoundOrRefused(mutated(text, random), 'a.step'));
  expect(new Set(outcomes).size).toBe(2);
});

test('reads tabs and lower case, and leaves the bytes as they were', async () => {
  const text = stepText(PIN, '$');
  const bytes = Buffer.from(retyped(text));
  expect(await loadModel(bytes)).toEqual(await load(text));
  expect(String(bytes)).toBe(retyped(text));
});
