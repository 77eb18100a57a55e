import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @param {string} path */
const near = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * @param {string} folder A package's.
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^(dist.)?licen[cs]e/i.test(path))
    .map((path) => readFileSync(join(folder, path), 'utf8'));
  return [`## ${name} - ${version} (${license})`, ...texts].join('\n\n');
}

/**
 * Vite's own list of licences leaves out what only a worker bundles.
 * @returns {import('vite').Plugin}
 */
const workerLicences = () => ({
  name: 'worker-licences',
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap(
      (id) => /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? [],
    );
    const source = [...new Set(folders)].sort().map(noticeOf).join('\n\n');
    this.emitFile({ type: 'asset', fileName: 'licences-worker.md', source });
  },
});

/** @param {string} name An app's. */
const pagesOf = (name) =>
  readdirSync(near(name))
    .filter((file) => file.endsWith('.html'))
    .map((file) => near(`${name}/${file}`));

/**
 * How Vite serves and builds one folder of apps. `solidhit` resolves to dist, through the
 * package's own exports.
 * @param {string} name
 * @param {string} [outDir]
 * @returns {import('vite').InlineConfig}
 */
export const appConfig = (name, outDir = near(`../site/${name}`)) => ({
  configFile: false,
  root: near(name),
  base: './',
  cacheDir: near(`../node_modules/.vite/${name}`),
  worker: { format: 'es', plugins: () => [workerLicences()] },
  // Vite does not look inside workers, and would reload the page on finding a new package there.
  optimizeDeps: { entries: ['*.html', '**/*.worker.ts'] },
  build: {
    outDir,
    emptyOutDir: true,
    rolldownOptions: { input: pagesOf(name) },
    target: 'es2022',
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    // three.js, the kernel and the CAD readers are each one module, which cannot be split.
    chunkSizeWarningLimit: Infinity,
  },
});
