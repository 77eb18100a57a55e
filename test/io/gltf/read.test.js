import { MeshoptEncoder } from 'meshoptimizer';
import { Object3D, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { torus, trianglesOf } from '../../support/meshes.js';
import { seeded } from '../../support/random.js';
import { areaOf, areaVector } from '../models.js';
import { worldTriangles } from '../read.js';
import { near } from '../scenes.js';
import { compressedGlb, GltfFile, TRIANGLE } from './files.js';

function read(edit) {
  const file = new GltfFile();
  edit(file);
  return loadModel(file.glb(), { name: 'a.glb' });
}
const withJson = (json) => read((file) => Object.assign(file.json, json));
const trianglesIn = async (loading) => (await loading).parts.flatMap(worldTriangles);
const moved = (offset) => TRIANGLE.map((point) => point.map((value, i) => value + offset[i]));

describe('nodes', () => {
  test('a model is in metres with y up', async () => {
    expect(await withJson({})).toMatchObject({
      format: 'gltf',
      metersPerUnit: 1,
      up: 'y',
      warnings: [],
    });
  });

  test.each([1, 2, 3])(
    'random tree %i is placed as three.js places it, in float64',
    async (seed) => {
      const random = seeded(seed);
      const nodes = [];
      const objects = Array.from({ length: 20 }, () => new Object3D());
      objects.forEach((object, i) => {
        const parts = {
          translation: random.point(100),
          rotation: random.quaternion(),
          scale: random.point(2),
        };
        object.position.fromArray(parts.translation);
        object.quaternion.fromArray(parts.rotation);
        object.scale.fromArray(parts.scale);
        object.updateMatrix();
        nodes.push({
          mesh: 0,
          children: [],
          ...(i % 2 ? parts : { matrix: object.matrix.toArray() }),
        });
        if (i === 0) return;
        const parent = random.integer(0, i - 1);
        objects[parent].add(object);
        nodes[parent].children.push(i);
      });
      const expected = objects.map((object) =>
        TRIANGLE.map((point) => object.localToWorld(new Vector3(...point)).toArray()),
      );
      const model = await withJson({ nodes });
      expect(await trianglesIn(model)).toEqual(near(expected));
      expect(model.parts.map((part) => part.node)).toEqual([...nodes.keys()]);
      expect(new Set(model.parts.map((part) => part.mesh)).size).toBe(1);
    },
  );

  test('a tree may be very deep', async () => {
    const nodes = Array.from({ length: 30_000 }, (_, i) => ({
      children: [i + 1],
      translation: [1, 0, 0],
    }));
    expect(await trianglesIn(withJson({ nodes: [...nodes, { mesh: 0 }] }))).toEqual([
      moved([30_000, 0, 0]),
    ]);
  });

  test.each([
    ['the default scene', { scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] }, [1, 2], 1],
    ['the first scene', { scenes: [{ nodes: [0] }, { nodes: [1] }] }, [0], 1],
    ['a node that is listed twice, once', { scenes: [{ nodes: [1, 1, 2] }] }, [1, 2], 0],
    ['every node if there is no scene', {}, [0, 1, 2], 0],
    ['the meshes if there is no node', { nodes: [] }, [undefined], 0],
  ])('reads %s', async (_, json, indices, warnings) => {
    const model = await withJson({
      nodes: [{ mesh: 0 }, { mesh: 0, children: [2] }, { mesh: 0 }],
      ...json,
    });
    expect(model.parts.map((part) => part.node)).toEqual(indices);
    expect(model.warnings).toHaveLength(warnings);
  });

  test('a part is named by its node, its mesh or an ancestor', async () => {
    const { parts } = await read(({ json }) => {
      json.meshes.push({ ...json.meshes[0], name: 'mesh' });
      json.nodes = [
        { name: '歯車', mesh: 1, children: [1, 2] },
        { mesh: 1 },
        { mesh: 0 },
        { mesh: 0, name: 7 },
      ];
    });
    expect(parts.map((part) => part.name)).toEqual(['歯車', 'mesh', '歯車', '']);
  });

  test('a zero scale is baked in, with a warning', async () => {
    const model = await withJson({
      nodes: [{ mesh: 0, scale: [3, 1, 0], translation: [0, 0, 5] }],
    });
    expect(model.parts[0].pose).toBeNull();
    expect(await trianglesIn(model)).toEqual([
      [
        [0, 0, 5],
        [3, 0, 5],
        [0, 2, 5],
      ],
    ]);
    expect(model.warnings).toEqual([expect.stringMatching(/Node 0 is scaled flat/)]);
  });

  test('each GPU instance is a part, placed within its node', async () => {
    const model = await read((file) => {
      const attributes = {
        TRANSLATION: file.floats([
          [0, 0, 0],
          [0, 0, 1],
        ]),
        ROTATION: file.accessor(Int8Array.of(0, 0, 0, 127, 0, 0, 127, 0), 'VEC4', {
          normalized: true,
        }),
        SCALE: file.floats([
          [1, 1, 1],
          [3, 1, 1],
        ]),
      };
      file.json.nodes = [
        {},
        { mesh: 0, scale: [1, 1, 7], extensions: { EXT_mesh_gpu_instancing: { attributes } } },
      ];
    });
    expect(await trianglesIn(model)).toEqual(
      near([
        TRIANGLE,
        [
          [0, 0, 7],
          [-3, 0, 7],
          [0, -2, 7],
        ],
      ]),
    );
    expect(model.parts.map((part) => part.node)).toEqual([1, 1]);
    expect(model.parts[0].mesh).toBe(model.parts[1].mesh);
  });
});

describe('meshes', () => {
  test('primitives are joined, without points, lines or unused vertices', async () => {
    const { parts } = await read((file) => {
      const attributes = { POSITION: file.floats([[NaN, 0, 0], ...moved([0, 0, 1])]) };
      const indices = file.accessor(Uint8Array.of(1, 2, 3), 'SCALAR');
      file.json.meshes[0].primitives.push(
        { attributes, mode: 1 },
        { attributes, indices },
        { attributes: {} },
      );
    });
    expect(parts.map(worldTriangles)).toEqual([[TRIANGLE, moved([0, 0, 1])]]);
    expect(parts[0].mesh.positions).toHaveLength(18);
  });

  test.each([
    [
      'strip',
      5,
      [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
        [0, 2],
      ],
      [0.5, 0.5, 0.5],
    ],
    [
      'fan',
      6,
      [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 2],
        [-3, 0],
      ],
      [0.5, 1, 3],
    ],
  ])('a %s faces one way', async (_, mode, points, areas) => {
    const triangles = await trianglesIn(
      read((file) => {
        file.json.meshes[0].primitives = [
          { mode, attributes: { POSITION: file.floats(points.map((p) => [...p, 0])) } },
        ];
      }),
    );
    expect(triangles.map((triangle) => areaVector(triangle)[2])).toEqual(areas);
  });

  test.each([
    [Int8Array, true, [-128, -127, 127], [-1, -1, 1]],
    [Uint8Array, true, [0, 51, 255], [0, 0.2, 1]],
    [Int16Array, true, [-32768, 1, 32767], [-1, 1 / 32767, 1]],
    [Uint16Array, true, [0, 13107, 65535], [0, 0.2, 1]],
    [Int16Array, false, [-300, 0, 300], [-300, 0, 300]],
  ])('quantised and interleaved positions, case %#', async (Storage, normalized, stored, point) => {
    const triangles = await trianglesIn(
      read((file) => {
        const array = Storage.from([0, 1, 2].flatMap(() => [9, ...stored]));
        const size = Storage.BYTES_PER_ELEMENT;
        file.primitive.attributes.POSITION = file.accessor(array, 'VEC3', {
          count: 3,
          byteOffset: size,
          normalized,
        });
        file.json.bufferViews.at(-1).byteStride = 4 * size;
      }),
    );
    expect(triangles).toEqual([[point, point, point]]);
  });

  test.each([
    [0, [1, 0, 0]],
    [undefined, [0, 0, 0]],
  ])('a sparse accessor over buffer view %s', async (bufferView, second) => {
    const triangles = await trianglesIn(
      read((file) => {
        const indices = { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 };
        const values = { bufferView: file.view(Float32Array.of(7, 8, 9)) };
        Object.assign(file.json.accessors[0], {
          bufferView,
          sparse: { count: 1, indices, values },
        });
      }),
    );
    expect(triangles).toEqual([[[0, 0, 0], second, [7, 8, 9]]]);
  });

  test("morph targets take the node's weights, or else the mesh's", async () => {
    const triangles = await trianglesIn(
      read((file) => {
        file.primitive.targets = [
          [0, 0, 4],
          [8, 0, 0],
        ].map((move) => ({ POSITION: file.floats([move, move, move]) }));
        file.json.meshes[0].weights = [0.5, 0];
        file.json.nodes = [
          { mesh: 0 },
          { mesh: 0, weights: [1, 0.25] },
          { mesh: 0, weights: [0, 0] },
        ];
      }),
    );
    expect(triangles).toEqual([moved([0, 0, 2]), moved([2, 0, 4]), TRIANGLE]);
  });

  test('a skinned mesh follows its joints, and not its node', async () => {
    const triangles = await trianglesIn(
      read((file) => {
        const shift = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
        Object.assign(file.primitive.attributes, {
          JOINTS_0: file.accessor(Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0), 'VEC4'),
          WEIGHTS_0: file.floats(
            [
              [1, 0, 0, 0],
              [1, 0, 0, 0],
              [0.5, 0.5, 0, 0],
            ],
            'VEC4',
          ),
        });
        file.json.skins = [
          { joints: [1, 2], inverseBindMatrices: file.floats([shift(0), shift(-3)], 'MAT4') },
        ];
        file.json.nodes = [
          { mesh: 0, skin: 0, translation: [50, 0, 0] },
          { translation: [0, 0, 4] },
          { scale: [2, 2, 2] },
        ];
      }),
    );
    expect(triangles).toEqual([
      [
        [0, 0, 4],
        [-4, 0, 0],
        [-3, 3, 2],
      ],
    ]);
  });
});

describe('compression', () => {
  test.each([
    ['draco', 2],
    ['meshopt', 5],
  ])('%s keeps the shape', async (codec, digits) => {
    const triangles = await trianglesIn(
      loadModel(await compressedGlb(torus(), codec), { name: 'a.glb' }),
    );
    expect(triangles).toHaveLength(trianglesOf(torus()).length);
    expect(areaOf(triangles)).toBeCloseTo(areaOf(trianglesOf(torus())), digits);
  });

  test('KHR_meshopt_compression, with a filter and at its best ratio', async () => {
    await MeshoptEncoder.ready;
    const count = 100_000;
    const triangles = await trianglesIn(
      read((file) => {
        const points = new Float32Array(3 * count);
        points.set(TRIANGLE.flat());
        const filtered = MeshoptEncoder.encodeFilterExp(points, count, 12, 20, 'Clamped');
        const packed = MeshoptEncoder.encodeGltfBuffer(filtered, count, 12, 'ATTRIBUTES', 1);
        const source = file.json.bufferViews[file.view(packed.slice())];
        const extension = {
          ...source,
          count,
          byteStride: 12,
          mode: 'ATTRIBUTES',
          filter: 'EXPONENTIAL',
        };
        file.json.bufferViews[0] = {
          buffer: 1,
          byteLength: 12 * count,
          extensions: { KHR_meshopt_compression: extension },
        };
        file.json.extensionsRequired = ['KHR_meshopt_compression'];
      }),
    );
    expect(triangles).toEqual([TRIANGLE]);
  });
});

describe('files', () => {
  const file = new GltfFile();

  test.each([
    [
      'a byte order mark and CRLF',
      Buffer.from(`\ufeff\r\n${file.text().replaceAll('\n', '\r\n')}`),
    ],
    ['UTF-16', Buffer.from(`\ufeff${file.text()}`, 'utf16le')],
    ['a GLB at an odd address', Buffer.concat([Buffer.alloc(1), file.glb()]).subarray(1)],
    ['a GLB with bytes after it', Buffer.concat([file.glb(), Buffer.from('trailing bytes')])],
  ])('%s', async (_, bytes) => {
    expect(await trianglesIn(loadModel(bytes, { name: 'a.gltf' }))).toEqual([TRIANGLE]);
  });

  test('only the side files with geometry are asked for, once and unescaped', async () => {
    const dressed = new GltfFile();
    Object.assign(dressed.json, {
      buffers: [{ uri: 'data/my%20part.bin' }, { uri: 'animation.bin' }],
      images: [{ uri: 'missing.png' }],
      extensionsRequired: ['KHR_texture_basisu', 'ACME_materials_velvet', 'KHR_lights_punctual'],
    });
    dressed.primitive.material = 99;
    const asked = [];
    const readFile = async (path) => (asked.push(path), dressed.binary);
    expect(
      await trianglesIn(loadModel(Buffer.from(dressed.text()), { name: 'a.gltf', readFile })),
    ).toEqual([TRIANGLE]);
    expect(asked).toEqual(['data/my part.bin']);
  });
});
