import { describe, SolidhitError } from './errors.js';
import { MAX_MAGNITUDE } from './vectors.js';

const NO_OPTIONS = Object.freeze({});

export function badOption(name: string, value: unknown, expected: string): SolidhitError {
  return new SolidhitError('INVALID_OPTION', `${name} is ${describe(value)}; pass ${expected}.`);
}

export function readOptions<T extends object>(options: T | undefined): Partial<T> {
  if (options === undefined || options === null) return NO_OPTIONS;
  if (typeof options !== 'object') throw badOption('options', options, 'an object');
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
