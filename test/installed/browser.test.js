import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { serveFolder } from '../support/static-server.js';
import { answersWith, subpathsBut, withPackages } from './project.js';

const root = inject('project');

describe('the installed package, in a page and its worker,', () => {
  let browser;
  let server;

  beforeAll(async () => {
    server = await serveFolder(root);
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  async function expectToWork(url, subpaths) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(url);
    const report = await page.evaluate('window.report');
    expect(errors).toEqual([]);
    expect(report).toEqual(answersWith(subpaths));
  }

  it('works with no bundler and no import map', async () => {
    const subpaths = subpathsBut('io', 'robot', 'three');
    const query = new URLSearchParams(subpaths.map((name) => ['subpath', name]));
    await expectToWork(`${server.origin}/plain.html?${query}`, subpaths);
  });

  it('needs only an import map for three', () =>
    withPackages(root, ['three'], async () => {
      const imports = { three: './node_modules/three/build/three.module.js' };
      const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
      const page = readFileSync(join(root, 'plain.html'), 'utf8').replace('<script', `${map}$&`);
      writeFileSync(join(root, 'mapped.html'), page);
      await expectToWork(`${server.origin}/mapped.html?subpath=three`, ['three']);
    }));

  it('works in a Vite build, which has nothing to warn of', () =>
    withPackages(root, ['three'], async () => {
      const warnings = [];
      const warn = (text) => warnings.push(text);
      const customLogger = { ...vite.createLogger('silent'), warn, warnOnce: warn };
      await vite.build({ root, logLevel: 'warn', base: '/dist/', customLogger });
      // The page takes every export at once, which is more than Vite likes in a chunk.
      expect(warnings.filter((text) => !text.includes('chunks are larger'))).toEqual([]);
      await expectToWork(`${server.origin}/dist/index.html`, subpathsBut());
    }));

  it("works under Vite's development server", () =>
    withPackages(root, ['three'], async () => {
      const options = { host: '127.0.0.1', port: 0 };
      const development = await vite.createServer({ root, logLevel: 'silent', server: options });
      onTestFinished(() => development.close());
      await development.listen();
      await expectToWork(development.resolvedUrls.local[0], subpathsBut());
    }));
});
