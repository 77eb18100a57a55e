// Builds an app as `npm run build:apps` does, and opens it in Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { appConfig } from '../../apps/vite.config.js';

/** Serves the built app from a subfolder, where only relative paths work. Gives { url, close }. */
export async function serveApp(name) {
  const folder = mkdtempSync(join(tmpdir(), `solidhit-${name}-`));
  await build({ ...appConfig(name, join(folder, name)), logLevel: 'error' });
  const server = await preview({
    ...appConfig(name, folder),
    appType: 'mpa',
    preview: { host: '127.0.0.1', port: 0 },
  });
  return {
    url: `http://127.0.0.1:${server.httpServer.address().port}/${name}/`,
    async close() {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/**
 * Opens a page for one test, which fails if the page logs an error or asks for anything outside
 * the app. `suffix` follows the address, `before` runs in the page first, and the rest go to
 * Playwright's newPage.
 */
export async function openApp(browser, { url }, { suffix = '', before, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => {
    const address = request.url();
    if (address.startsWith('http') && !address.startsWith(url)) faults.push(address);
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url + suffix);
  return page;
}
