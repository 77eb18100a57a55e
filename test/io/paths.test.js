import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { seeded } from '../support/random.js';
import { collada, geometry, polylist } from './collada.js';
import { GltfFile, TRIANGLE } from './gltf/files.js';
import { meshObject, modelXml, package3mf } from './writers.js';

// A node is { name, at, turned, children }, and a leaf has a triangle. Each writer takes the roots.
const leaf = (name, ...at) => ({ name, at: at.length ? at : undefined });
const group = (name, children, more) => ({ name, children, ...more });
const xmlText = (text) => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function gltfOf(roots) {
  const file = new GltfFile();
  const nodes = (file.json.nodes = []);
  const add = ({ name, at, turned, children }) => {
    const rest = children ? { children: children.map(add) } : { mesh: 0 };
    return nodes.push({ name, translation: at, rotation: turned && [0, 0, 1, 0], ...rest }) - 1;
  };
  roots.forEach(add);
  return file.glb();
}

function colladaOf(roots) {
  const node = ({ name, at = [0, 0, 0], turned, children }) =>
    `<node name="${xmlText(name)}"><translate>${at.join(' ')}</translate>
    ${turned ? '<rotate>0 0 1 180</rotate>' : ''}
    ${children?.map(node).join('') ?? '<instance_geometry url="#g"/>'}</node>`;
  const geometries = geometry('g', TRIANGLE, polylist([[0, 1, 2]]));
  return Buffer.from(collada({ geometries, scene: roots.map(node).join('') }));
}

function threeMfOf(roots) {
  const objects = [];
  const use = (tag, { name, at = [0, 0, 0], turned, children }) => {
    const components = children?.map((child) => use('component', child)).join('');
    const id = objects.length + 1;
    objects.push(
      children
        ? `<object id="${id}" name="${xmlText(name)}"><components>${components}</components></object>`
        : meshObject(id, { name: xmlText(name), vertices: TRIANGLE, faces: [[0, 1, 2]] }),
    );
    const turn = turned ? '-1 0 0 0 -1 0 0 0 1' : '1 0 0 0 1 0 0 0 1';
    return `<${tag} objectid="${id}" transform="${turn} ${at.join(' ')}"/>`;
  };
  const build = roots.map((root) => use('item', root)).join('');
  return package3mf(modelXml(objects.join(''), build));
}

const partsOf = async (bytes) => (await loadModel(bytes)).parts;
const placeOf = ({ pose }) => [12, 13, 14].map((i) => Math.round(pose?.[i] ?? 0) + 0);

describe.each([
  ['glTF', gltfOf],
  ['COLLADA', colladaOf],
  ['3MF', threeMfOf],
])('in %s', (_, write) => {
  const idsOf = async (...roots) => (await partsOf(write(roots))).map(({ id }) => id);

  test('an id is the path from the root, and a parent the path above it', async () => {
    const car = group('car', [group('axle', [leaf('wheel')]), leaf('body')]);
    const parts = await partsOf(write([car, leaf('road')]));
    expect(parts.map(({ id, parent, parentName }) => [id, parent, parentName])).toEqual([
      ['car/axle/wheel', 'car/axle', 'axle'],
      ['car/body', 'car', 'car'],
      ['road', undefined, undefined],
    ]);
    expect(Object.keys(parts[2])).not.toContain('parent');
  });

  test('namesakes are numbered by their place in their own assembly', async () => {
    const wheels = [leaf('wheel', 0, 9, 0), leaf('wheel', 0, -9, 0)];
    const axles = [
      group('axle', wheels, { at: [20, 0, 0], turned: true }),
      group('axle', wheels, { at: [-20, 0, 0] }),
    ];
    expect(await idsOf(...axles)).toEqual([
      'axle[2]/wheel[2]',
      'axle[2]/wheel[1]',
      'axle[1]/wheel[2]',
      'axle[1]/wheel[1]',
    ]);
  });

  test('unnamed wrappers add no step, and unnamed assemblies stay apart', async () => {
    const wrapped = group('', [group('a', [leaf('')]), group('', [leaf('b')])]);
    expect(await idsOf(wrapped)).toEqual(['a', 'b']);
    const pair = (x) => group('', [leaf('nut'), leaf('bolt')], { at: [x, 0, 0] });
    expect(await idsOf(pair(9), pair(0))).toEqual(['[2]/nut', '[2]/bolt', '[1]/nut', '[1]/bolt']);
    expect(await idsOf(leaf(''))).toEqual(['[1]']);
  });

  test('no name passes for a path or a number', async () => {
    const roots = ['a/b', 'c[1]', 'c', 'c', 'a\\', 'M6 [zinc]'].map((name, x) =>
      leaf(name, x, 0, 0),
    );
    expect(await idsOf(...roots, group('a', [leaf('b')]))).toEqual([
      'a\\/b',
      'c\\[1]',
      'c[1]',
      'c[2]',
      'a\\\\',
      'M6 [zinc]',
      'a/b',
    ]);
  });

  test('ids are distinct, and survive reordering, rounding and small moves', async () => {
    const random = seeded(17);
    const shuffled = (items) =>
      items
        .map((item) => [random.integer(0, 1e9), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1, (i >> 1) & 1, i >> 2]);
    const grow = (depth) =>
      shuffled(corners)
        .slice(0, random.integer(1, 5))
        .map((corner) => ({
          name: random.pick(['', 'a', 'a', 'b', 'a[1]']),
          at: corner.map((value) => value * 10 ** depth),
          children: depth > 1 && random.integer(0, 2) > 0 ? grow(depth - 1) : undefined,
        }));
    const again = (nodes) =>
      shuffled(nodes).map(({ name, at, children }) => ({
        name,
        at: at.map((value) => Math.fround(value + random.integer(-9, 9) / 1000)),
        children: children && again(children),
      }));
    for (let round = 0; round < 30; round++) {
      const roots = grow(3);
      const [before, after] = [await partsOf(write(roots)), await partsOf(write(again(roots)))];
      const byId = (parts) => new Map(parts.map((part) => [part.id, [part.parent, placeOf(part)]]));
      expect(byId(before).size).toBe(before.length);
      expect(byId(after)).toEqual(byId(before));
    }
  });
});

test('a long name is cut between characters', async () => {
  const [{ id }] = await partsOf(gltfOf([leaf(`a${'🔩'.repeat(200)}`)]));
  expect(id).toBe(`a${'🔩'.repeat(127)}`);
});

test('GPU instances are namesakes', async () => {
  const file = new GltfFile();
  const attributes = { TRANSLATION: file.floats([9, 0, 5].map((x) => [x, 0, 0])) };
  file.json.nodes = [
    { name: 'wood', children: [1] },
    { name: 'tree', mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes } } },
  ];
  expect(await partsOf(file.glb())).toMatchObject(
    [3, 1, 2].map((number) => ({ id: `wood/tree[${number}]`, parent: 'wood', node: 1 })),
  );
});

test('a node with a mesh is the parent of its children', async () => {
  const file = new GltfFile();
  file.json.meshes[0].name = 'plate';
  file.json.nodes = [{ name: 'arm', mesh: 0, children: [1] }, { mesh: 0 }];
  expect(await partsOf(file.glb())).toMatchObject([
    { id: 'arm' },
    { id: 'arm/plate', parent: 'arm' },
  ]);
});

test('each use of a shared COLLADA node has a path of its own', async () => {
  const bytes = collada({
    geometries: geometry('g', TRIANGLE, polylist([[0, 1, 2]])),
    nodes: '<node id="n" name="bolt"><instance_geometry url="#g"/></node>',
    scene: ['left', 'right'].map((name) => `<node name="${name}"><instance_node url="#n"/></node>`),
  });
  expect(await partsOf(Buffer.from(bytes))).toMatchObject([
    { id: 'left/bolt' },
    { id: 'right/bolt' },
  ]);
});

test.each([
  ['every node', () => 0],
  ['the last node', (i) => (i === 4999 ? 0 : undefined)],
])('ids stay short and distinct in a deep chain with a mesh on %s', async (_, meshOf) => {
  const file = new GltfFile();
  file.json.nodes = Array.from({ length: 5000 }, (_, i) => ({
    name: 'link'.repeat(100),
    mesh: meshOf(i),
    children: i < 4999 ? [i + 1] : undefined,
  }));
  const ids = (await partsOf(file.glb())).map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(Math.max(...ids.map(({ length }) => length))).toBeLessThan(10_000);
});
