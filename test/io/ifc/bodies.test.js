import { expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { expectRefusal, isSound } from '../read.js';
import { BREPS } from './brep-cases.js';
import { measure } from './measures.js';
import { PROFILES } from './profile-cases.js';
import { ShapeFile } from './shapes.js';
import { SOLIDS } from './solid-cases.js';

const cube = (f, size = 1) => f.block([0, 0, 0], [size, size, size]);
const segment = (f) =>
  f.polyline([
    [0, 0, 0],
    [1, 0, 0],
  ]);
const unknown = (f) =>
  f.entity('SECTIONEDSPINE', f.composite(segment(f)), [f.section('CIRCLE', 1)], [f.axes()]);

/** The volume of the element "it", or null if it is no part, and why any of it is left out. */
async function outcomeOf(write) {
  const file = new ShapeFile();
  file.box('other');
  write(file);
  const { parts, omitted } = await file.load();
  const part = parts.find(({ name }) => name === 'it');
  return [
    part ? Number(measure(part).volume.toFixed(9)) : null,
    ...omitted.map(({ name, reason }) => `${name}: ${reason}`),
  ];
}

const shapes = (f, sizes) =>
  f.product(
    'it',
    Object.entries(sizes).map(([identifier, size]) => f.representation(cube(f, size), identifier)),
  );

test.each([
  [
    'the body among other shapes',
    (f) => shapes(f, { Clearance: 3, Body: 1, Box: 2, Reference: 4 }),
    1,
  ],
  ['the body before its fallback', (f) => shapes(f, { 'Body-Fallback': 2, Body: 1 }), 1],
  ['a shape that only its context calls a body', (f) => shapes(f, { '': 2 }), 8],
  ['nothing of an element with only a clearance', (f) => shapes(f, { Clearance: 3 }), null],
  [
    'nothing of the box round a whole',
    (f) =>
      f.entity('RELAGGREGATES', "''", null, null, null, shapes(f, { Box: 2 }), [
        f.element('part', cube(f)),
      ]),
    null,
  ],
  [
    'nothing of a body of lines',
    (f) => f.element('it', f.entity('GEOMETRICCURVESET', [segment(f)])),
    null,
  ],
  ['the solid of a body with a line', (f) => f.element('it', [segment(f), cube(f)]), 1],
  [
    'nothing of a body that is all cut away',
    (f) => f.opening(f.element('it', cube(f)), cube(f, 2)),
    null,
  ],
  [
    'a body whose axis is faulty',
    (f) => f.product('it', [f.representation('#999', 'Axis'), f.representation(cube(f))]),
    1,
  ],
  [
    "a body without its opening's reference shape",
    (f) => {
      const opening = f.product(
        'hole',
        [f.representation(cube(f), 'Reference')],
        f.local(),
        'OPENINGELEMENT',
      );
      f.entity('RELVOIDSELEMENT', "''", null, null, null, f.element('it', cube(f, 2)), opening);
    },
    8,
  ],
])('reads %s, and reports nothing', async (_, write, volume) => {
  expect(await outcomeOf(write)).toEqual([volume]);
});

test.each([
  [
    'an item of an unknown kind',
    (f) => f.element('it', unknown(f)),
    null,
    /left out: #\d+ \(IFCSECTIONEDSPINE\)/,
  ],
  ['one item of two', (f) => f.element('it', [unknown(f), cube(f)]), 1, /incomplete/],
  ['a negative size', (f) => f.element('it', [cube(f, -1), cube(f)]), 1, /not positive/],
  ['a missing item', (f) => f.element('it', ['#999', cube(f)]), 1, /#999 is not in the file/],
  [
    'an opening that cannot be read',
    (f) => f.opening(f.element('it', cube(f)), unknown(f)),
    1,
    /incomplete/,
  ],
  [
    'an opening that is no solid',
    (f) =>
      f.opening(
        f.element('it', cube(f)),
        f.shell([
          [
            [0, 0, 0],
            [2, 0, 1],
            [0, 2, 1],
          ],
        ]),
      ),
    1,
    /not a sound solid/,
  ],
  ['a box with no body', (f) => shapes(f, { Box: 1 }), null, /is a bounding box/],
  ['faces that are not called a body', (f) => shapes(f, { Mesh: 1 }), null, /not marked as a Body/],
  [
    'an index past the last point',
    (f) =>
      f.element(
        'it',
        f.entity(
          'TRIANGULATEDFACESET',
          f.entity('CARTESIANPOINTLIST3D', [
            [0, 0, 0],
            [1, 0, 0],
          ]),
          null,
          null,
          ['(1,2,3)'],
          null,
        ),
      ),
    null,
    /uses point 3 of 2/,
  ],
])('reports %s', async (_, write, volume, reason) => {
  expect(await outcomeOf(write)).toEqual([
    volume,
    expect.stringMatching(new RegExp(`^it: .*${reason.source}`)),
  ]);
});

test('reports a loss within a map for each element that uses it', async () => {
  const file = new ShapeFile();
  const operator = file.entity(
    'CARTESIANTRANSFORMATIONOPERATOR3D',
    null,
    null,
    file.point([0, 0, 0]),
    null,
    null,
  );
  const item = file.mapped([cube(file), unknown(file)], operator);
  for (const name of ['a', 'b']) file.element(name, item);
  expect((await file.load()).omitted.map(({ name }) => name)).toEqual(['a', 'b']);
});

const next = (f, ahead = 1) => `#${f.lines.length + ahead}`;
const swept = (f, curve) => f.entity('SWEPTDISKSOLID', curve, 1, null, null, null);
const doubled = (first, double) => Array(22).fill().reduce(double, first);

test.each([
  ['a result that is its own operand', (f) => f.boolean('DIFFERENCE', next(f), next(f)), /cycle/],
  ['a curve trimmed from itself', (f) => swept(f, f.trimmed(next(f), 0, 1)), /cycle/],
  [
    'a profile derived from itself',
    (f) => f.extrusion(f.profile('MIRRORED', next(f), '*', null)),
    /cycle/,
  ],
  ['a map of itself', (f) => f.mapped(next(f, 3), null, null), /cycle/],
  [
    'a union that doubles',
    (f) => doubled(cube(f), (item) => f.boolean('UNION', item, item)),
    /repeat each other/,
  ],
  [
    'a curve that doubles',
    (f) =>
      swept(
        f,
        doubled(segment(f), (curve) => f.composite(curve, curve)),
      ),
    /repeat each other/,
  ],
])('refuses %s', async (_, make, pattern) => {
  const file = new ShapeFile();
  file.element('it', make(file));
  await expectRefusal(file.load(), pattern);
});

test('a wrong number or reference costs at most the element that has it', async () => {
  const random = seeded(1);
  const profiles = Object.values(PROFILES).map(
    ({ make }) =>
      (f) =>
        f.extrusion(make(f)),
  );
  const makers = [...profiles, ...Object.values({ ...SOLIDS, ...BREPS }).map(({ make }) => make)];
  const outcomes = new Set();
  for (const make of makers) {
    const file = new ShapeFile({ prefix: '.MILLI.' });
    file.box('other');
    const first = file.lines.length;
    const item = make(file);
    const lines = file.lines.splice(first).join('\n');
    const { index, 0: value } = random.pick([...lines.matchAll(/(?<=[(,])(#\d+|-?\d[\d.E+-]*)/g)]);
    const wrong = random.pick([
      '$',
      '0.',
      '-1.',
      '1.E308',
      '1.E-308',
      '()',
      `#${random.integer(1, first)}`,
    ]);
    file.lines.push(
      ...(lines.slice(0, index) + wrong + lines.slice(index + value.length)).split('\n'),
    );
    file.element('it', item);
    const { parts, omitted } = await file.load();
    expect(parts[0].name).toBe('other');
    expect(parts.every(isSound)).toBe(true);
    expect(
      parts.every(({ mesh }) => Number.isFinite((mesh.chordError ?? 0) + (mesh.precision ?? 0))),
    ).toBe(true);
    outcomes.add(omitted.length);
  }
  expect([...outcomes].sort()).toEqual([0, 1]);
});
