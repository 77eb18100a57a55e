import stringWidth from 'string-width';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { box, objText } from '../io/models.js';
import { folderWith } from './run.js';

afterEach(() => vi.unstubAllEnvs());

const ids = ['2Qx7Vb3TnC9wKe5RmA1dHs', '0Zp4$g8LuE2hYc6JtN7fWk', '3Md9Ka1XsB5rTq8GvE4yLp'];
const titles = {
  short: 'Wall',
  long: 'Basic Wall: Exterior, brick on block. Fire rated',
  wide: '鉄筋コンクリート壁'.repeat(3),
  endless: `${'配管👩‍🔧e\u0301'.repeat(40)} ${'x'.repeat(250)}`,
};

/** Two parts that overlap and a sheet, with a warning. */
async function outputOf(command, title, columns) {
  if (columns !== undefined) vi.stubEnv('COLUMNS', String(columns));
  const names = ids.map((id) => `${title} (${id})`);
  const [a, b, sheet] = names.map((name, i) => box(name, [9 * i, 0, 0], [9 * i + 10, 10, 10]));
  const { run } = folderWith({
    'a.obj': objText([a, b, { ...sheet, faces: a.faces.slice(0, 1) }]),
  });
  const options = command === 'clash' ? ['--clearance', '1', '--ignore', 'Weld, fillet*'] : [];
  return { names, ...(await run(command, 'a.obj', ...options)) };
}

const widest = (text) => Math.max(...text.split('\n').map((line) => stringWidth(line)));
const squeezed = (text) => text.replace(/\s/g, '');

describe.each(['clash', 'info'])('%s', (command) => {
  test.each(Object.keys(titles))('fits COLUMNS and loses nothing of %s names', async (kind) => {
    for (const columns of [40, 80, 200]) {
      const { names, stdout, stderr } = await outputOf(command, titles[kind], columns);
      expect(widest(stdout + stderr)).toBeLessThanOrEqual(columns);
      for (const id of ids) expect(stdout).toContain(id);
      for (const name of names) {
        expect(squeezed(stdout)).toContain(squeezed(name));
        if (stringWidth(name) < columns - 5) expect(stdout).toContain(name);
      }
    }
  });

  test.each(Object.keys(titles))('keeps %s names whole in a pipe', async (kind) => {
    const { names, stdout } = await outputOf(command, titles[kind]);
    for (const name of names) expect(stdout).toContain(name);
    if (kind !== 'endless') expect(widest(stdout)).toBeLessThanOrEqual(120);
  });
});

test('columns line up by their width on screen', async () => {
  const { stdout } = await outputOf('clash', titles.wide, 250);
  const [headings, row] = stdout.split('\n');
  expect(stringWidth(row.split('overlaps')[0])).toBe(headings.indexOf('Relation'));
});

test('a pair that does not fit on a line still reads as a sentence', async () => {
  const { names, stdout } = await outputOf('clash', titles.long, 90);
  expect(stdout).toContain(`${names[0]}\n  overlaps ${names[1]}\n  `);
  expect(stdout).toMatch(/^ {2}100 shared, [\d.]+ deep at [\d., ]+$/m);
});

test('a warning breaks between phrases, and in a log not at all', async () => {
  expect((await outputOf('clash', 'Wall')).stderr).toMatch(/^warning: .*\n$/);
  expect((await outputOf('clash', 'Wall', 60)).stderr).toContain(
    'warning: --ignore "Weld, fillet*" matches no part.\n  A pattern must match the whole name,',
  );
});

test('an error fits too', async () => {
  vi.stubEnv('COLUMNS', '50');
  const { status, stderr } = await folderWith().run('clash', 'gone.stl');
  expect(stderr).toBe('error: gone.stl: there is no such file or folder.\n  Check the path.\n');
  expect(status).toBe(2);
});

test.each(['', '0', '-3', 'wide'])('COLUMNS=%j is passed over', async (columns) => {
  const { stdout } = await outputOf('clash', titles.long);
  expect((await outputOf('clash', titles.long, columns)).stdout).toBe(stdout);
});
