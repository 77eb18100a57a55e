// Compiles kernel/ to one WebAssembly module.
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { root } from '../root.js';
import { readDeclarations } from './declarations.js';
import { findIncompleteSwitches } from './switches.js';

/** @import { Declarations } from './declarations.js' */
/** @typedef {Declarations & { binary: Uint8Array }} Compiled */

/**
 * Node 20 does not inline WebAssembly calls, and a call spills every SIMD register. Inlining
 * functions up to this many expressions lets the kernel be written in small ones.
 */
const INLINE_SIZE = 100;

// Warning 235 is that a class cannot be exported. We export one for its layout.
// prettier-ignore
const OPTIONS = [
  '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--use', 'abort=',
  '--disableWarning', '112', '--disableWarning', '235',
];

const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } =
  binaryen.Features;

/**
 * @param {Uint8Array} binary
 * @param {boolean} keepNames
 */
export function readModule(binary, keepNames) {
  binaryen.setFastMath(false);
  binaryen.setDebugInfo(keepNames);
  const module = binaryen.readBinary(binary);
  module.setFeatures(
    SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals,
  );
  return module;
}

/**
 * @param {{ units: string[], optimise: boolean, keepNames: boolean }} options
 * @returns {Promise<Compiled>}
 */
export async function compile({ units, optimise, keepNames }) {
  /** @type {import('assemblyscript').Program} */
  let program;
  /** @type {Declarations | undefined} */
  let declarations;
  let binary = new Uint8Array();
  const transform = /** @type {import('assemblyscript/asc').Transform} */ ({
    afterParse({ sources }) {
      const faults = findIncompleteSwitches(sources);
      if (faults.length > 0) throw new Error(faults.join('\n'));
    },
    afterInitialize(initialized) {
      program = initialized;
    },
    afterCompile(module) {
      declarations = readDeclarations(program, module, units);
    },
  });
  const flags = [...OPTIONS, ...(optimise ? ['-O3'] : []), ...(keepNames ? ['--debug'] : [])];
  const { error } = await asc.main([...units, '--baseDir', root, '-o', 'kernel.wasm', ...flags], {
    stderr: process.stderr,
    transforms: [transform],
    writeFile: (name, contents) => {
      if (typeof contents !== 'string' && name.endsWith('.wasm')) binary = contents.slice();
    },
  });
  // The compiler has said what is wrong.
  if (error || !declarations) process.exit(1);
  if (!optimise) return { ...declarations, binary };

  const module = readModule(binary, keepNames);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  module.optimize();
  return { ...declarations, binary: module.emitBinary() };
}
