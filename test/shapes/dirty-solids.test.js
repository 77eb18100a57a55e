import { castRay, containsPoint, deserialize, serialize, sphere, triangleMesh } from 'solidhit';
import { findClashes } from 'solidhit/clash';
import { decompose } from 'solidhit/decompose';
import { massProperties } from 'solidhit/dynamics';
import { WorkerPool } from 'solidhit/workers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { asParts, firstPair } from '../clash/blocks.js';
import { DIRT } from '../clash/dirt.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { add, cross, dot, pointsOf, subtract, times } from '../support/vectors.js';

const { box, flip, fromTriangles, keepTriangles, merge, toFloat32, trianglesOf } = meshes;

const solid = (mesh) => triangleMesh({ ...mesh, solid: true });
const spoil = (mesh, kinds, random) => kinds.reduce((m, kind) => DIRT[kind](m, random), mesh);

/** The winding number of clean triangles, as the sum of their solid angles. */
function windingAt(triangles, point) {
  let angle = 0;
  for (const triangle of triangles) {
    const spokes = triangle.map((corner) => subtract(corner, point));
    const [a, b, c] = spokes.map((spoke) => times(spoke, 1 / Math.hypot(...spoke)));
    angle += 2 * Math.atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return Math.round(angle / (4 * Math.PI));
}

/** Points that are inside a clean mesh and points that are not, none of them near its surface. */
function probesOf(clean, count = 150) {
  const triangles = trianglesOf(clean);
  const random = seeded(1);
  const steps = [0, 1, 2].flatMap((axis) => [-0.03, 0.03].map((x) => [0, 0, 0].with(axis, x)));
  const probes = Array.from({ length: count }, () => random.point(1.5))
    .map((point) => ({ point, isInside: windingAt(triangles, point) > 0 }))
    .filter(({ point, isInside }) =>
      steps.every((step) => windingAt(triangles, add(point, step)) > 0 === isInside),
    );
  expect(new Set(probes.map(({ isInside }) => isInside)).size).toBe(2);
  return probes;
}

const wrongIn = (shape, probes, pose = compose()) =>
  probes.filter((p) => containsPoint(shape, null, transformPoint(pose, p.point)) !== p.isInside);

async function wrongInClashes(mesh, probes, pose = compose()) {
  const shape = sphere({ radius: 1e-3 });
  const against = probes.map((p) => ({ shape, pose: { position: transformPoint(pose, p.point) } }));
  const { pairs } = await findClashes([{ mesh }], { against });
  const held = new Set(pairs.map(({ b }) => b - 1));
  return probes.filter(({ isInside }, i) => held.has(i) !== isInside);
}

const cube = box({ size: 2 });
const arm = box({ size: [1.4, 1, 1], centre: [0.7, 0, 0] });
const CLEAN = {
  'a cube': cube,
  'a ball': meshes.sphere({ radius: 1.3 }),
  'a ring': meshes.torus({ tube: 0.4 }),
  'a hollow box': merge(box({ size: 2.6, segments: 2 }), flip(box({ size: 1.6, segments: 2 }))),
  'a plate': box({ size: [2.5, 2.5, 0.4] }),
  'a cube with an arm': merge(box({ size: 2, segments: 2 }), arm),
};

describe('solid: true has the inside that findClashes finds', () => {
  const flipSide = (side) =>
    fromTriangles(trianglesOf(cube).map((t, i) => (i >> 1 === side ? t.toReversed() : t)));
  const apart = [-0.8, 0.8].map((x) => box({ centre: [x, 0, 0] }));

  test.each([
    ['is double-sided', merge(cube, flip(cube)), cube],
    ['is given three times, once reversed', merge(flip(cube), cube, cube), cube],
    ['is backed by its mirror image', merge(cube, bake(cube, compose({ scale: -1 }))), cube],
    ...[0, 1, 2, 3, 4, 5].map((side) => [`has side ${side} flipped`, flipSide(side), cube]),
    ['overlaps a mirrored shell', merge(cube, flip(arm)), merge(cube, arm)],
    ['is mirrored and overlaps a shell', merge(flip(cube), arm), merge(cube, arm)],
    ['has a mirrored shell beside it', merge(apart[0], flip(apart[1])), merge(...apart)],
  ])('when the mesh %s', async (_, mesh, clean) => {
    const probes = probesOf(clean);
    expect(wrongIn(solid(mesh), probes)).toEqual([]);
    expect(await wrongInClashes(mesh, probes)).toEqual([]);
  });

  test.each(Object.entries(CLEAN))('for %s with seeded mixes of dirt', async (_, clean) => {
    const probes = probesOf(clean);
    const failures = [];
    for (let seed = 0; seed < 20; seed++) {
      const random = seeded(seed);
      const kinds = random.shuffled(Object.keys(DIRT)).slice(0, random.integer(2, 4));
      const pose = compose({ rotation: random.quaternion(), position: random.point(5) });
      const mesh = bake(spoil(clean, kinds, random), pose);
      const wrong = [wrongIn(solid(mesh), probes, pose), await wrongInClashes(mesh, probes, pose)];
      if (wrong.flat().length > 0) failures.push(`${seed} ${kinds}: ${wrong.map((w) => w.length)}`);
    }
    expect(failures).toEqual([]);
  });

  test('when the two sides are cracked and cut differently, however the mesh is turned', () => {
    const probes = probesOf(cube, 20);
    for (let seed = 0; seed < 400; seed++) {
      const random = seeded(seed);
      const pose = compose({ rotation: random.quaternion() });
      const mesh = spoil(cube, ['double-sided faces', 'cracks', 'T-junctions'], random);
      expect(wrongIn(solid(bake(mesh, pose)), probes, pose), `seed ${seed}`).toEqual([]);
    }
  });

  test('when a curved side is given twice, cut differently', async () => {
    const clean = CLEAN['a ball'];
    const cap = keepTriangles(clean, (i) => i < 96);
    const mesh = merge(clean, flip(meshes.subdivide(cap)));
    const probes = probesOf(clean);
    expect(wrongIn(solid(mesh), probes)).toEqual([]);
    expect(await wrongInClashes(mesh, probes)).toEqual([]);
  });

  test.each([2, 3])('when one of %i blocks that share faces lacks any triangle', async (count) => {
    const centreOf = (i) => [0.75 * (i - (count - 1) / 2), 0, 0];
    const blocks = Array.from({ length: count }, (_, i) =>
      box({ size: [0.75, 2, 2], centre: centreOf(i) }),
    );
    const probes = probesOf(merge(...blocks), 60);
    for (let lost = 0; lost < 12 * count; lost++) {
      const mesh = keepTriangles(merge(...blocks), (i) => i !== lost);
      expect(await wrongInClashes(mesh, probes), `triangle ${lost}`).toEqual([]);
      expect(wrongIn(solid(mesh), probes), `triangle ${lost}`).toEqual([]);
    }
  });

  test.each([[[2, 1, 1]], [[4, 1, 1]], [[2, 2, 1]], [[2, 2, 2]]])(
    'when %j blocks that share faces lack a triangle and have other dirt',
    async (counts) => {
      const size = counts.map((count) => 2 / count);
      const blocks = Array.from({ length: counts[0] * counts[1] * counts[2] }, (_, i) => {
        const place = [i, i / counts[0], i / counts[0] / counts[1]].map(Math.floor);
        return box({ size, centre: size.map((s, k) => s * ((place[k] % counts[k]) + 0.5) - 1) });
      });
      const probes = probesOf(cube, 60);
      const others = Object.keys(DIRT).filter((kind) => kind !== 'a missing triangle');
      for (let seed = 0; seed < 12 * blocks.length; seed++) {
        const random = seeded(seed);
        const kinds = [...new Set(['T-junctions', ...random.shuffled(others).slice(0, seed % 3)])];
        const mesh = spoil(
          keepTriangles(merge(...blocks), (i) => i !== seed),
          kinds,
          random,
        );
        expect(wrongIn(solid(mesh), probes), `${seed} ${kinds}`).toEqual([]);
        if (seed % 4 === 0) expect(await wrongInClashes(mesh, probes), `${seed}`).toEqual([]);
      }
    },
  );

  test('and the volume, when a shared face is cut differently in the two blocks', () => {
    const blocks = merge(...[-0.5, 0.5].map((x) => box({ centre: [x, 0, 0] })));
    for (let seed = 0; seed < 40; seed++) {
      const mesh = DIRT['T-junctions'](blocks, seeded(seed));
      expect(massProperties(solid(mesh)).volume, `seed ${seed}`).toBeCloseTo(2, 6);
    }
  });

  test('when both shells of a hollow box are double-sided and cut differently', () => {
    const clean = merge(box({ size: 2.6 }), flip(box({ size: 1.6 })));
    const probes = probesOf(clean, 30);
    for (let seed = 0; seed < 200; seed++) {
      const mesh = spoil(clean, ['double-sided faces', 'T-junctions'], seeded(seed));
      expect(wrongIn(solid(mesh), probes), `seed ${seed}`).toEqual([]);
    }
  });

  test.each([1e-7, 1e-6, 1e-5, 1e-4, 1e-3])(
    'when the two sides of a soup differ by %f',
    async (noise) => {
      for (const clean of [cube, CLEAN['a ball']]) {
        const { positions, indices } = meshes.unindex(merge(clean, flip(clean)));
        const mesh = { positions: positions.map((x, i) => x + noise * Math.sin(i * i)), indices };
        const probes = probesOf(clean, 60);
        expect(wrongIn(solid(mesh), probes)).toEqual([]);
        expect(await wrongInClashes(mesh, probes)).toEqual([]);
      }
    },
  );
});

describe('shells whose bounds hold one another', () => {
  test('alternate between body and cavity, 200 deep', () => {
    const layers = Array.from({ length: 200 }, (_, i) => box({ size: 2 * (i + 1) }));
    const shape = solid(merge(...layers.map((layer, i) => (i % 2 ? layer : flip(layer)))));
    for (let i = 0; i < 200; i++) {
      expect(containsPoint(shape, null, [i + 0.5, 0.1, 0.2]), `layer ${i}`).toBe(i % 2 === 1);
    }
  });

  test('are all cavities as 40 concentric channels in a block', () => {
    const radii = Array.from({ length: 40 }, (_, i) => i + 1);
    const rings = radii.map((radius) => flip(meshes.torus({ radius, tube: 0.25, sides: 4 })));
    const clean = merge(box({ size: 90 }), ...rings);
    const shape = solid(clean);
    const points = radii.flatMap((radius) =>
      [radius, radius + 0.5].map((x) => [x - 0.03, 0.01, 0.02]),
    );
    const triangles = trianglesOf(clean);
    const expected = points.map((point) => windingAt(triangles, point) > 0);
    expect(expected.filter(Boolean)).toHaveLength(40);
    expect(points.map((point) => containsPoint(shape, null, point))).toEqual(expected);
  });
});

test('a body that lay on another is still solid when setPositions parts them', () => {
  const copyAt = (x) => merge(cube, flip(box({ size: 2, segments: 2, centre: [x, 0, 0] })));
  const shape = solid(copyAt(5));
  for (const x of [1e-9, 5]) shape.setPositions(copyAt(x).positions);
  const inside = [0, 2.5, 5].map((x) => containsPoint(shape, null, [x, 0.1, 0.2]));
  expect(inside).toEqual([true, false, true]);
});

describe('a deforming solid with buried triangles', () => {
  const twins = merge(cube, flip(box({ size: 2, segments: 4 })));
  const warp = (mesh, move) => pointsOf(mesh.positions).flatMap(move);

  test.each([
    ['a twin', twins],
    ...Object.keys(DIRT).map((kind) => [kind, spoil(meshes.sphere(), [kind], seeded(5))]),
  ])('is not repaired again in each frame: %s', (_, mesh) => {
    const shape = solid(mesh);
    const repairs = new Set();
    for (let frame = 0; frame < 30; frame++) {
      const [lean, size] = [0.2 * Math.sin(frame), 1 + frame];
      shape.setPositions(warp(mesh, ([x, y, z]) => times([x + lean * (y + y * y), y, z], size)));
      repairs.add(shape.body('shape').layout);
    }
    expect(repairs.size).toBeLessThanOrEqual(3);
  });

  test('fills a twin that bulges out, also after it was saved', () => {
    const shape = solid(twins);
    shape.setPositions(twins.positions);
    for (const each of [deserialize(serialize(shape)), shape]) {
      each.setPositions(warp(twins, ([x, y, z]) => [x + (x === 1 && !y && !z ? 0.3 : 0), y, z]));
      expect(containsPoint(each, null, [1.1, 0.01, 0.02])).toBe(true);
    }
  });

  test('fills a body that grows from within a crack', () => {
    const cracked = spoil(meshes.sphere(), ['noisy vertices'], seeded(5));
    const withSeed = (size) => merge(cracked, box({ size, centre: [3, 0, 0] }));
    const shape = solid(withSeed(1));
    for (const size of [1e-9, 1]) shape.setPositions(withSeed(size).positions);
    expect(containsPoint(shape, null, [3.2, 0.1, 0.3])).toBe(true);
  });
});

test('a long pipe, finely divided and cracked, is a solid in a clash check', async () => {
  const at = (i, x) => [x, ...[Math.cos, Math.sin].map((f) => f((Math.PI * (i % 512)) / 256) / 20)];
  const triangles = Array.from({ length: 512 }, (_, i) => [
    [at(i, 0), at(i + 1, 0), at(i + 1, 10)],
    [at(i, 0), at(i + 1, 10), at(i, 10)],
    [[0, 0, 0], at(i + 1, 0), at(i, 0)],
    [[10, 0, 0], at(i, 10), at(i + 1, 10)],
  ]).flat();
  const mesh = DIRT['noisy vertices'](fromTriangles(triangles), seeded(1));
  expect(await wrongInClashes(mesh, [{ point: [5, 0.01, 0], isInside: true }])).toEqual([]);
});

test('loose triangles hold what their winding number gives them', () => {
  const shrunk = trianglesOf(meshes.sphere({ segments: 16 })).map((triangle) => {
    const middle = times(triangle.reduce(add), 1 / 3);
    return triangle.map((corner) => add(times(corner, 0.8), times(middle, 0.2)));
  });
  const shape = solid(fromTriangles(shrunk));
  expect(containsPoint(shape, null, [0.1, 0.2, 0])).toBe(true);
  expect(containsPoint(shape, null, [1.5, 0, 0])).toBe(false);
});

describe('float32 coordinates far from the origin', () => {
  test.each([10, 577, 5000])('leave T-junctions closed, %f along each axis', (offset) => {
    for (let seed = 0; seed < 10; seed++) {
      const random = seeded(seed);
      const position = [offset, offset, offset];
      const pose = compose({ rotation: random.quaternion(), position });
      const mesh = toFloat32(bake(DIRT['T-junctions'](box(), random), pose));
      expect(containsPoint(triangleMesh(mesh), null, position), `seed ${seed}`).toBe(true);
    }
  });

  test('close no real hole', () => {
    const open = keepTriangles(box({ segments: 8, centre: [1000, 1000, 1000] }), (i) => i > 0);
    expect(triangleMesh(toFloat32(open)).solid).toBe(false);
  });
});

test.each(['a cube', 'a ball', 'a ring'])(
  'a copy of %s that lacks a triangle is a duplicate',
  async (name) => {
    for (let lost = 0; lost < 12; lost++) {
      const copy = keepTriangles(CLEAN[name], (i) => i !== lost);
      expect((await firstPair(asParts(CLEAN[name], copy))).relation).toBe('duplicate');
    }
  },
);

describe.each([
  [['inverted winding']],
  [['T-junctions', 'inverted winding']],
  [['mixed winding']],
  [['double-sided faces', 'mixed winding']],
  [['cracks', 'some repeated faces', 'mixed winding']],
])('a ball with %j', (kinds) => {
  const clean = CLEAN['a ball'];
  const mesh = spoil(clean, kinds, seeded(2));
  const probes = probesOf(clean, 60);

  test("names the caller's triangles, with normals that point out", () => {
    const shape = solid(mesh);
    const triangles = trianglesOf(mesh);
    for (const triangle of triangles) {
      const middle = times(triangle.reduce(add), 1 / 3);
      const hit = castRay(shape, null, { origin: times(middle, 2), direction: times(middle, -1) });
      expect(triangles[hit.part].toSorted()).toEqual(triangle.toSorted());
      expect(dot([hit.normal.x, hit.normal.y, hit.normal.z], middle)).toBeGreaterThan(1);
    }
  });

  test('keeps its inside when it is saved, and when its vertices move', () => {
    const pose = compose({ position: [3, 1, 2], scale: [2, 1, 0.5] });
    const shape = solid(mesh);
    const copy = deserialize(serialize(shape));
    expect(wrongIn(copy, probes)).toEqual([]);
    for (const moved of [shape, copy]) {
      moved.setPositions(bake(mesh, pose).positions);
      expect(wrongIn(moved, probes, pose)).toEqual([]);
      expect(wrongIn(deserialize(serialize(moved)), probes, pose)).toEqual([]);
      moved.setPositions(mesh.positions);
      expect(wrongIn(moved, probes)).toEqual([]);
    }
  });

  test('keeps its inside on a worker', async () => {
    const pool = new WorkerPool({ threads: 1 });
    onTestFinished(() => pool.dispose());
    const parts = [{ mesh }, { shape: solid(mesh) }];
    const against = [{ shape: sphere({ radius: 0.1 }) }];
    const { pairs } = await findClashes(parts, { against, pool });
    expect(pairs.map(({ relation }) => relation)).toEqual(['b-inside-a', 'b-inside-a']);
  });

  test('has the mass of the clean one', () => {
    const volume = trianglesOf(clean).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);
    expect(massProperties(solid(mesh)).volume / volume).toBeCloseTo(1, 2);
  });

  test('is decomposed into one piece', async () => {
    const { shape, pieces } = await decompose(solid(mesh));
    expect(pieces).toHaveLength(1);
    expect(wrongIn(shape, probes)).toEqual([]);
  });
});
