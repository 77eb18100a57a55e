import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  collect,
  printAside,
  printParagraph,
  printTarget,
  recordSpeedup,
} from '../../bench/measure/report.js';
import { updateDocs } from '../../bench/publish/docs.js';
import { readRegions } from '../../bench/publish/regions.js';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const SUITES = ['random', 'near', 'pairs', 'distance'];
const SUMMARIES = ['conditions', 'targets', 'headline'];
const RULES = { mean: (ratio) => ratio >= 7, each: (ratio) => ratio >= 3 };

let root;
beforeEach(() => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  root = mkdtempSync(join(tmpdir(), 'solidhit-docs-'));
  mkdirSync(join(root, 'docs/images'), { recursive: true });
  const page = (names) =>
    names.map((name) => `Before ${name}.\n\n<!-- bench: ${name} -->\n<!-- /bench -->\n`).join('\n');
  writeFileSync(join(root, 'README.md'), page(SUMMARIES));
  writeFileSync(join(root, 'docs/figures.md'), page(SUITES));
});
afterEach(() => rmSync(root, { recursive: true }));

async function record(conditions, names, ratios) {
  const byScene = new Map(Object.entries(ratios));
  const findings = new Map();
  for (const name of names) {
    const measure = async () => {
      printParagraph(`${conditions} of $& ${name}`);
      printAside('For the terminal');
      printTarget('fast', ['a', 'b'], byScene, RULES);
      recordSpeedup(name, 'FCL', byScene);
    };
    findings.set(name, await collect(name, measure));
  }
  await updateDocs(root, { suites: SUITES, findings, conditions });
  return Object.fromEntries(readRegions(root));
}

const chart = () => readFileSync(join(root, 'docs/images/speed.svg'), 'utf8');

test('a whole run fills every region, draws the chart and leaves the prose', async () => {
  await record('Old', SUITES, { a: 1, b: 1 });
  const regions = await record('New', SUITES, { a: 4, b: 16 });
  expect(regions.near).toBe('New of $& near');
  expect(regions.conditions).toBe('- New');
  expect(regions.headline).toMatch(/\| pairs +\| +8\.00× \|/);
  expect(chart()).toContain('>8.00×<');
  expect(readFileSync(join(root, 'docs/figures.md'), 'utf8')).toContain('Before near.');
});

test('a run of one suite replaces only its own figures, and says so', async () => {
  const before = await record('Whole', SUITES, { a: 4, b: 16 });
  await record('Part', ['near'], { a: 9, b: 9 });
  const after = await record('Part', ['near'], { a: 4, b: 4 });
  expect(after).toEqual({
    ...before,
    near: 'Part of $& near',
    conditions: '- Whole\n- Part',
    targets: expect.stringMatching(/`random`.*met.*\n.*`near`.*missed.*\n.*`pairs`.*8\.00×.*met/),
  });
  expect(chart()).not.toContain('4.00×');
});

test.each([
  [{ a: 4, b: 16 }, /8\.00×; scenes 4\.00× to 16\.0× \| met/],
  [{ a: 4, b: 9 }, /\*\*missed\*\* by the mean/],
  [{ a: 2, b: 50 }, /\*\*missed\*\* by a/],
  [{ a: 50 }, /not judged/],
  [{}, /not judged/],
])('the verdict on %o', async (ratios, verdict) => {
  expect((await record('Run', ['near'], ratios)).targets).toMatch(verdict);
});

test('figures with no region are an error', async () => {
  await expect(record('Run', ['stray'], {})).rejects.toThrow('No page has a region for stray.');
});

test('the docs have a region for every suite', () => {
  const suites = readdirSync(join(REPOSITORY, 'bench/suites')).map((file) => file.slice(0, -3));
  expect([...readRegions(REPOSITORY).keys()].sort()).toEqual(
    [...suites, ...SUMMARIES, 'convexity', 'sculpting'].sort(),
  );
});
