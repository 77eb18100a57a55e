import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { folderWith } from './run.js';

/** The command's JSON and exit status, for files in the folder at this URL. */
export async function checkFiles(folder, { files, against = [], flags = [] }) {
  const paths = (names) => names.map((name) => fileURLToPath(new URL(name, folder)));
  const others = against.length > 0 ? ['--against', ...paths(against)] : [];
  const args = [...paths(files), ...others, ...flags, '--json'];
  const { status, stdout, stderr } = await folderWith().run('clash', ...args);
  expect(stdout, stderr).not.toBe('');
  const report = JSON.parse(stdout);
  const faults = report.pairs.filter(({ relation }) => relation !== 'touching');
  return { status, report, faults };
}

export async function expectVerdict(folder, expected) {
  const { status, report, faults } = await checkFiles(folder, expected);
  expect(expected.exit).toContain(status);
  expect(report.untested).toEqual([]);
  if (expected.relations)
    expect(faults.map(({ relation }) => relation)).toEqual(expected.relations);
  if (expected.max) {
    const path = fileURLToPath(new URL(expected.files[0], folder));
    const { stdout } = await folderWith().run('info', path, '--json');
    expect(JSON.parse(stdout).max).toEqual(expected.max.map((x) => expect.closeTo(x, 3)));
  }
}
