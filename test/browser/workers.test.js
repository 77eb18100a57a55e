import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { BROWSERS } from '../support/browsers.js';
import { checkout } from '../support/node-process.js';
import { serveFolder } from '../support/static-server.js';

const PAGE = 'test/browser/workers-page.js';
const html = (script, head = '') =>
  `<!doctype html>${head}<script type="module" src="${script}"></script>`;

/** A user's project, with the built package in its node_modules. */
function createProject() {
  const root = mkdtempSync(join(tmpdir(), 'solidhit-workers-'));
  const copy = (path, to) =>
    cpSync(join(checkout, path), join(root, to, path), { recursive: true });
  for (const path of ['package.json', 'dist']) copy(path, 'node_modules/solidhit');
  for (const path of [PAGE, 'test/support']) copy(path, '.');
  writeFileSync(join(root, 'index.html'), html(`/${PAGE}`));
  return root;
}

function importMap() {
  const { exports } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).map(([subpath, target]) => [
    `solidhit${subpath.slice(1)}`,
    `/node_modules/solidhit/${target.default}`,
  ]);
  return `<script type="importmap">${JSON.stringify({ imports: Object.fromEntries(entries) })}</script>`;
}

describe.each(BROWSERS)('a worker pool in %s', (_, launch) => {
  let root;
  let server;
  let origin;
  let browser;

  beforeAll(async () => {
    root = createProject();
    server = await serveFolder(root);
    origin = server.origin;
    browser = await launch();
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
    rmSync(root, { recursive: true });
  });

  async function visit(url) {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(url);
    const report = await page.evaluate('window.report');
    await page.close();
    expect(errors).toEqual([]);
    return report;
  }

  async function expectToWork(url) {
    const { pooled, alone, ...rest } = await visit(url);
    expect(rest).toEqual({ stopped: 'ABORTED' });
    expect(new Set(alone[0]).size).toBe(2);
    expect(alone[3].pairs.map(({ relation }) => relation)).toEqual(['overlapping', 'touching']);
    expect(pooled).toEqual(alone);
  }

  it('works without a bundler', async () => {
    writeFileSync(join(root, 'plain.html'), html(`/${PAGE}`, importMap()));
    await expectToWork(`${origin}/plain.html`);
  });

  it('works in a Vite build, which has nothing to warn of', async () => {
    const warnings = [];
    const warn = (text) => warnings.push(text);
    const customLogger = { ...vite.createLogger('silent'), warn, warnOnce: warn };
    await vite.build({
      root,
      logLevel: 'warn',
      base: '/built/',
      customLogger,
      build: { outDir: 'built' },
    });
    expect(warnings).toEqual([]);
    await expectToWork(`${origin}/built/index.html`);
  });

  it("works under Vite's development server", async () => {
    const options = { host: '127.0.0.1', port: 0 };
    const development = await vite.createServer({ root, logLevel: 'silent', server: options });
    onTestFinished(() => development.close());
    await development.listen();
    await expectToWork(development.resolvedUrls.local[0]);
  });

  it('asks for createWorker under a bundler that leaves the worker out, and then works', async () => {
    writeFileSync(join(root, 'worker.js'), "import 'solidhit/worker';");
    writeFileSync(join(root, 'bundled.html'), html('/bundled/page.js'));
    await esbuild.build({
      absWorkingDir: root,
      entryPoints: { page: PAGE, worker: 'worker.js' },
      outdir: 'bundled',
      bundle: true,
      format: 'esm',
    });
    expect(await visit(`${origin}/bundled.html`)).toEqual({
      code: 'WORKER_FAILED',
      message: expect.stringContaining('createWorker'),
    });
    await expectToWork(`${origin}/bundled.html?worker=/bundled/worker.js`);
  });
});
