import type { Scanner } from '../scanner.js';

export type ValueType = 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32' | 'i64' | 'u64' | 'f32' | 'f64';

export interface Scalar {
  type: ValueType;
  bytes: number;
}

export interface Property {
  /** In lower case, as are the names of elements. */
  name: string;
  value: Scalar;
  /** How a list's length is stored; null for a single value. */
  length: Scalar | null;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
  /** Where the header declares it. */
  offset: number;
}

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  elements: Element[];
}

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

const SPELLINGS: [ValueType, bytes: number, ...names: string[]][] = [
  ['i8', 1, 'char', 'int8'],
  ['u8', 1, 'uchar', 'uint8'],
  ['i16', 2, 'short', 'int16'],
  ['u16', 2, 'ushort', 'uint16'],
  ['i32', 4, 'int', 'int32'],
  ['u32', 4, 'uint', 'uint32'],
  ['i64', 8, 'int64'],
  ['u64', 8, 'uint64'],
  ['f32', 4, 'float', 'float32'],
  ['f64', 8, 'double', 'float64'],
];

/** Leaves the scanner at the end of the "end_header" line. */
export function readHeader(scanner: Scanner): Header {
  scanner.nextWord();
  if (!scanner.is('ply')) throw scanner.unexpected('"ply", which starts a PLY file');
  let encoding: Header['encoding'] | undefined;
  const elements: Element[] = [];
  for (;;) {
    scanner.nextWord();
    const keyword = scanner.text().toLowerCase();
    if (keyword === 'end_header') break;
    if (keyword === 'format') {
      const name = nextName(scanner, 'an encoding');
      encoding = ENCODINGS.find((known) => known === name);
      if (!encoding) throw scanner.unexpected(ENCODINGS.join(' or '));
    } else if (keyword === 'element') {
      const name = nextName(scanner, "the element's name");
      scanner.nextWordInLine();
      const count = scanner.count("the element's count");
      elements.push({ name, count, properties: [], offset: scanner.start });
    } else if (keyword === 'property') {
      const element = elements.at(-1);
      if (!element) throw scanner.unexpected('an element before its properties');
      element.properties.push(readProperty(scanner));
    } else if (!/^[a-z#]/.test(keyword)) {
      // Any other word starts a comment, which some writers do not mark as one.
      throw scanner.unexpected('a header line or "end_header"');
    }
    scanner.skipLine();
  }
  if (!encoding) throw scanner.unexpected('a "format" line');
  scanner.skipLine();
  return { encoding, elements };
}

function readProperty(scanner: Scanner): Property {
  scanner.nextWordInLine();
  let length: Scalar | null = null;
  if (scanner.is('list')) {
    scanner.nextWordInLine();
    length = readScalar(scanner);
    scanner.nextWordInLine();
  }
  const value = readScalar(scanner);
  return { name: nextName(scanner, "the property's name"), value, length };
}

function readScalar(scanner: Scanner): Scalar {
  const name = scanner.text().toLowerCase();
  const spelling = SPELLINGS.find(([, , ...names]) => names.includes(name));
  if (!spelling) throw scanner.unexpected('a type such as "float" or "int"');
  return { type: spelling[0], bytes: spelling[1] };
}

function nextName(scanner: Scanner, what: string): string {
  if (!scanner.nextWordInLine()) throw scanner.unexpected(what);
  return scanner.text().toLowerCase();
}
