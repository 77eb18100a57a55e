import { copyVector } from './components.js';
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

/** The slow check behind each reader's quick one. `copied` is what that one read of `source`. */
export function checkComponents(source: object, copied: Float64Array, place: Place): void {
  const isList = isArrayLike(source);
  copied.forEach((value, i) => {
    const key = isList ? i : 'xyzw'[i];
    const name = place.name + (isList ? `[${key}]` : `.${key}`);
    // A NaN may stand for what is no number at all, which the message should show.
    if (Number.isNaN(value)) checkNumber(Reflect.get(source, key), name, place.code);
    checkNumber(value, name, place.code);
  });
}

// The readers pass no number to another function on their way to success, since an engine boxes
// the arguments of any call that it does not inline.

/** Copies a vector's three numbers to `out`, from index `at`. */
export function readVec3(vector: Vec3Like, place: Place, out: Float64Array, at: number): void {
  if (typeof vector !== 'object' || vector === null || !copyVector(vector, out, at)) {
    throw badVector(vector, place);
  }
  if (Math.abs(out[at]) + Math.abs(out[at + 1]) + Math.abs(out[at + 2]) <= MAX_MAGNITUDE) return;
  checkComponents(vector, out.slice(at, at + 3), place);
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
