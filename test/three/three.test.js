import * as THREE from 'three';
import { describe, expect, it } from 'vitest';
import { containsPoint, trianglePairs } from '../../src/index.js';
import {
  drawContacts,
  drawCuts,
  drawVolumes,
  shapeFromGeometry,
  trackObjects,
} from '../../src/three/index.js';
import { fitAabb, fitDop, fitObb, fitSphere } from '../../src/volumes/index.js';
import { expectError } from '../support/checks.js';

const cube = () => new THREE.BoxGeometry(2, 2, 2);
const label = ({ data }) => data.object.name + (data.instanceId ?? '');
const names = (pairs) => pairs.map(({ a, b }) => `${label(a)}-${label(b)}`);

function place(parent, object, name, x = 0) {
  Object.assign(object, { name }).position.x = x;
  parent.add(object);
  return object;
}

describe('shapeFromGeometry', () => {
  const corners = () => [...cube().attributes.position.array];
  const withPositions = (attribute) => cube().setAttribute('position', attribute);
  const interleaved = new THREE.InterleavedBuffer(
    Float32Array.from(corners().flatMap((value, i) => (i % 3 ? [value] : [77, 88, value]))),
    5,
  );
  const halves = new THREE.Float16BufferAttribute(new Array(72).fill(0), 3);
  corners().forEach((value, i) =>
    halves[['setX', 'setY', 'setZ'][i % 3]](Math.floor(i / 3), value),
  );

  it.each([
    ['indexed', cube()],
    ['non-indexed', cube().toNonIndexed()],
    ['interleaved', withPositions(new THREE.InterleavedBufferAttribute(interleaved, 3, 2))],
    [
      'quantised',
      withPositions(
        new THREE.Int16BufferAttribute(
          corners().map((value) => value * 32767),
          3,
          true,
        ),
      ),
    ],
    ['half-float', withPositions(halves)],
  ])('reads %s geometry and leaves it as it was', (_, geometry) => {
    const before = JSON.stringify(geometry.toJSON());
    const shape = shapeFromGeometry(geometry).prepare();
    expect([shape.triangleCount, shape.solid]).toEqual([12, true]);
    expect(containsPoint(shape, null, [1, -1, 1])).toBe(true);
    expect(containsPoint(shape, null, [1.000001, 0, 0])).toBe(false);
    expect(JSON.stringify(geometry.toJSON())).toBe(before);
  });

  it.each([cube(), cube().toNonIndexed()])('keeps to the draw range %#', (geometry) => {
    geometry.setDrawRange(6, 7);
    const shape = shapeFromGeometry(geometry);
    expect(shape.triangleCount).toBe(2);
    expect([-1, 1].map((x) => containsPoint(shape, null, [x, 0, 0]))).toEqual([true, false]);
  });

  it('refuses a mesh, and a geometry with no positions', () => {
    expectError(() => shapeFromGeometry(new THREE.Mesh()), 'INVALID_GEOMETRY', /mesh\.geometry/);
    expectError(
      () => shapeFromGeometry(new THREE.BufferGeometry()),
      'INVALID_GEOMETRY',
      /position/,
    );
  });
});

describe('trackObjects', () => {
  it('follows a tree as it moves, mirrors, grows and shrinks, building shared geometry once', () => {
    const [scene, geometry] = [new THREE.Scene(), cube()];
    const arm = place(scene, new THREE.Group(), 'arm');
    const hand = place(arm, new THREE.Mesh(geometry), 'hand', 5);
    const wall = place(scene, new THREE.Mesh(geometry), 'wall', -5);
    const tracker = trackObjects(scene, { settings: ({ name }) => name !== 'ghost' });
    expect(tracker.colliderOf(hand).shape).toBe(tracker.colliderOf(wall).shape);
    expect(tracker.update().began).toEqual([]);

    arm.scale.x = -1;
    expect(tracker.update().began[0].a.data.object).toBe(hand);
    place(scene, new THREE.Mesh(geometry), 'ghost', -5);
    place(scene, new THREE.Mesh(geometry), 'late', -7);
    expect(names(tracker.update().began)).toEqual(['hand-late', 'wall-late']);
    arm.removeFromParent();
    expect(names(tracker.update().ended)).toEqual(['hand-wall', 'hand-late']);

    const { shape } = tracker.colliderOf(wall);
    tracker.dispose();
    expect(shape.byteLength).toBe(0);
    expectError(() => tracker.sync(), 'DISPOSED');
  });

  it('notices each change to meshes that have been still', () => {
    const scene = new THREE.Scene();
    const geometry = cube();
    const [a, b, c] = [0, 1, 9].map((x, i) => place(scene, new THREE.Mesh(geometry), 'abc'[i], x));
    const tracker = trackObjects(scene);
    const after = (change) => {
      tracker.update();
      change();
      return names(tracker.update().colliding);
    };
    expect(after(() => scene.children.reverse())).toEqual(['a-b']);
    expect(after(() => (c.scale.x = 7.5))).toEqual(['a-b', 'b-c']);
    expect(after(() => scene.remove(a))).toEqual(['b-c']);
    // As many meshes as before, but another one.
    expect(after(() => scene.remove(b).add(a))).toEqual([]);
    expect(tracker.colliderOf(b)).toBeUndefined();
    expect(after(() => geometry.scale(1.2, 1, 1))).toEqual(['c-a']);
    expect(after(() => geometry.setDrawRange(0, 0))).toEqual([]);
    expect(after(() => geometry.setDrawRange(0, Infinity))).toEqual(['c-a']);
    // A walk that fails must not hide what it did not reach.
    c.position.x = NaN;
    scene.remove(a);
    expect(() => tracker.sync()).toThrow('"c"');
    c.position.x = 9;
    expect(tracker.update().colliding).toEqual([]);
    tracker.dispose();
  });

  it('follows instances, their count, and ones scaled to nothing', () => {
    const posts = place(
      new THREE.Scene(),
      new THREE.InstancedMesh(cube(), undefined, 3),
      'post',
      10,
    );
    place(posts.parent, new THREE.Mesh(cube()), 'ball', 20);
    [0, 9, 11.5].forEach((x, i) => posts.setMatrixAt(i, new THREE.Matrix4().setPosition(x, 0, 0)));
    const tracker = trackObjects(posts.parent);
    expect(names(tracker.update().began)).toEqual(['post1-ball', 'post2-ball']);
    posts.count = 2;
    expect(names(tracker.update().ended)).toEqual(['post2-ball']);
    posts.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
    expect(names(tracker.update().ended)).toEqual(['post1-ball']);
  });

  it('follows edited vertices, a new draw range and a new geometry', () => {
    const scene = new THREE.Scene();
    const block = place(scene, new THREE.Mesh(cube()), 'block');
    place(scene, new THREE.Mesh(cube()), 'probe', 4);
    const tracker = trackObjects(scene);
    block.geometry.scale(3, 1, 1);
    expect(tracker.update().colliding).toHaveLength(1);
    block.geometry.setDrawRange(6, 6);
    expect(tracker.update().colliding).toHaveLength(0);
    block.geometry = new THREE.BoxGeometry(20, 20, 20);
    expect(tracker.update().colliding).toHaveLength(1);
  });

  it('refits morphed meshes, each by its own weights', () => {
    const [scene, geometry] = [new THREE.Scene(), cube()];
    geometry.morphAttributes.position = [cube().translate(0, 6, 0).attributes.position];
    const [left] = [-3, 3].map((x) =>
      place(scene, new THREE.Mesh(geometry), x < 0 ? 'left' : 'right', x),
    );
    place(scene, new THREE.Mesh(new THREE.BoxGeometry(20, 1, 1).translate(0, 4, 0)), 'roof');
    const before = geometry.attributes.position.array.slice();
    const tracker = trackObjects(scene, { hierarchy: 'aabb' });
    left.morphTargetInfluences[0] = 0.5;
    expect(names(tracker.update().began)).toEqual(['left-roof']);
    expect(geometry.attributes.position.array).toEqual(before);
  });

  it('refits a skinned mesh', () => {
    const [scene, geometry, bone] = [new THREE.Scene(), cube(), new THREE.Bone()];
    const weights = new Float32Array(4 * 24).map((_, i) => (i % 4 === 0 ? 1 : 0));
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(4 * 24), 4));
    geometry.setAttribute('skinWeight', new THREE.BufferAttribute(weights, 4));
    const body = place(scene, new THREE.SkinnedMesh(geometry).add(bone), 'body');
    body.bind(new THREE.Skeleton([bone]));
    place(scene, new THREE.Mesh(cube()), 'wall', 10);
    const tracker = trackObjects(scene);
    body.position.x = 4;
    expect(tracker.update().began).toEqual([]);
    bone.position.x = 4.5;
    expect(names(tracker.update().began)).toEqual(['body-wall']);
  });

  it('leaves out a turned mesh while its parent is flat', () => {
    const group = new THREE.Group();
    const mesh = place(group, new THREE.Mesh(cube()), 'lid');
    mesh.rotation.set(0.3, 0.4, 0.5);
    group.rotation.set(0.6, 0.7, 0.8);
    group.scale.y = 0;
    const tracker = trackObjects(group);
    expect(tracker.colliderOf(mesh)).toBeUndefined();
    group.scale.y = 1e-6;
    tracker.sync();
    expect(tracker.colliderOf(mesh).data.object).toBe(mesh);
  });

  it('waits for a mesh that has no positions yet', () => {
    const scene = new THREE.Scene();
    place(scene, new THREE.Mesh(cube()), 'wall');
    const text = place(scene, new THREE.Mesh(), 'text', 1);
    const tracker = trackObjects(scene);
    expect(tracker.update().began).toEqual([]);
    text.geometry.copy(cube());
    expect(names(tracker.update().began)).toEqual(['wall-text']);
    text.geometry = new THREE.BufferGeometry();
    expect(names(tracker.update().ended)).toEqual(['wall-text']);
  });

  it('names the mesh that is at fault', () => {
    const broken = place(new THREE.Scene(), new THREE.Mesh(cube()), 'lid', NaN);
    expectError(() => trackObjects(broken.parent), 'INVALID_POSE', /"lid"/);
  });
});

describe('drawing', () => {
  const boundsOf = (lines) => {
    const { min, max } = new THREE.Box3().setFromObject(lines, true);
    return [...min, ...max];
  };
  const near = (values) => values.map((value) => expect.closeTo(value, 4));
  const corners = cube().attributes.position.array;
  const far = Float64Array.from(corners, (value) => value + 5e6 + 0.125);

  it.each([fitAabb(far), fitObb(far), fitDop(far, { k: 18 })])('outlines a far $kind', (volume) => {
    expect(boundsOf(drawVolumes([volume]))).toEqual(
      near([-1, -1, -1, 1, 1, 1].map((value) => value + 5e6 + 0.125)),
    );
  });

  it('outlines a sphere', () => {
    expect(boundsOf(drawVolumes([fitSphere(corners)]))).toEqual(
      near([-1, -1, -1, 1, 1, 1].map((way) => way * Math.sqrt(3))),
    );
  });

  it('draws cuts and contacts where they are', () => {
    const [shape, pose] = [shapeFromGeometry(cube()), { position: [1, 0, 0], scale: 0.5 }];
    const cuts = drawCuts(trianglePairs(shape, null, shape, pose, { segments: true }));
    expect(boundsOf(cuts)).toEqual(near([1, -0.5, -0.5, 1, 0.5, 0.5]));
    expectError(
      () => drawCuts(trianglePairs(shape, null, shape, pose)),
      'INVALID_OPTION',
      /segments/,
    );
    const contact = { point: { x: 5, y: 0, z: 0 }, normal: { x: 0, y: 1, z: 0 } };
    expect(boundsOf(drawContacts([contact], { length: 8 }))).toEqual(near([4, -1, -1, 6, 8, 1]));
  });
});
