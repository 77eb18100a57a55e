import startManifold from 'manifold-3d';
import {
  box,
  compound,
  convexHull,
  halfSpace,
  overlapVolume,
  triangleMesh,
} from '../../src/index.ts';
import { describe, expect, test } from 'vitest';
import { windingNumber } from '../support/brute-force.js';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, multiply, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { DEGENERATE_SHAPES, SQUARE_SHAPES } from '../support/shapes.js';

const { Manifold, Mesh } = await startManifold().then((module) => (module.setup(), module));

const ZERO = { x: 0, y: 0, z: 0 };
const NOTHING = { volume: 0, centroid: ZERO, min: ZERO, max: ZERO };

const solid = (...parts) => triangleMesh({ ...meshes.merge(...parts), solid: true });
const brick = (low, high) =>
  meshes.box({
    size: low.map((value, i) => high[i] - value),
    centre: low.map((value, i) => (high[i] + value) / 2),
  });

function expectNear({ x, y, z }, wanted, error) {
  [x, y, z].forEach((value, i) => expect(Math.abs(value - wanted[i])).toBeLessThan(error));
}

function manifoldOf({ positions, indices }, matrix) {
  const vertProperties = Float32Array.from(positions);
  const mesh = new Mesh({ numProp: 3, vertProperties, triVerts: Uint32Array.from(indices) });
  return new Manifold(mesh).transform([...matrix]);
}

function centroidOf(manifold) {
  const { vertProperties: positions, triVerts: indices } = manifold.getMesh();
  const origin = positions.slice(0, 3);
  const sums = [0, 0, 0];
  let total = 0;
  for (const corners of meshes.trianglesOf({ positions, indices })) {
    const [a, b, c] = corners.map((corner) => [...corner].map((value, i) => value - origin[i]));
    const minor = (i, j) => b[i] * c[j] - b[j] * c[i];
    const size = a[0] * minor(1, 2) + a[1] * minor(2, 0) + a[2] * minor(0, 1);
    total += size;
    for (let i = 0; i < 3; i++) sums[i] += (size * (a[i] + b[i] + c[i])) / 4;
  }
  return sums.map((sum, i) => origin[i] + sum / total);
}

const MODELS = [
  meshes.box({ size: [1.5, 0.25, 1], segments: 3 }),
  meshes.sphere({ segments: 5 }),
  meshes.torus({ segments: 20, sides: 9 }),
  meshes.merge(meshes.sphere(), meshes.flip(meshes.box({ size: 0.75 }))),
].map(meshes.toFloat32);

describe('closed meshes', () => {
  test.each(POSE_KINDS)('agree with manifold-3d under %s poses', (kind) => {
    const random = seeded(kind.length);
    let overlaps = 0;
    for (let round = 0; round < 12; round++) {
      const models = [random.pick(MODELS), random.pick(MODELS)];
      const poses = models.map(() => randomPose(random, { kind, reach: 0.6 }).matrix);
      const [a, b] = models.map((model, i) => manifoldOf(model, poses[i]));
      const wanted = a.intersect(b);
      const found = overlapVolume(
        triangleMesh(models[0]),
        poses[0],
        triangleMesh(models[1]),
        poses[1],
      );
      const smaller = Math.min(a.volume(), b.volume());
      expect(Math.abs(found.volume - wanted.volume())).toBeLessThan(1e-9 * smaller);
      if (wanted.isEmpty()) continue;
      overlaps++;
      expectNear(found.centroid, centroidOf(wanted), 1e-5);
      expectNear(found.min, wanted.boundingBox().min, 1e-6);
      expectNear(found.max, wanted.boundingBox().max, 1e-6);
    }
    expect(overlaps).toBeGreaterThan(6);
  });

  test.each(POSE_KINDS)(
    'small ones, convex or all but, agree with their subdivisions under %s poses',
    (kind) => {
      const random = seeded(kind.length);
      const cube = meshes.box();
      const dented = (by) => ({
        ...cube,
        positions: cube.positions.with(0, cube.positions[0] + by),
      });
      const pair = meshes.merge(brick([-1, -1, -1], [0, 1, 1]), brick([0.5, -1, -1], [1, 1, 1]));
      const models = [cube, dented(1e-6), dented(-1e-6), dented(1e-9), pair, MODELS[0]];
      for (const model of models) {
        const poses = [0, 1].map(() => randomPose(random, { kind, reach: 0.2 }).matrix);
        // manifold-3d would flatten the dents, and a mesh this fine is never taken for convex.
        const fine = (mesh) => (mesh.indices.length > 900 ? mesh : fine(meshes.subdivide(mesh)));
        const [found, wanted] = [
          [model, cube],
          [fine(model), fine(cube)],
        ].map(
          ([a, b]) => overlapVolume(triangleMesh(a), poses[0], triangleMesh(b), poses[1]).volume,
        );
        expect(Math.abs(found - wanted)).toBeLessThan(1e-12 * wanted);
      }
    },
  );

  test('slanted faces far from the origin cost no precision', () => {
    const corner = (x) =>
      convexHull({ points: [0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1].map((value) => value + x) });
    expect(overlapVolume(corner(4e6), null, corner(4e6), null).volume).toBeCloseTo(1, 12);
  });

  test('dense ones agree with manifold-3d', () => {
    const ring = meshes.toFloat32(meshes.torus({ segments: 120, sides: 40 }));
    const pose = compose({ position: [0.9, 0.1, 0.2], rotation: [1, 2, 3, 9] });
    const wanted = manifoldOf(ring, compose()).intersect(manifoldOf(ring, pose)).volume();
    const shape = triangleMesh(ring);
    expect(overlapVolume(shape, null, shape, pose).volume).toBeCloseTo(wanted, 10);
  });

  test.each([0, 1e-15, 1e-12, 1e-9])('a copy that is %s away shares all', (shift) => {
    const random = seeded(3);
    for (const model of MODELS) {
      const { matrix } = randomPose(random);
      const moved = multiply(compose({ position: random.point(shift) }), matrix);
      const copy = triangleMesh(
        meshes.subdivide({ ...model, positions: Float64Array.from(model.positions) }),
      );
      const { volume } = overlapVolume(triangleMesh(model), matrix, copy, moved);
      expect(Math.abs(volume - manifoldOf(model, matrix).volume())).toBeLessThan(
        1e-12 + 20 * shift,
      );
    }
  });

  test('bricks on a grid share whole cubes, as shells or children, turned and far away', () => {
    const random = seeded(5);
    for (let round = 0; round < 60; round++) {
      const cubes = [new Set(), new Set()];
      const [a, b] = cubes.map((filled) => {
        const bricks = Array.from({ length: random.integer(1, 4) }, () => {
          const low = [0, 1, 2].map(() => random.integer(0, 2));
          const high = low.map((value) => value + random.integer(1, 3));
          for (let i = 0; i < 125; i++) {
            const at = [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)];
            if (at.every((value, k) => value >= low[k] && value < high[k])) filled.add(i);
          }
          return brick(low, high);
        });
        if (round % 2) return triangleMesh(meshes.merge(...bricks));
        return compound({ children: bricks.map((each) => ({ shape: triangleMesh(each) })) });
      });
      const wanted = [...cubes[0]].filter((cube) => cubes[1].has(cube)).length;
      const { pose } = randomPose(random, { reach: random.pick([1, 1e7]) });
      const found = overlapVolume(a, pose, b, pose);
      if (wanted === 0) expect(found).toEqual(NOTHING);
      else expect(found.volume).toBeCloseTo(wanted, 9);
    }
  });

  test.each([1e-20, 1e-3, 1e20])('a scale of %s changes only the units', (scale) => {
    const shape = triangleMesh(MODELS[2]);
    const at = (size) =>
      overlapVolume(shape, { scale: size }, shape, { position: [size, 0, 0], scale: size }).volume;
    expect(at(scale) / scale ** 3 / at(1)).toBeCloseTo(1, 10);
  });

  test('vertices far from the origin cost no precision', () => {
    const [x, y] = [4e6, 6e6];
    const a = solid(brick([x, y, 0], [x + 1, y + 1, 1]));
    const b = solid(brick([x + 0.75, y, 0.5], [x + 2, y + 1, 2]));
    const { volume, min } = overlapVolume(a, null, b, null);
    expect(volume).toBeCloseTo(0.125, 12);
    expectNear(min, [x + 0.75, y, 0.5], 1e-9);
  });
});

describe('touching', () => {
  const solids = SQUARE_SHAPES.filter(({ hasVolume }) => hasVolume);

  test.each(solids.map((each) => [each.name, each]))(
    'a %s shares nothing with what stands on it',
    (_, below) => {
      const random = seeded(7);
      for (const above of solids) {
        const { matrix } = randomPose(random, { reach: 100 });
        const raised = multiply(matrix, compose({ position: [0, 1, 0] }));
        expect(overlapVolume(below.shape, matrix, above.shape, raised), above.name).toEqual(
          NOTHING,
        );
      }
    },
  );

  test.each([Float64Array, Float32Array])('flush faces do not stretch the box, in %o', (Type) => {
    // A slab lies on a floor, and a stud of the floor reaches into it.
    const random = seeded(9);
    for (let round = 0; round < 10; round++) {
      const { matrix } = randomPose(random, { reach: 5 });
      const placed = (...parts) => {
        const { positions, indices } = bake(meshes.merge(...parts), matrix);
        return triangleMesh({ positions: Type.from(positions), indices });
      };
      const stud = brick([1, 1, -0.5], [1.25, 1.25, 0.25]);
      const floor = placed(brick([-4, -4, -1], [4, 4, 0]), stud);
      const found = overlapVolume(floor, null, placed(brick([-3, -3, 0], [3, 3, 1])), null);
      const { min, max } = manifoldOf(brick([1, 1, 0], [1.25, 1.25, 0.25]), matrix).boundingBox();
      expectNear(found.min, min, 1e-5);
      expectNear(found.max, max, 1e-5);
    }
  });

  test('an overlap that is all film keeps its box', () => {
    const cube = box({ halfExtents: [1, 1, 1] });
    const { volume, min, max } = overlapVolume(cube, null, cube, { position: [2 - 1e-9, 1, 0] });
    expect(volume / 2e-9).toBeCloseTo(1, 5);
    expectNear(min, [1, 0, -1], 1e-8);
    expectNear(max, [1, 1, 1], 1e-8);
  });
});

describe('meshes that are solid by option', () => {
  const cube = meshes.box({ size: 2, segments: 2 });
  const probe = box({ halfExtents: [1, 1, 1] });
  const pose = { position: [0.5, 0.25, 1] };
  const random = seeded(11);
  const turnSome = (corners) => (random.unit() < 0.5 ? corners.toReversed() : corners);

  test.each([
    ['inside out', meshes.flip(cube)],
    ['a soup wound any way', meshes.fromTriangles(meshes.trianglesOf(cube).map(turnSome))],
    ['double-sided', meshes.merge(cube, meshes.flip(cube))],
    ['repeated', meshes.merge(cube, cube)],
    ['without its top', meshes.keepTriangles(cube, (i) => i < 40)],
  ])('%s', (_, mesh) => {
    expect(overlapVolume(solid(mesh), null, probe, pose).volume).toBeCloseTo(1.5 * 1.75, 9);
  });

  test('an open tube ends where its winding number is a half', () => {
    const tube = meshes.keepTriangles(meshes.box({ size: [1, 1, 1.5] }), (i) => i < 8);
    // By symmetry, a quarter of one end: the height at which each column leaves the solid.
    const columns = 12;
    let wanted = 0;
    for (let i = 0; i < columns ** 2; i++) {
      const [x, y] = [i % columns, Math.floor(i / columns)].map((k) => (k + 0.5) / columns / 2);
      let z = 0.5;
      for (let step = 0.25; step > 1e-6; step /= 2) {
        z += windingNumber(meshes.trianglesOf(tube), [x, y, z]) > 0.5 ? step : -step;
      }
      wanted += (2 * z) / columns ** 2;
    }
    expect(wanted).toBeLessThan(1.48);
    const { volume } = overlapVolume(solid(tube), null, probe, null);
    expect(Math.abs(volume / wanted - 1)).toBeLessThan(1e-3);
  });
});

describe('other cases', () => {
  const cube = box({ halfExtents: [1, 1, 1] });

  test('a hull in a half-space', () => {
    const corner = convexHull({ points: [0, 0, 0, 3, 0, 0, 0, 3, 0, 0, 0, 3] });
    const { volume, max } = overlapVolume(halfSpace(), { position: [0, 2, 0] }, corner, null);
    expect(volume).toBeCloseTo(26 / 6, 12);
    expectNear(max, [3, 2, 3], 1e-12);
  });

  test('it follows a mesh that is deformed', () => {
    const mesh = meshes.box();
    const shape = triangleMesh(mesh);
    expect(overlapVolume(shape, null, cube, null).volume).toBeCloseTo(1, 12);
    shape.setPositions(mesh.positions.map((value) => 1.5 * value));
    expect(overlapVolume(shape, null, cube, null).volume).toBeCloseTo(1.5 ** 3, 12);
  });

  test('flat and empty shapes share nothing', () => {
    const flat = DEGENERATE_SHAPES.map(({ shape }) => shape).filter(({ solid }) => solid !== false);
    for (const shape of [...flat, compound({ children: [] }), triangleMesh({ positions: [] })]) {
      expect(overlapVolume(shape, null, cube, null)).toEqual(NOTHING);
      expect(overlapVolume(halfSpace(), null, shape, null)).toEqual(NOTHING);
    }
  });

  test('a surface and two half-spaces are refused', () => {
    const sheet = triangleMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
    const mixed = compound({ children: [{ shape: cube }, { shape: sheet }] });
    expectError(
      () => overlapVolume(cube, null, sheet, null),
      'INVALID_GEOMETRY',
      /^b is a surface/,
    );
    expectError(
      () => overlapVolume(mixed, null, cube, null),
      'INVALID_GEOMETRY',
      /children\[1\] of a/,
    );
    expectError(() => overlapVolume(halfSpace(), null, halfSpace(), null), 'UNSUPPORTED', /no end/);
  });
});
