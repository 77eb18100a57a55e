// Leaves an instance with no state of its own, so that a second one can share the first's memory.
import binaryen from 'assemblyscript/binaryen';
import { accessors, functionsOf, rewriteBody } from './expressions.js';

const PAGE_BYTES = 65536;

/** Room for any type of variable. */
const SLOT_BYTES = 16;

/** @param {binaryen.ExpressionRef} constant */
function isZero(constant) {
  const { value } = /** @type {binaryen.ConstInfo} */ (binaryen.getExpressionInfo(constant));
  return [value].flat().every((part) => Object.is(Number(part), 0));
}

/**
 * Imports the memory and moves the mutable globals into it, from `address` on. An imported global
 * would cost a second load for each use.
 * @param {binaryen.Module} module
 * @param {number} address
 * @returns {{ pages: number, heapStart: number }}
 */
export function moveVariablesToMemory(module, address) {
  const { i32, i64, f32, f64, v128 } = module;
  const instructions = new Map(
    [i32, i64, f32, f64, v128].map((ofType, i) => [
      [binaryen.i32, binaryen.i64, binaryen.f32, binaryen.f64, binaryen.v128][i],
      ofType,
    ]),
  );
  let end = SLOT_BYTES * Math.ceil(address / SLOT_BYTES);
  const variables = new Map();
  const initialisers = [];
  for (let i = 0; i < module.getNumGlobals(); i++) {
    const { name, type, mutable, init } = binaryen.getGlobalInfo(module.getGlobalByIndex(i));
    const ofType = instructions.get(type);
    if (!mutable || !ofType) continue;
    const slot = end;
    end += SLOT_BYTES;
    const load = () => ofType.load(0, 0, i32.const(slot));
    /** @param {binaryen.ExpressionRef} value */
    const store = (value) => ofType.store(0, 0, i32.const(slot), value);
    variables.set(name, { load, store });
    if (!isZero(init)) initialisers.push(store(init));
  }

  const { GlobalGet, GlobalSet } = accessors;
  for (const func of functionsOf(module)) {
    rewriteBody(func, (node, id) => {
      if (id === binaryen.GlobalGetId)
        return variables.get(GlobalGet.getName(node))?.load() ?? node;
      if (id !== binaryen.GlobalSetId) return node;
      return variables.get(GlobalSet.getName(node)).store(GlobalSet.getValue(node));
    });
  }
  for (const name of variables.keys()) module.removeGlobal(name);
  const start = module.getStart();
  const body = module.block(null, [...initialisers, accessors.Function.getBody(start)]);
  accessors.Function.setBody(start, body);

  const memory = binaryen.getExportInfo(module.getExport('memory'));
  module.removeExport(memory.name);
  module.addMemoryImport(memory.value, 'env', 'memory');
  return { pages: Math.ceil(end / PAGE_BYTES), heapStart: end };
}
