// Robots for the tests of motions, written as URDF.
import { loadRobot } from '../../src/robot/index.js';
import { box, World } from '../../src/index.js';

export const ball = (radius) => `<sphere radius="${radius}"/>`;
export const block = (...size) => `<box size="${size.join(' ')}"/>`;
export const drum = (radius, length) => `<cylinder radius="${radius}" length="${length}"/>`;
export const meshFile = (name) => `<mesh filename="${name}.obj"/>`;

const origin = (xyz = [0, 0, 0], rpy = [0, 0, 0]) =>
  `<origin xyz="${xyz.join(' ')}" rpy="${rpy.join(' ')}"/>`;

/** A closed prism along z, over an outline that is star-shaped about the origin. */
export function prism(outline, half) {
  const n = outline.length;
  const ring = (z) => [...outline, [0, 0]].flatMap(([x, y]) => [x, y, z]);
  const indices = outline.flatMap((_, i) => {
    const [j, up] = [(i + 1) % n, n + 1];
    return [i, j, j + up, i, j + up, i + up, n, j, i, n + up, i + up, j + up];
  });
  return { positions: [...ring(-half), ...ring(half)], indices };
}

export const star = (points, inner, outer, half) =>
  prism(
    Array.from({ length: 2 * points }, (_, i) => {
      const [angle, radius] = [(Math.PI * i) / points, i % 2 ? inner : outer];
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
    half,
  );

function objOf({ positions, indices }) {
  const rows = (values, tag, plus) =>
    values.map((value, i) => (i % 3 ? ' ' : `\n${tag} `) + (value + plus)).join('');
  return new TextEncoder().encode(`${rows(positions, 'v', 0)}${rows(indices, 'f', 1)}\n`);
}

/**
 * Link `l0` is the root, and joint `jN` carries link `lN`. Each entry is a link with its joint, and
 * its parent is the link before unless it says otherwise. `shapes` are [geometry, xyz, rpy].
 */
export function robotOf(links, meshes = {}) {
  const parts = links.map((link, i) => {
    const {
      shapes = [],
      type = 'revolute',
      axis = [0, 0, 1],
      limits = [-7, 7],
      parent = i - 1,
      mimic,
    } = link;
    const collisions = shapes.map(
      ([geometry, xyz, rpy]) =>
        `<collision>${origin(xyz, rpy)}<geometry>${geometry}</geometry></collision>`,
    );
    const joint = `<joint name="j${i}" type="${type}"><parent link="l${parent}"/><child link="l${i}"/>
      ${origin(link.xyz, link.rpy)}<axis xyz="${axis.join(' ')}"/>
      <limit lower="${limits[0]}" upper="${limits[1]}"/>
      ${mimic ? `<mimic joint="${mimic[0]}" multiplier="${mimic[1]}" offset="${mimic[2] ?? 0}"/>` : ''}</joint>`;
    return `<link name="l${i}">${collisions.join('')}</link>${i > 0 ? joint : ''}`;
  });
  const readFile = (name) => objOf(meshes[name.replace('.obj', '')]);
  return loadRobot(`<robot name="test">${parts.join('')}</robot>`, { readFile });
}

export function worldOf(...colliders) {
  const world = new World();
  for (const collider of colliders) world.add(collider);
  return world;
}

export const slab = (halfExtents, position, rotation) => ({
  shape: box({ halfExtents }),
  pose: { position, rotation },
});

export const along = (from, to, time) => from.map((value, i) => value + (to[i] - value) * time);

/** The first of `count` + 1 even times that collides, or Infinity. */
export function firstSampledHit(robot, from, to, count, options) {
  const qs = new Float64Array((count + 1) * from.length);
  for (let i = 0; i < qs.length; i++) {
    const joint = i % from.length;
    qs[i] = from[joint] + ((to[joint] - from[joint]) * ((i - joint) / from.length)) / count;
  }
  const first = robot.collidesMany(qs, options).indexOf(1);
  return first < 0 ? Infinity : first / count;
}
