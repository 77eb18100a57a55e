import type { ReadContext, Scene } from './context.js';
import { asText } from './encoding.js';
import { fileError } from './file-error.js';
import { NumberList } from './number-list.js';
import { plainScene, unindexedPart, type Part } from './part.js';
import { Scanner } from './scanner.js';

// Binary, little-endian: 80 B of free text | triangle count, u32 | a record for each triangle.
// Record, 50 B: normal, 3 f32 | three vertices, 9 f32 | attribute, u16.
const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const RECORD_BYTES = 50;
const NORMAL_BYTES = 12;

/** NUL, LF, CR, the DOS end marker and space: what writers leave after the last record. */
const PADDING = [0x00, 0x0a, 0x0d, 0x1a, 0x20];

/** Each `solid` of an ASCII file is a part. A binary file is one part. */
export function readStl(bytes: Uint8Array, { name: fileName }: ReadContext): Scene {
  // Many binary files start with "solid" too, so the size decides first.
  const sizeFits = bytes.length >= HEADER_BYTES && bytes.length === binarySize(bytes);
  const text = sizeFits ? null : asText(bytes);
  return plainScene(text ? readAscii(new Scanner(text, fileName)) : [readBinary(bytes, fileName)]);
}

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const declaredCount = (bytes: Uint8Array): number => viewOf(bytes).getUint32(COUNT_OFFSET, true);
const binarySize = (bytes: Uint8Array): number =>
  HEADER_BYTES + RECORD_BYTES * declaredCount(bytes);

function readBinary(bytes: Uint8Array, fileName: string): Part {
  checkBinarySize(bytes, fileName);
  const view = viewOf(bytes);
  const count = declaredCount(bytes);
  const positions = new Float32Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    for (let i = 0; i < 9; i++) {
      const offset = HEADER_BYTES + RECORD_BYTES * triangle + NORMAL_BYTES + 4 * i;
      const value = view.getFloat32(offset, true);
      if (!Number.isFinite(value)) {
        throw fileError(
          `${fileName}, byte ${offset}`,
          `triangle ${triangle + 1} has the coordinate ${value}. Repair or export the model again.`,
        );
      }
      positions[9 * triangle + i] = value;
    }
  }
  return unindexedPart('', positions);
}

function checkBinarySize(bytes: Uint8Array, fileName: string): void {
  if (bytes.length < HEADER_BYTES) {
    throw fileError(
      `${fileName}, byte ${bytes.length}`,
      `the file ends inside the ${HEADER_BYTES}-byte header of a binary STL. ` +
        'It is cut short or not an STL file; copy or export it again.',
    );
  }
  const size = binarySize(bytes);
  const cutShort = bytes.length < size;
  if (!cutShort && bytes.subarray(size).every((byte) => PADDING.includes(byte))) return;
  throw fileError(
    `${fileName}, byte ${COUNT_OFFSET}`,
    `the header gives a triangle count of ${declaredCount(bytes)}, which needs ${size} bytes, ` +
      `but the file has ${bytes.length}. ` +
      `It is ${cutShort ? 'cut short' : 'damaged'} or not an STL file; copy or export it again.`,
  );
}

function readAscii(scanner: Scanner): Part[] {
  const parts: Part[] = [];
  const positions = new NumberList(Float64Array);
  while (scanner.nextWord()) {
    if (!scanner.is('solid')) throw scanner.unexpected('"solid", which starts an ASCII STL');
    const name = scanner.restOfLine();
    positions.length = 0;
    while (scanner.nextWord() && scanner.is('facet')) readFacet(scanner, positions);
    if (!scanner.is('endsolid')) throw scanner.unexpected('"facet" or "endsolid"');
    scanner.skipLine();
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
  expectKeyword(scanner, 'endloop');
  expectKeyword(scanner, 'endfacet');
}

function expectKeyword(scanner: Scanner, keyword: string): void {
  scanner.nextWord();
  if (!scanner.is(keyword)) throw scanner.unexpected(`"${keyword}"`);
}
