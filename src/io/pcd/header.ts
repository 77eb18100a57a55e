import { describe } from '../../math/errors.js';
import type { Scalar, ValueType } from '../ply/header.js';
import type { Scanner } from '../scanner.js';
import type { PointSet } from '../types.js';

export interface Field extends Scalar {
  name: string;
  /** How many values each point has. */
  count: number;
}

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  fields: Field[];
  points: number;
  viewpoint: PointSet['viewpoint'];
}

const ENCODINGS = ['ascii', 'binary', 'binary_compressed'] as const;
const TYPES: ValueType[] = ['i8', 'u8', 'i16', 'u16', 'i32', 'u32', 'i64', 'u64', 'f32', 'f64'];
export const AXES = ['x', 'y', 'z'];

/** Leaves the scanner at the end of the "DATA" line. */
export function readHeader(scanner: Scanner): Header {
  const rest = <Value>(read: () => Value): Value[] => {
    const values: Value[] = [];
    while (scanner.nextWordInLine()) values.push(read());
    return values;
  };
  const words = (): string[] => rest(() => scanner.text().toLowerCase());
  const counts = (): number[] => rest(() => scanner.count('a whole number'));
  const total = (): number => {
    scanner.nextWordInLine();
    return scanner.count('a whole number');
  };

  let names: string[] = [];
  let types: string[] | undefined;
  let sizes: number[] | undefined;
  let repeats: number[] | undefined;
  let width: number | undefined;
  let height = 1;
  let points: number | undefined;
  let viewpoint: Header['viewpoint'] = null;
  for (scanner.nextWord(); !scanner.is('data'); scanner.nextWord()) {
    if (scanner.is('fields') || scanner.is('columns')) names = words();
    else if (scanner.is('type')) types = words();
    else if (scanner.is('size')) sizes = counts();
    else if (scanner.is('count')) repeats = counts();
    else if (scanner.is('width')) width = total();
    else if (scanner.is('height')) height = total();
    else if (scanner.is('points')) points = total();
    else if (scanner.is('viewpoint')) viewpoint = readViewpoint(scanner);
    else if (!scanner.is('version') && !scanner.startsWith('#')) {
      throw scanner.unexpected('a line of a PCD header, such as FIELDS or DATA');
    }
    scanner.skipLine();
  }
  scanner.nextWordInLine();
  const encoding = ENCODINGS.find((known) => known === scanner.text().toLowerCase());
  if (!encoding) throw scanner.unexpected(ENCODINGS.join(' or '));
  scanner.skipLine();

  const refuse = (problem: string): never => {
    throw scanner.error(`the header ${problem}. Export the cloud again.`);
  };
  for (const [keyword, list] of Object.entries({ SIZE: sizes, TYPE: types, COUNT: repeats })) {
    if (!list || list.length === names.length) continue;
    refuse(`has ${names.length} FIELDS, but ${list.length} values for ${keyword}`);
  }
  const fields = names.map((name, i): Field => {
    const [letter, bytes] = [types?.[i] ?? 'f', sizes?.[i] ?? 4];
    const type =
      TYPES.find((known) => known === `${letter}${8 * bytes}`) ??
      refuse(`gives ${describe(name)} the TYPE ${describe(letter)} and the SIZE ${bytes}`);
    return { name, type, bytes, count: repeats?.[i] ?? 1 };
  });
  for (const axis of AXES) {
    const field = fields.find(({ name }) => name === axis) ?? refuse(`has no field ${axis}`);
    if (field.count !== 1) refuse(`gives ${axis} a COUNT of ${field.count}`);
  }
  points ??= (width ?? refuse('has neither POINTS nor WIDTH')) * height;
  if (width && height && width * height !== points) {
    refuse(`has ${points} POINTS, but a WIDTH of ${width} and a HEIGHT of ${height}`);
  }
  return { encoding, fields, points, viewpoint };
}

function readViewpoint(scanner: Scanner): Header['viewpoint'] {
  const [x, y, z, w, i, j, k] = Array.from({ length: 7 }, () => {
    scanner.nextWordInLine();
    return scanner.coordinate();
  });
  return { position: { x, y, z }, rotation: { x: i, y: j, z: k, w } };
}
