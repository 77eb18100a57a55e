import { describe, expect, test } from 'vitest';
import { keepCoordinates, reconcile } from '../../src/cli/reconcile.ts';
import { placed } from '../io/read.js';
import { near } from '../io/scenes.js';

const [EAST, NORTH] = [155_000.123, 463_000.456];

const part = ([x, y, z], size = 6) => ({
  name: '',
  mesh: { positions: Float64Array.of(0, 0, 0, size, size, 0, 0, size, size), indices: [0, 1, 2] },
  pose: Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1),
});

function map(east, north, [cos, sin] = [1, 0], more = {}) {
  const pose = Float64Array.of(cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, east, north, 0, 1);
  return { pose, crs: 'EPSG:28992', metersPerMapUnit: 1, ...more };
}

function model(file, parts, mapConversion, { metersPerUnit = 1, up = 'z' } = {}) {
  const own = parts.map((each) => ({ ...each, metersPerUnit }));
  return { file, parts: own, metersPerUnit, up, mapConversion, warnings: [], omitted: [] };
}

const MM = { metersPerUnit: 0.001 };
const TURN = [0.6, 0.8];
const wall = model('wall', [part([0, 0, 0])], map(EAST, NORTH, TURN));
const origins = ({ files }) => files.map(({ parts }) => placed(parts[0].pose, [0, 0, 0]));
const warnings = ({ files }) => files.flatMap((file) => file.warnings);
const readingOf = ({ files }, name) => files.find(({ file }) => file === name).georeference.reading;

test('one file keeps its coordinates, as do all on request', () => {
  const other = model('other', [part([1, 2, 3])], map(0, 0));
  expect(reconcile([wall]).files[0].parts).toBe(wall.parts);
  expect(origins(keepCoordinates([wall, other]))[1]).toEqual([1, 2, 3]);
});

test('files meet where their conversions put them', () => {
  const pipe = model(
    'pipe',
    [part([4000, 50_000, 0], 6000)],
    map(1000 * (EAST + 53), 1000 * NORTH, [0, 1]),
    MM,
  );
  const assembly = reconcile([wall, pipe]);
  // It is 3 m east and 4 m north of the wall's origin, which is along the wall's x axis.
  expect(origins(assembly)).toEqual(
    near([
      [0, 0, 0],
      [5, 0, 0],
    ]),
  );
  expect(assembly.files[1].parts[0].metersPerUnit).toBe(1);
  expect(assembly.notes).toContain('Moved by map conversion into the coordinates of wall: pipe.');
  expect(warnings(assembly)).toEqual([]);
});

test('files with one conversion are not moved at all, in any unit', () => {
  const twin = model('twin', [part([0.1, 0.2, 0.3])], map(EAST, NORTH, TURN));
  const small = model('small', [part([0, 0, 0])], map(155_000_123, 463_000_456, TURN), MM);
  const first = model('first', [part([0, 0, 0])], map(EAST + 1, NORTH));
  expect(origins(reconcile([first, wall, twin, small])).slice(1)).toEqual([
    [0, 0, 0],
    [0.1, 0.2, 0.3],
    [0, 0, 0],
  ]);
});

test('conversions follow the assembly to y up', () => {
  const scan = model('scan', [part([EAST + 3, 1, -NORTH - 4])], undefined, { up: 'y' });
  expect(origins(reconcile([scan, wall]))[0]).toEqual(near([5, 1, 0]));
});

describe.each([
  ['map', [EAST + 3, NORTH + 4, 0], [5, 0, 0], [0, 0, 0]],
  ['shared', [3, 4, 0], [3, 4, 0], [EAST, NORTH, 0]],
])('a file without a conversion, in %s coordinates', (reading, at, expected, elsewhere) => {
  const pipe = model('pipe', [part(at)]);
  const marker = part(elsewhere, 1);

  test('is brought to the other, with a note', () => {
    const assembly = reconcile([pipe, wall]);
    expect(origins(assembly)[0]).toEqual(near(expected));
    expect(assembly.notes).toEqual([expect.stringMatching(/^No map conversion, .* wall: pipe\.$/)]);
    expect(warnings(assembly)).toEqual([]);
  });

  test.each([
    ['a marker of its own', [model('pipe', [marker, part(at)]), wall]],
    [
      'a marker in the other',
      [pipe, { ...wall, parts: [...wall.parts, part([EAST, NORTH, 0], 1)] }],
    ],
    ['a larger file without one', [model('third', [part(elsewhere, 90)]), pipe, wall]],
    ['a distant building', [pipe, wall, model('third', [part([0, 0, 0], 90)], map(9e4, 9e4))]],
    [
      'a distant file of one marker',
      [model('third', [part([4, 5, 1], 0.1)], map(9e4, 9e4)), wall, pipe],
    ],
  ])('stays there despite %s', (_, files) => {
    const assembly = reconcile(files);
    const [a, b] = ['pipe', 'wall'].map((name) => assembly.files.find(({ file }) => file === name));
    expect(readingOf(assembly, 'pipe')).toBe(reading);
    expect(placed(a.georeference.pose, at)).toEqual(near(placed(b.georeference.pose, expected)));
  });
});

test('files that meet as written are not parted by a third', () => {
  const third = model('third', [part([0, 0, 0])], map(20, 0));
  const assembly = reconcile([
    model('a', [part([7, 0, 0])]),
    model('b', [part([12, 0, 0])]),
    third,
  ]);
  expect(readingOf(assembly, 'a')).toBe(readingOf(assembly, 'b'));
  expect(warnings(assembly)[0]).toContain('more than one reading');
});

test.each([
  [50, 'metres'],
  [50_000, 'millimetres'],
])('an offset of %d with no map unit is in %s', (east) => {
  const undeclared = (x) => map(155_000 + x, 463_000, undefined, { metersPerMapUnit: null });
  const a = model('a', [part([0, 0, 0], 6000)], undeclared(0), MM);
  const b = model('b', [part([-49_000, 0, 0], 6000)], undeclared(east), MM);
  expect(origins(reconcile([a, b]))[1]).toEqual([1000, 0, 0]);
});

test('files that are far apart, or on different maps, get a warning', () => {
  const far = model('far', [part([0, 0, 0])], map(EAST + 3000, NORTH + 4000, TURN));
  expect(warnings(reconcile([far, wall, wall]))).toEqual([
    expect.stringContaining('far: It is nowhere near wall: they are about 4994 m apart'),
  ]);
  expect(
    warnings(reconcile([model('a', [part([0, 0, 0])]), model('b', [part([900, 0, 0])])])),
  ).toHaveLength(1);
  const swiss = model('swiss', [part([0, 0, 0])], map(EAST, NORTH, TURN, { crs: 'EPSG:2056' }));
  expect(warnings(reconcile([wall, swiss]))).toEqual([expect.stringContaining('EPSG:2056')]);
});
