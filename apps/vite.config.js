import { fileURLToPath } from 'node:url';

/** @param {string} path */
const near = (path) => fileURLToPath(new URL(path, import.meta.url));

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
  worker: { format: 'es' },
  // Vite does not look inside workers, and would reload the page on finding a new package there.
  optimizeDeps: { entries: ['index.html', '**/*.worker.ts'] },
  build: {
    outDir,
    emptyOutDir: true,
    target: 'es2022',
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    // three.js, the kernel and the CAD readers are each one module, which cannot be split.
    chunkSizeWarningLimit: Infinity,
  },
});
