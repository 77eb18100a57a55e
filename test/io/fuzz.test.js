import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { SolidhitError } from '../../src/math/errors.ts';
import { collada, geometry, polylist } from './collada.js';
import { bytesOf, cube, objText, stlBinary, stlText } from './models.js';
import { isSound } from './read.js';
import { meshObject, modelXml, offText, package3mf, ply, plyElements } from './writers.js';

const RUNS = Number(process.env.SOLIDHIT_FUZZ_RUNS ?? 1000);

const models = [cube('Гайка 螺母 🔩', -0.5, 1.25e-7), cube('à', 1, 2)];
const polygonal = `${objText(models, 'g')}o dart\nf 1/1 2/2 \\\n12 4 9 3 # note\n`;
const elements = [
  ['tristrips', ['list int int vertex_indices'], [[[0, 1, 2, 3, -1, 4, 5, 6]]]],
  ...plyElements(models[0], 'float'),
];
const xml = modelXml(
  `${meshObject(1, models[0])}<object id="2"><components><component objectid="1"/>
  <component objectid="1" transform="0 1 0 -1 0 0 0 0 1 5 0 0"/></components></object>`,
  '<item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 2"/>',
);

const dae = collada({
  geometries: geometry('g', models[0].vertices, polylist(models[0].faces)),
  nodes: '<node id="n"><rotate>0 0 1 30</rotate><instance_geometry url="#g"/></node>',
  scene: '<node><skew>45 0 1 0 1 0 0</skew><instance_node url="#n"/></node>',
});

const byte = fc.oneof(fc.nat(255), fc.constantFrom(...bytesOf('0159-.e/\\# \n\r\0fgov<>"&')));
const word = fc.constantFrom('4294967295', '99999999999999999999', '1e308', '-1', 'nan');

function* mutations(original) {
  const added = fc.oneof(fc.array(byte, { maxLength: 2 }), word.map(bytesOf));
  // Null overwrites, which keeps the offsets of a binary file.
  const removed = fc.oneof(fc.constant(null), fc.nat(2), fc.nat(original.length));
  const edit = fc.tuple(fc.noBias(fc.nat(original.length)), removed, added);
  const lists = fc.array(edit, { minLength: 1, maxLength: 3 });
  for (const edits of fc.sample(lists, { seed: 4, numRuns: RUNS })) {
    const bytes = [...original];
    for (const [at, count, insert] of edits) bytes.splice(at, count ?? insert.length, ...insert);
    yield Uint8Array.from(bytes);
  }
}

test.each([
  ['ascii.stl', bytesOf(stlText(models))],
  ['binary.stl', stlBinary(models[0], 'solid')],
  ['plain.obj', bytesOf(polygonal)],
  ['wide.obj', Buffer.from(`\ufeff${polygonal}`, 'utf16le')],
  ['ascii.ply', ply('ascii', elements)],
  ['binary.ply', ply('binary_little_endian', elements)],
  ['plain.off', bytesOf(offText(models[0]))],
  ['scene.dae', bytesOf(dae)],
  ['archive.3mf', package3mf(xml)],
  ['xml.3mf', bytesOf(xml), (bytes) => package3mf(bytes, { level: 0 })],
])('a mutated %s is read into valid parts or refused by name', async (name, original, wrap) => {
  const outcomes = new Set();
  for (const bytes of mutations(original)) {
    const result = await loadModel(wrap?.(bytes) ?? bytes, { name }).catch((error) => error);
    if (result instanceof SolidhitError) {
      expect(result.code).toMatch(/INVALID_FILE|UNSUPPORTED|LIMIT_EXCEEDED/);
      expect(result.message.startsWith(name)).toBe(true);
    } else if (result instanceof Error) throw result;
    else expect(result.parts.every(isSound)).toBe(true);
    outcomes.add(result.parts ? 'read' : 'refused');
  }
  expect(outcomes).toEqual(new Set(['read', 'refused']));
});
