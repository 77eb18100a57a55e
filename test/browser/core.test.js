import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bruteForcePairs } from '../support/brute-force.js';
import { bundleForBrowser } from '../support/bundle.js';
import { sortedPairs } from '../support/checks.js';
import { BROWSERS } from '../support/browsers.js';
import { sphere, torus } from '../support/meshes.js';
import { bake } from '../support/poses.js';
import { POSE } from './scene.js';

const POLICIES = {
  '/allowed': "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'",
  '/forbidden': "default-src 'none'; script-src 'self'",
};

function serve(script) {
  return createServer(({ url }, response) => {
    if (url === '/page.js') {
      response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(script);
      return;
    }
    if (POLICIES[url]) response.setHeader('Content-Security-Policy', POLICIES[url]);
    response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' });
    response.end('<!doctype html><script type="module" src="/page.js"></script>');
  }).listen(0, '127.0.0.1');
}

describe.each(BROWSERS)('in %s', (_, launch) => {
  let server;
  let browser;

  beforeAll(async () => {
    server = serve((await bundleForBrowser("export * from './test/browser/page.js';")).code);
    await once(server, 'listening');
    browser = await launch();
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  /** What the page found on its first and second attempt. */
  async function visit(path) {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
    expect(errors).toEqual([]);
    const report = await page.evaluate("import('/page.js').then((page) => page.report)");
    expect(report).toHaveLength(2);
    return report;
  }

  it.each([
    ['no content security policy', '/'],
    ['a policy that allows only its script and wasm-unsafe-eval', '/allowed'],
  ])('the queries work with %s', async (_, path) => {
    for (const { crossing, ...answers } of await visit(path)) {
      expect(answers).toEqual({
        touching: true,
        anUlpApart: false,
        nested: true,
        inTheHole: false,
      });
      expect(sortedPairs(crossing)).toEqual(bruteForcePairs(torus(), bake(sphere(), POSE)));
    }
  });

  it('a policy without wasm-unsafe-eval is named in the error', async () => {
    for (const failure of await visit('/forbidden')) {
      expect(failure).toMatchObject({ isSolidhitError: true, code: 'UNSUPPORTED' });
      expect(failure.message).toContain('wasm-unsafe-eval');
    }
  });
});
