// Reading the plain values that rules are made of.
import { describe, isArrayLike } from '../../math/errors.js';
import { nearestName } from '../../math/spelling.js';
import { type Path, RulesError } from './error.js';

export type Fields = Record<string, unknown>;

/** Not a RegExp, a Map or the like, whose lack of keys would read as "all parts". */
export const isFields = (value: unknown): value is Fields =>
  Object.prototype.toString.call(value) === '[object Object]';

/** `storey: 1` is a number to most parsers. */
export const isText = (value: unknown): value is string | number =>
  (typeof value === 'string' && value !== '') || Number.isFinite(value);

function account(value: unknown): string {
  if (value === undefined || value === null || value === '') return 'nothing';
  if (Array.isArray(value)) return value.length ? `a list of ${value.length}` : 'an empty list';
  const isInstance = typeof value === 'object' && !isFields(value) && !isArrayLike(value);
  return isInstance ? `a ${value.constructor?.name}` : describe(value);
}

export function unexpected(value: unknown, path: Path, expected: string): RulesError {
  return new RulesError(path, `expected ${expected}, but found ${account(value)}.`);
}

/** What to write in place of a word that is not one of `known`. */
export function advice(word: string, known: readonly string[]): string {
  const nearest = nearestName(word, known);
  return nearest ? `Did you mean ${describe(nearest)}?` : `Use one of ${known.join(', ')}.`;
}

/** `owner` is what has the keys, such as "a check". */
export function readFields(
  value: unknown,
  path: Path,
  owner: string,
  keys: readonly string[],
): Fields {
  if (!isFields(value)) throw unexpected(value, path, `${owner}, with keys of ${keys.join(', ')}`);
  for (const [key, given] of Object.entries(value)) {
    if (keys.includes(key) || given === undefined) continue;
    throw new RulesError(
      [...path, key],
      `${describe(key)} is not a key of ${owner}. ${advice(key, keys)}`,
    );
  }
  return value;
}

/** The one of `keys` that the fields have. */
export function readChoice<Key extends string>(
  fields: Fields,
  path: Path,
  owner: string,
  keys: readonly Key[],
): Key {
  const [key, second] = keys.filter((each) => fields[each] !== undefined);
  if (key && !second) return key;
  throw new RulesError(
    second ? [...path, second] : path,
    `${owner} needs exactly one of the keys ${keys.join(', ')}.`,
  );
}

export function readList<Item>(
  value: unknown,
  path: Path,
  expected: string,
  readItem: (item: unknown, path: Path) => Item,
): Item[] {
  if (!Array.isArray(value)) throw unexpected(value, path, expected);
  return Array.from(value, (item: unknown, i) => readItem(item, [...path, i]));
}

/** An item, or a list of at least one. */
export function readOneOrMore<Item>(
  value: unknown,
  path: Path,
  readItem: (item: unknown, path: Path) => Item,
): Item[] {
  const isList = Array.isArray(value) && value.length > 0;
  return isList ? readList(value, path, 'a list', readItem) : [readItem(value, path)];
}

/** The command reads every scalar of a file as text, so that `storey: 01` keeps its zero. */
export function readBoolean(value: unknown, path: Path): boolean {
  if (value === undefined) return false;
  const text = typeof value === 'boolean' ? String(value) : value;
  if (typeof text === 'string' && /^(true|false)$/i.test(text)) return /^t/i.test(text);
  throw unexpected(value, path, 'true or false');
}
