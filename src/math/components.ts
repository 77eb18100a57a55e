// Copies the numbers of the caller's vectors and quaternions, without making garbage.
//
// V8 compiles a read for up to four layouts of object or array. Once one place in the source has met
// more, or any frozen array, it boxes every number that it reads, for good. So each common form is
// read in a place of its own, and all the rest in one that may box. The look-alike functions below must
// stay apart: closures share their history, and so do one function's reads of the same property.
import { isArrayLike } from './errors.js';

type Named = Readonly<
  Partial<Record<'x' | 'y' | 'z' | 'w' | 'isVector3' | 'isQuaternion', unknown>>
>;

const VECTOR_KEYS = ['x', 'y', 'z'];
const QUATERNION_KEYS = ['x', 'y', 'z', 'w'];

/** Small enough that an engine always inlines it, and so does not box the argument. */
const number = (value: unknown): number => (typeof value === 'number' ? value : NaN);

export function isFloatArray(value: unknown): value is Float32Array | Float64Array {
  return (
    ArrayBuffer.isView(value) && (value instanceof Float64Array || value instanceof Float32Array)
  );
}

export function isPlainArray(value: object): value is unknown[] {
  return Array.isArray(value) && value.constructor === Array && Object.isExtensible(value);
}

/** Whether it is a plain object with just these keys, in this order. */
export function isLiteral(value: object, keys: readonly string[]): boolean {
  if (value.constructor !== Object) return false;
  let count = 0;
  for (const key in value) if (count === keys.length || key !== keys[count++]) return false;
  return count === keys.length;
}

function copyElements(
  source: ArrayLike<unknown>,
  count: number,
  out: Float64Array,
  at: number,
): boolean {
  if (source.length !== count) return false;
  if (isFloatArray(source)) {
    for (let i = 0; i < count; i++) out[at + i] = source[i];
  } else if (isPlainArray(source)) {
    for (let i = 0; i < count; i++) {
      // Two stores, as a choice of two values would be boxed if the array could have holes.
      const value = source[i];
      if (typeof value === 'number') out[at + i] = value;
      else out[at + i] = NaN;
    }
  } else {
    for (let i = 0; i < count; i++) out[at + i] = number(source[i]);
  }
  return true;
}

/** Writes NaN for what is not a number. False for an array of the wrong length. */
export function copyVector(v: Named | ArrayLike<unknown>, out: Float64Array, at: number): boolean {
  if (isArrayLike(v)) return copyElements(v, 3, out, at);
  if (v.isVector3) copyThreeVector(v, out, at);
  else if (isLiteral(v, VECTOR_KEYS)) copyLiteralVector(v, out, at);
  else copyOtherVector(v, out, at);
  return true;
}

function copyThreeVector(v: Named, out: Float64Array, at: number): void {
  out[at] = number(v.x);
  out[at + 1] = number(v.y);
  out[at + 2] = number(v.z);
}

function copyLiteralVector(v: Named, out: Float64Array, at: number): void {
  out[at] = number(v.x);
  out[at + 1] = number(v.y);
  out[at + 2] = number(v.z);
}

function copyOtherVector(v: Named, out: Float64Array, at: number): void {
  out[at] = number(v.x);
  out[at + 1] = number(v.y);
  out[at + 2] = number(v.z);
}

/** As `copyVector`. */
export function copyQuaternion(
  q: Named | ArrayLike<unknown>,
  out: Float64Array,
  at: number,
): boolean {
  if (isArrayLike(q)) return copyElements(q, 4, out, at);
  if (q.isQuaternion) copyThreeQuaternion(q, out, at);
  else if (isLiteral(q, QUATERNION_KEYS)) copyLiteralQuaternion(q, out, at);
  else copyOtherQuaternion(q, out, at);
  return true;
}

function copyThreeQuaternion(q: Named, out: Float64Array, at: number): void {
  out[at] = number(q.x);
  out[at + 1] = number(q.y);
  out[at + 2] = number(q.z);
  out[at + 3] = number(q.w);
}

function copyLiteralQuaternion(q: Named, out: Float64Array, at: number): void {
  out[at] = number(q.x);
  out[at + 1] = number(q.y);
  out[at + 2] = number(q.z);
  out[at + 3] = number(q.w);
}

function copyOtherQuaternion(q: Named, out: Float64Array, at: number): void {
  out[at] = number(q.x);
  out[at + 1] = number(q.y);
  out[at + 2] = number(q.z);
  out[at + 3] = number(q.w);
}
