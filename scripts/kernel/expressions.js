// Walks Binaryen's expression trees, for which its JavaScript API has accessors but no visitor.
import binaryen from 'assemblyscript/binaryen';

/** @typedef {binaryen.ExpressionRef} Expression */

/** The operands of each kind of expression that the kernel's features allow. */
const OPERANDS = {
  Block: ['Children'],
  If: ['Condition', 'IfTrue', 'IfFalse'],
  Loop: ['Body'],
  Break: ['Condition', 'Value'],
  Switch: ['Condition', 'Value'],
  Call: ['Operands'],
  CallIndirect: ['Operands', 'Target'],
  Return: ['Value'],
  LocalGet: [],
  LocalSet: ['Value'],
  GlobalGet: [],
  GlobalSet: ['Value'],
  Load: ['Ptr'],
  Store: ['Ptr', 'Value'],
  MemoryCopy: ['Dest', 'Source', 'Size'],
  MemoryFill: ['Dest', 'Value', 'Size'],
  Const: [],
  Unary: ['Value'],
  Binary: ['Left', 'Right'],
  Select: ['IfTrue', 'IfFalse', 'Condition'],
  Drop: ['Value'],
  Nop: [],
  Unreachable: [],
  SIMDExtract: ['Vec'],
  SIMDReplace: ['Vec', 'Value'],
  SIMDShuffle: ['Left', 'Right'],
  SIMDTernary: ['A', 'B', 'C'],
  SIMDShift: ['Vec', 'Shift'],
  SIMDLoad: ['Ptr'],
  SIMDLoadStoreLane: ['Ptr', 'Vec'],
};

/**
 * The accessors of each kind, such as `Call.getTarget`, which Binaryen's types leave out.
 * @type {Record<string, Record<string, Function>>}
 */
export const accessors = /** @type {never} */ (binaryen);

const KINDS = new Map(
  Object.entries(OPERANDS).map(([kind, operands]) => [
    Reflect.get(binaryen, `${kind}Id`),
    operands.map((name) => ({
      get: accessors[kind][`get${name}`],
      set: accessors[kind][`set${name}`],
    })),
  ]),
);

/**
 * Passes each expression to `replace`, operands first, and puts what that returns in its place.
 * @param {Expression} expression
 * @param {(expression: Expression, id: number) => Expression} replace
 * @returns {Expression}
 */
function rewrite(expression, replace) {
  const id = binaryen.getExpressionId(expression);
  const operands = KINDS.get(id);
  if (!operands) throw new Error(`Add to OPERANDS the kind of ${binaryen.emitText(expression)}`);
  for (const { get, set } of operands) {
    const old = get(expression);
    if (Array.isArray(old)) {
      const now = old.map((each) => rewrite(each, replace));
      if (now.some((each, i) => each !== old[i])) set(expression, now);
    } else if (old) {
      const now = rewrite(old, replace);
      if (now !== old) set(expression, now);
    }
  }
  return replace(expression, id);
}

/**
 * @param {binaryen.FunctionRef} func
 * @param {(expression: Expression, id: number) => Expression} replace
 */
export function rewriteBody(func, replace) {
  accessors.Function.setBody(func, rewrite(accessors.Function.getBody(func), replace));
}

/**
 * Those that are not imported, in the order that they are written.
 * @param {binaryen.Module} module
 */
export function functionsOf(module) {
  return Array.from({ length: module.getNumFunctions() }, (_, i) =>
    module.getFunctionByIndex(i),
  ).filter((func) => accessors.Function.getBody(func));
}
