import { describe, SolidhitError } from '../math/errors.js';
import { MAX_MAGNITUDE } from '../math/vectors.js';
import { allocate } from './allocate.js';
import { MAX_VERTICES } from './limits.js';
import { builtInType, hasArray, invalidGeometry, requireFlatArray } from './number-array.js';

/**
 * Vertices as x, y, z numbers, or interleaved or quantised as in a three.js attribute. Float64
 * input keeps its precision.
 */
export type Positions =
  | ArrayLike<number>
  | {
      /** The numbers. */
      array: ArrayLike<number>;
      /** Array elements from one vertex to the next. Default: 3. */
      stride?: number;
      /** Array elements before the first vertex. Default: 0. */
      offset?: number;
      /** Whether integers stand for 0..1 or, if signed, -1..1. Default: false. */
      normalized?: boolean;
    };

/** The object form of Positions, with the fields by which three.js attributes give their layout. */
interface Attribute {
  array: unknown;
  stride?: unknown;
  offset?: unknown;
  normalized?: unknown;
  itemSize?: unknown;
  data?: { stride?: unknown } | null;
  isFloat16BufferAttribute?: unknown;
}

interface Layout {
  array: ArrayLike<unknown>;
  /** What messages call the array. */
  name: string;
  stride: number;
  offset: number;
  /** From a stored number to a coordinate, where they differ. */
  decode?: (stored: number) => number;
}

/** The stored value that stands for 1 in a normalized array. */
const NORMALIZED_ONE: Partial<Record<string, number>> = {
  Int8Array: 0x7f,
  Uint8Array: 0xff,
  Uint8ClampedArray: 0xff,
  Int16Array: 0x7fff,
  Uint16Array: 0xffff,
  Int32Array: 0x7fffffff,
  Uint32Array: 0xffffffff,
};

/**
 * A validated, packed xyz copy, with no negative zero. Messages call the argument `name`. The copy
 * is made in `room` if it fits there.
 */
export function readPositions(
  positions: Positions,
  name: string,
  room?: ArrayBufferLike,
): Float64Array {
  const layout = layoutOf(positions, name);
  const length = 3 * countVertices(layout);
  const fits = room !== undefined && room.byteLength >= length * Float64Array.BYTES_PER_ELEMENT;
  return copyCoordinates(
    layout,
    fits ? new Float64Array(room, 0, length) : allocate(Float64Array, length),
  );
}

/** As `readPositions`, but a point may have a NaN, and then becomes all NaN. */
export function readCloudPositions(positions: Positions, name: string): Float64Array {
  const layout = layoutOf(positions, name);
  const { array, stride, offset, decode } = layout;
  const packed = allocate(Float64Array, 3 * countVertices(layout));
  if (isPacked(layout, packed.length)) {
    packed.set(array as ArrayLike<number>);
    if (normalizeCloud(packed)) return packed;
  }
  for (let at = 0, start = offset; at < packed.length; at += 3, start += stride) {
    let isSkipped = false;
    let badAxis = -1;
    for (let axis = 0; axis < 3; axis++) {
      const stored = array[start + axis];
      if (typeof stored !== 'number') throw badCoordinate(layout, at / 3, axis, stored);
      const value = decode ? decode(stored) : stored;
      if (Number.isNaN(value)) isSkipped = true;
      else if (Math.abs(value) > MAX_MAGNITUDE) badAxis = axis;
      packed[at + axis] = value + 0;
    }
    if (isSkipped) packed[at] = packed[at + 1] = packed[at + 2] = NaN;
    else if (badAxis >= 0) throw badCoordinate(layout, at / 3, badAxis, packed[at + badAxis]);
  }
  return packed;
}

/** As `normalizeInRange`, with NaN spread over each point that has one. */
function normalizeCloud(points: Float64Array): boolean {
  const limit = MAX_MAGNITUDE;
  for (let at = 0; at < points.length; at += 3) {
    const size = Math.abs(points[at]) + Math.abs(points[at + 1]) + Math.abs(points[at + 2]);
    if (size > limit) return false;
    const zeroOrNaN = 0 * size;
    points[at] += zeroOrNaN;
    points[at + 1] += zeroOrNaN;
    points[at + 2] += zeroOrNaN;
  }
  return true;
}

/** Whether it is a typed array of these coordinates and no more. */
function isPacked({ array, stride, offset, decode }: Layout, length: number): boolean {
  return (
    ArrayBuffer.isView(array) && array.length === length && offset === 0 && stride === 3 && !decode
  );
}

function layoutOf(positions: Positions, name: string): Layout {
  return hasArray(positions)
    ? attributeLayout(positions, name)
    : { array: requireFlatArray(positions, name), name, stride: 3, offset: 0 };
}

function attributeLayout(attribute: Attribute, name: string): Layout {
  const array = requireFlatArray(attribute.array, `${name}.array`);
  const itemSize = requireInteger(attribute.itemSize ?? 3, 3, `${name}.itemSize`);
  const stride = attribute.stride ?? attribute.data?.stride ?? itemSize;
  return {
    array,
    name: `${name}.array`,
    stride: requireInteger(stride, 3, `${name}.stride`),
    offset: requireInteger(attribute.offset ?? 0, 0, `${name}.offset`),
    decode: chooseDecoder(attribute, name),
  };
}

function requireInteger(value: unknown, least: number, name: string): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= least) return value;
  throw invalidGeometry(
    `${name} is ${describe(value)}; it must be a whole number of array elements, ` +
      `at least ${least}.`,
  );
}

function chooseDecoder(attribute: Attribute, name: string): Layout['decode'] {
  const type = builtInType(attribute.array);
  const normalized = attribute.normalized ?? false;
  if (typeof normalized !== 'boolean') {
    throw invalidGeometry(
      `${name}.normalized is ${describe(normalized)}; it must be true or false.`,
    );
  }
  // Older three.js releases keep half floats as their bits.
  if (attribute.isFloat16BufferAttribute && type === 'Uint16Array') return decodeHalfFloat;
  if (!normalized) return undefined;
  const one = NORMALIZED_ONE[type];
  if (one === undefined) {
    throw invalidGeometry(
      `${name}.normalized is true, but the type of ${name}.array is ${type}; ` +
        'only an integer typed array can be normalized.',
    );
  }
  // Signed types have one more negative value than positive, and glTF clamps it.
  return (stored) => Math.max(stored / one, -1);
}

function decodeHalfFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  return sign * (0x400 + fraction) * 2 ** (exponent - 25);
}

function countVertices({ array, name, stride, offset }: Layout): number {
  if (array.length === 0) return 0;
  if (offset > array.length) {
    throw invalidGeometry(
      `The offset ${offset} is past the end of ${name} (length ${array.length}); ` +
        'it counts array elements, not bytes.',
    );
  }
  const count = Math.ceil((array.length - offset) / stride);
  if (count > MAX_VERTICES) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `${name} has ${count} vertices and the limit is ${MAX_VERTICES}; split the mesh.`,
    );
  }
  // The last vertex needs its coordinates, but not the rest of its stride.
  const lastValues = array.length - offset - (count - 1) * stride;
  if (lastValues < 3) {
    const expected =
      stride === 3 && offset === 0
        ? 'the length must be a multiple of 3'
        : `check the stride (${stride}) and offset (${offset})`;
    throw invalidGeometry(
      `${name} has length ${array.length}, which leaves vertex ${count - 1} with ` +
        `${lastValues} of its 3 coordinates; ${expected}.`,
    );
  }
  return count;
}

function copyCoordinates(layout: Layout, packed: Float64Array): Float64Array {
  const { array, stride, offset, decode } = layout;
  const vertexCount = packed.length / 3;
  if (isPacked(layout, packed.length)) {
    // The engine's own copy is several times faster than a loop that has seen many array types.
    packed.set(array as ArrayLike<number>);
    if (normalizeInRange(packed)) return packed;
  }
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const start = offset + vertex * stride;
    for (let axis = 0; axis < 3; axis++) {
      const stored = array[start + axis];
      if (typeof stored !== 'number') throw badCoordinate(layout, vertex, axis, stored);
      const value = decode ? decode(stored) : stored;
      if (!(Math.abs(value) <= MAX_MAGNITUDE)) throw badCoordinate(layout, vertex, axis, value);
      packed[3 * vertex + axis] = value + 0; // -0 + 0 is 0.
    }
  }
  return packed;
}

/** Clears negative zeros. Stops, and returns false, at a coordinate that is not allowed. */
function normalizeInRange(coordinates: Float64Array): boolean {
  const limit = MAX_MAGNITUDE;
  for (let i = 0; i < coordinates.length; i++) {
    const size = Math.abs(coordinates[i]);
    if (!(size <= limit)) return false;
    if (size === 0) coordinates[i] = 0;
  }
  return true;
}

function badCoordinate(
  { name, stride, offset }: Layout,
  vertex: number,
  axis: number,
  value: unknown,
): SolidhitError {
  const place = `${name}[${offset + vertex * stride + axis}] (${'xyz'[axis]} of vertex ${vertex})`;
  if (!Number.isFinite(value)) {
    return invalidGeometry(`${place} is ${describe(value)}; coordinates must be finite numbers.`);
  }
  return new SolidhitError(
    'LIMIT_EXCEEDED',
    `${place} is ${describe(value)}; coordinates must lie within ±${MAX_MAGNITUDE}.`,
  );
}
