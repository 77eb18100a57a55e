import { describe, expect, test } from 'vitest';
import { readObj } from '../../src/io/obj.ts';
import { areaOf, bytesOf, cube, objText, trianglesOf, trianglesRead } from './models.js';
import { partsFrom } from './read.js';

const read = (text) => partsFrom(readObj, bytesOf(text), 'a.obj');
const VERTICES = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';

describe('faces', () => {
  test.each([
    'f 1 2 3',
    'f -3 -2 -1\nv 9 9 9',
    'f 1/7 2//8 3/9/9',
    'f 1 \\\n2\\\r\n  3',
    'f 1 \\ \r\r\n2 \\\r3',
    'f 1 2 3 # 4',
    '# saved in C:\\models\\\nf 1 2 3',
    'l 1 \\\n2 3\np 1\nvt 0 0\nvn 0 0 1\ns off\nmtllib gone.mtl\nusemtl red\nf 1 2 3',
    'v 0 1 0 0.5 0.5 0.5\nf 1 2 4',
  ])('reads %j', (body) => {
    const [part] = read(VERTICES + body);
    expect([...part.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
    expect([...part.indices]).toEqual([0, 1, 2]);
  });

  test('keeps float64', () => {
    const far = cube('far', 5_000_000.001, 5_000_000.002);
    expect(read(objText([far])).map(trianglesRead)).toEqual([trianglesOf(far)]);
  });

  test('skips a loose edge that is written as a face', () => {
    const parts = read('v 0 0 0\nv 1 0 0\nv 0 1 0\ng edge\nf 1 2\ng face\nf 3 1 2\nf 2 3\n');
    expect(parts.map((part) => [part.name, areaOf(trianglesRead(part))])).toEqual([['face', 0.5]]);
  });

  test('leaves the notch of a concave face open', () => {
    const [dart] = read('v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4');
    expect(areaOf(trianglesRead(dart))).toBe(4);
  });

  test.each([
    ['f 1 2 4', 'the face uses vertex 4, but the lines above it define 3'],
    ['f 1 2 -4', 'the face uses vertex -4'],
    ['f 1 2 4294967297', 'the face uses vertex 4294967297'],
    ['f 0 1 2', 'the face uses vertex 0, but vertices count from 1'],
    ['f 1 2 2.5', 'expected a vertex number, but found "2.5"'],
    ['f 1 2', 'expected at least three vertex numbers in a face, but found the end of the file'],
    ['v 1 2\nf 1 2 3', 'expected a finite coordinate, but found the end of the line'],
    ['v 1 2 3 v 4 5 6', 'expected a finite coordinate, but found "v"'],
    ['v 1,5 2 3', '"1,5" has a decimal comma'],
    ['v1 2 3', 'expected an OBJ statement'],
    ['1 2 3', 'expected an OBJ statement'],
    ['surf 0 1 0 1 1 2 3', '"surf" adds a free-form surface'],
    ['call other.obj', '"call" adds another file'],
  ])('refuses %j', (body, message) => {
    expect(() => read(VERTICES + body)).toThrow(`a.obj, line 4: ${message}`);
  });

  test('refuses a face with an absurd number of corners', () => {
    expect(() => read(`${VERTICES}f${' 1 2 3'.repeat(50_000)}`)).toThrow('has 150000 corners');
  });
});

describe('parts', () => {
  const summary = (text) => read(text).map((part) => `${part.name}:${part.indices.length / 3}`);
  const a = cube('a', 0, 1);
  const b = cube('b', 2, 3);
  /** Puts each face in a group of its own. */
  const groupFaces = (text) => text.replace(/^f /gm, (f, offset) => `g face${offset}\n${f}`);

  test('objects are parts, even with the same name', () => {
    expect(summary(objText([a, b, a]))).toEqual(['a:12', 'b:12', 'a:12']);
  });

  test('groups are parts where there are no objects, or one round them all', () => {
    expect(summary(objText([a, b], 'g'))).toEqual(['a:12', 'b:12']);
    expect(summary(`o scene\n${objText([a, b], 'g')}o empty`)).toEqual(['a:12', 'b:12']);
  });

  test('groups do not split one of several objects', () => {
    expect(summary(`o pair\n${objText([a, b], 'g')}${objText([a])}`)).toEqual(['pair:24', 'a:12']);
  });

  test('groups that continue one surface are one part', () => {
    expect(summary(groupFaces(objText([a])))).toEqual(['a:12']);
    expect(summary(groupFaces(objText([a, b], 'g')))).toEqual([
      expect.stringMatching(/^face\d+:12$/),
      expect.stringMatching(/^face\d+:12$/),
    ]);
  });

  test('closed groups stay apart although they share vertices', () => {
    expect(summary(objText([a, b], 'g').replace(/(?<=g b\n)(v .*\n)+/, ''))).toEqual([
      'a:12',
      'b:12',
    ]);
  });

  test('a group that is named again goes on', () => {
    expect(summary(objText([a, b, a], 'g'))).toEqual(['a:24', 'b:12']);
  });

  test('faces before the first object are a part with no name', () => {
    expect(summary(`${VERTICES}g default\nf 1 2 3\n${objText([a])}`)).toEqual([':1', 'a:12']);
  });

  test('names keep their spaces and number signs', () => {
    expect(summary(objText([cube('Bolt #3 M8', 0, 1)]))).toEqual(['Bolt #3 M8:12']);
  });
});
