import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { findClashes } from '../../../src/clash/index.ts';
import { loadModel } from '../../../src/io/index.ts';
import { expectRefusal, worldTriangles } from '../read.js';
import { boundsOf, near } from '../scenes.js';
import { igesText } from './iges-files.js';
import { isWatertight, volumeOf } from './measures.js';

const read = (text, options) => loadModel(Buffer.from(text), { name: 'a.igs', ...options });
const load = (write, header) => read(igesText(write, header));
const kindsAmong = async (parts) =>
  (await findClashes(parts)).pairs.map(({ relation }) => relation);
const CUBE = igesText(({ box, group }) => group(box([0, 0, 0], 2), 'Gehäuse, links; 2'));

describe('loose faces', () => {
  test('that close are one solid, which faces outwards and is exact', async () => {
    const { parts, ...model } = await read(CUBE);
    expect(model).toEqual({
      format: 'iges',
      metersPerUnit: 0.001,
      up: 'z',
      warnings: [],
      omitted: [],
    });
    expect(parts.map(({ name }) => name)).toEqual(['Gehäuse, links; 2']);
    expect(isWatertight(parts[0].mesh)).toBe(true);
    expect(volumeOf(parts[0])).toBeCloseTo(8, 9);
    expect(parts[0].mesh.chordError).toBeUndefined();
  });

  test.each(['revolution', 'tabulated', 'ruled', 'b-spline'])(
    'of a tube with %s walls are sewn, and stay within their error when refined',
    async (wall) => {
      const { parts, omitted } = await load(({ tube }) => tube([10, 6], 20, wall));
      expect([parts.length, omitted]).toEqual([1, []]);
      const fine = await parts[0].mesh.refine(1e-3);
      expect(fine.chordError).toBeLessThanOrEqual(1e-3);
      for (const mesh of [parts[0].mesh, fine]) {
        expect(isWatertight(mesh)).toBe(true);
        expect(Math.abs(volumeOf({ mesh }) - 1280 * Math.PI)).toBeLessThan(
          640 * Math.PI * mesh.chordError,
        );
        const gaps = worldTriangles({ mesh })
          .filter(([a, b, c]) => Math.abs(a[2] - b[2]) + Math.abs(a[2] - c[2]) > 1e-6)
          .flatMap((t) =>
            t.map((p, i) => Math.hypot(p[0] + t[(i + 1) % 3][0], p[1] + t[(i + 1) % 3][1]) / 2),
          )
          .map((r) => Math.min(Math.abs(r - 10), Math.abs(r - 6)));
        expect(Math.max(...gaps)).toBeLessThanOrEqual(mesh.chordError);
      }
    },
  );

  test('may be bounded by a conic', async () => {
    const { parts } = await load(({ add, cap }) => {
      const ellipse = (z) => add(104, [1 / 25, 0, 1 / 9, 0, 0, -1, z, 5, 0, 5, 0], { form: 1 });
      add(122, [ellipse(0), 5, 0, 2]);
      for (const z of [0, 2]) cap(z, [ellipse(z)]);
    });
    const mesh = await parts[0].mesh.refine(1e-4);
    expect([parts.length, isWatertight(mesh)]).toEqual([1, true]);
    expect(volumeOf({ mesh })).toBeCloseTo(30 * Math.PI, 1);
  });

  test('are moved by their matrices', async () => {
    const { parts } = await load(({ tube, matrix }) =>
      tube([5], 8, 'revolution', { matrix: matrix([20, 0, 3], 1) }),
    );
    const mesh = await parts[0].mesh.refine(1e-3);
    expect([parts.length, mesh.chordError <= 1e-3]).toEqual([1, true]);
    expect(boundsOf({ mesh }).flat()).toEqual(near([15, -5, 3, 25, 5, 11], 2));
  });

  test('of solids that touch face to face stay apart', async () => {
    const { parts } = await load(({ box }) => [0, 2, 4].map((x) => box([x, 0, 0], 2)));
    expect(parts.map(volumeOf)).toEqual(near([8, 8, 8]));
    expect(parts.map(({ id }) => id)).toEqual(['[1]', '[2]', '[3]']);
    expect(await kindsAmong(parts)).toEqual(['touching', 'touching']);
  });

  test('within others are a cavity, and what is in that is a solid again', async () => {
    const { parts } = await load(({ box }) => [
      box([2, 2, 2], 6),
      box([0, 0, 0], 10),
      box([4, 4, 4], 1),
    ]);
    expect(parts.map(volumeOf)).toEqual(near([784, 1]));
  });

  test('with gaps are closed, and the precision says by how much', async () => {
    const { parts } = await load(({ box, matrix }) => {
      const moves = [0, 1, 2, 3, 4, 5].map((i) => matrix([i * 4e-4, 0, -i * 4e-4]));
      box([0, 0, 0], 10, {
        get matrix() {
          return moves.pop();
        },
      });
    });
    expect([parts.length, isWatertight(parts[0].mesh)]).toEqual([1, true]);
    expect(parts[0].mesh.precision).toBeGreaterThan(1e-3);
    expect(parts[0].mesh.precision).toBeLessThan(5e-3);
  });

  test('are sewn where an edge is only here and there on that of its neighbour', async () => {
    const { parts } = await load(({ add, line, cap, revolved }) => {
      revolved(line([5, 0, 0], [5, 0, 2]));
      const oval = (z) => add(104, [1 / 25, 0, 1 / 25.03, 0, 0, -1, z, 5, 0, 5, 0], { form: 1 });
      for (const z of [0, 2]) cap(z, [oval(z)]);
    });
    expect([parts.length, isWatertight(parts[0].mesh)]).toEqual([1, true]);
  });

  test('that are open keep their free edges as they are', async () => {
    const { parts } = await load(({ add, line, cap }) => {
      const corners = [
        [-50, -50, 0],
        [50, -50, 0],
        [50, 50, 0],
        [-50, 50, 0],
      ];
      const outline = add(102, [4, ...corners.map((at, i) => line(at, corners[(i + 1) % 4]))]);
      cap(0, [outline, add(100, [0, 0, 0, 0.02, 0, 0.02, 0])]);
    });
    expect(parts[0].mesh.precision ?? 0).toBeLessThan(1e-6);
    expect(worldTriangles(parts[0]).length).toBeGreaterThan(12);
  });

  test('hold another part, as a solid does', async () => {
    const [tube, cube] = await Promise.all([
      load(({ tube }) => tube([10], 20)),
      load(({ box }) => box([0, 0, 5], 1)),
    ]);
    expect(await kindsAmong([...tube.parts, ...cube.parts])).toEqual(['b-inside-a']);
  });
});

test('each B-rep solid is a part, with its name and its matrix', async () => {
  const { parts } = await load(({ solid, matrix }) => {
    solid([0, 0, 0], 3, { name: 'pin' });
    solid([0, 0, 0], 6, { name: 'cap', matrix: matrix([10, 0, 0], Math.PI / 2) });
  });
  expect(parts.map(({ id }) => id)).toEqual(['pin', 'cap']);
  expect(parts.map(volumeOf)).toEqual(near([4.5, 36]));
  expect(boundsOf(parts[1]).flat()).toEqual(near([4, 0, 0, 10, 6, 6]));
});

test('instances of a subfigure share its mesh, and have paths and bodies', async () => {
  const { parts } = await load(
    ({ box, solid, subfigure, instance, matrix }) => {
      const pair = subfigure('pair', [...box([0, 0, 0], 1), solid([2, 0, 0], 1)]);
      const row = subfigure('row', [instance(pair), instance(pair, [0, 5, 0], 2)]);
      instance(row, [1, 0, 0], 1, { matrix: matrix([0, 0, 7], Math.PI / 2) });
      subfigure('unused', box([0, 0, 0], 9));
    },
    { unit: [10, 'CM'] },
  );
  expect(parts.map(({ id, parent }) => [id, parent]).sort()).toEqual([
    ['row/pair[1]', 'row'],
    ['row/pair[2]', 'row'],
  ]);
  expect(parts[1].mesh).toBe(parts[0].mesh);
  expect(boundsOf(parts[1]).flat()).toEqual(near([-70, 10, 70, -50, 70, 90]));
  expect(parts[0].bodies.map((mesh) => volumeOf({ mesh }))).toEqual(near([1000, 1000 / 6]));
});

test.each([
  [{ unit: [1, 'INCH'] }, 25.4, 0],
  [{ unit: [6, 'M'] }, 1000, 0],
  [{ unit: [3, 'FT'] }, 304.8, 0],
  [{ unit: [null, null] }, 25.4, 1],
  [{ unit: [2, 'INCH'] }, 1, 1],
  [{ scale: 0.125 }, 8, 1],
])('%j is converted to millimetres', async (header, size, doubts) => {
  const { parts, warnings } = await load(({ box }) => box([0, 0, 0], 1), header);
  expect(boundsOf(parts[0])[1]).toEqual(near([size, size, size]));
  expect(warnings).toHaveLength(doubts);
});

test.each([
  ['CRLF and a byte order mark', `\ufeff${CUBE.replaceAll('\n', '\r\n')}`],
  ['no line ends', CUBE.replaceAll('\n', '')],
  ['Windows-1252', Buffer.from(CUBE, 'latin1')],
  ['UTF-16', Buffer.from(`\ufeff${CUBE}`, 'utf16le')],
  ['a length in bytes', CUBE.replace('17HGehäuse, links; 2; ', '18HGehäuse, links; 2;')],
  ['a Fortran exponent', CUBE.replace('1E-8', '1D-8')],
  ['gzip', gzipSync(CUBE)],
])('a file with %s is read alike, whatever its name', async (_, text) => {
  expect(await read(text, { name: 'download' })).toEqual(await read(CUBE));
});

test('what has a shape that is not read is an omission', async () => {
  const { omitted } = await load(({ add, box }) => {
    box([0, 0, 0], 1);
    add(158, [5, 0, 0, 0]);
    add(416, ['other.igs'], { form: 1 });
  });
  expect(omitted.map(({ reason }) => reason).join()).toMatch(/not given by faces.*another file/);
});

test.each([
  ['that is cut at a line', CUBE.slice(0, -162), /line \d+: the file ends before.*cut short/],
  ['that is cut within a line', CUBE.slice(0, -200), /line \d+: .*cut short/],
  ['that has lost a line', CUBE.replace(/.*P {6}3\n/, ''), /expected P3, but found P4/],
  ['with a word for a number', CUBE.replace('128,1,1', '128,x,1'), /line \d+: "x" is not a number/],
  [
    'with a count too large',
    CUBE.replace('128,1,1', '128,9,9'),
    /not those of an entity of type 128/,
  ],
  ['with a pointer to nothing', igesText(({ group }) => group([99])), /points to 99/],
  ['with a cycle', igesText(({ instance, subfigure }) => subfigure('a', [instance(3)])), /cycle/],
  ['with only curves', igesText(({ line }) => line([0, 0, 0], [1, 1, 1])), /no shape/],
  ['in an unknown unit', igesText(() => {}, { unit: [3, 'ELL'] }), /unit "ELL"/],
])('a file %s is refused', (_, text, message) => expectRefusal(read(text), message));

test('instances are counted before they are made', () => {
  const loading = load(({ box, subfigure, instance }) => {
    let inner = subfigure('leaf', box([0, 0, 0], 1));
    for (let i = 0; i < 60; i++) inner = subfigure('pair', [instance(inner), instance(inner)]);
    instance(inner);
  });
  return expectRefusal(loading, /maxParts/, 'LIMIT_EXCEEDED');
});
