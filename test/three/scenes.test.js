import * as THREE from 'three';
import { CCDIKHelper } from 'three/addons/animation/CCDIKSolver.js';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { Wireframe } from 'three/addons/lines/Wireframe.js';
import { GroundedSkybox } from 'three/addons/objects/GroundedSkybox.js';
import { Lensflare } from 'three/addons/objects/Lensflare.js';
import { ShadowMesh } from 'three/addons/objects/ShadowMesh.js';
import { Sky } from 'three/addons/objects/Sky.js';
import { describe, expect, it } from 'vitest';
import { shapeFromGeometry, trackObjects } from '../../src/three/index.js';
import { expectError } from '../support/checks.js';
import { at, crate, everything, isTaken, pairsOf, track } from './tracking.js';

const basic = (values) => new THREE.MeshBasicMaterial(values);

describe('what is no obstacle', () => {
  const gizmo = () => new TransformControls(new THREE.PerspectiveCamera()).getHelper();
  const instanced = () => new THREE.InstancedBufferGeometry().copy(new THREE.BoxGeometry());
  const limb = () => Object.assign(crate(), { skeleton: new THREE.Skeleton([new THREE.Bone()]) });
  const onGpu = new THREE.GLBufferAttribute(null, 5126, 3, 4, 3);

  it.each([
    ['Line2', () => new Line2()],
    ['LineSegments2', () => new LineSegments2()],
    ['Wireframe', () => new Wireframe()],
    ['a gizmo', gizmo],
    ['ArrowHelper', () => new THREE.ArrowHelper()],
    ['PlaneHelper', () => new THREE.PlaneHelper(new THREE.Plane())],
    ['PointLightHelper', () => new THREE.PointLightHelper(new THREE.PointLight())],
    [
      'HemisphereLightHelper',
      () => new THREE.HemisphereLightHelper(new THREE.HemisphereLight(), 1),
    ],
    ['CCDIKHelper', () => new CCDIKHelper(limb(), [{ target: 0, effector: 0, links: [] }])],
    ['Sky', () => new Sky()],
    ['GroundedSkybox', () => new GroundedSkybox(null, 0.3, 5, 8)],
    ['Lensflare', () => new Lensflare()],
    ['ShadowMesh', () => new ShadowMesh(crate())],
    ['a sprite', () => new THREE.Sprite()],
    ['points', () => new THREE.Points(new THREE.BoxGeometry())],
    ['copies that a shader places', () => new THREE.Mesh(instanced())],
    [
      'a GPU buffer',
      () => new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', onGpu)),
    ],
    ['an empty geometry', () => new THREE.Mesh(new THREE.BufferGeometry().setFromPoints([]))],
    ['an empty batch', () => new THREE.BatchedMesh(1, 3)],
    ['an empty LOD', () => new THREE.LOD()],
  ])('%s', (_, make) => {
    const box = crate();
    expect(everything(track(box, make())).map(({ data }) => data.object)).toEqual([box]);
  });

  it('keeps a mesh that hangs from a line, and instances with attributes of their own', () => {
    const posts = new THREE.InstancedMesh(instanced(), basic(), 2);
    expect(everything(track(new Line2().add(crate()), posts))).toHaveLength(3);
  });

  it('takes a mesh that is drawn from inside as walls', () => {
    const room = new THREE.Mesh(new THREE.BoxGeometry(9, 9, 9), basic({ side: THREE.BackSide }));
    const tracker = track(room, crate('middle'), crate('wall', 4.5));
    expect(pairsOf(tracker)).toEqual(['-wall']);
    const filled = trackObjects(room.parent, { settings: () => ({ solid: true }) });
    expect(pairsOf(filled)).toEqual(['-middle', '-wall']);
  });

  it('lets a scale decay to nothing', () => {
    const puff = crate();
    const tracker = track(puff);
    for (let i = 0; i < 120; i++) {
      puff.scale.multiplyScalar(1e-3);
      tracker.update();
    }
    expect(tracker.colliderOf(puff)).toBeUndefined();
  });
});

it('counts the finest level of an LOD, wherever the camera is', () => {
  const [fine, coarse, finer] = ['fine', 'coarse', 'finer'].map((name) => crate(name));
  const lod = new THREE.LOD().addLevel(new THREE.Group().add(coarse), 50).addLevel(fine, 5);
  const tracker = track(lod.add(crate('flag', 1.4)), crate('probe', 0.7));
  const camera = new THREE.PerspectiveCamera().translateZ(99);
  camera.updateMatrixWorld();
  lod.update(camera);
  expect(pairsOf(tracker)).toEqual(['fine-probe', 'flag-probe']);
  lod.addLevel(finer, 0);
  expect(pairsOf(tracker)).toEqual(['flag-probe', 'probe-finer']);
});

describe.each([
  ['indexed', () => new THREE.BoxGeometry()],
  ['non-indexed', () => new THREE.BoxGeometry().toNonIndexed()],
])('groups of %s geometry', (_, make) => {
  /** Whether the faces at +x and -x, and the inside, are there. */
  const seen = (tracker) => [0.5, -0.5, 0].map((x) => isTaken(tracker, x));

  it('count only under an array of materials, as they change', () => {
    const mesh = new THREE.Mesh(make());
    const { geometry } = mesh;
    const tracker = track(mesh);
    geometry.clearGroups();
    geometry.addGroup(0, 6, 0);
    expect(seen(tracker)).toEqual([true, true, true]);
    mesh.material = [basic()];
    expect(seen(tracker)).toEqual([true, false, false]);
    geometry.groups[0].start = 6;
    expect(seen(tracker)).toEqual([false, true, false]);
    geometry.addGroup(0, Infinity, 1);
    expect(seen(tracker)).toEqual([false, true, false]);
    mesh.material.push(basic());
    expect(seen(tracker)).toEqual([true, true, true]);
    expect(tracker.colliderOf(mesh).shape.triangleCount).toBe(12);
    geometry.setDrawRange(0, 6);
    expect(seen(tracker)).toEqual([true, false, false]);
    geometry.clearGroups();
    expect(seen(tracker)).toEqual([false, false, false]);
  });

  it('tell apart two meshes of one geometry', () => {
    const geometry = make();
    const meshes = [basic(), [basic()], Array(6).fill(basic())].map(
      (material) => new THREE.Mesh(geometry, material),
    );
    const tracker = track(...meshes);
    const shapes = meshes.map((mesh) => tracker.colliderOf(mesh).shape);
    expect(shapes.map((shape) => shape.triangleCount)).toEqual([12, 2, 12]);
    expect(shapes[2]).toBe(shapes[0]);
  });
});

describe('padded buffers', () => {
  const cornersAt = (x) =>
    new THREE.BoxGeometry().toNonIndexed().translate(x, 0, 0).attributes.position.array;
  function padded(filler) {
    const position = new THREE.BufferAttribute(new Float32Array(400).fill(filler), 3).set(
      cornersAt(5),
    );
    return new THREE.BufferGeometry().setAttribute('position', position);
  }

  it.each([NaN, Infinity, 0])('leave out %s, until it is written over', (filler) => {
    const mesh = new THREE.Mesh(padded(filler));
    const tracker = track(mesh);
    const seen = () => [0, 5, 9].map((x) => isTaken(tracker, x));
    expect(seen()).toEqual([false, true, false]);
    const { position } = mesh.geometry.attributes;
    position.set(cornersAt(9), 108).needsUpdate = true;
    expect(seen()).toEqual([false, true, true]);
    position.array.fill(filler, 0, 108);
    position.needsUpdate = true;
    expect(seen()).toEqual([false, false, true]);
  });

  it('make a shape, if the draw range leaves the NaN out', () => {
    const geometry = padded(NaN);
    expectError(() => shapeFromGeometry(geometry), 'INVALID_GEOMETRY', /NaN/);
    geometry.setDrawRange(0, 36);
    expect(shapeFromGeometry(geometry).solid).toBe(true);
  });

  it('are refused with an index past their end', () => {
    const mesh = crate('torn');
    mesh.geometry.setIndex([0, 1, 24]);
    expectError(() => track(mesh), 'INVALID_GEOMETRY', /"torn".*24/);
  });
});

describe('deformed meshes', () => {
  it.each([false, true])('follow the morphs of each instance (relative: %s)', (isRelative) => {
    const geometry = new THREE.BoxGeometry();
    const raised = geometry
      .clone()
      .scale(...Array(3).fill(isRelative ? 0 : 1))
      .translate(0, 4, 0);
    geometry.morphAttributes.position = [raised.attributes.position];
    geometry.morphTargetsRelative = isRelative;
    const posts = new THREE.InstancedMesh(geometry, basic(), 3);
    [0, 1, 2].forEach((i) => posts.setMatrixAt(i, at(3 * i)));
    posts.count = 2;
    const tracker = track(posts);
    const heights = () => [0, 3, 6].map((x) => [0, 2, 4].find((y) => isTaken(tracker, x, y)));
    expect(heights()).toEqual([0, 0, undefined]);
    posts.setMorphAt(1, { morphTargetInfluences: [1] });
    expect(heights()).toEqual([0, 4, undefined]);
    posts.setMorphAt(0, { morphTargetInfluences: [0.5] });
    posts.count = 3;
    expect(heights()).toEqual([2, 4, 0]);
    posts.morphTexture = null;
    expect(heights()).toEqual([0, 0, 0]);
  });

  it('follow a bone that comes later in the tree, in the same sync', () => {
    const [geometry, bone] = [new THREE.BoxGeometry(), new THREE.Bone()];
    const weights = new Float32Array(4 * 24).fill(0.25);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(4 * 24), 4));
    geometry.setAttribute('skinWeight', new THREE.BufferAttribute(weights, 4));
    const [body, rig] = [new THREE.SkinnedMesh(geometry), new THREE.Group().add(bone)];
    body.bind(new THREE.Skeleton([bone]));
    const tracker = track(body, rig);
    rig.matrixAutoUpdate = false;
    rig.matrix.copy(at(7));
    expect([7, 0].map((x) => isTaken(tracker, x))).toEqual([true, false]);
  });

  it('take a skinned mesh as at rest until it is bound', () => {
    expect(isTaken(track(new THREE.SkinnedMesh(new THREE.BoxGeometry())), 0)).toBe(true);
  });
});
