import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { readStl } from '../../src/io/stl.ts';
import { bytesOf, cube, stlBinary, stlText, trianglesOf, trianglesRead } from './models.js';
import { partsFrom } from './read.js';

const unit = cube('unit', 0, 1);
const read = (bytes) => partsFrom(readStl, bytes, 'a.stl');

describe('ASCII', () => {
  const text = stlText([unit]);

  test('makes a part of each solid that has faces, in float64', () => {
    const far = cube('far away', 5_000_000.001, 5_000_000.002);
    const parts = read(bytesOf(stlText([unit, { ...unit, faces: [] }, far])));
    expect(parts.map((part) => part.name)).toEqual(['unit', 'far away']);
    expect(parts.map(trianglesRead)).toEqual([unit, far].map(trianglesOf));
  });

  test.each(['normal -1.#IND00 nan -nan(ind)', 'normal', ''])('accepts "facet %s"', (normal) => {
    const [part] = read(bytesOf(text.replaceAll('normal 0 0 0', normal)));
    expect(trianglesRead(part)).toEqual(trianglesOf(unit));
  });

  test.each([
    ['ends in two words', text.replaceAll('end', 'end ')],
    ['a colour', text.replace('\n', '\n  color 0.5 0.5 1\n')],
  ])('accepts %s', (_, file) => {
    expect(read(bytesOf(file)).map(trianglesRead)).toEqual([trianglesOf(unit)]);
  });

  test.each([
    ['vertex 0 0 0', 'vertex 0 nan 0', 'line 4: expected a finite coordinate, but found "nan"'],
    ['vertex 0 0 0', 'vertex 0 1e999 0', 'line 4: expected a finite coordinate'],
    ['vertex 0 0 0', 'vertex 0,5 0 0', 'line 4: "0,5" has a decimal comma'],
    ['vertex 0 0 0\n', '', 'line 6: expected "vertex", but found "endloop"'],
    ['endsolid unit\n', '', 'line 85: the file ends without "endsolid"'],
    ['solid', 'v', 'line 1: expected "solid"'],
  ])('refuses %j changed to %j', (from, to, message) => {
    expect(() => read(bytesOf(text.replace(from, to)))).toThrow(`a.stl, ${message}`);
  });

  test('refuses a file cut anywhere before its endsolid is whole', () => {
    for (let length = 1; length < text.lastIndexOf(' unit'); length++) {
      expect(() => read(bytesOf(text.slice(0, length)))).toThrow(/^a\.stl, line \d+/);
    }
  });
});

describe('binary', () => {
  const bytes = stlBinary(unit, 'solid unit\n');

  test.each([
    ['a header that starts with "solid"', bytes],
    ['a header that starts like another format', stlBinary(unit, 'ply ')],
    ['a view into a larger buffer', Buffer.concat([Buffer.alloc(3), bytes]).subarray(3)],
    ['an endsolid', Buffer.concat([bytes, bytesOf('endsolid unit\n')])],
    ['padding at the end', Buffer.concat([bytes, bytesOf('\0\0\r\n')])],
  ])('reads %s', (_, file) => {
    expect(read(file).map(trianglesRead)).toEqual([trianglesOf(unit)]);
  });

  test('refuses a file cut anywhere', () => {
    for (let length = 1; length < bytes.length; length++) {
      expect(() => read(bytes.subarray(0, length))).toThrow(/^a\.stl, (byte|line) \d+/);
    }
  });

  test('reads one whose count was left at zero, with a warning, unless it is cut or blank', async () => {
    const open = (file) => loadModel(file, { name: 'a.stl' });
    const uncounted = Buffer.from(bytes).fill(0, 80, 84);
    const { parts, warnings } = await open(uncounted);
    expect(trianglesRead(parts[0].mesh)).toEqual(trianglesOf(unit));
    expect(warnings).toEqual([expect.stringContaining('The 12 that follow')]);
    await expect(open(uncounted.subarray(0, -1))).rejects.toThrow('byte 80');
    await expect(open(Buffer.alloc(bytes.length))).rejects.toThrow('no faces');
  });

  test.each([11, 13, 0xffffffff])('refuses a count of %d for 12 triangles', (count) => {
    const wrong = Buffer.from(bytes);
    wrong.writeUInt32LE(count, 80);
    expect(() => read(wrong)).toThrow(`byte 80: the header gives a triangle count of ${count},`);
  });

  test('refuses a file that gained a byte, as in a transfer as text', () => {
    const shifted = Buffer.concat([bytes.subarray(0, 99), bytesOf('\r'), bytes.subarray(99)]);
    expect(() => read(shifted.fill(1, shifted.length - 1))).toThrow('It is damaged');
  });

  test('names a coordinate that is not finite', () => {
    const wrong = Buffer.from(bytes);
    wrong.writeFloatLE(NaN, 150);
    expect(() => read(wrong)).toThrow('a.stl, byte 150: triangle 2 has the coordinate NaN');
  });
});
