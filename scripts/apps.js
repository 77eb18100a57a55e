// `serve NAME [PORT]` serves an app on localhost. `build` writes every app to site/ as static pages.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer } from 'vite';
import { appConfig } from '../apps/vite.config.js';
import { root } from './root.js';

/** The report is no page of its own: the library's build bundles it. */
const APPS = readdirSync(join(root, 'apps')).filter(
  (name) => name !== 'report' && existsSync(join(root, 'apps', name, 'index.html')),
);

/** @param {string} path */
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildLibraryIfStale() {
  // The build writes this file last, so one that failed does not count.
  const builtAt = changedAt('dist/cli/report-page.html');
  const stale = ['src', 'kernel'].some((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).some(
      (name) => changedAt(join(folder, name)) > builtAt,
    ),
  );
  if (!stale) return;
  console.log('Building the library…');
  execSync('npm run -s build', { cwd: root, stdio: 'inherit' });
}

const [verb, name, port = '5173'] = process.argv.slice(2);
if (verb === 'build') {
  buildLibraryIfStale();
  for (const app of APPS) await build(appConfig(app));
} else if (verb === 'serve' && APPS.includes(name) && /^\d+$/.test(port)) {
  buildLibraryIfStale();
  const server = await createServer({ ...appConfig(name), server: { port: Number(port) } });
  await server.listen();
  server.printUrls();
} else {
  console.error(`Usage: node scripts/apps.js build | serve ${APPS.join('|')} [PORT]`);
  process.exitCode = 2;
}
