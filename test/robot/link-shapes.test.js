import { describe, expect, it, vi } from 'vitest';
import { containsPoint, distance, sphere } from '../../src/index.ts';
import { readRobotModel } from '../../src/robot/load.ts';
import { ShapeHandle } from '../../src/shapes/shape-handle.ts';
import { collada, geometry, polylist } from '../io/collada.js';
import { GltfFile } from '../io/gltf/files.js';
import { meshObject, modelXml, package3mf } from '../io/writers.js';
import { box, keepTriangles, trianglesOf } from '../support/meshes.js';
import { BALL, collision, failure, joint, link, urdf } from './descriptions.js';

const CUBE = box({ size: 2, centre: [2, 0, 0] });
const vertices = trianglesOf(CUBE).flat();
const faces = trianglesOf(CUBE).map((_, i) => [3 * i, 3 * i + 1, 3 * i + 2]);
const POINT = sphere({ radius: 0 });

const facets = (mesh) =>
  trianglesOf(mesh)
    .map((corners) => `${corners.map((p) => `v ${p.join(' ')}\n`).join('')}f -3 -2 -1\n`)
    .join('');
const obj = (...meshes) =>
  Buffer.from(meshes.map((mesh, i) => `o part${i}\n${facets(mesh)}`).join(''));
const mesh = (name, more = '') => collision(`<mesh filename="${name}" ${more}/>`);
const shapesOf = async (content, options) =>
  (await readRobotModel(urdf(link('a', content)), options)).frames[0].shapes;
const gap = ({ shape, pose }, position) => distance(shape, pose, POINT, { position }).distance;
const holds = ({ shape, pose }, point) => containsPoint(shape, pose, point);

describe('a primitive', () => {
  const named =
    '<collision name="c"><geometry><cylinder radius="1" length="4"/></geometry></collision>';

  it.each([
    [collision('<box size="2 4 6"/>'), [1, 2, 3]],
    [collision('<sphere radius="2"/>'), [2, 2, 2]],
    [collision('<cylinder radius="1" length="4"/>'), [1, 1, 2]],
    [
      collision(
        '<cylinder radius="1" length="4"/>',
        `<origin xyz="1 0 0" rpy="0 ${Math.PI / 2} 0"/>`,
      ),
      [3, 1, 1],
    ],
    [collision('<capsule radius="1" length="4"/>'), [1, 1, 3]],
    [collision('<drake:capsule radius="1" length="0"/>'), [1, 1, 1]],
    [`${named}<collision_checking><capsule name="c"/></collision_checking>`, [1, 1, 3]],
  ])('%s reaches %j', async (content, reach) => {
    const [shape] = await shapesOf(content);
    const gaps = [
      [10, 0, 0],
      [0, 10, 0],
      [0, 0, 10],
    ].map((point) => gap(shape, point));
    expect(gaps).toEqual(reach.map((length) => expect.closeTo(10 - length, 7)));
  });
});

describe('a mesh', () => {
  it('is asked for once, as it is written, and shared at any scale', async () => {
    const [first, second] = ['package:///my arm/m%20.OBJ', '..\\meshes\\m.obj'];
    const readFile = vi.fn(async () => obj(CUBE));
    const visual = '<visual><geometry><mesh filename="gone.dae"/></geometry></visual>';
    const text = urdf(
      link('a', visual + mesh(first) + mesh(second)),
      link('b', mesh(first, 'scale="-2 1 1"')),
      joint('j', 'fixed', 'a', 'b'),
    );
    const [a, b] = (await readRobotModel(text, { readFile })).frames.map(({ shapes }) => shapes);
    expect(readFile.mock.calls).toEqual([[first], [second]]);
    expect(a).toHaveLength(2);
    expect(b[0].shape).toBe(a[0].shape);
    expect([gap(b[0], [0, 0, 0]), holds(b[0], [-5, 0, 0]), holds(b[0], [2, 0, 0])]).toEqual([
      2,
      true,
      false,
    ]);
  });

  it('is scaled before it is turned', async () => {
    const content = collision(
      '<mesh filename="m.obj" scale="3 1 1"/>',
      `<origin rpy="0 0 ${Math.PI / 2}"/>`,
    );
    const [shape] = await shapesOf(content, { readFile: () => obj(CUBE) });
    expect(gap(shape, [0, 10, 0])).toBeCloseTo(1, 12);
  });

  it.each([
    ['closed', obj(CUBE)],
    ['open', obj(keepTriangles(CUBE, (i) => i > 1))],
    ['divided by material', obj(...[0, 1, 2].map((k) => keepTriangles(CUBE, (i) => i % 3 === k)))],
    ['two parts that overlap', obj(CUBE, box({ size: 2, centre: [2.3, 0.3, 0.3] }))],
  ])('is a solid if %s, unless solid is false', async (_, bytes) => {
    for (const solid of [undefined, false]) {
      const shapes = await shapesOf(mesh('m.obj'), { readFile: () => bytes, solid });
      expect(shapes.map((shape) => gap(shape, [2, 0, 0]) === 0)).toEqual([solid ?? true]);
    }
  });

  it("has its nodes' poses and its own axes, and its side files come through readFile", async () => {
    const file = new GltfFile();
    file.primitive.attributes.POSITION = file.floats(vertices);
    delete file.primitive.indices;
    file.json.nodes = [
      { mesh: 0, translation: [0, 5, 0] },
      { mesh: 0, scale: [-1, 1, 1] },
    ];
    const files = {
      'package://p/m.gltf': Buffer.from(file.text('data/m.bin')),
      'package://p/data/m.bin': file.binary,
    };
    const [shape] = await shapesOf(mesh('package://p/m.gltf'), { readFile: (name) => files[name] });
    expect(
      [
        [2, 5, 0],
        [-2, 0, 0],
        [2, 0, 0],
      ].map((point) => holds(shape, point)),
    ).toEqual([true, true, false]);
  });

  it.each([
    ['', 0.001],
    ['scale="0.001 0.001 0.001"', 0.001],
    ['scale="2"', 0.002],
  ])('in millimetres is converted once with %j', async (scale, expected) => {
    const bytes = package3mf(modelXml(meshObject(1, { name: 'm', vertices, faces })));
    const [shape] = await shapesOf(mesh('m.3mf', scale), { readFile: () => bytes });
    expect(gap(shape, [0, 0, 0])).toBeCloseTo(expected, 12);
  });

  it.each(['X_UP', 'Y_UP', 'Z_UP'])('in COLLADA has its unit applied, and not %s', async (up) => {
    const file = collada({
      asset: `<unit meter="0.5"/><up_axis>${up}</up_axis>`,
      geometries: geometry('g', vertices, polylist(faces)),
      scene: '<node><translate>0 4 0</translate><instance_geometry url="#g"/></node>',
    });
    const [shape] = await shapesOf(mesh('m.dae', 'scale="0.5 0.5 0.5"'), {
      readFile: () => Buffer.from(file),
    });
    expect([gap(shape, [0.5, 0, 0]), gap(shape, [0, 1, 0])]).toEqual([0.75, 0.25]);
  });

  it('is left out, with a warning, if it is an STL of no triangles', async () => {
    const text = urdf(link('a'), link('b', mesh('tool.STL')), joint('j', 'revolute', 'a', 'b'));
    const model = await readRobotModel(text, { readFile: () => new Uint8Array(84) });
    expect(model).toMatchObject({
      pairs: [],
      warnings: [expect.stringMatching(/link "b": "tool.STL".*no triangles/)],
    });
  });

  const name = 'package://a_long_description/meshes/collision/forearm.stl';

  it.each([
    [undefined, 'Pass a readFile', 'INVALID_OPTION'],
    [() => Promise.reject(new Error('ENOENT')), 'could not be read: ENOENT', 'INVALID_FILE'],
    [() => 'solid', 'Return a Uint8Array', 'INVALID_OPTION'],
    [() => new Uint8Array(0), 'empty', 'INVALID_FILE'],
    [
      () => Buffer.from('version https://git-lfs.github.com/spec/v1'),
      'git lfs pull',
      'INVALID_FILE',
    ],
    [() => new Uint8Array(100).fill(9, 80, 81), 'cut short', 'INVALID_FILE'],
  ])('that is missing or damaged is named, with its link (%#)', async (readFile, cause, code) => {
    await expect(shapesOf(mesh(name), { readFile })).rejects.toMatchObject(
      failure(new RegExp(`link "a": .*${name}.*${cause}`), code),
    );
  });

  it('that cannot be placed takes the earlier shapes with it', async () => {
    const dispose = vi.spyOn(ShapeHandle.prototype, 'dispose');
    const content = BALL + mesh('m.obj') + mesh('m.obj', 'scale="1 1e-300 1"');
    await expect(shapesOf(content, { readFile: () => obj(CUBE) })).rejects.toMatchObject(
      failure(/link "a": the mesh's pose/, 'LIMIT_EXCEEDED'),
    );
    expect(dispose.mock.contexts.map(({ kind }) => kind)).toEqual(['sphere', 'triangleMesh']);
    dispose.mockRestore();
  });
});
