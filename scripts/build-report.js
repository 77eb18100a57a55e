// Bundles apps/report into the page that `solidhit clash --html` fills. It needs dist to be built.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { read, root } from './root.js';

/** The licences of all that is bundled, which must travel with each page. */
const LICENCES = {
  solidhit: 'LICENSE',
  'three.js': 'node_modules/three/LICENSE',
  meshoptimizer: 'node_modules/meshoptimizer/LICENSE.md',
  fflate: 'node_modules/fflate/LICENSE',
};

/** @param {string} text */
const hashSource = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/**
 * @param {string} entry
 * @returns {Promise<string>}
 */
async function bundle(entry) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [`apps/report/${entry}`],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'none',
    write: false,
  });
  const { text } = outputFiles[0];
  if (/<!--|<\/(script|style)/i.test(text)) throw new Error(`${entry} cannot be inlined in HTML.`);
  return text;
}

const [script, style] = await Promise.all([bundle('main.ts'), bundle('style.css')]);
const policy = [
  "default-src 'none'",
  `script-src ${hashSource(script)} 'wasm-unsafe-eval'`,
  `style-src ${hashSource(style)}`,
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
const notices = Object.entries(LICENCES).map(([name, path]) => `${name}\n\n${read(path)}`);

const page = read('apps/report/index.html')
  .replace('<!-- policy -->', `<meta http-equiv="Content-Security-Policy" content="${policy}" />`)
  .replace('<!-- style -->', () => `<style>${style}</style>`)
  .replace('<!-- script -->', () => `<script type="module">${script}</script>`)
  .replace('<!-- licences -->', () => `<!--\n${notices.join('\n\n')}-->`);
writeFileSync(join(root, 'dist/cli/report-page.html'), page);
