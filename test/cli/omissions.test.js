import { describe, expect, test } from 'vitest';
import { applyIgnoreRules } from '../../dist/cli/omissions.js';
import { withLostParts } from './lost-parts.js';
import { clash, clashJson, expectRefusal, folderWith } from './run.js';

const model = (walls, names = ['Duct']) => ({ 'a.3mf': withLostParts(walls, names) });
const clear = model([0, 2000]);
const duct = { file: 'a.3mf', name: 'Duct', reason: expect.stringContaining('lattice') };

describe('a check that lacks a part', () => {
  test('names it, and does not pass or read as clean', async () => {
    const { status, stdout } = await clash(clear);
    expect(stdout).toMatch(/^Left out.*\n {2}Duct \(a\.3mf\):/);
    expect(stdout).toContain('Incomplete check, with 1 omission: 0 clashes');
    expect(stdout).not.toContain('No clashes');
    expect(status).toBe(2);
  });

  test('still fails for a clash', async () => {
    expect(await clash(model([0, 500]))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Incomplete check, with 1 omission: 1 clash,'),
    });
  });

  test('has it in the JSON, with all that stderr said', async () => {
    const { status, stdout, stderr } = await clash(clear, '--json', '--ignore', 'Typo');
    const { omitted, warnings } = JSON.parse(stdout);
    expect(omitted).toEqual([duct]);
    expect(warnings.map((warning) => `warning: ${warning}\n`).join('')).toBe(stderr);
    expect(stderr).toContain('"Typo" matches no part');
    expect(status).toBe(2);
  });

  test('names all of them, though the warnings stop', async () => {
    const names = Array.from({ length: 150 }, (_, i) => `Duct ${i}`);
    expect((await clash(model([0], names))).stdout.match(/^ {2}Duct \d+ /gm)).toHaveLength(150);
    const { omitted } = await clashJson(model([0], names), '--ignore', 'Duct 1*');
    expect(omitted).toHaveLength(150 - 1 - 10 - 50);
  });

  test.each([
    ['Duct*', 0],
    ['* vs Duct*', 0],
    ['Duct* vs Wall*', 2],
    ['Wall*', 2],
  ])('with --ignore %j exits with %i', async (pattern, expected) => {
    const { status, stdout, stderr } = await clash(clear, '--ignore', pattern);
    expect(stdout.includes('Incomplete')).toBe(expected === 2);
    expect(stderr).not.toContain('matches no part');
    expect(status).toBe(expected);
  });
});

test('geometry with no name cannot be ignored', async () => {
  const omissions = [{ name: '' }, { name: 'Duct' }];
  expect((await applyIgnoreRules(omissions, ['*'])).omitted).toEqual([{ name: '' }]);
});

test('a file that lost all of its parts says why', async () => {
  const [{ reason }] = (await clashJson(clear)).omitted;
  expectRefusal(await clash(model([])), reason);
});

test('info names what was left out', async () => {
  const { run } = folderWith(clear);
  expect((await run('info', 'a.3mf')).stdout).toMatch(/^Left out.*\n {2}Duct /m);
  expect(JSON.parse((await run('info', 'a.3mf', '--json')).stdout).omitted).toEqual([duct]);
});
