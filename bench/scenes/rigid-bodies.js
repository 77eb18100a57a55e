// Scenes of rigid bodies as plain data, so that each library is given the same.
import { Quaternion, Vector3 } from 'three';
import { castRay, distance, sphere, triangleMesh } from '../solidhit.js';
import { hasDataMesh, readDataMesh } from './files.js';
import { fallingBoxes, PILE } from './pile.js';
import { Random } from './random.js';

/**
 * @import { Quat, Vec3 } from '../solidhit.js'
 * @import { Geometry } from '../types.js'
 * @typedef {{ box: Vec3 } | { radius: number, halfHeight: number } | { mesh: Geometry }} Form
 * @typedef {{ form: Form, position: Vec3, rotation: Quat, fixed?: boolean }} Piece
 * @typedef {{ a: number, b: number, anchor: Vec3, hinge?: { axis: Vec3, limits: [number, number] } }} Link
 *   A ball joint, unless it has `hinge`. Its two pieces start unturned.
 * @typedef {{ name: string, steps: number, pieces: Piece[], links: Link[], lowest: number }} BodyScene
 *   A body that ends below `lowest` has gone through the floor.
 */

export const SCENE_NAMES = [
  '1,000 boxes',
  'Ten ragdolls',
  '200 pieces in the dungeon',
  'Ten concave cows',
];

const UPRIGHT = new Quaternion();
const FLOOR = {
  form: { box: PILE.floor.halfExtents },
  position: PILE.floor.position,
  rotation: UPRIGHT,
  fixed: true,
};

/** @type {(x: number, y: number, z: number) => Form} */
const block = (x, y, z) => ({ box: { x, y, z } });
/** @type {(radius: number, halfHeight: number) => Form} */
const limb = (radius, halfHeight) => ({ radius, halfHeight });

/** @returns {BodyScene} */
export function pileScene() {
  const form = block(PILE.half, PILE.half, PILE.half);
  const pieces = [FLOOR, ...fallingBoxes().map((placement) => ({ form, ...placement }))];
  return { name: SCENE_NAMES[0], steps: PILE.steps, pieces, links: [], lowest: 0 };
}

/**
 * Eleven parts, each with its form, its centre's x and y, its parent, the y of its joint, and the
 * limits of that if it is a hinge. Rapier's JavaScript has no limits for ball joints.
 * @type {[Form, number, number, number, number, [number, number]?][]}
 */
const RAGDOLL = [
  [block(0.16, 0.09, 0.1), 0, 1, -1, 0],
  [block(0.17, 0.2, 0.1), 0, 1.32, 0, 1.1, [-0.5, 0.8]],
  [limb(0.1, 0.03), 0, 1.68, 1, 1.54],
  [limb(0.045, 0.1), -0.23, 1.35, 1, 1.5],
  [limb(0.04, 0.1), -0.23, 1.05, 3, 1.2, [-2.4, 0]],
  [limb(0.045, 0.1), 0.23, 1.35, 1, 1.5],
  [limb(0.04, 0.1), 0.23, 1.05, 5, 1.2, [-2.4, 0]],
  [limb(0.07, 0.14), -0.09, 0.69, 0, 0.9],
  [limb(0.055, 0.17), -0.09, 0.24, 7, 0.47, [0, 2.4]],
  [limb(0.07, 0.14), 0.09, 0.69, 0, 0.9],
  [limb(0.055, 0.17), 0.09, 0.24, 9, 0.47, [0, 2.4]],
];

/** @returns {BodyScene} */
function ragdolls() {
  const random = new Random(2);
  /** @type {Piece[]} */
  const pieces = [FLOOR];
  /** @type {Link[]} */
  const links = [];
  for (let i = 0; i < 10; i++) {
    const origin = new Vector3(2.5 * (i % 5), 1 + random.next(), 3 * Math.floor(i / 5));
    // Each lands with one foot on a kerb, and so falls in a way of its own.
    const kerb = new Vector3(origin.x + 0.3, 0.1, origin.z + 0.25 + 0.1 * random.next());
    pieces.push({ form: block(0.3, 0.1, 0.3), position: kerb, rotation: UPRIGHT, fixed: true });
    const first = pieces.length;
    for (const [form, x, y, parent, jointY, limits] of RAGDOLL) {
      const anchor = new Vector3(x, jointY, 0).add(origin);
      const hinge = limits && { axis: new Vector3(1, 0, 0), limits };
      if (parent >= 0) links.push({ a: pieces.length, b: first + parent, anchor, hinge });
      pieces.push({ form, position: new Vector3(x, y, 0).add(origin), rotation: UPRIGHT });
    }
  }
  return { name: SCENE_NAMES[1], steps: 240, pieces, links, lowest: 0 };
}

/** @returns {BodyScene} */
function debris() {
  const random = new Random(3);
  const mesh = readDataMesh('dungeon');
  const [level, room] = [triangleMesh(mesh), sphere({ radius: 0.5 })];
  const [low, high] = [Math.min, Math.max].map((pick) => {
    const along = (/** @type {number} */ axis) =>
      mesh.positions.filter((_, i) => i % 3 === axis).reduce((a, b) => pick(a, b));
    return new Vector3(along(0), along(1), along(2));
  });
  const forms = [block(0.25, 0.15, 0.2), block(0.35, 0.06, 0.15), limb(0.12, 0.2)];
  /** @type {Piece[]} */
  const pieces = [{ form: { mesh }, position: new Vector3(), rotation: UPRIGHT, fixed: true }];
  // Each starts in the open, from 1 to 3 above level ground.
  while (pieces.length <= 200) {
    const position = random.inCube().addScalar(1).multiply(high.clone().sub(low)).divideScalar(2);
    position.add(low);
    const hit = castRay(level, {}, { origin: position, direction: [0, -1, 0] });
    if (!hit || hit.distance < 1 || hit.distance > 3 || hit.normal.y < 0.9) continue;
    if (distance(level, {}, room, { position }).distance === 0) continue;
    if (pieces.some((other) => position.distanceTo(other.position) < 1)) continue;
    pieces.push({ form: forms[pieces.length % 3], position, rotation: random.rotation() });
  }
  level.dispose();
  room.dispose();
  return { name: SCENE_NAMES[2], steps: 180, pieces, links: [], lowest: low.y - 1 };
}

/** @returns {BodyScene} */
function cows() {
  const random = new Random(4);
  const form = { mesh: readDataMesh('spot') };
  const herd = Array.from({ length: 10 }, (_, i) => ({
    form,
    position: random
      .inCube()
      .multiplyScalar(0.4)
      .setY(1.5 + 2.3 * i),
    rotation: random.rotation(),
  }));
  return { name: SCENE_NAMES[3], steps: 240, pieces: [FLOOR, ...herd], links: [], lowest: -0.5 };
}

/** Those that need a mesh are left out without the data folder. */
export function bodyScenes() {
  return [
    pileScene(),
    ragdolls(),
    ...(hasDataMesh('dungeon') ? [debris()] : []),
    ...(hasDataMesh('spot') ? [cows()] : []),
  ];
}
