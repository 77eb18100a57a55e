// Copies the numbers of the caller's vectors and quaternions, without making garbage.
//
// V8 compiles a read for up to four layouts of object or array. Once one place in the source has met
// more, or any frozen array, it boxes every number that it reads, for good. So each common form has
// a copier of its own, which is written out because closures would share their history, and all the
// rest go to one that may box.
import { isArrayLike } from './errors.js';

type Copier<Source> = (source: Source, out: Float64Array, at: number) => void;
type Named = Readonly<Record<'x' | 'y' | 'z' | 'w', unknown>>;

interface Copiers {
  /** The keys of a literal. */
  keys: readonly string[];
  three: Copier<Named>;
  literal: Copier<Named>;
  other: Copier<Named>;
}

/** Small enough that an engine always inlines it, and so does not box the argument. */
const number = (value: unknown): number => (typeof value === 'number' ? value : NaN);

// prettier-ignore
export const VECTOR: Copiers = {
  keys: ['x', 'y', 'z'],
  three(v, out, at) {
    out[at] = number(v.x); out[at + 1] = number(v.y); out[at + 2] = number(v.z);
  },
  literal(v, out, at) {
    out[at] = number(v.x); out[at + 1] = number(v.y); out[at + 2] = number(v.z);
  },
  other(v, out, at) {
    out[at] = number(v.x); out[at + 1] = number(v.y); out[at + 2] = number(v.z);
  },
};

// prettier-ignore
export const QUATERNION: Copiers = {
  keys: ['x', 'y', 'z', 'w'],
  three(q, out, at) {
    out[at] = number(q.x); out[at + 1] = number(q.y);
    out[at + 2] = number(q.z); out[at + 3] = number(q.w);
  },
  literal(q, out, at) {
    out[at] = number(q.x); out[at + 1] = number(q.y);
    out[at + 2] = number(q.z); out[at + 3] = number(q.w);
  },
  other(q, out, at) {
    out[at] = number(q.x); out[at + 1] = number(q.y);
    out[at + 2] = number(q.z); out[at + 3] = number(q.w);
  },
};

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
): void {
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
}

/** Writes NaN for what is not a number. False for an array of the wrong length. */
export function copyComponents(
  source: object,
  form: Copiers,
  out: Float64Array,
  at: number,
): boolean {
  if (isArrayLike(source)) {
    if (source.length !== form.keys.length) return false;
    copyElements(source, form.keys.length, out, at);
    return true;
  }
  const named = source as Named & { isVector3?: boolean; isQuaternion?: boolean };
  if (isLiteral(named, form.keys)) form.literal(named, out, at);
  else if (form === VECTOR ? named.isVector3 : named.isQuaternion) form.three(named, out, at);
  else form.other(named, out, at);
  return true;
}
