import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build as buildWithVite } from 'vite';
import { describe, expect, it } from 'vitest';
import { bundleForBrowser } from '../support/bundle.js';
import { checkout } from '../support/node-process.js';

const ONE_QUERY = `
  import { intersects, triangleMesh } from 'solidhit';
  Object.assign(globalThis, { intersects, triangleMesh });`;

const MOST_GZIPPED_BYTES = 80_000;

async function bundleWithVite(contents) {
  const root = mkdtempSync(join(tmpdir(), 'solidhit-size-'));
  try {
    writeFileSync(join(root, 'main.js'), contents);
    const { output } = await buildWithVite({
      root,
      logLevel: 'silent',
      resolve: { alias: { solidhit: join(checkout, 'dist/index.js') } },
      build: { write: false, rolldownOptions: { input: join(root, 'main.js') } },
    });
    return { code: output.map((file) => file.code ?? file.source).join('') };
  } finally {
    rmSync(root, { recursive: true });
  }
}

describe('a bundle of triangleMesh and intersects', () => {
  it.each([
    ['esbuild', () => bundleForBrowser(ONE_QUERY, { minify: true })],
    ['Vite', () => bundleWithVite(ONE_QUERY)],
  ])('is at most 80 kB gzipped by %s', async (_, bundle) => {
    const { code } = await bundle();
    expect(code).toContain('WebAssembly.Instance');
    expect(gzipSync(code).length).toBeLessThanOrEqual(MOST_GZIPPED_BYTES);
  });

  it('leaves out the loaders, the solver and the other queries', async () => {
    const { files, code } = await bundleForBrowser(ONE_QUERY);
    expect(files).toContain('dist/query/intersects.js');
    const unwanted = /node_modules|^dist\/(io|robot|dynamics|world|clash|decompose|workers|cli)\//;
    expect(files.filter((file) => unwanted.test(file))).toEqual([]);
    expect(code).not.toMatch(
      /solveIslands|castShapes|shapesContacts|classifyShapes|listTrianglesInSlabs/,
    );
    expect(files.filter((file) => file.includes('/generated/')).sort()).toEqual(
      ['kernel', 'proximity', 'shared', 'shell-tests'].map(
        (name) => `dist/runtime/generated/${name}.js`,
      ),
    );
  });
});

describe("a bundle of one shape's surface queries", () => {
  it('leaves out the code for pairs of shapes', async () => {
    const { files } = await bundleForBrowser(
      "export { castRay, closestPoint, triangleMesh } from 'solidhit';",
    );
    expect(files).toContain('dist/runtime/generated/surface.js');
    expect(files).not.toContain('dist/runtime/generated/proximity.js');
  });
});
