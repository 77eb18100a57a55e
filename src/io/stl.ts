import type { ReadContext, Scene } from './context.js';
import { asText, decodeText, isPadding, viewOf } from './encoding.js';
import { NumberList } from './number-list.js';
import { plainScene, unindexedPart, type Part } from './part.js';
import { Scanner } from './scanner.js';

// Binary, little-endian: 80 B of free text | triangle count, u32 | a record for each triangle.
// Record, 50 B: normal, 3 f32 | three vertices, 9 f32 | attribute, u16.
const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const RECORD_BYTES = 50;
const NORMAL_BYTES = 12;

/** Each `solid` of an ASCII file is a part. A binary file is one part. */
export function readStl(bytes: Uint8Array, context: ReadContext): Scene {
  // Many binary files start with "solid" too, so the size decides first.
  const text = isWholeBinaryStl(bytes) ? null : asText(bytes);
  return plainScene(text ? readAscii(text, context) : [readBinary(bytes, context)]);
}

/** Whether the size is the one that a binary STL's triangle count calls for. */
export function isWholeBinaryStl(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const size = binarySize(bytes);
  return size <= bytes.length && isSignOff(bytes.subarray(size));
}

/** Anything else after the last record is a sign of a wrong count, or of bytes inserted earlier. */
function isSignOff(rest: Uint8Array): boolean {
  return isPadding(rest) || /^\s*endsolid/i.test(decodeText(rest.subarray(0, RECORD_BYTES)));
}

const declaredCount = (bytes: Uint8Array): number => viewOf(bytes).getUint32(COUNT_OFFSET, true);
const binarySize = (bytes: Uint8Array): number =>
  HEADER_BYTES + RECORD_BYTES * declaredCount(bytes);

function readBinary(bytes: Uint8Array, context: ReadContext): Part {
  const view = viewOf(bytes);
  const count = triangleCount(bytes, context);
  context.checkTriangles(count, `byte ${COUNT_OFFSET}`);
  const positions = new Float32Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    for (let i = 0; i < 9; i++) {
      const offset = HEADER_BYTES + RECORD_BYTES * triangle + NORMAL_BYTES + 4 * i;
      const value = view.getFloat32(offset, true);
      if (!Number.isFinite(value)) {
        throw context.error(
          `triangle ${triangle + 1} has the coordinate ${value}. Repair or export the model again.`,
          `byte ${offset}`,
        );
      }
      positions[9 * triangle + i] = value;
    }
  }
  return unindexedPart('', positions);
}

function triangleCount(bytes: Uint8Array, context: ReadContext): number {
  if (bytes.length < HEADER_BYTES) {
    throw context.error(
      `the file ends inside the ${HEADER_BYTES}-byte header of a binary STL. ` +
        'It is cut short or not an STL file; copy or export it again.',
      `byte ${bytes.length}`,
    );
  }
  if (isWholeBinaryStl(bytes)) return declaredCount(bytes);
  // A writer that streams cannot go back to fill in the count.
  const records = (bytes.length - HEADER_BYTES) / RECORD_BYTES;
  if (declaredCount(bytes) === 0 && Number.isInteger(records)) {
    context.warn(`The header counts no triangles. The ${records} that follow it were read.`);
    return records;
  }
  const size = binarySize(bytes);
  const cutShort = bytes.length < size;
  throw context.error(
    `the header gives a triangle count of ${declaredCount(bytes)}, which needs ${size} bytes, ` +
      `but the file has ${bytes.length}. ` +
      `It is ${cutShort ? 'cut short' : 'damaged'} or not an STL file; copy or export it again.`,
    `byte ${COUNT_OFFSET}`,
  );
}

function readAscii(text: Uint8Array, context: ReadContext): Part[] {
  const scanner = new Scanner(text, context);
  let triangles = 0;
  const parts: Part[] = [];
  const positions = new NumberList(Float64Array);
  while (scanner.nextWord()) {
    if (!scanner.is('solid')) throw scanner.unexpected('"solid", which starts an ASCII STL');
    const name = scanner.restOfLine();
    positions.length = 0;
    while (scanner.nextWord()) {
      if (scanner.is('color')) scanner.skipLine();
      else if (scanner.is('facet')) {
        context.checkTriangles(++triangles, scanner.place);
        readFacet(scanner, positions);
      } else break;
    }
    if (scanner.start === text.length) {
      throw scanner.error(
        'the file ends without "endsolid", so facets may be missing. Copy or export it again or, if it is whole, add that line.',
      );
    }
    if (!isEndOf(scanner, 'solid')) throw scanner.unexpected('"facet" or "endsolid"');
    scanner.skipLine();
    if (positions.length === 0) continue;
    context.checkParts(parts.length + 1, scanner.place);
    parts.push(unindexedPart(name, positions.view().slice()));
  }
  return parts;
}

function readFacet(scanner: Scanner, positions: NumberList<Float64Array>): void {
  scanner.nextWord();
  if (scanner.is('normal')) {
    // The normal is not parsed: exporters write NaN in many spellings for a flat triangle.
    let skipped = 0;
    while (scanner.nextWord() && !scanner.is('outer') && skipped < 3) skipped++;
  }
  if (!scanner.is('outer')) throw scanner.unexpected('"outer loop"');
  expectKeyword(scanner, 'loop');
  for (let corner = 0; corner < 3; corner++) {
    expectKeyword(scanner, 'vertex');
    for (let axis = 0; axis < 3; axis++) {
      scanner.nextWord();
      positions.push(scanner.coordinate());
    }
  }
  scanner.nextWord();
  if (!isEndOf(scanner, 'loop')) throw scanner.unexpected('"endloop"');
  scanner.nextWord();
  if (!isEndOf(scanner, 'facet')) throw scanner.unexpected('"endfacet"');
}

const ENDS = { solid: 'endsolid', facet: 'endfacet', loop: 'endloop' };

/** Some writers spell these in two words. */
function isEndOf(scanner: Scanner, block: keyof typeof ENDS): boolean {
  return (
    scanner.is(ENDS[block]) || (scanner.is('end') && scanner.nextWordInLine() && scanner.is(block))
  );
}

function expectKeyword(scanner: Scanner, keyword: string): void {
  scanner.nextWord();
  if (!scanner.is(keyword)) throw scanner.unexpected(`"${keyword}"`);
}
