import { CUT_SHORT, type ReadContext } from '../context.js';
import { asText, isPadding, viewOf, withoutByteOrderMark } from '../encoding.js';
import { BinaryValues, binaryStart, fitsFloat32, LEAST_TEXT_BYTES } from '../ply/values.js';
import { Scanner } from '../scanner.js';
import type { PointSet } from '../types.js';
import { AXES, type Field, type Header, readHeader } from './header.js';
import { GREATEST_LZF_EXPANSION, unpackLzf } from './lzf.js';

/** The packed size and the unpacked one. */
const SIZES_BYTES = 8;

type Points = PointSet['points'];

/** Every point of a PCD file, those with a NaN too. */
export function readPcd(
  bytes: Uint8Array,
  context: ReadContext,
): Pick<PointSet, 'points' | 'viewpoint'> {
  const unmarked = withoutByteOrderMark(bytes);
  const text = asText(bytes) ?? unmarked;
  const scanner = new Scanner(text, context);
  const header = readHeader(scanner);
  const { encoding, viewpoint } = header;
  if (encoding === 'ascii') {
    return { points: readText(header, scanner, text.length - scanner.end), viewpoint };
  }
  const body = unmarked.subarray(binaryStart(unmarked, scanner.end));
  const read = encoding === 'binary' ? readBinary : readCompressed;
  return { points: read(header, body, context), viewpoint };
}

const valuesOf = (fields: Field[]): number => fields.reduce((sum, { count }) => sum + count, 0);
const bytesOf = (fields: Field[]): number =>
  fields.reduce((sum, { bytes, count }) => sum + bytes * count, 0);

/** Writers differ on whether padding that the header names is in text and in compressed data. */
const withoutPadding = (fields: Field[]): Field[] => fields.filter(({ name }) => name !== '_');

/** For each axis, its field and those before it. */
const axesOf = (fields: Field[]): { field: Field; before: Field[] }[] =>
  AXES.map((axis) => fields.findIndex(({ name }) => name === axis)).map((i) => ({
    field: fields[i],
    before: fields.slice(0, i),
  }));

const tooMany = (points: number): string =>
  `the header gives ${points} points, more than the rest of the file can hold. ${CUT_SHORT}`;

function readText({ fields, points: count }: Header, scanner: Scanner, available: number): Points {
  const unpadded = withoutPadding(fields);
  if (count * valuesOf(unpadded) * LEAST_TEXT_BYTES > available)
    throw scanner.error(tooMany(count));
  const start = scanner.end;
  let words = 0;
  for (let more = scanner.nextWord(); more; more = scanner.nextWordInLine()) words++;
  scanner.end = start;
  const layout = words === valuesOf(unpadded) ? unpadded : fields;
  const width = valuesOf(layout);
  const columns = axesOf(layout).map(({ before }) => valuesOf(before));

  const points = new Float64Array(3 * count);
  for (let point = 0; point < count; point++) {
    for (let column = 0; column < width; column++) {
      const found = column === 0 ? scanner.nextWord() : scanner.nextWordInLine();
      if (!found) throw scanner.unexpected(`${width} values for each of ${count} points`);
      const axis = columns.indexOf(column);
      if (axis >= 0) points[3 * point + axis] = scanner.coordinateOrNaN();
    }
    if (scanner.nextWordInLine()) throw scanner.unexpected(`only ${width} values for a point`);
  }
  if (scanner.nextWord()) throw scanner.unexpected(`the end of the file after ${count} points`);
  return points;
}

function readBinary({ fields, points }: Header, body: Uint8Array, context: ReadContext): Points {
  const stride = bytesOf(fields);
  if (points * stride > body.length) throw context.error(tooMany(points));
  // PCL fills the file's last page with zeros.
  const rest = body.subarray(points * stride);
  if (!isPadding(rest)) {
    throw context.error(`${rest.length} bytes follow the header's ${points} points. ${CUT_SHORT}`);
  }
  return gather(body, fields, points, context, (before) => [bytesOf(before), stride]);
}

/** Unpacked, the data has all the values of one field, and then all of the next. */
function readCompressed(header: Header, body: Uint8Array, context: ReadContext): Points {
  const { points } = header;
  if (points === 0 && isPadding(body)) return new Float32Array(0);
  if (body.length < SIZES_BYTES) throw context.error(tooMany(points));
  const [packedSize, size] = [0, 4].map((at) => viewOf(body).getUint32(at, true));
  const packed = body.subarray(SIZES_BYTES, SIZES_BYTES + packedSize);
  const layouts = [header.fields, withoutPadding(header.fields)];
  const fields = layouts.find((layout) => points * bytesOf(layout) === size);
  if (!fields) {
    throw context.error(
      `the header's ${points} points take ${points * bytesOf(header.fields)} bytes, ` +
        `but the data is said to unpack to ${size}. ${CUT_SHORT}`,
    );
  }
  if (packed.length < packedSize || size > GREATEST_LZF_EXPANSION * packedSize) {
    throw context.error(tooMany(points));
  }
  context.checkBytes(size);
  const data = unpackLzf(packed, size);
  if (!data) throw context.error(`the compressed data is not valid. ${CUT_SHORT}`);
  return gather(data, fields, points, context, (before, { bytes }) => [
    points * bytesOf(before),
    bytes,
  ]);
}

function gather(
  data: Uint8Array,
  fields: Field[],
  count: number,
  context: ReadContext,
  locate: (before: Field[], field: Field) => [first: number, stride: number],
): Points {
  const axes = axesOf(fields);
  const Storage = axes.every(({ field }) => fitsFloat32(field)) ? Float32Array : Float64Array;
  const points = new Storage(3 * count);
  const values = new BinaryValues(data, 0, true, context);
  axes.forEach(({ field, before }, axis) => {
    const [first, stride] = locate(before, field);
    for (let point = 0; point < count; point++) {
      values.offset = first + stride * point;
      points[3 * point + axis] = values.coordinate(field);
    }
  });
  return points;
}
