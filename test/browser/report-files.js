// Models and their reports, in a folder that lasts as long as a file of tests.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { ShapeFile } from '../io/ifc/shapes.js';
import { checkout } from '../support/node-process.js';

export const folder = mkdtempSync(join(tmpdir(), 'solidhit-report-'));
afterAll(() => rmSync(folder, { recursive: true }));
let written = 0;

export function write(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Runs the command, and writes its page to `path`. Returns that, the exit status and the JSON. */
export function reportAt(path, model, ...options) {
  const args = [join(checkout, 'dist/cli/main.js'), 'clash', model, '--json', '--html', path];
  const run = spawnSync(process.execPath, [...args, ...options], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  expect(run.stderr).not.toContain('error:');
  return { path, exit: run.status, ...JSON.parse(run.stdout) };
}

export const report = (...args) => reportAt(join(folder, `${written++}.html`), ...args);

/** Writes a glTF whose nodes all use one mesh. */
export function copiesOf({ positions, indices }, nodes, name = `${written++}.gltf`) {
  const arrays = [new Float32Array(positions), new Uint32Array(indices)];
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes: nodes.map((node) => ({ mesh: 0, ...node })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: positions.length / 3 },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: indices.length },
    ],
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    buffers: arrays.map(({ buffer, byteLength }) => ({
      byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(buffer).toString('base64')}`,
    })),
  };
  return write(name, JSON.stringify(gltf));
}

export const at = (name, ...translation) => ({ name, translation });

export const DRAIN = 'Rainwater drain:PVC 110 mm, along grid line C, from the north gutter:408211';
export const LAYERS = ['Brick', 'Insulation', 'Block'];
export const globalId = (last) => `2O2Fr$t4X7Zf8NOew3FNr${last}`;

/** Class, storey, the end of the GlobalId, corner and size. The shared volumes are in litres. */
const HOUSE = {
  // 9 + 6 + 3, from one cause.
  [DRAIN]: ['PIPESEGMENT', 'Ground', 'p', [-1, 1, 1], [3, 0.1, 0.3]],
  Brick: ['WALL', 'Ground', '1', [0, 0, 0], [0.3, 4, 3]],
  Insulation: ['WALL', 'Ground', '2', [0.3, 0, 0], [0.2, 4, 3]],
  Block: ['WALL', 'Ground', '3', [0.5, 0, 0], [0.1, 4, 3]],
  // 40: the greatest and the shallowest.
  Screed: ['SLAB', 'Ground', 's', [10, 0, 0], [2, 2, 0.1]],
  Floor: ['SLAB', 'Ground', 'f', [9, -1, -0.29], [4, 4, 0.3]],
  // 12, and the deepest.
  'Sparren-1': ['BEAM', 'Roof', 'a', [20, 0, 5], [0.2, 3, 0.2]],
  Chimney: ['COLUMN', 'Roof', 'c', [19.5, 1, 3], [1, 0.3, 4]],
  // 1.
  'Sparren-10': ['BEAM', 'Roof', 'A', [40, 7, 5], [3, 0.2, 0.1]],
  Flue: ['PIPESEGMENT', 'Roof', 'u', [41, 7.05, 4], [0.1, 0.1, 2]],
};

/** Writes an IFC file with six clashes in four groups, but without the elements that are named. */
export function house({ without = [], name = `${written++}.ifc` } = {}) {
  const file = new ShapeFile();
  const storeys = { Ground: [], Roof: [] };
  for (const [label, [type, storey, id, corner, size]] of Object.entries(HOUSE)) {
    if (without.includes(label)) continue;
    const body = file.representation(file.block(corner, size));
    const shape = file.entity('PRODUCTDEFINITIONSHAPE', null, null, [body]);
    const fields = `'${globalId(id)}',$,'${label}',$,$,${file.local()},${shape},$,$`;
    storeys[storey].push(file.add(`IFC${type}(${fields})`));
  }
  for (const [label, elements] of Object.entries(storeys)) {
    const storey = file.add(`IFCBUILDINGSTOREY('${label}',$,'${label}',$,$,$,$,$,$,$)`);
    file.add(`IFCRELCONTAINEDINSPATIALSTRUCTURE('in ${label}',$,$,$,(${elements}),${storey})`);
  }
  return write(name, file.text());
}
