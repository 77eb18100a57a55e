import { expect, test } from 'vitest';
import { readOff } from '../../src/io/off.ts';
import { bytesOf, trianglesRead } from './models.js';
import { partsFrom } from './read.js';

const read = (text) => trianglesRead(partsFrom(readOff, bytesOf(text), 'a.off')[0]);
const VERTICES = '0 0 0\n1 0 0\n0 1 0\n';
const BODY = `${VERTICES}3 0 1 2\n`;

test.each([
  `OFF\n3 1 0\n${BODY}`,
  `OFF 3 1 3\n${BODY}`,
  `OFF3 1 0\n${BODY}`,
  `3 1\n${BODY}`,
  `nOFF\n3\n3 1 0\n${BODY}`,
  `# made by\nOFF # a\n# b\n3 1 0 # c\n${VERTICES}# d\n3 0 1 2 # e\n# f`,
  `OFF# a\n3 1 0# c\n${BODY.replaceAll('\n', '#d\n')}`,
  `COFF\n3 1 0\n${BODY.replaceAll('\n', ' 255 0 0 255\n')}`,
  `NOFF\n3 1 0\n${BODY.replaceAll('\n', ' 0 0 1\n')}`,
  `STCNOFF\n3 1 0\n${BODY.replaceAll('\n', ' 0 0 1 1 1 1 1 0.5 0.5\n')}`,
  '4OFF\n3 1 0\n0 0 0 1\n2 0 0 2\n0 4 0 4\n3 0 1 2',
  `OFF\n4 3 0\n${VERTICES}9 9 9\n1 3\n2 0 3\n3 0 1\n2`,
  `OFF\n3 1 3\n${BODY}0 1\n1 2\n2 0\n`,
])('reads %j', (text) => {
  expect(read(text).flat(2)).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
});

test.each([
  [`OFF\n4000000000 1 0\n${BODY}`, 'line 2: the header gives 4000000000 vertices and 1 faces'],
  [`OFF\n3 2 0\n${BODY}`, "line 6: expected a face's number of corners, but found the end of the"],
  [`OFF\n3 1 3\n${BODY}3 2 1 0`, 'line 7: expected the end of the file after the 1 faces'],
  [`OFF\n3 1 0\n${VERTICES}3 1 2 3`, 'line 6: a face uses vertex 3, but there are 3, counted from'],
  [`OFF\n3 1 0\n${VERTICES}4000000000 0 1 2`, 'line 6: expected a vertex number'],
  [`OFF\n3 1 0\n0 0\n${BODY}`, 'line 3: expected a finite coordinate'],
  ['4OFF\n3 1 0\n0 0 0 0\n2 0 0 2\n0 4 0 4\n3 0 1 2', 'line 3: expected a weight away from zero'],
  [`nOFF\n2\n3 1 0\n${BODY}`, 'line 2: expected 3 dimensions'],
  ['OFF BINARY\n\0\0\0\x03', 'line 1: binary OFF is not read'],
  ['ON\n', 'line 1: expected "OFF" or the vertex count'],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(`a.off, ${message}`);
});
