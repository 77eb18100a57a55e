// A build of the core with the benchmark's switches, for it and for the tests of what it compares.
// It is a second library, whose shapes the first does not accept.
import { basename } from 'node:path';
import { runInThisContext } from 'node:vm';
import { build } from 'esbuild';
import { root } from '../root.js';
import { generate } from './generate.js';

const ENTRY = `
  import { CODE } from './src/runtime/generated/switches.js';
  import { link } from './src/runtime/kernel.js';
  export * from './src/index.js';
  export { SPLIT_RULE_NAMES } from './src/runtime/generated/switches.js';
  export { countTestsDuring } from './src/runtime/test-counts.js';
  export { BvhFinder } from './src/world/finders/bvh.js';
  export const { overlapSteps, swapSplitRule, setUsesConvexity } = link(CODE)().exports;`;

/**
 * @typedef {object} Switches
 * @property {string[]} SPLIT_RULE_NAMES
 * @property {() => number} overlapSteps
 * @property {(rule: number) => number} swapSplitRule
 * @property {(uses: number) => void} setUsesConvexity
 *
 * @typedef {typeof import('../../dist/index.js')} Core
 * @typedef {typeof import('../../dist/runtime/test-counts.js')} Counts
 */

/**
 * @param {{ optimise: boolean }} options Optimising takes five times as long.
 * @returns {Promise<Core & Counts & Switches>}
 */
export async function buildAblations({ optimise }) {
  const files = await generate({ moreUnits: ['bench/kernel/switches.ts'], optimise });
  /** @type {import('esbuild').Plugin} */
  const plugin = {
    name: 'generated',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./ }, ({ path, namespace }) =>
        path.includes('/generated/') || namespace === 'generated'
          ? { path: `${basename(path, '.js')}.ts`, namespace: 'generated' }
          : undefined,
      );
      onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => ({
        contents: files[path],
        loader: 'ts',
      }));
    },
  };
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: root },
    bundle: true,
    write: false,
    globalName: 'library',
    plugins: [plugin],
  });
  return runInThisContext(`(() => { ${outputFiles[0].text} return library; })()`);
}
