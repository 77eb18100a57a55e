// Asks the compiler what the files of kernel/abi export, before the module is optimised.
import { basename } from 'node:path';
import * as as from 'assemblyscript';
import binaryen from 'assemblyscript/binaryen';

/**
 * @typedef {{ name: string, type: string }} Typed The type is the kernel's, or 'pointer'.
 * @typedef {{ name: string, parameters: Typed[], result: string }} Signature
 * @typedef {{ name: string, offset: number, size: number }} Field
 * @typedef {{ name: string, size: number, fields: Field[] }} Layout
 * @typedef {{ name: string, members: [name: string, value: number][] }} Enumeration
 * @typedef {Typed & { value: number }} Constant
 *
 * @typedef {object} Unit What one file exports.
 * @property {string} name
 * @property {Signature[]} functions
 * @property {Layout[]} records
 * @property {Enumeration[]} enums
 * @property {Constant[]} constants
 *
 * @typedef {object} Declarations
 * @property {Unit[]} units
 * @property {number} staticEnd Where the kernel's static data ends.
 * @property {[address: number, slot: number][]} callbacks A function is passed as the address of a
 *   static object, and called through its slot of the table, counted from the first in use.
 */

/** A record here is outside the memory, so a getter that reads it traps. */
const NOWHERE = 2 ** 30;

/** What the compiler's 64-bit integers have, and its types do not say. @typedef {{ toNumber(): number }} Long */

/**
 * @param {as.File} file
 * @returns {[string, as.DeclaredElement][]}
 */
function exportsOf(file) {
  return [...(file.exports ?? []), ...(file.exportsStar ?? []).flatMap(exportsOf)];
}

/** @param {as.Type} type */
const nameOf = (type) => (type.isReference ? 'pointer' : type.toString());

/**
 * @template T
 * @param {T | null | undefined} found
 * @param {string} name
 * @returns {T}
 */
function resolved(found, name) {
  if (found) return found;
  throw new Error(`The compiler could not resolve ${name}.`);
}

/**
 * Runs the module, so that values and offsets are the ones that its own code computes.
 * @param {binaryen.Module} module
 * @returns {WebAssembly.Exports} Every function and variable, by its internal name.
 */
function startExposed(module) {
  const functions = Array.from(
    { length: module.getNumFunctions() },
    (_, i) => binaryen.getFunctionInfo(module.getFunctionByIndex(i)).name,
  );
  const globals = Array.from(
    { length: module.getNumGlobals() },
    (_, i) => binaryen.getGlobalInfo(module.getGlobalByIndex(i)).name,
  );
  for (const name of functions) module.addFunctionExport(name, name);
  for (const name of globals) module.addGlobalExport(name, name);
  const compiled = new WebAssembly.Module(new Uint8Array(module.emitBinary()));
  for (const name of [...functions, ...globals]) module.removeExport(name);

  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(compiled)) {
    (imports[from] ??= {})[name] = () => 0;
  }
  return new WebAssembly.Instance(compiled, imports).exports;
}

/**
 * A struct within another is written as a getter that adds to `this`.
 * @param {WebAssembly.ExportValue | undefined} getter Absent if the kernel never calls it.
 * @returns {number | null} null for any other getter.
 */
function offsetOfInner(getter) {
  if (typeof getter !== 'function') return null;
  try {
    const offset = getter(NOWHERE) - NOWHERE;
    return offset >= 0 ? offset : null;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) return null;
    throw error;
  }
}

/**
 * @param {as.Class} record
 * @param {WebAssembly.Exports} running
 * @returns {Field[]}
 */
function fieldsOf(record, running) {
  return [...(record.members ?? [])].flatMap(([name, member]) => {
    if (!(member instanceof as.PropertyPrototype) || member.is(as.CommonFlags.Private)) return [];
    const property = resolved(record.program.resolver.resolveProperty(member), name);
    const { type, getterInstance } = property;
    if (property.isField) return { name, offset: property.memoryOffset, size: type.byteSize };
    if (!type.isReference || !getterInstance) return [];
    const offset = offsetOfInner(running[getterInstance.internalName]);
    const [first] = fieldsOf(resolved(type.getClass(), name), {});
    return offset === null ? [] : { name, offset, size: first?.size ?? sizeOfItem(type) };
  });
}

/**
 * Of Values<T> or Structs<T>, the size of the numbers that it holds.
 * @param {as.Type} type
 * @returns {number}
 */
function sizeOfItem(type) {
  const [item] = type.getClass()?.typeArguments ?? [];
  const record = item?.getClass();
  return (record ? fieldsOf(record, {})[0]?.size : item?.byteSize) ?? 1;
}

/**
 * @param {as.File} file
 * @param {WebAssembly.Exports} running
 * @returns {Omit<Unit, 'name'>}
 */
function readUnit(file, running) {
  const { resolver } = file.program;
  /** @param {as.Element} element */
  const valueOf = ({ internalName }) =>
    /** @type {WebAssembly.Global} */ (running[internalName]).value;

  /** @type {Omit<Unit, 'name'>} */
  const unit = { functions: [], records: [], enums: [], constants: [] };
  for (const [name, element] of exportsOf(file)) {
    if (element instanceof as.FunctionPrototype) {
      const func = resolved(resolver.resolveFunction(element, null), name);
      if (running[name] !== running[func.internalName]) {
        throw new Error(`The export ${name} needs a name of its own, and no optional parameter.`);
      }
      const parameters = func.signature.parameterTypes.map((type, i) => ({
        name: func.getParameterName(i),
        type: nameOf(type),
      }));
      unit.functions.push({ name, parameters, result: nameOf(func.signature.returnType) });
    } else if (element instanceof as.ClassPrototype) {
      const record = resolved(resolver.resolveClass(element, null), name);
      unit.records.push({ name, size: record.nextMemoryOffset, fields: fieldsOf(record, running) });
    } else if (element instanceof as.Enum) {
      const members = [...(element.members ?? [])];
      unit.enums.push({ name, members: members.map(([key, member]) => [key, valueOf(member)]) });
    } else if (element instanceof as.Global && element.is(as.CommonFlags.Const)) {
      unit.constants.push({ name, type: nameOf(element.type), value: valueOf(element) });
    } else {
      throw new Error(`${file.name} exports ${name}, which is no function, class, enum or const.`);
    }
  }
  return unit;
}

/**
 * @param {as.Program} program
 * @param {binaryen.Module} module
 * @returns {Declarations['callbacks']}
 */
function findCallbacks(program, module) {
  if (module.getNumElementSegments() === 0) return [];
  const table = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0)).data;
  return table.map((name, slot) => {
    const func = program.instancesByName.get(name);
    const object = resolved(func instanceof as.Function ? func.memorySegment : null, name);
    const start = /** @type {Long} */ (/** @type {unknown} */ (object.offset)).toNumber();
    return [start + program.totalOverhead, slot];
  });
}

/**
 * Leaves the module exporting functions alone, so that the optimiser may fold the rest away.
 * @param {as.Program} program
 * @param {binaryen.Module} module
 * @param {string[]} paths
 * @returns {Declarations}
 */
export function readDeclarations(program, module, paths) {
  const running = startExposed(module);
  const units = paths.map((path) => {
    const file = resolved(program.filesByName.get(as.mangleInternalPath(path)), path);
    return { name: basename(path, '.ts'), ...readUnit(file, running) };
  });
  for (let i = module.getNumExports() - 1; i >= 0; i--) {
    const { kind, name } = binaryen.getExportInfo(module.getExportByIndex(i));
    if (kind === binaryen.ExternalGlobal) module.removeExport(name);
  }
  const end = units[0].constants.find(({ name }) => name === 'STATIC_END');
  const staticEnd = resolved(end, 'STATIC_END').value;
  return { units, staticEnd, callbacks: findCallbacks(program, module) };
}
