import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PARTS } from '../../examples/pump-skid/parts.js';
import { loadModel } from '../../src/io/index.ts';
import { checkout } from '../support/node-process.js';
import { command, node } from './run.js';

const SAMPLE = 'examples/pump-skid.3mf';

test('the file holds what its code makes', async () => {
  const { parts } = await loadModel(readFileSync(join(checkout, SAMPLE)));
  expect(parts.map((part) => part.name)).toEqual(PARTS.map(([name]) => name));
  PARTS.forEach(([, { vertices, triangles }], i) => {
    const { positions, indices } = parts[i].mesh;
    const read = [...indices].flatMap((v) => [...positions.subarray(3 * v, 3 * v + 3)]);
    const made = triangles.flat().flatMap((v) => vertices[v]);
    expect(read).toHaveLength(made.length);
    expect(made.filter((value, k) => Math.abs(value - read[k]) > 0.001)).toEqual([]);
  });
});

test('it has the faults that were put in, and no others', () => {
  const { parts, pairs } = JSON.parse(
    node([command, 'clash', SAMPLE, '--clearance', '10', '--json'], checkout).stdout,
  );
  const faults = pairs.filter(({ relation }) => relation !== 'touching');
  expect(
    faults.map(({ a, b, relation }) => `${parts[a].name}, ${parts[b].name}: ${relation}`).sort(),
  ).toEqual([
    'Anchor bolt, Anchor bolt: duplicate',
    'Coupling, Coupling guard: apart',
    'Discharge pipe, Cable tray: overlapping',
    'Impeller, Pump casing: a-inside-b',
    'Motor, Winding sensor: b-inside-a',
    'Suction pipe, Suction support: overlapping',
  ]);
  expect(parts.filter((part) => !part.solid).map((part) => part.name)).toEqual(['Coupling guard']);
});

test('the example prints what the manual shows, and says where its page is', () => {
  const manual = readFileSync(join(checkout, 'docs/clash.md'), 'utf8').replaceAll('\r\n', '\n');
  const shown = manual.split('```console\n')[1].split('```')[0];
  const { status, stdout, stderr } = node(['examples/check-assembly.js'], checkout);
  const [printed, page] = stdout.split('\nTo see them in 3D, open ');
  // A depth is only a bound, and its point one of many, so rows are compared by name and relation.
  const gist = (text) =>
    text
      .replace(/ {2,}[-\d., ]+$/gm, '')
      .split('\n')
      .sort();
  expect({ status, stderr, printed: gist(printed) }).toEqual({
    status: 0,
    stderr: '',
    printed: gist(shown),
  });
  expect(readFileSync(new URL(page.trim()), 'utf8')).toMatch(/^<!doctype html>/i);
});
