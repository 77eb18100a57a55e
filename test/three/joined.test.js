import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, it } from 'vitest';
import { trackObjects } from '../../src/three/index.js';
import { expectError } from '../support/checks.js';
import { crate, everything, isTaken, pairsOf, track } from './tracking.js';

/** Accessors 0 to 2 are thirds of a unit cube, 3 is all of it, and 4 is two places. */
async function load({ nodes, roots = [0], name, primitives = [0, 1, 2], meshes }) {
  const corners = [...new THREE.BoxGeometry().toNonIndexed().attributes.position.array];
  const data = new Uint8Array(Float32Array.from([...corners, 0, 0, 0, 5, 0, 0]).buffer);
  const bounds = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };
  const accessor = (first, count) => ({
    bufferView: 0,
    byteOffset: 12 * first,
    count,
    componentType: 5126,
    type: 'VEC3',
    ...bounds,
  });
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: ['EXT_mesh_gpu_instancing'],
    scenes: [{ nodes: roots }],
    nodes,
    meshes: (meshes ?? [{ name, primitives }]).map((mesh) => ({
      name: mesh.name,
      primitives: mesh.primitives.map((POSITION) => ({ attributes: { POSITION } })),
    })),
    accessors: [
      accessor(0, 12),
      accessor(12, 12),
      accessor(24, 12),
      accessor(0, 36),
      accessor(36, 2),
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length }],
  };
  const loader = new GLTFLoader().register(() => ({
    name: 'data',
    loadBufferView: async () => data.buffer,
  }));
  return (await loader.parseAsync(JSON.stringify(json), '')).scenes[0];
}

describe('the primitives of a glTF mesh', () => {
  it.each([
    ['Crate', 'Crate'],
    ['Crate', 'Cube.001'],
    ['Crate', 'Cube_7'],
    ['Crate', undefined],
    [undefined, 'Crate'],
    [undefined, undefined],
  ])('are one solid, in node %s of mesh %s, and in its clones', async (node, name) => {
    const model = await load({ nodes: [{ name: node, mesh: 0 }], name });
    const twin = model.clone().translateX(3);
    const tracker = track(model, twin);
    expect(pairsOf(tracker)).toEqual([]);
    expect([0, 1.5, 3].map((x) => isTaken(tracker, x))).toEqual([true, false, true]);
    const [group] = model.children;
    const collider = tracker.colliderOf(group);
    for (const mesh of group.children) expect(tracker.colliderOf(mesh)).toBe(collider);
    expect(collider.data.object).toBe(group.children[0]);
    expect(collider.data.meshes).toEqual(group.children);
    expect(tracker.colliderOf(twin.children[0]).shape).toBe(collider.shape);
    twin.position.x = 0.5;
    expect(pairsOf(tracker)).toHaveLength(1);
  });

  it.each(['Lid', undefined])('are apart from a child node named %s', async (name) => {
    const nodes = [
      { name: 'Crate', mesh: 0, children: [1] },
      { name, mesh: 1 },
    ];
    const meshes = [{ primitives: [0, 1, 2] }, { primitives: [3] }];
    expect(pairsOf(track(await load({ nodes, meshes })))).toHaveLength(1);
  });

  it('are one solid at each instance', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 4 } } };
    const tracker = track(await load({ nodes: [{ name: 'Crates', mesh: 0, extensions }] }));
    expect(everything(tracker)).toHaveLength(2);
    expect([0, 2, 5].map((x) => isTaken(tracker, x))).toEqual([true, false, true]);
  });

  it('leave a closed one solid beside an open one', async () => {
    const model = await load({ nodes: [{ mesh: 0 }], primitives: [3, 0] });
    const [body, decal] = model.children[0].children;
    decal.geometry = decal.geometry.clone().scale(3, 1, 1);
    const tracker = track(model);
    expect([0, 1, 1.5].map((x) => isTaken(tracker, x))).toEqual([true, false, true]);
    expect(everything(tracker)).toHaveLength(1);
    body.geometry.translate(0, 9, 0);
    expect([0, 9].map((y) => isTaken(tracker, 0, y))).toEqual([false, true]);
  });

  it('part and join again as one is moved, removed or edited', async () => {
    const model = await load({ nodes: [{ name: 'Crate', mesh: 0 }] });
    const [group] = model.children;
    const tracker = track(model);
    const state = () => [isTaken(tracker, 0), everything(tracker).length];
    for (const mesh of [...group.children]) {
      mesh.position.x = 9;
      expect(state()).toEqual([false, 2]);
      mesh.position.x = 0;
      expect(state()).toEqual([true, 1]);
    }
    const last = group.children[2].removeFromParent();
    expect(state()).toEqual([false, 1]);
    group.add(last);
    expect(state()).toEqual([true, 1]);
    last.geometry.scale(1, 1, 5);
    expect(isTaken(tracker, 0, 0, 2.5)).toBe(true);
    model.removeFromParent();
    expect(state()).toEqual([false, 0]);
  });

  it('follow their settings', async () => {
    const model = await load({ nodes: [{ mesh: 0 }] });
    const sizes = (settings) =>
      everything(trackObjects(model, { settings })).map(({ shape }) => shape.triangleCount);
    const [first] = model.children[0].children;
    expect(sizes(() => ({ fixed: true }))).toEqual([12]);
    expect(sizes(() => ({ joined: false }))).toEqual([4, 4, 4]);
    expect(sizes((mesh) => mesh !== first)).toEqual([8]);
    expect(sizes((mesh) => ({ group: mesh === first ? 2 : 1 }))).toEqual([4, 8]);
    expectError(() => sizes(() => ({ joined: 'yes' })), 'INVALID_OPTION', /joined/);
  });
});

describe('other meshes side by side', () => {
  it.each([
    [undefined, undefined],
    ['part_1', 'part_2'],
    ['part', 'part'],
  ])('stay apart as glTF nodes %s and %s', async (...names) => {
    const nodes = names.map((name, mesh) => ({ name, mesh }));
    const model = await load({
      nodes,
      roots: [0, 1],
      meshes: names.map(() => ({ primitives: [3] })),
    });
    expect(pairsOf(track(model))).toHaveLength(1);
  });

  it('stay apart as objects of an OBJ file', () => {
    const model = new OBJLoader().parse(
      'v 0 0 0\nv 1 0 0\nv 0 1 0\no a_1\nf 1 2 3\no a_2\nf 1 2 3',
    );
    new THREE.Box3().setFromObject(model);
    expect(pairsOf(track(model))).toEqual(['a_1-a_2']);
  });

  it('stay apart in a group made by hand, unless they are joined', () => {
    const group = new THREE.Group().add(crate('crate'), crate('crate_1'));
    expect(pairsOf(trackObjects(group))).toEqual(['crate-crate_1']);
    expect(pairsOf(trackObjects(group, { settings: () => ({ joined: true }) }))).toEqual([]);
  });
});
