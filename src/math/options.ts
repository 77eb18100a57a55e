import { describe, SolidhitError } from './errors.js';
import { nearestName } from './spelling.js';
import { MAX_MAGNITUDE } from './vectors.js';

const NO_OPTIONS = Object.freeze({});

export function badOption(name: string, value: unknown, expected: string): SolidhitError {
  return new SolidhitError('INVALID_OPTION', `${name} is ${describe(value)}; pass ${expected}.`);
}

type KeyList<T> = readonly (keyof T & string)[];

/** Makes tsc refuse a list that lacks a key of T, and name it. */
type Complete<T, Keys extends KeyList<T>> = Keys &
  Record<Exclude<keyof T, Keys[number]>, 'missing'>;

/** Listing the keys of a long one would take long. */
export const isList = (value: unknown): boolean =>
  Array.isArray(value) || ArrayBuffer.isView(value);

function unknownKey(key: string, owner: string, known: readonly string[]): SolidhitError {
  const nearest = nearestName(key, known);
  const advice = nearest ? `did you mean ${nearest}?` : `it takes ${known.join(', ')}.`;
  return new SolidhitError('INVALID_OPTION', `${owner} has no option ${describe(key)}; ${advice}`);
}

/**
 * Refuses a key that is neither known nor in `ignored`. One that holds undefined asks for nothing,
 * and passes. It allocates nothing, so a hot call need only keep its list in a constant.
 */
export function checkKeys<T extends object, const Keys extends KeyList<T>>(
  given: T,
  owner: string,
  known: Complete<T, Keys>,
  ignored: object = NO_OPTIONS,
): void {
  if (typeof given !== 'object' || given === null || isList(given)) {
    throw badOption(`${owner}: options`, given, 'an object');
  }
  for (const key in given) {
    // This takes half the time of `includes`, or of a lookup by name.
    let i = 0;
    while (i < known.length && known[i] !== key) i++;
    if (i < known.length || key in ignored || given[key] === undefined) continue;
    throw unknownKey(key, owner, known);
  }
}

/** Options that may be left out altogether. */
export function readOptions<T extends object, const Keys extends KeyList<T>>(
  options: T | undefined,
  owner: string,
  known: Complete<T, Keys>,
): Partial<T> {
  if (options === undefined || options === null) return NO_OPTIONS;
  checkKeys<T, Keys>(options, owner, known);
  return options;
}

/** An upper limit: zero or more, and Infinity when there is none. */
export function readLimit(value: number | undefined, name: string): number {
  if (value === undefined) return Infinity;
  if (typeof value !== 'number' || !(value >= 0))
    throw badOption(name, value, 'a number from 0 up');
  return value;
}

export function readCountLimit(value: number | undefined, name: string): number {
  const limit = readLimit(value, name);
  if (limit !== Math.floor(limit)) throw badOption(name, value, 'a whole number');
  return limit;
}

export function checkWholeNumber(value: number, name: string, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw badOption(name, value, `a whole number from ${least} to ${most}`);
}

/** A function that may be left out. */
export function checkCallback(value: unknown, name: string, expected: string): void {
  if (value !== undefined && typeof value !== 'function') throw badOption(name, value, expected);
}

export function readFlag(value: boolean | undefined, name: string): boolean | undefined {
  if (value === undefined || typeof value === 'boolean') return value;
  throw badOption(name, value, 'true or false');
}

/** A length from zero up that, unlike a limit, is finite. */
export function readLength(value: number | undefined, name: string, fallback: number): number {
  if (value === undefined) return fallback;
  if (typeof value === 'number' && value >= 0 && value <= MAX_MAGNITUDE) return value;
  throw badOption(name, value, `a number from 0 to ${MAX_MAGNITUDE}`);
}

export function checkOut(out: object): void {
  if (typeof out !== 'object' || out === null || Object.isFrozen(out)) {
    throw badOption('out', out, 'an earlier result that is not frozen');
  }
}
