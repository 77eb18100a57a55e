import { describe, expect, test } from 'vitest';
import { readPly } from '../../src/io/ply/read.ts';
import { areaOf, areaVector, bytesOf, cube, trianglesOf, trianglesRead } from './models.js';
import { partsFrom } from './read.js';
import { ply, plyElements } from './writers.js';

// A first byte of 10 looks like the rest of a line break.
const model = cube('', 10, 13);
const part = (bytes) => partsFrom(readPly, bytes, 'a.ply')[0];
const read = (bytes) => trianglesRead(part(bytes));

describe.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('%s', (encoding) => {
  test.each('char uchar short uint16 int uint32 int64 uint64 float double'.split(' '))(
    'reads %s values after any line ending',
    (type) => {
      for (const lineEnd of ['\n', '\r\n', '\r']) {
        const bytes = ply(encoding, plyElements(model, type, `${type} ${type}`), lineEnd);
        expect(read(bytes)).toEqual(trianglesOf(model));
      }
    },
  );

  test.each([
    ['double', 5_000_000.001, 5_000_000.002],
    ['int', -16_777_217, 16_777_217],
    ['short', -300, 300],
  ])('keeps every digit of a %s', (type, low, high) => {
    const far = cube('', low, high);
    expect(read(ply(encoding, plyElements(far, type)))).toEqual(trianglesOf(far));
  });

  test('finds the geometry among other elements and properties, in any order', () => {
    const bytes = ply(encoding, [
      ['camera', ['list uchar float view'], [[[1, 2, 3]]]],
      [
        'face',
        ['list uchar float texcoord', 'list int short vertex_index', 'uchar red'],
        model.faces.map((face) => [[0.5, 1], face, 255]),
      ],
      [
        'vertex',
        ['float nx', 'double z', 'list uchar int bones', 'short x', 'float y'],
        model.vertices.map(([x, y, z]) => [NaN, z, [1, 2], x, y]),
      ],
      ['edge', ['int a', 'int b'], [[0, 1]]],
    ]);
    expect(read(bytes)).toEqual(trianglesOf(model));
  });

  test('splits a concave face that comes before its vertices, and drops loose ones', () => {
    // prettier-ignore
    const vertices = [[99, 0, 0], [0, 0, 0], [2, 1, 0], [4, 0, 0], [2, 3, 0]];
    const faces = [[1, 2, 3, 4], [0, 1], []];
    const dart = part(ply(encoding, plyElements({ vertices, faces }).reverse()));
    expect(areaOf(trianglesRead(dart))).toBe(4);
    expect([...dart.positions]).toEqual(vertices.slice(1).flat());
  });

  test('winds all triangles of strips alike, across restarts and joins', () => {
    const vertices = Array.from({ length: 10 }, (_, i) => [i >> 1, 1 - (i & 1), 0]);
    const strips = [[[0, 1, 2, -1, 2, 3, 4, 5, 5, 6, 6, 7, 8, 9]]];
    const triangles = read(
      ply(encoding, [
        plyElements({ vertices, faces: [] })[0],
        ['tristrips', ['list int int vertex_indices'], strips],
      ]),
    );
    expect(triangles.map((triangle) => areaVector(triangle)[2])).toEqual(Array(5).fill(0.5));
  });

  test('refuses a file cut anywhere', () => {
    const bytes = ply(encoding, plyElements(model));
    for (let length = 1; length < bytes.length - 2; length++) {
      expect(() => read(bytes.subarray(0, length))).toThrow(/^a\.ply, (byte|line) \d+/);
    }
  });

  test.each([
    ['vertex 8', 'vertex 4000000000', 'line 4: the header gives 4000000000 of "vertex", more than'],
    ['vertex 8', 'vertex -8', "line 4: expected the element's count"],
    ['face 6', 'face 5', 'expected the end of the file after the elements'],
    ['face 6', 'face 0', 'A point cloud has to be meshed first'],
    ['double y', 'double w', 'line 4: the vertex element has no property y'],
    ['double y', 'real y', 'line 6: expected a type such as "float" or "int", but found "real"'],
    ['list uchar int', 'int', 'line 8: the face element has no vertex_indices list'],
    [encoding, 'binary', 'line 2: expected ascii or'],
  ])('refuses %j changed to %j', (from, to, message) => {
    const text = ply(encoding, plyElements(model)).toString('latin1');
    expect(() => read(Buffer.from(text.replace(from, to), 'latin1'))).toThrow(message);
  });

  test.each([
    [{ faces: [[0, 1, 8]] }, /(line|byte) \d+: a face uses vertex 8, but there are 8/],
    [{ faces: [[0, 1, -1]] }, 'a face uses vertex -1'],
    [{ vertices: model.vertices.with(1, [0, NaN, 0]) }, 'expected a finite coordinate'],
  ])('refuses wrong values %#', (change, message) => {
    expect(() => read(ply(encoding, plyElements({ ...model, ...change })))).toThrow(message);
  });
});

test('an element with no properties takes no time, whatever its count', () => {
  const text = ply('ascii', plyElements(model)).toString();
  const bytes = bytesOf(text.replace('end_header', `element void ${1e15}\nend_header`));
  expect(read(bytes)).toEqual(trianglesOf(model));
});
