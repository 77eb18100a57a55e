// Cuts the compiled kernel into pieces, each of the functions that the same files need.
import { readBodies, readExports, readSections, SECTION } from './binary.js';
import { loadBinaryen } from './compile.js';
import { Listing, namesAfter } from './listing.js';

/** The user of what is always there: src/runtime/kernel.ts. */
export const CORE = 'kernel';

/**
 * @typedef {Record<string, number | Uint8Array>} Fields
 * @typedef {{ users: string[], fields: Fields }} Piece
 * @typedef {{ frame: Fields, pieces: Piece[], users: string[] }} Split
 */

/**
 * AssemblyScript passes a function as the address of a static object, which holds its index in
 * the table. The object's header starts 20 bytes earlier with 28, and ends with its size, 8.
 * @param {Uint32Array} words The kernel's static data.
 * @param {string[]} table
 * @returns {Map<string, string>} The function at each such address.
 */
function findCallbacks(words, table) {
  const callbacks = new Map();
  for (let at = 8; at < words.length; at += 4) {
    const name = table[words[at] - 1];
    if (name && words[at - 5] === 28 && words[at - 1] === 8) callbacks.set(String(4 * at), name);
  }
  return callbacks;
}

/**
 * What each function calls, or passes on to be called.
 * @param {Listing} listing
 * @param {Map<string, string>} callbacks
 * @returns {Map<string, string[]>}
 */
function findNeeds({ functions }, callbacks) {
  return new Map(
    functions.map(({ name, text }) => {
      const numbers = text.match(/(?<=i32\.const |offset=)\d+/g) ?? [];
      const passed = numbers.flatMap((number) => callbacks.get(number) ?? []);
      return [name, [...namesAfter(text, 'call '), ...passed]];
    }),
  );
}

/**
 * @param {string[]} roots
 * @param {Map<string, string[]>} needs
 * @returns {Set<string>}
 */
function reach(roots, needs) {
  const reached = new Set(roots);
  for (const name of reached) for (const next of needs.get(name) ?? []) reached.add(next);
  return reached;
}

/**
 * The functions that each set of users needs. Any that has no known user is the core's.
 * @param {Listing} listing
 * @param {Map<string, string[]>} needs
 * @param {Record<string, string[]>} calls
 */
function groupByUsers(listing, needs, calls) {
  const targets = new Map(listing.exports.map(({ name, target }) => [name, target]));
  const reaches = Object.entries(calls).map(([user, names]) => {
    const roots = names.map((name) => {
      const target = targets.get(name);
      if (target) return target;
      throw new Error(`src/runtime calls ${name}, which kernel/index.ts does not export.`);
    });
    return { user, reached: reach(roots, needs) };
  });
  /** @param {string} name */
  const usersOf = (name) => reaches.filter(({ reached }) => reached.has(name)).map((r) => r.user);
  const core = reach(
    [...needs.keys()].filter((name) => (usersOf(name)[0] ?? CORE) === CORE),
    needs,
  );

  /** @type {Map<string, { users: string[], functions: Listing['functions'] }>} */
  const groups = new Map();
  for (const func of listing.functions) {
    const users = core.has(func.name) ? [CORE] : usersOf(func.name);
    const group = groups.get(users.join()) ?? { users, functions: [] };
    group.functions.push(func);
    groups.set(users.join(), group);
  }
  return [...groups.values()];
}

/**
 * @param {Uint8Array<ArrayBuffer>} compiled
 * @returns {Uint32Array}
 */
function readStaticData(compiled) {
  const imports = { clock: { now: () => 0 } };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(compiled), imports);
  const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
  const heapStart = /** @type {() => number} */ (exports.heapStart);
  return new Uint32Array(buffer, 0, Math.ceil(heapStart() / 4));
}

/**
 * @param {Uint8Array} compiled
 * @param {Record<string, string[]>} calls The exports that each user calls, the core first.
 * @returns {Promise<Split>}
 */
export async function split(compiled, calls) {
  const { binaryen, features } = await loadBinaryen();
  const listing = new Listing(binaryen.readBinary(compiled).emitText());
  const staticData = readStaticData(new Uint8Array(compiled));
  const layout = listing.moveStateToMemory(staticData.byteLength);
  const needs = findNeeds(listing, findCallbacks(staticData, listing.table));
  const groups = groupByUsers(listing, needs, calls);

  listing.functions = groups.flatMap(({ functions }) => functions);
  const linkable = binaryen.parseText(String(listing));
  linkable.setFeatures(features);
  const module = linkable.emitBinary();
  const sections = readSections(module);
  /** @param {number} id */
  const section = (id) => sections.get(id) ?? new Uint8Array();
  const bodies = readBodies(section(SECTION.code));
  const exports = readExports(section(SECTION.export));

  const pieces = groups.map(({ users, functions }) => {
    const firstFunction = listing.functions.indexOf(functions[0]);
    const names = new Set(functions.map(({ name }) => name));
    const exported = exports.filter((_, i) => names.has(listing.exports[i].target));
    const fields = {
      firstFunction,
      functionCount: functions.length,
      bodies: Buffer.concat(bodies.slice(firstFunction, firstFunction + functions.length)),
      exportCount: exported.length,
      exports: Buffer.concat(exported),
    };
    return { users, fields };
  });
  const frame = {
    ...layout,
    functionCount: bodies.length,
    declarations: module.subarray(0, section(SECTION.export).byteOffset - module.byteOffset),
    start: section(SECTION.start),
    elements: section(SECTION.element),
    data: section(SECTION.data),
    names: section(SECTION.custom),
  };
  return { frame, pieces, users: Object.keys(calls) };
}
