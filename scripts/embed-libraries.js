// Replaces each file of dist/libraries with the code that it re-exports. A page with no bundler
// cannot resolve a package's name, and an import map would not help, as saxes is CommonJS.
import { build } from 'esbuild';
import { root } from './root.js';

await build({
  absWorkingDir: root,
  entryPoints: ['src/libraries/*.ts'],
  outdir: 'dist/libraries',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  // One copy serves every runtime, so it takes the builds that import nothing from Node.
  platform: 'neutral',
  conditions: ['browser'],
  mainFields: ['module', 'main'],
  banner: { js: "/*! Third-party code. Its licences are in solidhit's NOTICES.md. */" },
});
