import { MeshoptEncoder } from 'meshoptimizer';
import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { torus } from '../../support/meshes.js';
import { expectRefusal } from '../read.js';
import { compressedGlb, GltfFile } from './files.js';

const HALF_DIAGONAL = Math.sqrt(3) / 2;

async function meshOf(edit) {
  const file = new GltfFile();
  edit(file);
  return (await loadModel(file.glb())).parts[0].mesh;
}

const stored = (file, array, more) => {
  file.primitive.attributes.POSITION = file.accessor(array, 'VEC3', more);
};
const corners = (size) => [0, 0, 0, size, 0, 0, 0, size, 0];
const pointsOf = (positions) =>
  Array.from({ length: positions.length / 3 }, (_, i) => [...positions.slice(3 * i, 3 * i + 3)]);

/** How far the worst vertex is from the nearest original one. */
function worstMove(positions, originals) {
  const points = pointsOf(originals);
  const gap = (p) => Math.min(...points.map((q) => Math.hypot(...p.map((x, i) => x - q[i]))));
  return Math.max(...pointsOf(positions).map(gap));
}

test('floats and small whole numbers declare none', async () => {
  expect(await meshOf(() => {})).not.toHaveProperty('precision');
  const voxel = await meshOf((file) => stored(file, Uint8Array.from(corners(3))));
  expect(voxel).not.toHaveProperty('precision');
});

test.each([
  [Uint16Array, 16383, {}, 1],
  [Int16Array, 32767, { normalized: true }, 1 / 32767],
  [Uint8Array, 255, { normalized: true }, 1 / 255],
])('whole numbers are half a cell out: %#', async (Type, size, more, step) => {
  const { precision } = await meshOf((file) => stored(file, Type.from(corners(size)), more));
  expect(precision).toBeCloseTo(HALF_DIAGONAL * step, 12);
});

test('a small part is on the grid of its scene', async () => {
  const { precision } = await meshOf((file) => {
    file.accessor(Uint16Array.from(corners(16383)), 'VEC3', { max: [16383, 16383, 0] });
    stored(file, Uint16Array.from(corners(3)));
  });
  expect(precision).toBe(HALF_DIAGONAL);
});

test('a transform that is applied to the vertices scales it', async () => {
  const { precision } = await meshOf((file) => {
    stored(file, Uint16Array.from(corners(16383)));
    file.json.nodes[0].scale = [0.25, 0.25, 0];
  });
  expect(precision).toBe(HALF_DIAGONAL / 4);
});

test('that of Draco bounds the true error closely', async () => {
  const original = torus();
  const [{ mesh }] = (await loadModel(await compressedGlb(original, 'draco'))).parts;
  const move = worstMove(mesh.positions, original.positions);
  expect(move).toBeLessThanOrEqual(mesh.precision);
  expect(move).toBeGreaterThan(mesh.precision / 2);
});

test.each(['Separate', 'SharedVector', 'SharedComponent'])(
  'that of the exponential filter does too: %s',
  async (mode) => {
    await MeshoptEncoder.ready;
    const points = Float32Array.of(0, 0, 0, 0.01234, 0.00777, 0.0101, 0.00911, 0.01411, 0.013);
    const mesh = await meshOf((file) => {
      const filtered = MeshoptEncoder.encodeFilterExp(points, 3, 12, 10, mode);
      const packed = MeshoptEncoder.encodeGltfBuffer(filtered, 3, 12, 'ATTRIBUTES');
      const source = file.json.bufferViews[file.view(packed.slice())];
      const format = { count: 3, byteStride: 12, mode: 'ATTRIBUTES', filter: 'EXPONENTIAL' };
      file.json.bufferViews[0].extensions = { EXT_meshopt_compression: { ...source, ...format } };
    });
    const move = worstMove(mesh.positions, points);
    expect(move).toBeLessThanOrEqual(mesh.precision);
    expect(move).toBeGreaterThan(mesh.precision / 10);
  },
);

test('a later version is read, unless the file needs it', async () => {
  const load = (asset) => meshOf((file) => (file.json.asset = asset));
  expect((await load({ version: '2.1', minVersion: '2.0' })).indices).toHaveLength(3);
  await expectRefusal(load({ version: '2.1', minVersion: '2.1' }), 'minVersion', 'UNSUPPORTED');
});
