// Reads an earlier report: the command's JSON of any release, or the result of `findClashes`.
import { describe, SolidhitError } from '../math/errors.js';
import type { Vec3 } from '../math/vectors.js';
import type { Relation } from '../query/classify.js';
import type { ClashStatus, NamedPart, ResolvedClash } from './types.js';

export interface BaselinePart {
  identity: NamedPart;
  /** False for a part that only an unchecked fault describes. Its namesakes are not known. */
  isListed: boolean;
}

export interface BaselinePair extends Omit<ResolvedClash, 'a' | 'b' | 'key'> {
  /** An index into the baseline's parts. */
  a: number;
  b: number;
  isFault: boolean;
  isAccepted: boolean;
  /** Absent in a report from before there were keys. No two pairs have the same. */
  key?: string;
}

/** An earlier report, checked and copied. */
export interface Baseline {
  parts: readonly BaselinePart[];
  /** Those that it listed, and then those that it handed on as unchecked. */
  pairs: readonly BaselinePair[];
  metersPerUnit: number | null;
}

type Fields = Record<string, unknown>;

const RELATIONS: readonly Relation[] = [
  'overlapping',
  'a-inside-b',
  'b-inside-a',
  'duplicate',
  'apart',
  'touching',
];
const STATUSES: readonly ClashStatus[] = ['new', 'active', 'accepted'];
const TEXT_FIELDS = ['file', 'id', 'type', 'storey', 'parent', 'parentName', 'host'] as const;
const KEY = /^[\w-]{1,64}$/;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function damaged(place: string, value: unknown, expected: string): SolidhitError {
  const found = value === undefined ? 'missing' : describe(value);
  return new SolidhitError('INVALID_OPTION', `${place} is ${found}; it must be ${expected}.`);
}

function readFields(value: unknown, place: string): Fields {
  if (isFields(value)) return value;
  throw damaged(place, value, 'an object');
}

function readList<T>(
  value: unknown,
  place: string,
  read: (item: unknown, place: string) => T,
): T[] {
  if (!Array.isArray(value)) throw damaged(place, value, 'a list');
  return Array.from(value, (item, i) => read(item, `${place}[${i}]`));
}

/** Tools that rewrite JSON turn an absent field into null. */
function readText(value: unknown, place: string): string | undefined {
  if (typeof value === 'string' || value == null) return value ?? undefined;
  throw damaged(place, value, 'text');
}

function readKey(value: unknown, place: string): string | undefined {
  if (value == null) return undefined;
  if (typeof value === 'string' && KEY.test(value)) return value;
  throw damaged(place, value, 'a key, as the report gave it');
}

function readSize(value: unknown, place: string): number {
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value;
  throw damaged(place, value, 'a number from 0 up');
}

function readChoice<T>(value: unknown, place: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw damaged(place, value, `one of ${choices.map(describe).join(', ')}`);
}

function readPoint(value: unknown, place: string): Vec3 {
  const numbers: unknown = isFields(value) ? [value.x, value.y, value.z] : value;
  if (!Array.isArray(numbers) || numbers.length !== 3 || !numbers.every(Number.isFinite)) {
    throw damaged(place, value, 'three numbers');
  }
  const [x, y, z] = numbers as number[];
  return { x, y, z };
}

function readBox(value: unknown, place: string): BaselinePair['box'] {
  if (value == null) return undefined;
  const { min, max } = readFields(value, place);
  return { min: readPoint(min, `${place}.min`), max: readPoint(max, `${place}.max`) };
}

function readIdentity(value: unknown, place: string): NamedPart {
  const given = readFields(value, place);
  if (typeof given.name !== 'string') throw damaged(`${place}.name`, given.name, 'text');
  const part: NamedPart = { name: given.name };
  for (const field of TEXT_FIELDS) {
    const text = readText(given[field], `${place}.${field}`);
    if (text) part[field] = text;
  }
  if (given.systems != null) {
    part.systems = readList(given.systems, `${place}.systems`, readText).flatMap((s) => s ?? []);
  }
  return part;
}

function readPair(
  value: unknown,
  place: string,
  readPart: (value: unknown, place: string) => number,
  touchingFails: boolean,
): BaselinePair {
  const given = readFields(value, place);
  const [a, b] = [readPart(given.a, `${place}.a`), readPart(given.b, `${place}.b`)];
  const relation = readChoice(given.relation, `${place}.relation`, RELATIONS);
  const group = readKey(given.group, `${place}.group`);
  return {
    a,
    b,
    relation,
    depth: readSize(given.depth, `${place}.depth`),
    distance: readSize(given.distance, `${place}.distance`),
    point: readPoint(given.point, `${place}.point`),
    volume: given.volume == null ? null : readSize(given.volume, `${place}.volume`),
    box: readBox(given.box, `${place}.box`),
    isFault:
      relation !== 'touching' || (given.group === undefined ? touchingFails : group !== undefined),
    isAccepted: readChoice(given.status ?? 'new', `${place}.status`, STATUSES) === 'accepted',
    key: readKey(given.key, `${place}.key`),
    group,
    note: readText(given.note, `${place}.note`),
  };
}

/** Throws what `findClashes` would for this `baseline`, so that it can be refused before models are read. */
export function checkBaseline(baseline: unknown): void {
  readBaseline(baseline);
}

export function readBaseline(given: unknown): Baseline {
  if (!isFields(given) || (given.pairs === undefined && given.parts === undefined)) {
    throw damaged('The baseline', given, 'an earlier clash report, with parts and pairs');
  }
  if (given.version !== undefined && given.version !== 1) {
    throw damaged('baseline.version', given.version, '1, the only one that this release reads');
  }
  const unit = readSize(given.metersPerUnit ?? 0, 'baseline.metersPerUnit');
  const parts = readList(given.parts, 'baseline.parts', readIdentity).map(
    (identity): BaselinePart => ({ identity, isListed: true }),
  );

  const readIndex = (value: unknown, place: string): number => {
    if (typeof value === 'number' && parts[value]) return value;
    throw damaged(place, value, `the index of one of the ${parts.length} parts`);
  };
  const listed = readList(given.pairs, 'baseline.pairs', (pair, place) =>
    readPair(pair, place, readIndex, given.touchingFails === true),
  );

  const textOf = ({ file, id, name }: NamedPart): string => JSON.stringify([file, id, name]);
  const known = new Map(parts.map(({ identity }, i) => [textOf(identity), i]));
  const readDescribed = (value: unknown, place: string): number => {
    const identity = readIdentity(value, place);
    const index = known.get(textOf(identity)) ?? parts.push({ identity, isListed: false }) - 1;
    known.set(textOf(identity), index);
    return index;
  };
  const unchecked = readList(given.unchecked ?? [], 'baseline.unchecked', (pair, place) =>
    readPair(pair, place, readDescribed, true),
  );

  const keys = new Set<string>();
  for (const [list, pairs] of Object.entries({ pairs: listed, unchecked })) {
    for (const [i, { key }] of pairs.entries()) {
      if (key === undefined) continue;
      if (keys.has(key)) throw damaged(`baseline.${list}[${i}].key`, key, "that pair's alone");
      keys.add(key);
    }
  }
  return { parts, pairs: [...listed, ...unchecked], metersPerUnit: unit || null };
}
