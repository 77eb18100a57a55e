import { describe, expect, test, vi } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { sphere } from '../../support/meshes.js';
import { seeded } from '../../support/random.js';
import { expectRefusal } from '../read.js';
import { expectSoundOrRefused } from '../scenes.js';
import { compressedGlb, featureFile, GltfFile } from './files.js';

const loadText = (text, options) => loadModel(Buffer.from(text), { name: 'a.gltf', ...options });

/** Sets the value at a JSON pointer. */
function put(json, pointer, value) {
  const keys = pointer.split('/').slice(1);
  keys.slice(0, -1).reduce((object, key) => object[key], json)[keys.at(-1)] = value;
}

const pointersIn = (value, pointer = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, item]) => [
        `${pointer}/${key}`,
        ...pointersIn(item, `${pointer}/${key}`),
      ])
    : [];

test.each([
  ['/asset/version', '1.0', /\/asset\/version: .*"1.0"/, 'UNSUPPORTED'],
  [
    '/extensionsRequired/0',
    'ACME_mesh_packing',
    /\/extensionsRequired\/0: .*ACME_mesh_packing/,
    'UNSUPPORTED',
  ],
  ['/nodes/2/children', [0], /\/nodes\/[02]: .*cycle/],
  ['/nodes/0/children', [0], /\/nodes\/0: .*cycle/],
  ['/nodes/1/children', [2], /\/nodes\/1\/children\/0: node 2 is already a child of node 0/],
  ['/scenes/0/nodes', [1], /\/scenes\/0\/nodes: node 1 .* child of node 0/],
  ['/nodes/1/mesh', 4, /\/nodes\/1\/mesh: there is no \/meshes\/4/],
  ['/nodes/1/scale/1', '1,5', /\/nodes\/1\/scale\/1: .*"1,5"/],
  ['/nodes/1/scale', [1, 5, 1, 5, 1, 5], /\/nodes\/1\/scale: expected 3 numbers/],
  ['/nodes/1/rotation', [0, 0, 0, 0], /\/nodes\/1\/rotation: .*not a rotation/],
  ['/nodes/0/matrix/3', 5, /\/nodes\/0\/matrix: .*column-major/],
  ['/accessors/0/count', 3e6, /\/accessors\/0: 3000000 elements need/],
  ['/accessors/1/count', 3e12, /\/nodes\/1: .*maxTriangles/, 'LIMIT_EXCEEDED'],
  ['/accessors/1/count', 2, /\/accessors\/1\/count: expected a multiple of 3/],
  ['/accessors/1/componentType', 5126, /\/accessors\/1\/componentType: .*unsigned/],
  ['/accessors/1/bufferView', undefined, /\/accessors\/1: .*no data/],
  ['/accessors/0/byteOffset', -4, /\/accessors\/0\/byteOffset: .*-4/],
  [
    '/accessors/2',
    { type: 'VEC3', componentType: 5126, count: 1e10 },
    /\/accessors\/2: .*maxBytes/,
    'LIMIT_EXCEEDED',
  ],
  ['/accessors/0/count', 1, /\/accessors\/0\/sparse: index 1 is past/],
  ['/accessors/0/count', 2, /\/primitives\/0\/indices: index 2 is past the last vertex \(1\)/],
  ['/bufferViews/0/byteLength', 1e9, /\/bufferViews\/0: the data ends at byte/],
  ['/skins/0/joints', [], /JOINTS_0: there is no joint 0/],
])('%s = %j is refused, with its place', async (pointer, value, pattern, code) => {
  const file = featureFile();
  put(file.json, pointer, value);
  await expectRefusal(loadText(file.text()), new RegExp(`^a.gltf, .*${pattern.source}`), code);
});

test('a vertex that is NaN', async () => {
  const file = new GltfFile();
  file.binary.writeFloatLE(NaN, 16);
  await expectRefusal(loadText(file.text()), /POSITION: vertex 1 has the value NaN/);
});

test('the limits count instances, and can be raised', async () => {
  const text = featureFile().text();
  await expectRefusal(loadText(text, { limits: { maxParts: 3 } }), /maxParts/, 'LIMIT_EXCEEDED');
  await expectRefusal(
    loadText(text, { limits: { maxTriangles: 7 } }),
    /maxTriangles/,
    'LIMIT_EXCEEDED',
  );
  expect((await loadText(text, { limits: { maxParts: 4, maxTriangles: 8 } })).parts).toHaveLength(
    4,
  );
});

test('a file that is cut short anywhere', async () => {
  const file = new GltfFile();
  for (const whole of [file.glb(), Buffer.from(file.text())]) {
    for (let length = 1; length < whole.length; length++) {
      await expectRefusal(
        loadText(whole.subarray(0, length), { format: 'gltf' }),
        /^a.gltf, (byte|line|the JSON)/,
      );
    }
  }
});

describe('side files', () => {
  const file = new GltfFile();

  test.each([
    'https://example.invalid/a.bin',
    'file:///a.bin',
    '//example.invalid/a.bin',
    '/a.bin',
    '%2Fa.bin',
    'C:\\a.bin',
    '\\\\example.invalid\\a.bin',
    ' https://example.invalid/a.bin',
    'ht\ttps://example.invalid/a.bin',
  ])('%j never reaches readFile', async (uri) => {
    const readFile = vi.fn();
    await expectRefusal(
      loadText(file.text(uri), { readFile }),
      /\/buffers\/0\/uri: .*never followed/,
      'UNSUPPORTED',
    );
    expect(readFile).not.toHaveBeenCalled();
  });

  test.each([
    [undefined, /"a.bin"\. Pass a readFile/],
    [() => Promise.reject(new Error('gone')), /"a.bin", which could not be read \(gone\)/],
    [() => file.binary.subarray(0, 20), /cut short/],
    [() => 'text', /readFile returned "text"/, 'INVALID_OPTION'],
  ])('a failure says what went wrong, case %#', (readFile, pattern, code) =>
    expectRefusal(loadText(file.text('a.bin'), { readFile }), pattern, code),
  );
});

describe('mutations', () => {
  const VALUES = [
    undefined,
    null,
    -1,
    0,
    1,
    2,
    3,
    0.5,
    1e9,
    1e39,
    1e300,
    '',
    'VEC4',
    true,
    [],
    [0],
    {},
    5121,
    5125,
  ];

  test('of the JSON give sound parts or a refusal', async () => {
    const random = seeded(1);
    const outcomes = [];
    for (let run = 0; run < 1500; run++) {
      const file = featureFile();
      put(file.json, random.pick(pointersIn(file.json)), random.pick(VALUES));
      outcomes.push(await expectSoundOrRefused(file.glb(), 'a.glb'));
    }
    expect(new Set(outcomes).size).toBe(2);
  });

  test.each([
    ['plain', 1500],
    ['meshopt', 1000],
    ['draco', 100],
  ])('of the bytes of a %s GLB do too', async (codec, runs) => {
    const random = seeded(2);
    const whole = codec === 'plain' ? featureFile().glb() : await compressedGlb(sphere(), codec);
    const binaryStart = 28 + whole.readUInt32LE(12);
    const outcomes = [];
    for (let run = 0; run < runs; run++) {
      const bytes = Buffer.from(whole);
      for (let left = random.integer(1, 3); left > 0; left--) {
        bytes[random.integer(run % 3 ? binaryStart : 0, bytes.length - 1)] = random.pick([
          0xff,
          0x39,
          random.integer(0, 255),
        ]);
      }
      outcomes.push(await expectSoundOrRefused(bytes, 'a.glb'));
    }
    expect(new Set(outcomes).size).toBe(2);
    expect(await expectSoundOrRefused(whole, 'a.glb')).toBe(true);
  });
});
