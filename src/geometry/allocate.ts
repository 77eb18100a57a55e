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
