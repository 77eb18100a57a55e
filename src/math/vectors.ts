import { describe, isArrayLike, SolidhitError, type SolidhitErrorCode } from './errors.js';

/** A point or a direction, in a right-handed frame and any length unit. */
export interface Vec3 {
  /** Along the first axis. */
  x: number;
  /** Along the second axis. */
  y: number;
  /** Along the third axis. */
  z: number;
}

/** A rotation, as a unit quaternion. */
export interface Quat extends Vec3 {
  /** The scalar part. */
  w: number;
}

/** `[x, y, z]` or `{ x, y, z }`. */
export type Vec3Like = ArrayLike<number> | Readonly<Vec3>;

/** `[x, y, z, w]` or `{ x, y, z, w }`. Normalised on entry. An Euler is refused. */
export type QuatLike = ArrayLike<number> | Readonly<Quat>;

/** Keeps the cube of a scaled coordinate finite, which exact signs need. */
export const MAX_MAGNITUDE = 1e40;

/** Where a value came from, for messages. Made once, so that reading allocates nothing. */
export interface Place {
  readonly name: string;
  readonly code: SolidhitErrorCode;
}

/** Throws unless the value is a number within MAX_MAGNITUDE. */
export function checkNumber(value: unknown, name: string, code: SolidhitErrorCode): void {
  if (typeof value !== 'number' || !Number.isFinite(value)) {
    throw new SolidhitError(code, `${name} is ${describe(value)}; it must be a finite number.`);
  }
  if (Math.abs(value) > MAX_MAGNITUDE) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `${name} is ${value}, beyond the limit of ${MAX_MAGNITUDE}; use a larger length unit.`,
    );
  }
}

/** The slow check behind each reader's quick one. `source` is what held the values. */
export function checkComponents(values: unknown[], source: object, place: Place): void {
  values.forEach((value, i) => {
    const key = isArrayLike(source) ? `[${i}]` : `.${'xyzw'[i]}`;
    checkNumber(value, place.name + key, place.code);
  });
}

// The readers pass no number to another function on their way to success, since an engine boxes
// the arguments of any call that it does not inline.

/** Copies a vector's three numbers to `out`, from index `at`. */
export function readVec3(vector: Vec3Like, place: Place, out: Float64Array, at: number): void {
  if (typeof vector !== 'object' || vector === null) throw badVector(vector, place);
  if (isArrayLike(vector)) readElements(vector, place, out, at);
  else readProperties(vector, place, out, at);
}

// Apart, so that a program's many kinds of array do not make its objects' numbers be boxed too.

function readElements(
  vector: ArrayLike<number>,
  place: Place,
  out: Float64Array,
  at: number,
): void {
  if (vector.length !== 3) throw badVector(vector, place);
  if (vector instanceof Float64Array || vector instanceof Float32Array) {
    for (let i = 0; i < 3; i++) out[at + i] = vector[i];
  } else {
    for (let i = 0; i < 3; i++) {
      const value = vector[i];
      out[at + i] = typeof value === 'number' ? value : NaN;
    }
  }
  if (isInRange(out, at)) return;
  // What was stored is checked too, in case a getter answers differently this time.
  checkComponents([vector[0], vector[1], vector[2]], vector, place);
  checkComponents([...out.subarray(at, at + 3)], vector, place);
}

function readProperties(vector: Readonly<Vec3>, place: Place, out: Float64Array, at: number): void {
  const { x, y, z } = vector;
  out[at] = typeof x === 'number' ? x : NaN;
  out[at + 1] = typeof y === 'number' ? y : NaN;
  out[at + 2] = typeof z === 'number' ? z : NaN;
  if (!isInRange(out, at)) checkComponents([x, y, z], vector, place);
}

function isInRange(v: Float64Array, at: number): boolean {
  return Math.abs(v[at]) + Math.abs(v[at + 1]) + Math.abs(v[at + 2]) <= MAX_MAGNITUDE;
}

function badVector(value: unknown, place: Place): SolidhitError {
  return new SolidhitError(
    place.code,
    `${place.name} is ${describe(value)}; pass [x, y, z] or { x, y, z }.`,
  );
}

/** As readVec3, into a vector of its own. */
export function readVector(
  vector: Vec3Like,
  name: string,
  code: SolidhitErrorCode = 'INVALID_OPTION',
): Vec3 {
  const numbers = new Float64Array(3);
  readVec3(vector, { name, code }, numbers, 0);
  return { x: numbers[0], y: numbers[1], z: numbers[2] };
}
