import { homedir } from 'node:os';
import { InvalidArgumentError } from 'commander';
import { Refusal } from './exit-status.js';
import { UNITS, withoutRounding } from './units.js';

export interface Length {
  value: number;
  /** Null for a bare number, which is in the report's unit. */
  metersPerUnit: number | null;
}

export type IgnoreRule = string | [string, string];

const QUANTITY = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*(\p{L}*)$/u;
const COUNT_SUFFIXES = new Map([
  ['', 1],
  ['k', 1e3],
  ['m', 1e6],
  ['g', 1e9],
]);
const BYTE_SUFFIXES = new Map([
  ...COUNT_SUFFIXES,
  ['kb', 1e3],
  ['mb', 1e6],
  ['gb', 1e9],
  ['kib', 2 ** 10],
  ['mib', 2 ** 20],
  ['gib', 2 ** 30],
]);

/** A number that is not negative, and its suffix in lower case. */
function parseQuantity(text: string, expected: string): [number, string] {
  if (/\d,\d/.test(text)) {
    throw new InvalidArgumentError(
      `A decimal comma cannot be told from a thousands separator. ${expected}`,
    );
  }
  const [, digits, suffix] = QUANTITY.exec(text.trim().toLowerCase()) ?? [];
  const value = Number(digits);
  if (!Number.isFinite(value)) throw new InvalidArgumentError(expected);
  if (value < 0) throw new InvalidArgumentError(`It cannot be negative. ${expected}`);
  return [Math.abs(value), suffix];
}

export function parseLength(text: string): Length {
  const [value, suffix] = parseQuantity(text, 'Give a length such as 0.5 or 5mm.');
  // The micro sign and the Greek letter look the same.
  const metersPerUnit = suffix === '' ? null : UNITS.get(suffix.replace(/^[\u00b5\u03bc]/, 'u'));
  if (metersPerUnit === undefined) {
    throw new InvalidArgumentError(`The units are ${[...UNITS.keys()].join(', ')}.`);
  }
  return { value, metersPerUnit };
}

/** The length in the report's unit. */
export function resolveLength(length: Length, flag: string, metersPerUnit: number | null): number {
  if (length.metersPerUnit === null) return length.value;
  if (metersPerUnit === null) {
    throw new Refusal(
      `${flag} has a unit, but the model declares none to convert it to. ` +
        'Give a bare number, in the units of its coordinates.',
    );
  }
  return withoutRounding((length.value * length.metersPerUnit) / metersPerUnit);
}

function parseWhole(text: string, suffixes: ReadonlyMap<string, number>, examples: string): number {
  const expected = `Give a whole number above zero, such as ${examples}.`;
  const [value, suffix] = parseQuantity(text, expected);
  const factor = suffixes.get(suffix) ?? NaN;
  const whole = factor === 1 ? value : Math.round(value * factor);
  if (!Number.isSafeInteger(whole) || whole < 1) throw new InvalidArgumentError(expected);
  return whole;
}

export const parseCount = (text: string): number =>
  parseWhole(text, COUNT_SUFFIXES, '20000 or 80M');
export const parseBytes = (text: string): number =>
  parseWhole(text, BYTE_SUFFIXES, '500MB or 3GiB');
export const parseThreads = (text: string): number => parseWhole(text, new Map([['', 1]]), '4');

export function parseSeed(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 4294967295.');
}

/** Metres in the unit. */
export function parseUnit(text: string): number {
  const size = UNITS.get(text.toLowerCase());
  if (size !== undefined) return size;
  throw new InvalidArgumentError(`The units are ${[...UNITS.keys()].join(', ')}.`);
}

export function addPackage(text: string, packages: string[][] = []): string[][] {
  const [, name, folder] = /^([^=/]+?):?=(.+)$/s.exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError('Give a name and a folder, as in arm_description=../arm.');
  // A shell does not expand a tilde in the middle of an argument.
  return [...packages, [name, folder.replace(/^~(?=\/|$)/, homedir)]];
}

export function addIgnoreRule(text: string, rules: IgnoreRule[] = []): IgnoreRule[] {
  // Colons and commas are common in part names, so neither can divide a pair.
  const patterns = text.split(' vs ');
  if (patterns.length > 2 || patterns.includes('')) {
    throw new InvalidArgumentError('Give one pattern, or two as in "Bolt* vs Plate*".');
  }
  return [...rules, patterns.length === 2 ? [patterns[0], patterns[1]] : text];
}

/** A forgotten name would otherwise swallow the next argument, and could overwrite a model. */
export function parseOutputPath(path: string): string {
  if (path === '' || path.startsWith('-')) {
    throw new InvalidArgumentError('Give the name of the file to write.');
  }
  if (
    /\.(stl|obj|ply|off|3mf|gltf|glb|dae|zae|ifc|ifczip|step|stp|stpz|iges|igs|urdf|xacro)(\.gz)?$/i.test(
      path,
    )
  ) {
    throw new InvalidArgumentError(
      'That is the name of a model. Give the name of the file to write.',
    );
  }
  return path;
}
