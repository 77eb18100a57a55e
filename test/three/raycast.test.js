import * as THREE from 'three';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { kernel } from '../../src/runtime/kernel.js';
import { acceleratedRaycast } from '../../src/three/index.js';
import { expectError } from '../support/checks.js';
import { seeded } from '../support/random.js';

const { BackSide, DoubleSide, FrontSide, Matrix4, Quaternion, Vector3 } = THREE;

const material = (side = DoubleSide) => new THREE.MeshBasicMaterial({ side });
const knot = (segments = 24) => new THREE.TorusKnotGeometry(0.7, 0.3, segments, 6);
const vector = (list) => new Vector3(...list);

function anyMatrix(random, reach = 0.5) {
  const scale = [0, 1, 2].map(() => random.between(0.5, 1.5) * random.pick([1, 1, -1]));
  const turn = new Quaternion(...random.quaternion());
  return new Matrix4().compose(vector(random.point(reach)), turn, vector(scale));
}

function anyRaycaster(random) {
  const direction = vector(random.direction());
  const origin = vector(random.point(0.8)).addScaledVector(direction, -random.between(0, 4));
  const [near, far] = random.integer(0, 2)
    ? [0, Infinity]
    : [random.between(0, 2), random.between(2, 4)];
  const raycaster = new THREE.Raycaster(origin, direction, near, far);
  raycaster.params.Points.threshold = raycaster.params.Line.threshold = random.pick([0.03, 0.2]);
  return raycaster;
}

/** Every field, to the last bit. */
const print = (hits) =>
  hits.map((hit) => JSON.stringify(Object.entries({ ...hit, object: hit.object.id }).sort()));

function withAcceleration(root, run) {
  root.traverse((object) => (object.raycast = acceleratedRaycast));
  try {
    return run();
  } finally {
    root.traverse((object) => delete object.raycast);
  }
}

/** Returns how many hits there were. */
function compare(root, raycaster, expected = raycaster.intersectObject(root)) {
  const cast = (firstHitOnly) =>
    withAcceleration(root, () => Object.assign(raycaster, { firstHitOnly }).intersectObject(root));
  expect(print(cast(false))).toEqual(print(expected));
  const firsts = expected.filter(
    (hit, i) => expected.findIndex(({ object }) => object === hit.object) === i,
  );
  expect(print(cast(true))).toEqual(print(firsts));
  return expected.length;
}

function expectSameHits(root, random, rays = 40) {
  root.updateMatrixWorld(true);
  let hits = 0;
  for (let i = 0; i < rays; i++) hits += compare(root, anyRaycaster(random));
  expect(hits).toBeGreaterThan(0);
}

function interleaved(geometry) {
  const { position, uv } = geometry.attributes;
  const values = Array.from({ length: position.count }, (_, i) => [
    ...[uv.getX(i), uv.getY(i)].map((x) => 32767 * x),
    ...new Vector3().fromBufferAttribute(position, i).multiplyScalar(20000),
  ]);
  const buffer = new THREE.InterleavedBuffer(Int16Array.from(values.flat()), 5);
  geometry.setAttribute('uv1', new THREE.InterleavedBufferAttribute(buffer, 2, 0, true));
  return geometry.setAttribute(
    'position',
    new THREE.InterleavedBufferAttribute(buffer, 3, 2, true),
  );
}

function ranged(geometry, start, count) {
  geometry.setDrawRange(start, count);
  return geometry;
}

function grouped(...groups) {
  const geometry = knot();
  groups.forEach(([start, count], i) => geometry.addGroup(start, count, i % 3));
  return new THREE.Mesh(geometry, [FrontSide, BackSide, DoubleSide].map(material));
}

function morphed(isRelative = false) {
  const geometry = knot();
  const { position, normal } = knot().rotateX(0.5).attributes;
  geometry.morphAttributes = { position: [position], normal: [normal] };
  geometry.morphTargetsRelative = isRelative;
  const mesh = new THREE.Mesh(geometry, material());
  mesh.morphTargetInfluences[0] = 0.4;
  return mesh;
}

function skinned() {
  const geometry = knot();
  const shares = Array.from(
    { length: geometry.attributes.position.count },
    (_, i) => (i % 50) / 50,
  );
  const attribute = (of) => new THREE.Float32BufferAttribute(shares.flatMap(of), 4);
  geometry.setAttribute(
    'skinIndex',
    attribute(() => [0, 1, 0, 0]),
  );
  geometry.setAttribute(
    'skinWeight',
    attribute((share) => [share, 1 - share, 0, 0]),
  );
  const mesh = new THREE.SkinnedMesh(geometry, material());
  const bones = [new THREE.Bone(), new THREE.Bone()];
  mesh.add(...bones).bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 0.4;
  return mesh;
}

function instanced(random) {
  const mesh = new THREE.InstancedMesh(knot(12), material(FrontSide), 8);
  for (let i = 0; i < 8; i++) mesh.setMatrixAt(i, anyMatrix(random, 2));
  mesh.count = 7;
  return mesh;
}

function batched(random) {
  const batch = new THREE.BatchedMesh(9, 2000, 5000, material());
  const ids = [knot(12), new THREE.SphereGeometry(0.5, 8, 6), new THREE.BoxGeometry()].map(
    (geometry) => batch.addGeometry(geometry, 200, 601),
  );
  for (let i = 0; i < 9; i++)
    batch.setMatrixAt(batch.addInstance(ids[i % 3]), anyMatrix(random, 1.5));
  return batch.deleteInstance(2).setVisibleAt(4, false);
}

const OBJECTS = {
  'front faces': () => new THREE.Mesh(knot(), material(FrontSide)),
  'back faces': () => new THREE.Mesh(knot(), material(BackSide)),
  'a soup': () => new THREE.Mesh(knot().toNonIndexed(), material()),
  'a few triangles': () => new THREE.Mesh(new THREE.BoxGeometry(), Array(6).fill(material())),
  'interleaved, normalized attributes': () => new THREE.Mesh(interleaved(knot()), material()),
  'a draw range': () => new THREE.Mesh(ranged(knot(), 300, 250.5), material()),
  'a draw range out of step': () =>
    new THREE.Mesh(ranged(knot(100).setIndex(null), 100, 500), material()),
  'groups with gaps and overlaps': () => grouped([600, Infinity], [0, 300], [150, 300]),
  'groups out of step': () => grouped([0, 301], [301, 300]),
  morphs: () => morphed(),
  'relative morphs': () => morphed(true),
  bones: skinned,
  instances: instanced,
  'a batch': batched,
  points: () => new THREE.Points(knot(60).toNonIndexed()),
  'indexed points': () => new THREE.Points(ranged(knot(60), 50, 1500)),
  'a line': () => new THREE.Line(knot().setIndex(null)),
  segments: () => new THREE.LineSegments(ranged(knot(), 31, 700)),
  'a loop': () => new THREE.LineLoop(ranged(knot(), 10, 400)),
  'vertices placed by a subclass': () =>
    new (class extends THREE.Mesh {
      getVertexAttribute(name, index, target) {
        return super.getVertexAttribute(name, index, target).multiplyScalar(0.7);
      }
    })(knot(), material()),
};

afterEach(() => vi.restoreAllMocks());

describe('acceleratedRaycast', () => {
  it.each(Object.keys(OBJECTS))('gives the hits of three.js for %s', (name) => {
    const random = seeded(1);
    for (let i = 0; i < 3; i++) {
      const object = OBJECTS[name](random);
      if (i > 0) object.applyMatrix4(anyMatrix(random));
      expectSameHits(object, random, 30);
    }
  });

  it('gives them for a whole scene, with layers and shared geometry', () => {
    const random = seeded(2);
    const scene = new THREE.Scene().add(...Object.values(OBJECTS).map((make) => make(random)));
    const { geometry } = scene.children[0];
    scene.add(
      new THREE.Points(geometry),
      new THREE.Line(geometry),
      new THREE.LineSegments(geometry),
    );
    scene.add(new THREE.Group().add(new THREE.Mesh(geometry)));
    for (const child of scene.children) child.applyMatrix4(anyMatrix(random, 1));
    scene.children[1].layers.set(1);
    expectSameHits(scene, random, 15);
  });

  it('gives both triangles at an edge, in the same order', () => {
    const mesh = new THREE.Mesh(new THREE.PlaneGeometry(4, 4, 8, 8));
    for (let i = 0; i < 17 * 17; i++) {
      const origin = new Vector3((i % 17) / 4 - 2, Math.floor(i / 17) / 4 - 2, 3);
      const raycaster = new THREE.Raycaster(origin, new Vector3(0, 0, -1), 3, 3.5);
      if (origin.x * origin.y < 4 && origin.x * origin.y > -4) {
        expect(compare(mesh, raycaster)).toBeGreaterThan(0);
      }
    }
  });

  it('serves instances and batches from the prototype of Mesh alone', () => {
    const random = seeded(3);
    const scene = new THREE.Scene().add(instanced(random), batched(random), batched(random));
    const raycasters = Array.from({ length: 60 }, () => anyRaycaster(random));
    const cast = () => raycasters.map((raycaster) => print(raycaster.intersectObject(scene)));
    const expected = cast();
    vi.spyOn(THREE.Mesh.prototype, 'raycast').mockImplementation(acceleratedRaycast);
    expect(cast()).toEqual(expected);
  });

  it.each([
    ['a mesh', () => new THREE.Mesh(knot(400), material()), 'intersectTriangle'],
    ['a skinned mesh', skinned, 'intersectTriangle'],
    ['points', () => new THREE.Points(knot(400)), 'distanceSqToPoint'],
    ['a line', () => new THREE.Line(knot(400)), 'distanceSqToSegment'],
  ])('tests few elements of %s, after an edit too', (_, make, method) => {
    const object = Object.assign(make(), { raycast: acceleratedRaycast });
    const raycaster = new THREE.Raycaster(new Vector3(0.7, 0, 5), new Vector3(0, 0, -1));
    raycaster.params.Points.threshold = raycaster.params.Line.threshold = 0.02;
    const test = vi.spyOn(THREE.Ray.prototype, method);
    raycaster.intersectObject(object);
    expect(test.mock.calls.length).toBeLessThan(object.geometry.index.count / 30);
    test.mockRestore();
    object.geometry.rotateZ(1);
    for (let i = 0; i < 5; i++) raycaster.intersectObject(object);
    const again = vi.spyOn(THREE.Ray.prototype, method);
    raycaster.intersectObject(object);
    expect(again.mock.calls.length).toBeLessThan(object.geometry.index.count / 30);
  });

  const EDITS = {
    'moved vertices': ({ geometry }) => geometry.rotateY(1),
    'another attribute': ({ geometry }) =>
      geometry.setAttribute('position', knot().rotateX(1).attributes.position),
    'a rewritten index': ({ geometry: { index } }) => (
      index.array.reverse(),
      (index.needsUpdate = true)
    ),
    'no index': ({ geometry }) => geometry.setIndex(null).setDrawRange(0, 174),
    'a copy of another geometry': ({ geometry }) => geometry.copy(knot(40)),
    'another geometry': (object) => (object.geometry = knot(30)),
    'a wider draw range': ({ geometry }) => geometry.setDrawRange(0, Infinity),
    disposal: ({ geometry }) => (geometry.dispose(), geometry.rotateX(2)),
  };

  it.each(Object.keys(EDITS))('follows %s', (name) => {
    const random = seeded(4);
    for (const Type of [THREE.Mesh, THREE.Points, THREE.LineSegments]) {
      const object = new Type(ranged(knot(), 0, 240), material());
      expectSameHits(object, random, 30);
      EDITS[name](object);
      object.geometry.computeBoundingSphere();
      expectSameHits(object, random, 30);
    }
  });

  it('follows bones, morphs, interleaved buffers and batches', () => {
    const random = seeded(5);
    const [skin, morph, batch] = [skinned(), morphed(), batched(random)];
    const twin = morph.clone();
    const packed = new THREE.Mesh(interleaved(knot()), material());
    const scene = new THREE.Scene().add(skin, morph, twin, batch, packed);
    for (let frame = 0; frame < 4; frame++) {
      expectSameHits(scene, random, 20);
      skin.skeleton.bones[0].rotation.x += 0.5;
      morph.morphTargetInfluences[0] = frame / 3;
      packed.geometry.rotateX(1);
      if (frame === 1) batch.setGeometryAt(1, knot(10));
      if (frame === 2) batch.deleteGeometry(0).optimize();
    }
  });

  it('passes over vertices that are not finite or do not exist', () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const random = seeded(6);
    for (const Type of [THREE.Mesh, THREE.Points, THREE.Line]) {
      const object = new Type(knot(), material());
      object.geometry.computeBoundingSphere();
      object.geometry.attributes.position.setX(0, NaN).setY(40, NaN);
      object.geometry.index.setX(100, 60000);
      for (let i = 0; i < 30; i++) {
        const raycaster = anyRaycaster(random);
        const hits = [];
        object.raycast(raycaster, hits);
        const sound = hits.filter(({ point }) => point.length() >= 0);
        compare(
          object,
          raycaster,
          sound.sort((a, b) => a.distance - b.distance),
        );
      }
    }
  });

  it('finds nothing with a ray or a matrix that makes no sense', () => {
    for (const Type of [THREE.Mesh, THREE.Points, THREE.Line]) {
      const object = new Type(knot(), material());
      compare(object, new THREE.Raycaster(new Vector3(NaN, 0, 0)), []);
      compare(object, new THREE.Raycaster(new Vector3(), new Vector3()), []);
      object.matrixWorld.makeScale(1, 0, 1);
      compare(object, new THREE.Raycaster(), []);
      compare(new Type(), new THREE.Raycaster(), []);
    }
    expectError(() => acceleratedRaycast(new THREE.Mesh()), 'INVALID_OPTION');
  });

  it('leaves a subclass its own raycast, even one that calls that of Mesh', () => {
    class Glass extends THREE.Mesh {
      raycast() {}
    }
    class Tagged extends THREE.Mesh {
      raycast(raycaster, hits) {
        const own = [];
        super.raycast(raycaster, own);
        hits.push(...own.map((hit) => ({ ...hit, tag: 'mine' })));
      }
    }
    const ball = new THREE.SphereGeometry();
    const scene = new THREE.Scene().add(new Glass(ball), new (class extends Tagged {})(ball));
    const raycaster = new THREE.Raycaster(new Vector3(0.1, 0.2, 5), new Vector3(0, 0, -1));
    const tags = () =>
      withAcceleration(scene, () => raycaster.intersectObject(scene)).map(({ tag }) => tag);
    expect(tags()).toEqual(['mine']);
    vi.spyOn(THREE.Mesh.prototype, 'raycast').mockImplementation(acceleratedRaycast);
    expect(tags()).toEqual(['mine']);
  });

  it.each(Object.keys(OBJECTS))('does not fall back on three.js for %s', (name) => {
    const object = OBJECTS[name](seeded(8));
    let holder = object;
    while (!Object.hasOwn(holder, 'raycast')) holder = Object.getPrototypeOf(holder);
    const own = vi.spyOn(holder, 'raycast');
    withAcceleration(object, () => anyRaycaster(seeded(9)).intersectObject(object));
    expect(own).not.toHaveBeenCalled();
  });

  it('frees its memory with the geometry', () => {
    const random = seeded(7);
    const held = new Set();
    const { allocate, free } = Object.getPrototypeOf(kernel());
    vi.spyOn(kernel(), 'allocate').mockImplementation((bytes) => {
      const block = allocate.call(kernel(), bytes);
      held.add(block);
      return block;
    });
    vi.spyOn(kernel(), 'free').mockImplementation((block) => {
      held.delete(block);
      free.call(kernel(), block);
    });
    const scene = new THREE.Scene().add(...Object.values(OBJECTS).map((make) => make(random)));
    expectSameHits(scene, random, 5);
    scene.children[0].geometry.copy(knot(30));
    expectSameHits(scene, random, 5);
    expect(held.size).toBeGreaterThan(20);
    for (const { geometry } of scene.children) geometry.dispose();
    expect(held.size).toBe(0);
  });
});
