// Random arguments, good and bad.
import * as meshes from '../../support/meshes.js';
import { POSE_FORMS, POSE_KINDS, randomPose } from '../../support/poses.js';

export const HIERARCHIES = ['obb', 'aabb', 'sphere', 'dop18', 'cd'];
export const BROAD_PHASES = 'bvh axis-sort sweep-and-prune grid octree kd-tree bsp-tree'.split(' ');

const FIXED_MESHES = [
  meshes.box(),
  meshes.unindex(meshes.box({ segments: 2 })),
  meshes.flip(meshes.box({ size: 3 })),
  meshes.toFloat32(meshes.sphere({ segments: 2 })),
  meshes.torus({ segments: 8, sides: 4 }),
  meshes.keepTriangles(meshes.box(), (triangle) => triangle > 0),
  meshes.merge(meshes.box(), meshes.box({ centre: [0.5, 0.5, 0.5] })),
  meshes.mesh([], []),
];

export function anyMesh(random) {
  const count = random.integer(1, 30);
  const way = random.integer(0, 5);
  if (way === 0) return meshes.soup(random, { count });
  return way === 1 ? meshes.gridSoup(random, { count, reach: 1 }) : random.pick(FIXED_MESHES);
}

/** Grid points make shapes touch exactly, and lie in common planes. */
export const anyPoint = (random) => (random.integer(0, 3) ? random.point(2) : random.gridPoint(1));

export function anyPose(random) {
  const way = random.integer(0, 7);
  if (way === 0) return null;
  if (way < 4) return { position: anyPoint(random) };
  const [kind, form] = [random.pick(POSE_KINDS), random.pick(POSE_FORMS)];
  return randomPose(random, { kind, form, reach: 2 }).pose;
}

export const anySize = (random) => (random.integer(0, 15) ? random.between(0.1, 1) : 0);

export const anyRay = (random) => ({ origin: anyPoint(random), direction: random.direction() });

export function anyMotion(random) {
  const place = () => ({ position: anyPoint(random), rotation: random.quaternion() });
  return random.integer(0, 1) ? { from: anyPose(random) } : { from: place(), to: place() };
}

export const anyPoints = (random) =>
  Array.from({ length: random.integer(1, 20) }, () => anyPoint(random)).flat();

const NUMBERS = [NaN, Infinity, -Infinity, -1, -0, 0.5, 2 ** 32, 1e40, -1e40, 1e41, 1e-40, 1e-310];
const OTHERS = [undefined, null, true, '1', 1n, Symbol('junk'), () => 1];
const OBJECTS = [
  () => ({}),
  () => [],
  () => [[1, 2, 3]],
  () => Object.create(null),
  () => Object.freeze({ x: 0, y: 0, z: 0 }),
  () => ({ length: 2 ** 40 }),
  () => ({ length: -1 }),
  () => ({ valueOf: () => 1 }),
  () => new ArrayBuffer(24),
  () => new BigInt64Array(3),
];

const isData = (value) =>
  Array.isArray(value) || ArrayBuffer.isView(value) || value?.constructor === Object;

/** A copy with one part, at any depth, replaced by something else. `strangers` are real handles. */
export function spoilt(random, value, strangers) {
  const keys = isData(value) ? Object.keys(value) : [];
  if (keys.length > 0 && random.integer(0, 4) > 0) return spoiltWithin(random, value, strangers);
  if (typeof value === 'number' && random.integer(0, 2) > 0) return random.pick(NUMBERS);
  return random.pick(
    [NUMBERS, OTHERS, OBJECTS.map((make) => make()), strangers].flatMap((list) => [
      random.pick(list),
    ]),
  );
}

export function spoiltWithin(random, value, strangers) {
  const key = random.pick(Object.keys(value));
  const copy = value.constructor === Object ? { ...value } : value.slice();
  const isTyped = ArrayBuffer.isView(value);
  copy[key] = isTyped ? random.pick(NUMBERS) : spoilt(random, value[key], strangers);
  return copy;
}
