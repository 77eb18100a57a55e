/** The kind of a failure. Later releases may add codes. */
export type SolidhitErrorCode =
  | 'INVALID_GEOMETRY'
  | 'INVALID_POSE'
  | 'INVALID_OPTION'
  | 'INVALID_FILE'
  | 'UNSUPPORTED'
  | 'DISPOSED'
  | 'LIMIT_EXCEEDED'
  | 'OUT_OF_MEMORY'
  | 'ABORTED'
  | 'WORKER_FAILED';

/** The only error solidhit throws. The library stays usable after it. */
export class SolidhitError extends Error {
  /** @internal */
  override readonly name: string = 'SolidhitError';
  /** Test this, not the message, whose wording may change. */
  readonly code: SolidhitErrorCode;

  constructor(code: SolidhitErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function hasCode(error: unknown, ...codes: SolidhitErrorCode[]): error is SolidhitError {
  return error instanceof SolidhitError && codes.includes(error.code);
}

/** What to throw again: one of our errors with `place` before its message, or any other as it is. */
export function located(error: unknown, place: string): unknown {
  if (!(error instanceof SolidhitError)) return error;
  return new SolidhitError(error.code, `${place}: ${error.message}`, { cause: error });
}

const LONGEST_QUOTE = 40;

/** A short account of a caller's value, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') {
    const cut = value.length > LONGEST_QUOTE;
    return JSON.stringify(cut ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (isArrayLike(value)) return `an array of length ${value.length}`;
  const keys = Object.keys(value);
  if (keys.length === 0) return 'an object with no keys of its own';
  return `an object with keys ${keys.slice(0, 6).join(', ')}${keys.length > 6 ? ', …' : ''}`;
}

/** three.js vectors have a `length` too, but theirs is a method. */
export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    typeof (value as { length?: unknown }).length === 'number'
  );
}
