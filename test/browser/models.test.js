import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ifcText, PIN, stepText } from '../io/cad/files.js';
import { compressedGlb } from '../io/gltf/files.js';
import { BROWSERS } from '../support/browsers.js';
import { box } from '../support/meshes.js';
import { checkout } from '../support/node-process.js';

const TYPES = { '.js': 'text/javascript', '.html': 'text/html', '.wasm': 'application/wasm' };
const html = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

/** As the manual gives it. */
const PEERS = `
  import ifcWasm from 'web-ifc/web-ifc.wasm?url';
  import stepWasm from 'occt-import-js/dist/occt-import-js.wasm?url';
  const peers = {
    ifc: { load: () => import('web-ifc'), wasmUrl: ifcWasm },
    step: { load: () => import('occt-import-js'), wasmUrl: stepWasm },
  };`;

const pageScript = (preamble = 'const peers = undefined;') => `
  import { loadModel } from 'solidhit/io';
  ${preamble}
  globalThis.countTriangles = (name, bytes) =>
    loadModel(new Uint8Array(bytes), { name, peers }).then(
      ({ parts }) => parts[0].mesh.indices.length / 3,
      (error) => error.message,
    );`;

describe.each(BROWSERS)('solidhit/io in %s', (_, launch) => {
  let root;
  let server;
  let browser;
  let files;

  const install = (name) => {
    mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true });
    symlinkSync(
      realpathSync(join(checkout, 'node_modules', name)),
      join(root, 'node_modules', name),
    );
  };

  beforeAll(async () => {
    // A user's project, with the package and its dependencies but neither peer.
    root = realpathSync(mkdtempSync(join(tmpdir(), 'solidhit-models-')));
    for (const path of ['package.json', 'dist']) {
      cpSync(join(checkout, path), join(root, 'node_modules/solidhit', path), { recursive: true });
    }
    Object.keys(JSON.parse(readFileSync(join(checkout, 'package.json'))).dependencies).forEach(
      install,
    );

    files = {
      'draco.glb': await compressedGlb(box(), 'draco'),
      'meshopt.glb': await compressedGlb(box(), 'meshopt'),
      'a.ifc': Buffer.from(ifcText([{}])),
      'a.step': Buffer.from(stepText(PIN)),
    };
    server = createServer(async ({ url }, response) => {
      const { pathname } = new URL(url, 'http://127.0.0.1');
      const body = await readFile(join(root, 'out', pathname)).catch(() => null);
      response
        .writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(pathname)] ?? 'text/plain' })
        .end(body);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    browser = await launch();
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
    rmSync(root, { recursive: true });
  });

  async function buildWithVite(script) {
    writeFileSync(join(root, 'main.js'), script);
    writeFileSync(join(root, 'index.html'), html('/main.js'));
    await vite.build({ root, configFile: false, logLevel: 'error', build: { outDir: 'out' } });
  }

  async function buildWithEsbuild(contents) {
    const { warnings } = await esbuild.build({
      stdin: { contents, resolveDir: root },
      bundle: true,
      format: 'esm',
      outfile: join(root, 'out/main.js'),
    });
    expect(warnings).toEqual([]);
    writeFileSync(join(root, 'out/index.html'), html('/main.js'));
  }

  async function readAll() {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
    const results = [];
    for (const [name, bytes] of Object.entries(files)) {
      results.push(await page.evaluate(`countTriangles('${name}', [${bytes.join()}])`));
    }
    await page.close();
    return results;
  }

  it.each([
    ['Vite', buildWithVite],
    ['esbuild', buildWithEsbuild],
  ])('%s bundles the decoders unaided, and needs no peer', async (_, build) => {
    await build(pageScript());
    expect(await readAll()).toEqual([
      12,
      12,
      expect.stringContaining('npm install web-ifc'),
      expect.stringContaining('npm install occt-import-js'),
    ]);
  });

  it('reads IFC and STEP through the peers option', async () => {
    ['web-ifc', 'occt-import-js'].forEach(install);
    await buildWithVite(pageScript(PEERS));
    expect(await readAll()).toEqual([12, 12, 12, 4]);
  });
});
