import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  castRay,
  compound,
  cone,
  convexHull,
  cylinder,
  halfSpace,
  sphere,
  triangleMesh,
} from '../../src/index.ts';
import { expectError, HIERARCHIES, surface } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { trianglesIntersect } from '../support/oracle.js';
import { compose, POSE_KINDS, randomPose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { place, SHAPES } from '../support/shapes.js';
import { add, cross, distance, dot, pointsOf, subtract, times, unit } from '../support/vectors.js';

const list = ({ x, y, z }) => [x, y, z];
const cast = (shape, origin, direction, maxDistance) =>
  castRay(shape, null, { origin, direction, maxDistance });

function expectHit(hit, length, normal, part = 0) {
  expect(hit.distance).toBeCloseTo(length, 12);
  expect(distance(list(hit.normal), unit(normal))).toBeLessThan(1e-12);
  expect(hit.part).toBe(part);
}

/** By solving for the barycentric coordinates, which is reliable for a ray in general position. */
function distanceToTriangle([a, b, c], origin, way) {
  const [ab, ac, offset] = [b, c, origin].map((point) => subtract(point, a));
  const volume = -dot(cross(ab, ac), way);
  const u = -dot(cross(offset, ac), way) / volume;
  const v = -dot(cross(ab, offset), way) / volume;
  const length = dot(cross(ab, ac), offset) / volume;
  return u >= 0 && v >= 0 && u + v <= 1 && length >= 0 ? length : Infinity;
}

function checkRay(placed, origin, direction) {
  const { shape, pose, contains, pieces } = placed;
  const way = unit(direction);
  const at = (length) => add(origin, times(way, length));
  const hit = castRay(shape, pose, { origin, direction });
  const startsInside = contains(origin);
  const steps = Array.from({ length: 24 }, (_, i) => ((i + 0.5) / 24) * (hit?.distance ?? 5));
  expect(steps.every((length) => contains(at(length)) === startsInside)).toBe(true);
  if (placed.sample.mesh) {
    const lengths = pieces.map(({ points }) => distanceToTriangle(points, origin, way));
    expect(hit?.part).toBe(
      lengths.some(Number.isFinite) ? lengths.indexOf(Math.min(...lengths)) : undefined,
    );
    if (hit) expect(hit.distance).toBeCloseTo(lengths[hit.part], 10);
  }
  if (!hit) return false;

  const [point, normal] = [list(hit.point), list(hit.normal)];
  expect(distance(point, at(hit.distance))).toBeLessThan(1e-11);
  expect(Math.hypot(...normal)).toBeCloseTo(1, 13);
  expect(dot(normal, way) > 0).toBe(startsInside);
  if (placed.hasVolume) {
    expect(contains(add(point, times(normal, 1e-8)))).toBe(false);
    const below = add(point, times(normal, -1e-8));
    expect(
      placed.fills.some((fill) => (fill.part ?? hit.part) === hit.part && fill.contains(below)),
    ).toBe(true);
  }
  if (placed.isConvex && placed.isBounded) {
    expect(dot(subtract(placed.support(normal), point), normal)).toBeCloseTo(0, 10);
  }
  expect(castRay(shape, pose, { origin, direction, maxDistance: hit.distance })).toEqual(hit);
  expect(
    castRay(shape, pose, { origin, direction, maxDistance: hit.distance * (1 - 1e-15) }),
  ).toBeNull();
  return true;
}

describe.each(SHAPES.map((sample) => [sample.name, sample]))('castRay at a %s', (_, sample) => {
  it('finds the first surface under every kind of pose', () => {
    const random = seeded(1);
    let hits = 0;
    for (const kind of POSE_KINDS) {
      for (let i = 0; i < 40; i++) {
        const placed = place(sample, randomPose(random, { kind }));
        const [origin, target] = [i % 2 ? 2 : 0.6, 0.6].map((reach) =>
          transformPoint(placed.matrix, random.point(reach)),
        );
        hits += checkRay(
          placed,
          origin,
          times(subtract(target, origin), 10 ** random.integer(-30, 30)),
        );
      }
    }
    expect(hits).toBeGreaterThan(40);
  });

  it.each([
    ['5,000 km away', { position: [5e6, -5e6, 5e6] }, 0],
    ['a millionth of the size', { scale: 1e-6 }, 0],
    ['seen from a million sizes away', {}, 1e6],
  ])('gives the same answer %s', (_, parts, retreat) => {
    const random = seeded(2);
    for (let i = 0; i < 40; i++) {
      const origin = times(random.direction(), 3);
      const direction = unit(subtract(random.point(0.5), origin));
      if (retreat > 0 && !sample.isBounded && origin[1] < 0) continue;
      const near = cast(sample.shape, origin, direction);
      const moved = transformPoint(compose(parts), add(origin, times(direction, -retreat)));
      const far = castRay(sample.shape, parts, { origin: moved, direction });
      expect(far?.part).toBe(near?.part);
      if (near) expect(far.distance / (parts.scale ?? 1) - retreat).toBeCloseTo(near.distance, 6);
    }
  });
});

describe('castRay at a mesh', () => {
  it.each([3, 1e4, 1e9, 1e17])('lets no ray through a vertex or an edge from %d away', (range) => {
    const random = seeded(3);
    const ball = meshes.sphere({ segments: 3 });
    const shape = surface(ball);
    for (const [a, b] of meshes.trianglesOf(ball)) {
      for (const target of [a, times(add(a, b), 0.5)]) {
        const outward = range > 1e9 ? target : add(target, random.point(0.2));
        // From so far, only a power of two keeps the ray on the ball.
        const origin = range > 1e9 ? times(target, 2 ** 56) : add(target, times(outward, range));
        const hit = cast(shape, origin, times(outward, -1));
        expect(Math.abs(hit.distance - distance(origin, target))).toBeLessThan(1e-14 * range);
        expect(cast(shape, [0, 0, 0], target).distance).toBeCloseTo(Math.hypot(...target), 13);
      }
    }
  });

  it('is watertight at the vertices of a posed mesh', () => {
    const random = seeded(4);
    const ball = meshes.sphere({ segments: 6 });
    const shape = surface(ball);
    for (const kind of POSE_KINDS) {
      const { pose, matrix } = randomPose(random, { kind, reach: 1e5 });
      const origin = transformPoint(matrix, random.point(0.3));
      for (const vertex of pointsOf(ball.positions)) {
        const direction = subtract(transformPoint(matrix, vertex), origin);
        expect(castRay(shape, pose, { origin, direction }).distance).toBeCloseTo(
          Math.hypot(...direction),
          9,
        );
      }
    }
  });

  it('agrees with exact arithmetic on a grid full of ties, in every hierarchy', () => {
    const random = seeded(5);
    for (let round = 0; round < 60; round++) {
      const soup = meshes.gridSoup(random, { count: 6, reach: 1 + (round % 2) });
      const triangles = meshes.trianglesOf(soup);
      const shapes = HIERARCHIES.map((hierarchy) => surface(soup).prepare(hierarchy));
      for (let i = 0; i < 15; i++) {
        const [origin, direction] = [random.gridPoint(2), random.gridPoint(1)];
        if (!direction.some(Boolean)) continue;
        const touches = (triangle, length) => {
          const end = add(
            origin,
            times(direction, Math.round((length / Math.hypot(...direction)) * 2 ** 30) / 2 ** 30),
          );
          return trianglesIntersect(triangle, [origin, end, end]);
        };
        const [hit, ...others] = shapes.map((shape) => cast(shape, origin, direction));
        for (const other of others) expect(other).toEqual(hit);
        if (hit)
          expect(touches(triangles[hit.part], hit.distance && hit.distance + 1e-6)).toBe(true);
        if (hit?.distance !== 0)
          expect(triangles.some((t) => touches(t, (hit?.distance ?? 16) - 1e-6))).toBe(false);
      }
      for (const shape of shapes) shape.dispose();
    }
  });

  it('meets a triangle edge-on, and one without area', () => {
    const flat = triangleMesh({ positions: [0, 0, 0, 2, 0, 0, 0, 2, 0] });
    expectHit(cast(flat, [-1, 1, 0], [3, 0, 0]), 1, [0, 0, 1]);
    expectHit(cast(flat, [0.5, 0.5, 0], [0, 0, 1]), 0, [0, 0, -1]);
    expect(cast(flat, [0.5, 0.5, 1e-200], [0, 0, 1])).toBeNull();
    const needle = triangleMesh({ positions: [0, 0, 0, 2, 0, 0, 2, 0, 0] });
    expectHit(cast(needle, [1, 3, 0], [0, -1, 0]), 3, [0, 1, 0]);
    expectHit(cast(needle, [5, 0, 0], [-1, 0, 0]), 3, [1, 0, 0]);
  });

  it('prefers the face that a ray pierces to the one that it slides along', () => {
    const hit = cast(triangleMesh(meshes.box({ size: 2 })), [-3, 1, 0.3], [1, 0, 0]);
    expect([hit.distance, ...list(hit.normal)]).toEqual([2, -1, 0, 0]);
  });

  it('points out of a solid whose triangles face inward', () => {
    const inverted = triangleMesh({ ...meshes.flip(meshes.box({ size: 2 })), solid: true });
    for (const pose of [null, { scale: [1, 1, -1] }]) {
      for (const [x, way] of [
        [3, -1],
        [0, 1],
      ]) {
        const { normal } = castRay(inverted, pose, {
          origin: [x, 0.2, 0.1],
          direction: [way, 0, 0],
        });
        expect(list(normal)).toEqual([1, 0, 0]);
      }
    }
  });

  it.each(HIERARCHIES)("builds no second tree beside '%s' as the mesh deforms", (hierarchy) => {
    const cube = meshes.box({ size: 2, segments: 4 });
    const [shape, twin] = [0, 1].map(() => surface(cube).prepare(hierarchy));
    for (const mesh of [shape, twin]) mesh.setPositions(cube.positions.map((value) => 2 * value));
    expect(cast(shape, [5, 0.1, 0.2], [-1, 0, 0]).distance).toBe(3);
    if (hierarchy === 'cd') twin.prepare('aabb');
    else twin.prepare(hierarchy);
    expect(shape.byteLength).toBe(twin.byteLength);
  });
});

describe('castRay at a primitive', () => {
  const size = { radius: 1, halfHeight: 1 };

  it.each([
    ['sphere', sphere({ radius: 1 }), [1, 0, 0], [1, 0, 0]],
    ['box', box({ halfExtents: [1, 1, 1] }), [1, 0, 0], [1, 0, 0]],
    ['capsule', capsule(size), [1, 0.5, 0], [1, 0, 0]],
    ['cylinder', cylinder(size), [1, 0, 0], [1, 0, 0]],
    ['cone', cone(size), [0.5, 0, 0], [2, 1, 0]],
    ['half-space', halfSpace(), [1, 0, 0], [0, 1, 0]],
  ])('hits a %s at once from its surface, whichever way it goes', (_, shape, origin, normal) => {
    for (const direction of [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 1, 0],
      [0, -1, 0],
      [0, 0, 1],
      [1, -2, 0],
      [-1, 2, 0],
    ]) {
      expectHit(cast(shape, origin, direction, 0), 0, normal);
    }
  });

  it('follows the axis and the slant of a cone', () => {
    expectHit(cast(cone(size), [0, 3, 0], [0, -1, 0]), 2, [0, 1, 0]);
    expectHit(cast(cone(size), [0, 0, 0], [0, 1, 0]), 1, [0, 1, 0]);
    expectHit(cast(cone(size), [-1.25, 2.5, 0], [1, -2, 0]), Math.sqrt(5), [-2, 1, 0]);
    expect(cast(cone(size), [-3, 2, 0], [1, 0, 0])).toBeNull();
  });

  it('hits shapes of no size only dead on', () => {
    const none = { radius: 0, halfHeight: 0 };
    const specks = [sphere({ radius: 0 }), capsule(none), cylinder(none), cone(none)];
    for (const shape of [
      ...specks,
      box({ halfExtents: [0, 0, 0] }),
      convexHull({ points: [0, 0, 0] }),
    ]) {
      const hit = cast(shape, [2, 3, 6], [-2, -3, -6]);
      expect(hit.distance).toBe(7);
      expect(Math.hypot(...list(hit.normal))).toBeCloseTo(1, 14);
      expect(cast(shape, [2, 3, 6.001], [-2, -3, -6])).toBeNull();
    }
  });

  it('finds no exit from deep in a half-space', () => {
    expect(cast(halfSpace(), [0, -1, 0], [1, 0, 0])).toBeNull();
    expect(cast(halfSpace(), [0, -1, 0], [0, -1, 0])).toBeNull();
  });
});

describe('castRay at a compound', () => {
  const cubes = [
    box({ halfExtents: [1, 1, 1] }),
    triangleMesh(meshes.box({ size: 2 })),
    convexHull({ points: meshes.box({ size: 2 }).positions }),
  ];
  const row = compound({
    children: [0, 2, 3.5, 5.5, 9].map((x, i) => ({
      shape: cubes[i % 3],
      pose: { position: [x, 0, 0] },
    })),
  });

  it('passes through seams and overlaps to the surface of the union', () => {
    const random = seeded(6);
    for (let i = 0; i < 50; i++) {
      const { pose, matrix } = randomPose(random, { reach: i % 2 ? 1 : 1e3 });
      const at = (x) => transformPoint(matrix, [x, 0.3, 0.2]);
      for (const [from, to, part] of [
        [0, 6.5, 3],
        [1, 6.5, 3],
        [4.5, -1, 0],
        [7, 8, 4],
        [-4, -1, 0],
      ]) {
        const hit = castRay(row, pose, { origin: at(from), direction: subtract(at(to), at(from)) });
        expect(hit.distance).toBeCloseTo(Math.abs(to - from), 9);
        expect(hit.part).toBe(part);
      }
    }
    expect(cast(row, [0, 0, 0], [1, 0, 0], 6)).toBeNull();
  });

  it('hides what is buried in a half-space', () => {
    const ground = compound({
      children: [{ shape: halfSpace() }, { shape: sphere({ radius: 1 }) }],
    });
    expectHit(cast(ground, [0, -5, 0], [0, 1, 0]), 6, [0, 1, 0], 1);
    expect(cast(ground, [0, 0.5, 0], [0, -1, 0])).toBeNull();
  });
});

describe("castRay's arguments", () => {
  const ball = sphere({ radius: 1 });
  const ray = { origin: [0, 0, -3], direction: { x: 0, y: 0, z: 5e-324 } };

  it('fills `out` on a hit and leaves it on a miss', () => {
    const expected = {
      distance: 2,
      point: { x: 0, y: 0, z: -1 },
      normal: { x: 0, y: 0, z: -1 },
      part: 0,
    };
    const out = cast(ball, [5, 0, 0], [-1, 0, 0]);
    expect(castRay(ball, null, ray, out)).toBe(out);
    expect(castRay(ball, { position: [9, 0, 0] }, ray, out)).toBeNull();
    expect(out).toEqual(expected);
  });

  it('misses empty shapes', () => {
    expect(castRay(triangleMesh({ positions: [] }), null, ray)).toBeNull();
    expect(castRay(compound({ children: [] }), null, ray)).toBeNull();
  });

  it.each([
    [{ direction: [0, -0, 0] }, 'INVALID_GEOMETRY', /ray\.direction is zero/],
    [{ direction: [0, NaN, 0] }, 'INVALID_GEOMETRY', /ray\.direction\[1\] is NaN/],
    [{ direction: undefined }, 'INVALID_GEOMETRY', /ray\.direction is undefined/],
    [{ origin: [Infinity, 0, 0] }, 'INVALID_GEOMETRY', /ray\.origin\[0\]/],
    [{ origin: [0, 0] }, 'INVALID_GEOMETRY', /ray\.origin/],
    [{ maxDistance: -1 }, 'INVALID_OPTION', /ray\.maxDistance is -1/],
    [{ maxDistance: NaN }, 'INVALID_OPTION', /ray\.maxDistance/],
  ])('refuses %o', (change, code, message) => {
    expectError(() => castRay(ball, null, { ...ray, ...change }), code, message);
    expect(castRay(ball, null, ray).distance).toBe(2);
  });

  it('refuses a missing ray and a foreign `out`', () => {
    expectError(() => castRay(ball, null), 'INVALID_GEOMETRY', /ray is undefined/);
    expectError(() => castRay(ball, null, ray, {}), 'INVALID_OPTION', /out/);
    const frozen = Object.freeze(castRay(ball, null, ray));
    expectError(() => castRay(ball, null, ray, frozen), 'INVALID_OPTION', /frozen/);
    expectError(
      () => castRay(ball, { position: [9, 0, 0] }, ray, frozen),
      'INVALID_OPTION',
      /frozen/,
    );
  });
});

describe('castRay, one call after another', () => {
  it('follows each change of mesh, pose and vertices', () => {
    const ray = { origin: [0.2, 0.1, 9], direction: [0, 0, -1] };
    const at = (z) => [0, 0, z, 1, 0, z, 0, 1, z];
    const [first, twin] = [at(0), at(0)].map((positions) => surface({ positions }));
    const heightOf = (shape, pose) => castRay(shape, pose, ray)?.point.z;
    expect(heightOf(first, null)).toBe(0);
    first.dispose();
    expect(heightOf(twin, null)).toBe(0);
    expect(heightOf(twin, { position: [0, 0, 2] })).toBe(2);
    expect(heightOf(twin, { position: [0, 0, 2], scale: 0.1 })).toBeUndefined();
    expect(heightOf(twin, null)).toBe(0);
    twin.setPositions(at(5));
    expect(heightOf(twin, null)).toBe(5);
    // The centre stays, and the radius does not.
    twin.setPositions([-99, -99, 5, 199, -99, 5, -99, 199, 5]);
    expect(castRay(twin, null, { ...ray, origin: [-90, -90, 9] }).distance).toBe(4);
  });
});
