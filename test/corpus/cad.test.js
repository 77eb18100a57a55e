// The CAx-IF samples that come with occt-import-js, as CATIA, Creo and Inventor wrote them.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { isWatertight, volumeOf } from '../io/cad/measures.js';

const peer = dirname(createRequire(import.meta.url).resolve('occt-import-js/package.json'));
const read = (...path) => readFileSync(join(peer, 'test/testfiles', ...path));
const load = (name) =>
  loadModel(read(name), { name, readFile: (path) => read(dirname(name), path) });

test.each(['s1-c5-214/s1-c5-214.stp', 's1_pe_214/s1_pe_214.stp'])(
  '%s is read from its thirteen files',
  async (name) => {
    const { parts, omitted } = await load(`cax-if/${name}`);
    expect(omitted).toEqual([]);
    expect(new Set(parts.map(({ id }) => id)).size).toBe(11);
    expect(new Set(parts.map(({ mesh }) => mesh)).size).toBe(8);
  },
);

test('an assembly has the volume that Creo recorded in it', async () => {
  let volume = 0;
  for (const { mesh, pose } of (await load('cax-if/s1_pe_214/foot_asm.stp')).parts) {
    volume += volumeOf({ mesh: await mesh.refine(0.01), pose });
  }
  expect(volume / 4761.965).toBeCloseTo(1, 3);
});

test("Inventor's IGES is a named solid", async () => {
  const [part] = (await load('cube-10x10mm/Cube 10x10.igs')).parts;
  expect([part.name, isWatertight(part.mesh)]).toEqual(['Solid1', true]);
  expect(volumeOf(part)).toBeCloseTo(1000, 6);
});
