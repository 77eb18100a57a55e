import { SolidhitError } from '../math/errors.js';

export interface TypedArrayType<T> {
  new (length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A zero-filled typed array, or OUT_OF_MEMORY in place of the engine's RangeError. */
export function allocate<T>(Type: TypedArrayType<T>, length: number): T {
  try {
    return new Type(length);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new SolidhitError(
      'OUT_OF_MEMORY',
      `Could not allocate ${length * Type.BYTES_PER_ELEMENT} bytes; ` +
        'dispose of shapes you no longer need, or use a smaller mesh.',
      { cause },
    );
  }
}

/** As `slice`, but never shared with another thread, and with `allocate`'s error. */
export function copyOf<T extends Uint8Array | Uint32Array>(
  Type: TypedArrayType<T>,
  array: ArrayLike<number>,
): T {
  const copy = allocate(Type, array.length);
  copy.set(array);
  return copy;
}

/** The same values, in an array of at least this length. */
export function grown<T extends Uint8Array | Uint32Array | Int32Array | Float64Array>(
  Type: TypedArrayType<T>,
  array: T,
  length: number,
): T {
  if (array.length >= length) return array;
  const larger = allocate(Type, Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** The lists end to end. If only one has anything in it, that one is returned and not a copy. */
export function concatenate<T extends Uint8Array | Uint32Array>(
  Type: TypedArrayType<T>,
  lists: T[],
): T {
  const filled = lists.filter((list) => list.length > 0);
  if (filled.length === 1) return filled[0];
  const length = filled.reduce((sum, list) => sum + list.length, 0);
  const whole = allocate(Type, length);
  let at = 0;
  for (const list of filled) {
    whole.set(list, at);
    at += list.length;
  }
  return whole;
}
