import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { ifcText, stepText } from './cad/files.js';
import { bytesOf, cube, objText } from './models.js';
import { expectRefusal, worldTriangles } from './read.js';

const ifc = bytesOf(ifcText([{ name: 'wall' }]));
const step = bytesOf(stepText({ name: 'tip', bodies: [[[0, 0, 0], 2]] }));
const obj = bytesOf(objText([cube('box', 0, 1)]));
const note = bytesOf('Issued for coordination');

const models = new Map();
const summary = ({ format, parts, warnings }) => [format, parts.map(worldTriangles), warnings];

test.each([
  ['a.ifczip', ifc, zipSync({ 'a.ifc': ifc })],
  ['b.ifcZIP', ifc, zipSync({ 'x/A.IFC': ifc, '__MACOSX/x/._A.IFC': note, 'readme.txt': note })],
  ['upload', ifc, zipSync({ model: ifc }, { level: 0 })],
  ['a.ifc.gz', ifc, gzipSync(ifc)],
  ['a.stpZ', step, gzipSync(step)],
  ['b.stpZ', step, zipSync({ 'b.stp': step })],
  ['a.stp', step, Buffer.concat([gzipSync(step.subarray(0, 99)), gzipSync(step.subarray(99))])],
  ['a.obj.gz', obj, gzipSync(obj)],
])('reads %s as the file that it holds', async (name, plain, packed) => {
  if (!models.has(plain)) models.set(plain, await loadModel(plain));
  expect(summary(await loadModel(packed, { name }))).toEqual(summary(models.get(plain)));
});

test('unpacks a file whose format is given', async () =>
  expect((await loadModel(gzipSync(obj), { format: 'obj' })).parts).toHaveLength(1));

test('does not choose among several models', () =>
  expectRefusal(loadModel(zipSync({ 'a.ifc': ifc, 'b.ifc': ifc })), '2 models', 'UNSUPPORTED'));

test('names ifcXML', () =>
  expectRefusal(
    loadModel(zipSync({ 'a.ifcxml': bytesOf('<?xml version="1.0"?>\n<ifcXML>') })),
    'this is ifcXML',
  ));

test('refuses gzip data that is cut short or altered', async () => {
  const packed = gzipSync(obj, { level: 0 });
  for (const bytes of [packed.subarray(0, 3), packed.subarray(0, -9), packed.with(30, 0x37)]) {
    await expectRefusal(loadModel(bytes, { name: 'a.gz' }), 'a.gz: the gzip data is not valid');
  }
});

test('holds what is unpacked to the limits', async () => {
  const padded = Buffer.concat([obj, Buffer.alloc(2 ** 24 + 2 ** 20, ' ')]);
  const bomb = gzipSync(padded);
  await expectRefusal(loadModel(bomb), `maxBytes to ${padded.length} or more`, 'LIMIT_EXCEEDED');
  await expectRefusal(loadModel(bomb.fill(0, bomb.length - 4)), 'maxBytes', 'LIMIT_EXCEEDED');
  for (const packed of [gzipSync(ifc), zipSync({ 'a.ifc': ifc })]) {
    const limits = { maxBytes: ifc.length - 1 };
    await expectRefusal(loadModel(packed, { limits }), 'raise limits.maxBytes', 'LIMIT_EXCEEDED');
  }
});
