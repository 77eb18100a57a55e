// Cuts the compiled kernel into pieces, each of the functions that the same units need.
import binaryen from 'assemblyscript/binaryen';
import { readBodies, readExports, readSections, SECTION } from './binary.js';
import { readModule } from './compile.js';
import { accessors, functionsOf, rewriteBody } from './expressions.js';
import { moveVariablesToMemory } from './variables.js';

/**
 * @import { Compiled } from './compile.js'
 * @typedef {Record<string, number | Uint8Array>} Fields
 * @typedef {{ users: string[], fields: Fields }} Piece
 * @typedef {{ frame: Fields, pieces: Piece[] }} Split
 * @typedef {{ users: string[], functions: string[] }} Group
 */

/**
 * What each function calls, or passes on to be called.
 * @param {binaryen.Module} module
 * @param {Compiled['callbacks']} callbacks
 * @returns {Map<string, string[]>}
 */
function findNeeds(module, callbacks) {
  const table = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0)).data;
  const callbackAt = new Map(callbacks.map(([address, slot]) => [address, table[slot]]));
  const { Call, Const, Function, Load } = accessors;
  /** @type {(node: binaryen.ExpressionRef, id: number) => string | undefined} */
  const needOf = (node, id) => {
    if (id === binaryen.CallId) return Call.getTarget(node);
    // The optimiser may have folded a callback's address into the load of its slot.
    if (id === binaryen.LoadId) return callbackAt.get(Number(Load.getOffset(node)));
    const isAddress = id === binaryen.ConstId && binaryen.getExpressionType(node) === binaryen.i32;
    return isAddress ? callbackAt.get(Const.getValueI32(node)) : undefined;
  };
  return new Map(
    functionsOf(module).map((func) => {
      /** @type {string[]} */
      const needs = [];
      rewriteBody(func, (node, id) => {
        const need = needOf(node, id);
        if (need !== undefined) needs.push(need);
        return node;
      });
      return [Function.getName(func), needs];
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
 * The functions that each set of units needs. The first unit is the core, which is always there, and
 * so takes what it shares and what has no known user.
 * @param {binaryen.Module} module
 * @param {Compiled} compiled
 * @returns {Group[]}
 */
function groupByUsers(module, { units, callbacks }) {
  const needs = findNeeds(module, callbacks);
  const reaches = units.map(({ name, functions }) => {
    const roots = functions.map(
      (func) => binaryen.getExportInfo(module.getExport(func.name)).value,
    );
    return { user: name, reached: reach(roots, needs) };
  });
  /** @param {string} name */
  const usersOf = (name) => reaches.filter(({ reached }) => reached.has(name)).map((r) => r.user);
  const core = units[0].name;
  const inCore = reach(
    [...needs.keys()].filter((name) => (usersOf(name)[0] ?? core) === core),
    needs,
  );

  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const name of needs.keys()) {
    const users = inCore.has(name) ? [core] : usersOf(name);
    const group = groups.get(users.join()) ?? { users, functions: [] };
    group.functions.push(name);
    groups.set(users.join(), group);
  }
  return [...groups.values()];
}

/**
 * Binaryen writes functions in the order that they were added, and refers to them by name.
 * @param {binaryen.Module} module
 * @param {string[]} order
 */
function reorderFunctions(module, order) {
  for (const name of order) {
    const { params, results, vars, body } = binaryen.getFunctionInfo(module.getFunction(name));
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, body);
  }
}

/**
 * @param {Compiled} compiled
 * @param {boolean} keepNames
 * @returns {Split}
 */
export function split(compiled, keepNames) {
  const module = readModule(compiled.binary, keepNames);
  const layout = moveVariablesToMemory(module, compiled.staticEnd);
  const groups = groupByUsers(module, compiled);
  const order = groups.flatMap(({ functions }) => functions);
  reorderFunctions(module, order);

  const binary = module.emitBinary();
  const sections = readSections(binary);
  /** @param {number} id */
  const section = (id) => sections.get(id) ?? new Uint8Array();
  const bodies = readBodies(section(SECTION.code));
  const exports = readExports(section(SECTION.export));
  const targets = exports.map((_, i) => binaryen.getExportInfo(module.getExportByIndex(i)).value);

  const pieces = groups.map(({ users, functions }) => {
    const firstFunction = order.indexOf(functions[0]);
    const exported = exports.filter((_, i) => functions.includes(targets[i]));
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
    declarations: binary.subarray(0, section(SECTION.export).byteOffset - binary.byteOffset),
    start: section(SECTION.start),
    elements: section(SECTION.element),
    data: section(SECTION.data),
    names: section(SECTION.custom),
  };
  return { frame, pieces };
}
