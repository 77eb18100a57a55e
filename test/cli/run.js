// Runs the built command in a folder of its own, and writes the models that it is given.
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, vi } from 'vitest';
import { run } from '../../dist/cli/run.js';
import { trianglesOf } from '../io/models.js';
import { checkout } from '../support/node-process.js';

// The output follows the width of the shell that runs the tests, if that exports it.
delete process.env.COLUMNS;

export const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
export const command = join(checkout, manifest.bin.solidhit);

export const node = (args, cwd) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

/** A process takes far longer to start than these checks take to run, so most tests share this one. */
async function runIn(cwd, args) {
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => (output[name] += text)),
  );
  const before = process.cwd();
  process.chdir(cwd);
  try {
    await run(args);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    process.chdir(before);
    for (const spy of spies) spy.mockRestore();
  }
}

export function folderWith(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'solidhit-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const path = (name) => join(cwd, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  return {
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    run: (...args) => runIn(cwd, args),
    start: (nodeArgs, ...args) => spawn(process.execPath, [...nodeArgs, command, ...args], { cwd }),
  };
}

export const clash = (files, ...options) =>
  folderWith(files).run('clash', ...Object.keys(files), ...options);

export const clashJson = async (files, ...options) =>
  JSON.parse((await clash(files, '--json', ...options)).stdout);

export function expectRefusal({ status, stdout, stderr }, message) {
  expect(stderr).toMatch(/^error: .*\n(Add --help for the usage\.\n)?$/);
  expect(stderr).toContain(message);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
}

/** Metres, y up. The bytes are embedded unless `uri` says where they are. */
export function gltf(model, { nodes = [{ mesh: 0, name: model.name }], uri } = {}) {
  const bin = Buffer.from(Float32Array.from(trianglesOf(model).flat(2)).buffer);
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: nodes.map((_, i) => i) }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: bin.length / 12 }],
    bufferViews: [{ buffer: 0, byteLength: bin.length }],
    buffers: [
      {
        byteLength: bin.length,
        uri: uri ?? `data:application/octet-stream;base64,${bin.toString('base64')}`,
      },
    ],
  });
  return { text, bin };
}

/** Millimetres, z up. */
export function threeMf({ name, vertices, faces }) {
  const triangles = trianglesOf({ vertices: [...vertices.keys()], faces });
  const model = `<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<resources><object id="1" name="${name}"><mesh>
<vertices>${vertices.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('')}</vertices>
<triangles>${triangles.map(([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`).join('')}</triangles>
</mesh></object></resources><build><item objectid="1"/></build></model>`;
  return zipSync({ '3D/3dmodel.model': strToU8(model) });
}
