import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { seeded } from '../../support/random.js';
import { areaOf, areaVector } from '../models.js';
import { expectRefusal, worldTriangles } from '../read.js';
import { boundsOf, expectSoundOrRefused, near } from '../scenes.js';
import { ifcText, mutated, PIN, stepText, retyped } from './files.js';

const load = (text, options) => loadModel(Buffer.from(text), { name: 'a.ifc', ...options });
const WALL = ifcText([{ name: 'wall', at: [10, 20, 30] }]);
const WALL_BOUNDS = near([
  [10, 20, 30],
  [11, 22, 33],
]);

test.each([
  ['metre', 1],
  ['millimetre', 0.001],
  ['foot', 0.3048],
])('keeps the axes and the unit %s', async (unit, metres) => {
  const model = await load(ifcText([{ at: [10, 20, 30] }], unit));
  expect(model).toMatchObject({
    format: 'ifc',
    up: 'z',
    metersPerUnit: near(metres, 12),
    warnings: [],
  });
  expect(model.parts.map(boundsOf)).toEqual([WALL_BOUNDS]);
});

test('copies of an element share a mesh, and keep their precision on a map grid', async () => {
  const items = [
    [0, 0, 0],
    [0, 0, 5],
  ];
  const [x, y] = [500_000.001, 6_000_000.002];
  const { parts } = await load(
    ifcText([
      { items, at: [x, y, 0] },
      { items, at: [x, y, 9], x: [0, 1, 0] },
    ]),
  );
  expect(parts.map(boundsOf)).toEqual(
    near(
      [
        [
          [x, y, 0],
          [x + 1, y + 2, 8],
        ],
        [
          [x - 2, y, 9],
          [x, y + 1, 17],
        ],
      ],
      7,
    ),
  );
  expect(parts[0].mesh).toBe(parts[1].mesh);
});

test('a mirrored element faces outwards, as its original does', async () => {
  const { parts } = await load(ifcText([1, -1, -1, 1].map((x) => ({ maps: [[[x, 0, 0]]] }))));
  expect(parts.map((part) => boundsOf(part)[0][0])).toEqual(near([0, -1, -1, 0]));
  const volumeOf = (part) =>
    worldTriangles(part).reduce(
      (sum, corners) =>
        sum + (areaVector(corners)[2] * (corners[0][2] + corners[1][2] + corners[2][2])) / 3,
      0,
    );
  expect(parts.map(volumeOf)).toEqual(near([6, 6, 6, 6]));
});

test('cuts openings, and leaves out spaces and terrain', async () => {
  const { parts, warnings } = await load(
    ifcText([
      { name: 'wall', size: [4, 1, 3] },
      { type: 'IFCOPENINGELEMENT', at: [1, -1, 1], size: [2, 3, 1], voids: 0 },
      { type: 'IFCSPACE' },
      { type: 'IFCSITE' },
    ]),
  );
  expect(parts.map((part) => part.name)).toEqual(['wall']);
  expect(areaOf(worldTriangles(parts[0]))).toBeCloseTo(38 - 4 + 6, 5);
  expect(warnings).toEqual([expect.stringMatching(/terrain/)]);
});

test('names are decoded, and told apart by GlobalId', async () => {
  const names = [
    "T\\X\\FCr \\S\\d\\X2\\58C1\\X0\\\\X4\\0001F600\\X0\\ it''s; #9 (\\\\",
    'стена',
    'twin',
    'twin',
    '',
  ];
  const { parts } = await load(ifcText(names.map((name) => ({ name }))));
  expect(parts.map((part) => part.name)).toEqual([
    "Tür ä壁😀 it's; #9 (\\",
    'стена',
    'twin (id2)',
    'twin (id3)',
    'IfcWall (id4)',
  ]);
});

test.each([
  ['a byte order mark and CRLF', `\ufeff${WALL.replaceAll('\n', '\r\n')}`],
  [
    'blank lines, tabs and comments',
    WALL.replaceAll('\n', "\n\n/* it's; #99 */\n\t").replaceAll('=', ' =\t'),
  ],
  ['lower case', retyped(WALL)],
  ['UTF-16', Buffer.from(`\ufeff${WALL}`, 'utf16le')],
])('reads %s', async (_, text) => {
  const { parts, warnings } = await load(text);
  expect([parts.map(boundsOf), warnings]).toEqual([[WALL_BOUNDS], []]);
});

test('warns of a missing entity, and of the element that is lost with it', async () => {
  const text = ifcText([{ name: 'lost' }, { name: 'kept', size: [1, 1, 1] }]);
  const { parts, warnings } = await load(text.replace(/.*IFCEXTRUDEDAREASOLID.*\n/, ''));
  expect(parts.map((part) => part.name)).toEqual(['kept']);
  expect(warnings).toEqual([
    expect.stringMatching(/^Line \d+ refers to #\d+/),
    expect.stringMatching(/^"lost": It is left out: #\d+ is not in the file/),
  ]);
});

test.each([
  ['a file cut short', WALL.slice(0, -30), /^a.ifc, line \d+: .*cut short/],
  ['a missing bracket', WALL.replace('.METRE.)', '.METRE.'), /line 8: a bracket/],
  [
    'decimal commas',
    WALL.replace('(10.,20.,30.)', '(10,5,20,5,30,5)'),
    /line \d+: .*decimal commas/,
  ],
  ['an entity defined twice', WALL.replace('#2=', '#1='), /line 9: #1 is defined twice/],
  ['other text', 'Dear reader', /line 1: .*starts with "ISO-10303-21;"/],
  ['a STEP file', stepText(PIN), /not IFC/],
  ['an unknown schema', WALL.replace('IFC4', 'IFC9'), /"IFC9"/, 'UNSUPPORTED'],
  [
    'a shape that doubles forty times',
    ifcText([
      {
        maps: Array(40).fill([
          [1, 0, 0],
          [-1, 0, 0],
        ]),
      },
    ]),
    /maxTriangles/,
    'LIMIT_EXCEEDED',
  ],
  [
    'a placement within itself',
    WALL.replace(/(#\d+)=IFCLOCALPLACEMENT\(\$/, '$1=IFCLOCALPLACEMENT($1'),
    /^a.ifc, #\d+: .*cycle/,
  ],
])('refuses %s', (_, text, pattern, code) =>
  expectRefusal(load(text, { format: 'ifc' }), pattern, code),
);

test('keeps to the limits', () =>
  expectRefusal(
    load(WALL, { limits: { maxTriangles: 11 } }),
    /#\d+: .*maxTriangles/,
    'LIMIT_EXCEEDED',
  ));

test('mutations give sound parts or a refusal', async () => {
  const random = seeded(3);
  const text = ifcText([
    { size: [4, 1, 3] },
    { type: 'IFCOPENINGELEMENT', at: [1, -1, 1], size: [2, 3, 1], voids: 0 },
  ]);
  const outcomes = [];
  for (let run = 0; run < 50; run++) {
    outcomes.push(await expectSoundOrRefused(mutated(text, random), 'a.ifc'));
  }
  expect(new Set(outcomes).size).toBe(2);
});
