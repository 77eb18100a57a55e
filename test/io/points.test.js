import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadModel, loadPoints } from '../../src/io/index.ts';
import { SolidhitError } from '../../src/math/errors.ts';
import { bytesOf, cube, stlBinary } from './models.js';
import { expectRefusal } from './read.js';
import { ply, plyElements } from './writers.js';

const ENCODINGS = ['ascii', 'binary', 'binary_compressed'];
const WRITERS = { F4: 'FloatLE', F8: 'DoubleLE', U1: 'UInt8', I2: 'Int16LE', U4: 'UInt32LE' };

/** Greedy, by brute force. */
function lzf(data) {
  const out = [];
  for (let at = 0; at < data.length;) {
    let [length, distance] = [0, 0];
    for (let from = Math.max(0, at - 8192); from < at; from++) {
      let run = 0;
      while (run < 264 && at + run < data.length && data[from + run] === data[at + run]) run++;
      if (run > length) [length, distance] = [run, at - from - 1];
    }
    if (length < 3) out.push(0, data[at]);
    else if (length < 9) out.push(((length - 2) << 5) | (distance >> 8), distance & 255);
    else out.push(0xe0 | (distance >> 8), length - 9, distance & 255);
    at += length < 3 ? 1 : length;
  }
  return Buffer.from(out);
}

/** Each field is [name, type such as F4, count]. `stored` are those that the data has. */
function pcd(encoding, fields, points, stored = fields) {
  const line = (keyword, of) => `${keyword} ${fields.map(of).join(' ')}`;
  const header = `# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7
${line('FIELDS', ([name]) => name)}\n${line('SIZE', ([, type]) => type[1])}
${line('TYPE', ([, type]) => type[0])}\n${line('COUNT', ([, , count = 1]) => count)}
WIDTH ${points.length / 2}\nHEIGHT 2\nVIEWPOINT 1 2 3 0.8 0.6 0 0\nPOINTS ${points.length}
DATA ${encoding}\n`;
  const values = (point, [name, , count = 1]) =>
    Array(count).fill(point['xyz'.indexOf(name)] ?? 10);
  const cell = (point, field) =>
    values(point, field).map((value) => {
      const bytes = Buffer.alloc(Number(field[1][1]));
      bytes[`write${WRITERS[field[1]]}`](value);
      return bytes;
    });
  if (encoding === 'ascii') {
    const rows = points.map((point) => stored.flatMap((field) => values(point, field)).join(' '));
    return Buffer.from(`${header}${rows.join('\n').toLowerCase()}\n`);
  }
  if (encoding === 'binary') {
    const cells = points.flatMap((point) => stored.flatMap((field) => cell(point, field)));
    return Buffer.concat([bytesOf(header), ...cells]);
  }
  const data = Buffer.concat(stored.flatMap((field) => points.flatMap((at) => cell(at, field))));
  const packed = lzf(data);
  const sizes = Buffer.from(Uint32Array.of(packed.length, data.length).buffer);
  return Buffer.concat([bytesOf(header), sizes, packed]);
}

const XYZ = [...'xyz'].map((name) => [name, 'F4']);
const POINTS = Array.from({ length: 40 }, (_, i) => [i / 4, 7 - i, (i * i) % 11]);
const edited = (bytes, from, to) =>
  Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');

describe.each(ENCODINGS)('PCD in %s', (encoding) => {
  const plain = pcd(encoding, XYZ, POINTS);

  test('an organised cloud loses its misses, and keeps its viewpoint apart', async () => {
    const misses = [Array(3).fill(NaN), [0, Infinity, 0]];
    const cloud = await loadPoints(pcd(encoding, XYZ, POINTS.toSpliced(3, 0, ...misses)));
    expect(cloud).toEqual({
      format: 'pcd',
      points: (encoding === 'ascii' ? Float64Array : Float32Array).from(POINTS.flat()),
      skipped: 2,
      viewpoint: { position: { x: 1, y: 2, z: 3 }, rotation: { x: 0.6, y: 0, z: 0, w: 0.8 } },
      warnings: [],
    });
  });

  test('fields have any type, order and count, and padding may be left out', async () => {
    // prettier-ignore
    const fields = [['rgb', 'U4'], ['z', 'U1'], ['_', 'U1', 3], ['histogram', 'F4', 5], ['x', 'F8'], ['_', 'U1', 2], ['y', 'I2']];
    const unpadded = fields.filter(([name]) => name !== '_');
    for (const stored of encoding === 'binary' ? [fields] : [fields, unpadded]) {
      const { points } = await loadPoints(pcd(encoding, fields, POINTS, stored));
      expect(points).toEqual(Float64Array.from(POINTS.flat()));
    }
  });

  test('empty, gzipped, and with CRLF or a padded end', async () => {
    expect((await loadPoints(pcd(encoding, XYZ, []))).points).toHaveLength(0);
    const saved =
      encoding === 'ascii'
        ? edited(plain, /\n/g, '\r\n')
        : Buffer.concat([plain, Buffer.alloc(99)]);
    expect([...(await loadPoints(gzipSync(saved))).points]).toEqual(POINTS.flat());
  });

  test.each([4e9, 42, 38])('a false count of %d is refused', (count) => {
    const lying = edited(plain, /WIDTH[^]*POINTS 40/, `POINTS ${count}`);
    return expectRefusal(loadPoints(lying, { name: 'a.pcd' }), /^a\.pcd.* points/);
  });

  test('a file that is cut short or mutated is refused by name, or gives finite points', async () => {
    await expectRefusal(loadPoints(plain.subarray(0, -9)), 'cut short');
    const edits = fc.tuple(fc.noBias(fc.nat(plain.length - 1)), fc.nat(255));
    for (const [at, byte] of fc.sample(edits, { seed: 1, numRuns: 300 })) {
      const result = await loadPoints(Uint8Array.from(plain).with(at, byte)).catch(
        (error) => error,
      );
      if (result instanceof Error) expect(result).toBeInstanceOf(SolidhitError);
      else expect(result.points.every(Number.isFinite)).toBe(true);
    }
  });

  test('loadModel names loadPoints', () =>
    expectRefusal(loadModel(plain, { name: 'a.pcd' }), 'loadPoints', 'UNSUPPORTED'));
});

test.each([
  ['FIELDS x y z', 'FIELDS x y w', 'has no field z'],
  ['SIZE 4 4 4', 'SIZE 4 4', '3 FIELDS, but 2 values for SIZE'],
  ['SIZE 4 4 4', 'SIZE 4 4 3', 'the SIZE 3'],
  ['HEIGHT 2', 'HEIGHT 3', 'a HEIGHT of 3'],
  ['0.25 6 1', '0,25 6 1', 'line 13: "0,25" has a decimal comma'],
  ['0.25 6 1', '0.25 6', 'line 13: expected 3 values'],
])('a PCD with %s as %s is refused', (from, to, message) =>
  expectRefusal(loadPoints(edited(pcd('ascii', XYZ, POINTS), from, to)), message),
);

test('compressed data that could not be so large is refused before it is unpacked', () => {
  const header = bytesOf('FIELDS x y z\nPOINTS 100000000\nDATA binary_compressed\n');
  const file = Buffer.concat([header, Buffer.from(Uint32Array.of(4, 12e8, 0).buffer)]);
  return expectRefusal(loadPoints(file), 'more than the rest of the file can hold');
});

describe.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('PLY in %s', (encoding) => {
  const rows = [...POINTS, [NaN, 0, 0]].map(([x, y, z]) => [z, [1, 2], x, 5, y]);
  const properties = ['uchar z', 'list uchar int seen', 'double x', 'uchar red', 'short y'];
  const faceless = ply(encoding, [
    ['camera', ['float view_px'], [[1]]],
    ['vertex', properties, rows],
    ['face', ['list uchar int vertex_indices'], []],
  ]);

  test('a cloud is read, and loadModel names loadPoints', async () => {
    const points = Float64Array.from(POINTS.flat());
    expect(await loadPoints(faceless)).toMatchObject({ format: 'ply', points, skipped: 1 });
    await expectRefusal(loadModel(faceless), 'loadPoints');
    const lying = edited(faceless, 'vertex 41', 'vertex 4000000000');
    await expectRefusal(loadPoints(lying), 'more than the rest of the file can hold');
  });

  test('a mesh gives every vertex', async () => {
    const { vertices, faces } = cube('', 0, 1);
    const file = ply(encoding, plyElements({ vertices, faces: faces.slice(0, 1) }));
    expect([...(await loadPoints(file)).points]).toEqual(vertices.flat());
  });
});

test('other files and wrong options are refused', async () => {
  const file = pcd('ascii', XYZ, POINTS);
  await expectRefusal(loadPoints(stlBinary(cube('', 0, 1))), 'loadModel', 'UNSUPPORTED');
  const pointer = bytesOf('version https://git-lfs.github.com/spec/v1\n');
  await expectRefusal(loadPoints(pointer, { name: 'a.pcd' }), 'Git LFS');
  await expectRefusal(loadPoints(file, { limits: { maxBytes: 9 } }), 'maxBytes', 'LIMIT_EXCEEDED');
  for (const options of [{ format: 'stl' }, { nme: '' }, { limits: { maxParts: 1 } }]) {
    await expectRefusal(loadPoints(file, options), /format|nme|maxParts/, 'INVALID_OPTION');
  }
});
