import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { bytesOf } from './models.js';
import { expectRefusal } from './read.js';

const ply = (points, more = '', rest = '') =>
  `ply\nformat ascii 1.0\nelement vertex ${points.length}\n` +
  ['x', 'y', 'z', 'red', 'green', 'blue'].map((name) => `property float ${name}\n`).join('') +
  `element face 1\nproperty list uchar int vertex_indices\n${more}end_header\n` +
  `${points.join('\n')}\n3 0 1 2\n${rest}`;

const WRITERS = {
  obj: (points) => `${points.map((point) => `v ${point}\n`).join('')}f 1 2 3\n`,
  off: (points) => `COFF\n${points.length} 1 0\n${points.join('\n')}\n3 0 1 2\n`,
  ply,
};
const coloured = (colour) => ['0 0 0', '1 0 0', '0 1 0'].map((point) => `${point} ${colour}`);
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

describe.each(Object.entries(WRITERS))('%s', (format, write) => {
  const load = (points) => loadModel(bytesOf(write(points)), { format });
  const positions = async (points) => [...(await load(points)).parts[0].mesh.positions];

  test.each(['nan NaN -nan(ind)', 'inf -Infinity 1e999', '1.#QNAN0 -1.#IND00 0,5'])(
    'ignores the colour %s',
    async (colour) => expect(await positions(coloured(colour))).toEqual(TRIANGLE),
  );

  test('ignores a missed point, unless a face uses it', async () => {
    const missed = 'nan 0 inf 1 1 1';
    expect(await positions([...coloured('1 1 1'), missed])).toEqual(TRIANGLE);
    await expectRefusal(load([missed, ...coloured('1 1 1')]), /line \d+: .* is at NaN 0 NaN/);
  });
});

test('a lost line break after a colour is still noticed', () =>
  expectRefusal(loadModel(bytesOf('v 0 0 0 nan nan nanv 1 0 0\n')), 'found "nanv"'));

test.each([
  ['quad', 1],
  ['edge', 0],
])('a PLY element named %s makes %i omissions', async (name, count) => {
  const element = `element ${name} 1\nproperty list uchar int vertex_indices\n`;
  const { omitted } = await loadModel(bytesOf(ply(coloured('1 1 1'), element, '4 0 1 2 0\n')));
  expect(omitted).toHaveLength(count);
});
