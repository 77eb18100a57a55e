import { build } from 'esbuild';
import { checkout } from './node-process.js';

/** Bundles a module that imports 'solidhit' for the browser, as a user's build would. */
export async function bundleForBrowser(contents, options = {}) {
  const { outputFiles, metafile, warnings } = await build({
    stdin: { contents, resolveDir: checkout },
    absWorkingDir: checkout,
    bundle: true,
    format: 'esm',
    platform: 'browser',
    metafile: true,
    write: false,
    logLevel: 'silent',
    ...options,
  });
  const [output] = Object.values(metafile.outputs);
  return {
    code: outputFiles[0].text,
    files: Object.keys(output.inputs),
    imports: output.imports,
    warnings,
  };
}
