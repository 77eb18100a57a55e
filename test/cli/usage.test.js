import { describe, expect, test } from 'vitest';
import {
  addIgnoreRule,
  parseBytes,
  parseCount,
  parseLength,
  parseThreads,
} from '../../src/cli/arguments.ts';
import { exitStatusOf } from '../../src/cli/findings.ts';
import { table } from '../../src/cli/table.ts';
import { defaultThreads } from '../../src/cli/threads.ts';
import { cube, objText, stlBinary } from '../io/models.js';
import { clash, command, expectRefusal, folderWith, manifest, node } from './run.js';

describe('arguments', () => {
  test.each([
    ['0', 0, null],
    ['1E-3', 0.001, null],
    ['.5mm', 0.5, 0.001],
    ['2 IN', 2, 0.0254],
    ['40µm', 40, 1e-6],
  ])('the length %s', (text, value, metersPerUnit) => {
    expect(parseLength(text)).toEqual({ value, metersPerUnit });
  });

  test.each([
    ['0,5', 'decimal comma'],
    ['1,250mm', 'decimal comma'],
    ['-1', 'negative'],
    ['5px', 'The units are'],
    ...['', 'NaN', 'Infinity', '1e999', '0x10', '1.2.3', '5%'].map((text) => [
      text,
      'Give a length',
    ]),
  ])('%j is no length', (text, message) => expect(() => parseLength(text)).toThrow(message));

  test('counts and sizes', () => {
    expect([parseCount('1.5M'), parseBytes('3GiB'), parseBytes('5mb'), parseThreads('4')]).toEqual([
      1.5e6,
      3 * 2 ** 30,
      5e6,
      4,
    ]);
    for (const text of ['0', '1.5', '2k', 'many'])
      expect(() => parseThreads(text)).toThrow('whole number');
  });

  test.each(['', 'a vs ', 'a vs b vs c'])('%j is no pattern', (text) => {
    expect(() => addIgnoreRule(text)).toThrow('one pattern, or two');
  });
});

describe('failures exit with 2', () => {
  const good = stlBinary(cube('a', 0, 1));

  test.each([
    ['missing.stl: there is no such file', () => folderWith().run('info', 'missing.stl')],
    ['.: this is a folder', () => folderWith().run('clash', '.')],
    ['a.obj: the file is empty', () => clash({ 'a.obj': '' }, '--json')],
    ['cut.stl, byte 80', () => clash({ 'a.stl': good, 'cut.stl': good.subarray(0, 300) })],
    ['cannot be negative', () => clash({ 'a.stl': good }, '--clearance', '-1')],
    ["missing required argument 'file'", () => folderWith().run('clash')],
  ])('%s', async (message, run) => expectRefusal(await run(), message));

  test.each([
    ['--max-triangles', '23'],
    ['--max-parts', '1'],
    ['--max-bytes', '99'],
  ])('a refusal names %s, which lifts it', async (flag, tooFew) => {
    const files = { 'a.obj': objText([cube('a', 0, 1), cube('b', 2, 3)]) };
    expectRefusal(await clash(files, flag, tooFew), `raise ${flag}`);
    expect((await clash(files, flag, '1k')).status).toBe(0);
  });

  test.each([
    ['info', 'far.obj'],
    ['clash', 'a.stl', 'far.obj'],
    ['clash', 'a.stl', '--against', 'far.obj', '--threads', '2'],
  ])('a part that cannot be checked is named: %s %s %s', async (...args) => {
    const far = objText([cube('near', 0, 1), cube('far', 0, 1e300)]);
    const { run } = folderWith({ 'a.stl': good, 'far.obj': far });
    expectRefusal(await run(...args), 'error: far.obj, part "far": ');
  });

  test('and so does a check that passes only for want of testing a pair', () => {
    const untested = [{ a: 0, b: 1, reason: 'Out of memory.' }];
    expect(exitStatusOf({ report: { pairs: [{ group: null }], untested }, omitted: [] })).toBe(2);
    expect(exitStatusOf({ report: { pairs: [{ group: 'g' }], untested }, omitted: [] })).toBe(1);
  });
});

test('help and the version', async () => {
  const { run } = folderWith();
  expect(node([command, '--version'])).toMatchObject({
    status: 0,
    stdout: `${manifest.version}\n`,
  });
  expect(await run('clash', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Examples:.*Exit status:/s),
  });
  expect(node([command])).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage:') });
});

test('columns line up by width on screen', () => {
  const rows = [
    ['螺母', '', '1'],
    ['e\u0301cran', '', '22'],
    ['\t', '', '3'],
  ];
  expect(
    table([{ heading: 'Part' }, { heading: 'Unused' }, { heading: 'N', align: 'right' }], rows),
  ).toEqual(['Part     N', '螺母     1', 'e\u0301cran   22', '\\u0009   3']);
});

test('only a large job gets workers', () => {
  const parts = (count, triangles) =>
    Array(count).fill({ mesh: { indices: { length: 3 * triangles } } });
  expect(defaultThreads(parts(100, 300), 16)).toBe(1);
  expect(defaultThreads(parts(100, 3000), 16)).toBe(1);
  expect(defaultThreads(parts(1, 5e6), 16)).toBe(1);
  expect(defaultThreads(parts(2000, 50), 2)).toBe(2);
  expect(defaultThreads(parts(10_000, 500), 2)).toBe(2);
  expect(defaultThreads(parts(10_000, 500), 64)).toBe(8);
});
