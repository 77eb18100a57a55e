import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** @import { Geometry } from '../types.js' */
/** @typedef {[type: string, body: string | Uint8Array]} File */

/** Isolation makes `performance.now()` step by 5 µs and not by 100. */
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

async function bundlePage() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('page.js', import.meta.url))],
    bundle: true,
    format: 'esm',
    write: false,
    // ammo.js asks for these only under Node.
    external: ['fs', 'path'],
  });
  return outputFiles[0].contents;
}

/**
 * @param {Float32Array | Uint32Array} array
 * @returns {File}
 */
const fileOf = ({ buffer, byteOffset, byteLength }) => [
  'application/octet-stream',
  new Uint8Array(buffer, byteOffset, byteLength),
];

/**
 * Serves the page, and the meshes by number, on a free local port.
 * @param {Geometry[]} meshes
 */
export async function serveSite(meshes) {
  const ammo = createRequire(import.meta.url).resolve('ammojs-typed/ammo.wasm.wasm');
  /** @type {Map<string | undefined, File>} */
  const files = new Map([
    ['/', ['text/html', '<!doctype html><title>solidhit benchmark</title>']],
    ['/page.js', ['text/javascript', await bundlePage()]],
    ['/ammo.wasm.wasm', ['application/wasm', readFileSync(ammo)]],
  ]);
  meshes.forEach(({ positions, indices }, mesh) => {
    files.set(`/meshes/${mesh}/positions`, fileOf(positions));
    files.set(`/meshes/${mesh}/indices`, fileOf(indices));
  });
  const server = createServer(({ url }, response) => {
    const file = files.get(url);
    if (file) response.writeHead(200, { ...ISOLATION, 'content-type': file[0] }).end(file[1]);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, close: () => server.close() };
}
