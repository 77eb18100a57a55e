// Compiles kernel/ to one WebAssembly module.
import { root } from '../root.js';

/**
 * Node 20 does not inline WebAssembly calls, and a call spills every SIMD register. Inlining
 * functions up to this many expressions lets the kernel be written in small ones.
 */
const INLINE_SIZE = 100;

/** Function names make profiles readable, at a cost in size. */
export const KEEP_NAMES = Boolean(process.env.SOLIDHIT_KERNEL_NAMES);

// prettier-ignore
const OPTIONS = [
  '-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert',
  '--disableWarning', '112', '--use', 'abort=',
];

/** Binaryen takes a second to load, which a build that is up to date is spared. */
export async function loadBinaryen() {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const { Features } = binaryen;
  binaryen.setFastMath(false);
  binaryen.setDebugInfo(KEEP_NAMES);
  const features =
    Features.SIMD128 |
    Features.BulkMemory |
    Features.BulkMemoryOpt |
    Features.SignExt |
    Features.NontrappingFPToInt |
    Features.MutableGlobals;
  return { binaryen, features };
}

/** @returns {Promise<Uint8Array>} */
async function runCompiler() {
  const { default: asc } = await import('assemblyscript/asc');
  const names = KEEP_NAMES ? ['--debug'] : [];
  let bytes = new Uint8Array();
  const { error } = await asc.main(
    ['kernel/index.ts', '--baseDir', root, '--outFile', 'kernel.wasm', ...OPTIONS, ...names],
    {
      stderr: process.stderr,
      writeFile: (name, contents) => {
        if (typeof contents !== 'string' && name.endsWith('.wasm')) bytes = contents.slice();
      },
    },
  );
  if (error) process.exit(1);
  return bytes;
}

/** @returns {Promise<Uint8Array>} */
export async function compile() {
  const bytes = await runCompiler();
  const { binaryen, features } = await loadBinaryen();
  const module = binaryen.readBinary(bytes);
  module.setFeatures(features);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  module.optimize();
  return module.emitBinary();
}
