import { containsPoint, triangleMesh } from 'solidhit';
import { describe, expect, test } from 'vitest';
import { repair } from '../../dist/geometry/repair/repair.js';
import { repairedMesh } from '../../dist/shapes/triangle-mesh.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, randomPose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { DIRT, mixWinding } from './dirt.js';

const { box, flip, fromTriangles, keepTriangles, merge, patch, sphere, torus, trianglesOf } =
  meshes;

const repaired = (mesh) => repair(meshes.weld(mesh));
const isSolid = (mesh) => repaired(mesh).isMostlySolid;
const cubeAt = (...centre) => box({ centre });
const LATTICE = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])),
);

/** Compares the repaired mesh with the union of `bodies` less `voids`, each of them clean. */
function expectMaterial(mesh, { bodies, voids = [], pose = compose(), isExact = false }) {
  const result = repaired(bake(mesh, pose));
  expect(result.isMostlySolid).toBe(true);
  const shape = repairedMesh(result);
  const [filled, empty] = [bodies, voids].map((list) => list.map((body) => triangleMesh(body)));
  const random = seeded(1);
  const wrong = [];
  let inside = 0;
  for (let i = 0; i < 400; i++) {
    const point = random.point(1.5);
    const count = (shapes) => shapes.filter((clean) => containsPoint(clean, null, point)).length;
    const expected = count(filled) > count(empty);
    inside += expected;
    if (containsPoint(shape, null, transformPoint(pose, point)) !== expected) wrong.push(point);
  }
  expect(inside).toBeGreaterThan(5);
  // Beside a hole the surface is a matter of opinion.
  expect(wrong.length).toBeLessThanOrEqual(isExact ? 0 : inside / 25);
  for (const made of [shape, ...filled, ...empty]) made.dispose();
  return result;
}

const SOLIDS = {
  'a box': box({ size: 2 }),
  'a slab': box({ size: [2.5, 2.5, 0.4], segments: 2 }),
  'a ball': sphere({ radius: 1.3 }),
  'a ring': torus({ tube: 0.4 }),
};

describe.each(Object.entries(SOLIDS))('%s', (_, clean) => {
  test.each(Object.keys(DIRT))('is a solid with %s, however it is wound and placed', (kind) => {
    const random = seeded(7);
    const dirty = DIRT[kind](clean, random);
    expectMaterial(dirty, { bodies: [clean] });
    for (const scale of [1e-9, -1, 1e9]) {
      const pose = compose({ rotation: random.quaternion(), scale });
      expectMaterial(mixWinding(dirty, random), { bodies: [clean], pose });
    }
  });

  test('is a solid with every fault at once', () => {
    const random = seeded(3);
    const kinds = ['a missing triangle', 'T-junctions', 'cracks', 'zero-area triangles'];
    const dirty = [...kinds, 'some repeated faces', 'mixed winding'].reduce(
      (mesh, kind) => DIRT[kind](mesh, random),
      clean,
    );
    expectMaterial(dirty, { bodies: [clean] });
  });
});

describe('several bodies', () => {
  const block = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    cubeAt(...[1, 2, 4].map((b) => +!(i & b) - 0.5)),
  );
  const GROUPS = {
    apart: [cubeAt(-0.8, 0, 0), cubeAt(0.8, 0, 0)],
    overlapping: [box({ size: 1.5 }), box({ size: 1.5, centre: [0.5, 0.4, 0.3] })],
    'sharing a vertex': [cubeAt(0, 0, 0), cubeAt(1, 1, 1)],
    'sharing an edge': [cubeAt(0, 0, 0), cubeAt(1, 1, 0)],
    'sharing a face': [cubeAt(0, 0, 0), cubeAt(1, 0, 0)],
    'sharing many faces': block,
    'overlapping at a shared corner': [
      box({ size: [2, 1, 1], centre: [0, -0.5, 0] }),
      box({ size: [1, 2, 1], centre: [-0.5, 0, 0] }),
    ],
  };

  test.each(Object.entries(GROUPS))('%s are all solid, whichever way each faces', (_, bodies) => {
    const random = seeded(5);
    const opposed = merge(...bodies.map((body, i) => (i % 2 ? flip(body) : body)));
    for (const mesh of [merge(...bodies), opposed, mixWinding(opposed, random)]) {
      expectMaterial(mesh, { bodies });
      expectMaterial(mesh, { bodies, pose: randomPose(random).matrix });
    }
  });

  test.each(['nothing', 'mixed winding', 'T-junctions', 'cracks', 'zero-area triangles'])(
    'in random heaps, cut along random diagonals, keep their material with %s',
    (kind) => {
      const random = seeded(9);
      const cubes = [box(), flip(bake(box(), compose({ scale: [-1, 1, 1] })))];
      for (let heap = 0; heap < 12; heap++) {
        const bodies = random
          .shuffled(LATTICE)
          .slice(0, random.integer(3, 14))
          .map((position) => bake(random.pick(cubes), compose({ position })));
        const pose = heap % 2 ? compose() : randomPose(random).matrix;
        expectMaterial(DIRT[kind](merge(...bodies), random), { bodies, pose });
      }
    },
  );

  test('lose the faces between them', () => {
    expect(repaired(merge(...block)).indices.length / 3).toBe(6 * 4 * 2);
  });

  test('may stand on one base and overlap', () => {
    const bodies = [cubeAt(0, 0, -0.5), box({ size: [1, 1, 2] })];
    expectMaterial(merge(...bodies), { bodies });
  });

  test('may be the two faces of one, cut along different diagonals', () => {
    const clean = box({ size: 2 });
    const back = bake(clean, compose({ scale: [-1, 1, 1] }));
    for (const pose of [compose(), randomPose(seeded(2)).matrix]) {
      expectMaterial(merge(clean, back), { bodies: [clean], pose });
    }
  });
});

describe('a shell within another', () => {
  const [outer, inner, island] = [2.8, 2, 1.2].map((size) => box({ size, segments: 2 }));
  const hollow = merge(outer, flip(inner));

  test.each(Object.keys(DIRT))('that faces the other way is a cavity, with %s', (kind) => {
    expectMaterial(DIRT[kind](hollow, seeded(4)), { bodies: [outer], voids: [inner] });
  });

  test('that faces the same way is a body', () => {
    expectMaterial(merge(outer, inner), { bodies: [outer] });
    expectMaterial(flip(merge(outer, inner)), { bodies: [outer] });
  });

  test('is a body again inside a cavity', () => {
    for (const mesh of [island, flip(island)]) {
      expectMaterial(merge(hollow, mesh), { bodies: [outer, island], voids: [inner] });
    }
  });

  test('is a cavity although it touches the wall, if it faces the other way', () => {
    const flush = box({ size: 2, centre: [0.4, 0.1, 0] });
    for (const pose of [compose(), randomPose(seeded(8)).matrix]) {
      expectMaterial(merge(outer, flip(flush)), { bodies: [outer], voids: [flush], pose });
    }
  });

  test('is a cavity when blocks that share faces wall it in', () => {
    const bodies = LATTICE.filter((centre) => centre.some(Boolean)).map((c) => cubeAt(...c));
    expectMaterial(merge(...bodies), { bodies, isExact: true });
    expectMaterial(flip(merge(...bodies)), { bodies, isExact: true });
  });

  test('is not one for lying within its box', () => {
    const bodies = [torus({ radius: 1.2, tube: 0.4 }), box({ size: 0.7 })];
    expectMaterial(merge(bodies[0], flip(bodies[1])), { bodies });
  });
});

describe('open parts', () => {
  const turned = (profile, sides, rows, sweep = 2 * Math.PI) =>
    patch(sides, rows, (column, row) => {
      const [radius, height] = profile(row / rows);
      const angle = (sweep * column) / sides;
      return [radius * Math.cos(angle), radius * Math.sin(angle), height];
    });
  const tube = (length, sides = 24, sweep) => turned((t) => [1, length * t], sides, 3, sweep);
  const ballTo = (angle) => turned((t) => [Math.sin(angle * t), Math.cos(angle * t)], 24, 12);
  const openBox = (size) => keepTriangles(box({ size }), (i) => i < 10);
  const OPEN = {
    'a triangle': keepTriangles(box(), (i) => i === 0),
    'a sheet': patch(4, 4, (x, y) => [x, y, 0]),
    'a wavy sheet': patch(12, 12, (x, y) => [x, y, Math.sin(x) * Math.cos(y)]),
    'a short tube': tube(0.5),
    'a long tube': tube(100),
    'a very long tube': tube(5000),
    'a square tube': tube(20, 4),
    'a triangular tube': tube(20, 3),
    'a gutter': tube(50, 12, Math.PI),
    'a funnel': turned((t) => [t, 10 * t], 24, 3),
    'a bowl': ballTo(Math.PI / 2),
    'a deep bowl': ballTo((2 * Math.PI) / 3),
    'a box with no lid': openBox(1),
    'a tall box with no lid': openBox([1, 1, 30]),
    'a tray': openBox([10, 10, 1]),
  };

  test.each(Object.entries(OPEN))('%s stays a surface', (_, mesh) => {
    const random = seeded(6);
    for (const kind of [
      'nothing',
      'mixed winding',
      'double-sided faces',
      'cracks',
      'T-junctions',
    ]) {
      const dirty = bake(DIRT[kind](mesh, random), randomPose(random).matrix);
      expect(repaired(dirty).solid, kind).toBe(false);
    }
  });

  test('a ball with a small hole is a solid', () => {
    expect(isSolid(ballTo(0.9 * Math.PI))).toBe(true);
  });

  test.each([[[1, 1, 1]], [[10, 10, 0.1]], [[50, 1, 1]]])(
    'a box of %j that lacks any one triangle is a solid',
    (size) => {
      for (let lost = 0; lost < 12; lost++) {
        expect(isSolid(keepTriangles(box({ size }), (i) => i !== lost)), `${lost}`).toBe(true);
      }
    },
  );

  test('a bowl on a solid is kept, and is not filled', () => {
    const body = box({ size: [2.8, 2.8, 1], centre: [0, 0, -1] });
    const bowl = ballTo((2 * Math.PI) / 3);
    const result = expectMaterial(merge(body, bowl), { bodies: [body] });
    expect(containsPoint(repairedMesh(result), null, [0, 0, 1])).toBe(true);
  });

  test('a flange all round a solid leaves it one', () => {
    const body = box({ size: 2, segments: 2 });
    const plane = trianglesOf(patch(4, 4, (x, y) => [x - 2, y - 2, 0]));
    const flange = plane.filter((t) => t.some(([x, y]) => Math.max(x * x, y * y) > 1));
    expectMaterial(merge(body, fromTriangles(flange)), { bodies: [body] });
  });

  test('a large sheet with a small knob is reported as a surface', () => {
    const result = repaired(merge(OPEN['a sheet'], box({ size: 0.5 })));
    expect(result).toMatchObject({ solid: true, isMostlySolid: false });
  });
});
