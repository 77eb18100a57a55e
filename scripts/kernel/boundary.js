// Spells what a file of kernel/abi exports in TypeScript. Each number is a const of its own, so that
// a bundler inlines those in use and drops the rest.

/** @import { Constant, Enumeration, Layout, Signature, Unit } from './declarations.js' */
/** @typedef {[name: string, value: string | number]} Definition */

/** @type {Record<string, string | undefined>} */
const TYPES = { pointer: 'Address', bool: 'Flag', void: 'void', i64: 'bigint', u64: 'bigint' };

/**
 * A field is given as an index into the view of its own size: `f64` unless its name says otherwise.
 * So a field that changes size breaks the code that reads it at compile time.
 * @type {Record<number, string | undefined>}
 */
const SUFFIXES = { 1: '_BYTE', 4: '_WORD', 8: '' };

/** @param {string} name */
const wordsOf = (name) => name.split(/_|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);

/** @param {string[]} names */
const constantName = (...names) => names.flatMap(wordsOf).join('_').toUpperCase();

/** @param {string} type */
const typeOf = (type) => TYPES[type] ?? 'number';

/** @param {Signature} signature */
function method({ name, parameters, result }) {
  const list = parameters.map((parameter) => `${parameter.name}: ${typeOf(parameter.type)}`);
  return `  ${name}(${list.join(', ')}): ${typeOf(result)};\n`;
}

/**
 * @param {Layout} record
 * @returns {Definition[]}
 */
function fieldsOf({ name, fields }) {
  return fields
    .filter(({ size }) => size in SUFFIXES)
    .map((field) => [
      constantName(name, field.name) + SUFFIXES[field.size],
      field.offset / field.size,
    ]);
}

/**
 * @param {Enumeration} enumeration
 * @returns {Definition[]}
 */
function membersOf({ name, members }) {
  /** @type {Definition[]} */
  const values = members.map(([member, value]) => [constantName(name, member), value]);
  if (members.some(([, value], i) => value !== i)) return values;
  const names = members.map(([member]) => wordsOf(member).join('-').toLowerCase());
  return [...values, [constantName(name, 'names'), `${JSON.stringify(names)} as const`]];
}

/**
 * @param {Constant} constant
 * @returns {Definition}
 */
function valueOf({ name, type, value }) {
  return [type === 'pointer' ? constantName(name, 'address') : constantName(name), value];
}

/** @param {Unit} unit */
export function writeBoundary({ functions, records, enums, constants }) {
  // A record that is followed by more than its fields declares its own size.
  const sizes = records
    .map(({ name, size }) => /** @type {Definition} */ ([constantName(name, 'bytes'), size]))
    .filter(([name]) => !constants.some((constant) => constant.name === name));
  const definitions = [
    ...constants.map(valueOf),
    ...enums.flatMap(membersOf),
    ...sizes,
    ...records.flatMap(fieldsOf),
  ];
  return [
    `export interface Exports {\n${functions.map(method).join('')}}\n`,
    ...definitions.map(([name, value]) => `export const ${name} = ${value};\n`),
  ].join('');
}
