import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { expectRefusal } from '../read.js';
import { boundsOf, near } from '../scenes.js';
import { PIN, stepText } from './files.js';
import { referring, STYLES } from './step-references.js';

const STUB = { name: 'cap' };
const CAP = { name: 'cap', bodies: [[[0, 0, 0], 2]] };
const TOP = stepText({ name: 'top', components: [[PIN], [STUB, [10, 0, 0], [0, 1, 0]]] });

function load(text, files, { asked = [], ...options } = {}) {
  const readFile = (path) => {
    asked.push(path);
    if (!(path in files)) throw new Error('there is no such file');
    return Buffer.from(files[path]);
  };
  return loadModel(Buffer.from(text), { name: 'work/top.stp', readFile, ...options });
}
const summary = ({ parts, omitted }) => ({
  parts: parts.map((part) => [part.name, part.id, part.parent, near(boundsOf(part))]),
  omitted,
});
const expectSame = (model, whole) =>
  expect({
    parts: model.parts.map((part) => [part.name, part.id, part.parent, boundsOf(part)]),
    omitted: model.omitted,
  }).toEqual(summary(whole));

test.each(Object.keys(STYLES))('a part is found through %s', async (style) => {
  const text = referring(TOP, { cap: 'parts/cap.stp' }, style);
  const { parts, omitted } = await load(text, { 'parts/cap.stp': stepText(CAP) });
  expect([parts.map(({ id }) => id), omitted]).toEqual([['top/pin', 'top/cap'], []]);
  expect(boundsOf(parts[1]).flat()).toEqual(near([8, 0, 0, 10, 2, 2]));
});

test('nested files in units of their own give what one file gives, and are read once', async () => {
  const unit = (cap, step) => ({
    name: 'unit',
    components: [[cap], [cap, [0, step, 0], [0, 1, 0]]],
  });
  const top = (sub, cap) => ({
    name: 'top',
    components: [[sub], [sub, [50, 0, 0]], [cap, [0, 0, 9]]],
  });
  const files = {
    'sub/unit.stp': referring(stepText(unit(STUB, 3), '.CENTI.'), { cap: '..\\cap.stpZ' }),
    'cap.stpZ': gzipSync(stepText({ name: 'Part1', bodies: [[[0, 0, 0], 0.002]] }, '$')),
  };
  const text = referring(stepText(top({ name: 'unit' }, STUB)), {
    unit: '.\\sub\\unit.stp',
    cap: 'cap.stpZ',
  });
  const asked = [];
  const model = await load(text, files, { asked });
  expectSame(model, await load(stepText(top(unit(CAP, 30), CAP)), {}));
  expect(new Set(model.parts.map(({ mesh }) => mesh)).size).toBe(1);
  expect(asked).toEqual(['sub/unit.stp', 'cap.stpZ']);
});

test('of a file with many products, the one of that name is taken', async () => {
  const library = stepText({ name: 'library', components: [[PIN], [CAP, [99, 0, 0]]] });
  const { parts, omitted } = await load(referring(TOP, { cap: 'all.stp' }), { 'all.stp': library });
  expect([parts.length, omitted]).toEqual([2, []]);
  expect(boundsOf(parts[1]).flat()).toEqual(near([8, 0, 0, 10, 2, 2]));
});

test.each(['C:\\Work\\cap.stp', '\\\\server\\cad\\cap.stp', '/srv/cap.stp', 'file:///cad/cap.stp'])(
  '%s is looked for only beside the model',
  async (path) => {
    const asked = [];
    const model = await load(
      referring(TOP, { cap: path }),
      { 'cap.stp': stepText(CAP) },
      { asked },
    );
    expect([model.parts.length, asked]).toEqual([2, ['cap.stp']]);
  },
);

test.each([
  ['missing', 'cap.stp', {}, /"cap.stp", which could not be read \(there is no such file\)/],
  [
    'cut short',
    'cap.stp',
    { 'cap.stp': stepText(CAP).slice(0, 900) },
    /"cap.stp".*line \d+.*cut short/,
  ],
  ['native', 'cap.CATPart', {}, /"cap.CATPart", which is not STEP/],
  ['the model itself', 'top.stp', {}, /"top.stp", which is no other file/],
])('a file that is %s is named in an omission', async (_, path, files, reason) => {
  const { parts, omitted } = await load(referring(TOP, { cap: path }), files);
  expect(parts).toHaveLength(1);
  expect(omitted).toEqual([{ name: 'cap', reason: expect.stringMatching(reason) }]);
});

test('files that contain each other are refused', async () => {
  const text = referring(TOP, { cap: 'cap.stp' });
  const holder = stepText({ name: 'cap', components: [[{ name: 'top' }]] });
  await expectRefusal(load(text, { 'cap.stp': referring(holder, { top: 'top.stp' }) }), /cycle/);
  const [there, back] = ['b.stp', 'cap.stp'].map((cap) => referring(stepText(STUB), { cap }));
  await expectRefusal(load(text, { 'cap.stp': there, 'b.stp': back }), /cycle/);
});

test('the limits count every file', async () => {
  const [text, cap] = [referring(TOP, { cap: 'cap.stp' }), stepText(CAP)];
  for (const limits of [{ maxBytes: text.length + cap.length - 1 }, { maxParts: 1 }]) {
    await expectRefusal(load(text, { 'cap.stp': cap }, { limits }), /limit/, 'LIMIT_EXCEEDED');
  }
});
