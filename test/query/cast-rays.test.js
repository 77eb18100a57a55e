import { describe, expect, it } from 'vitest';
import { castRay, castRays, compound, halfSpace, sphere, triangleMesh } from '../../src/index.ts';
import { expectError, HIERARCHIES, surface } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { POSE_KINDS, randomPose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { place, SHAPES } from '../support/shapes.js';
import { subtract, times } from '../support/vectors.js';

/** Single calls are the reference, since cast-ray.test.js holds them to brute force. Counts the hits. */
function expectSameAsSingly(shape, pose, rays, maxDistance) {
  const hits = Array.from({ length: rays.length / 6 }, (_, i) => {
    const [origin, direction] = [0, 3].map((at) => rays.subarray(6 * i + at, 6 * i + at + 3));
    return castRay(shape, pose, { origin, direction, maxDistance });
  });
  expect(castRays(shape, pose, rays, { maxDistance })).toEqual({
    distances: Float64Array.from(hits, (hit) => hit?.distance ?? Infinity),
    parts: Int32Array.from(hits, (hit) => hit?.part ?? -1),
  });
  return hits.filter(Boolean).length;
}

const raysOf = (Type, count, makeRay) =>
  Type.from(Array.from({ length: count }, (_, i) => makeRay(i)).flat(2));

describe('castRays', () => {
  it.each(SHAPES.map((sample) => [sample.name, sample]))('agrees at a %s', (_, sample) => {
    const random = seeded(1);
    let hits = 0;
    for (const kind of POSE_KINDS) {
      const { shape, pose, matrix } = place(sample, randomPose(random, { kind }));
      const rays = raysOf(Float64Array, 100, (i) => {
        const [origin, target] = [i % 2 ? 2 : 0.6, 0.6].map((reach) =>
          transformPoint(matrix, random.point(reach)),
        );
        return [origin, times(subtract(target, origin), 10 ** random.integer(-30, 30))];
      });
      hits += expectSameAsSingly(shape, pose, rays);
      expectSameAsSingly(shape, pose, rays, 0.7);
    }
    expect(hits).toBeGreaterThan(100);
  });

  it.each(HIERARCHIES)('settles ties as castRay does, in a tree of %s', (hierarchy) => {
    const random = seeded(2);
    for (const count of [1, 4, 9, 60]) {
      const shape = surface(meshes.gridSoup(random, { count, reach: 2 })).prepare(hierarchy);
      const rays = raysOf(Float32Array, 200, () => {
        const direction = random.gridPoint(1);
        return [random.gridPoint(2), direction.some(Boolean) ? direction : [1, 0, 0]];
      });
      for (const limit of [undefined, 0, 1]) expectSameAsSingly(shape, null, rays, limit);
    }
  });

  it.each([0, 1, 1024, 1025, 3000])('answers each of %d rays in its place', (count) => {
    const random = seeded(3);
    const rays = raysOf(Float32Array, count, () => [random.point(2), random.direction()]);
    const hits = expectSameAsSingly(surface(meshes.sphere({ segments: 12 })), null, rays);
    expect(hits).toBeGreaterThanOrEqual(Math.floor(count / 20));
  });

  it('misses empty shapes, and finds no exit from deep in a half-space', () => {
    for (const shape of [
      triangleMesh({ positions: [] }),
      compound({ children: [] }),
      halfSpace(),
    ]) {
      expect(castRays(shape, null, Float64Array.of(0, -1, 0, 0, -1, 0))).toEqual({
        distances: Float64Array.of(Infinity),
        parts: Int32Array.of(-1),
      });
    }
  });
});

describe("castRays's arguments", () => {
  const ball = sphere({ radius: 1 });
  const good = () => raysOf(Float64Array, 2000, () => [0, 0, 3, 0, 0, -1]);

  it.each([
    [9001, NaN, 'INVALID_GEOMETRY', /Ray 1500's origin\.y, rays\[9001\], is NaN/],
    [3, Infinity, 'INVALID_GEOMETRY', /Ray 0's direction\.x/],
    [11999, -0, 'INVALID_GEOMETRY', /Ray 1999's direction is zero/],
    [6, 1e41, 'LIMIT_EXCEEDED', /Ray 1's origin\.x/],
  ])('names the ray whose number %d is %d', (at, value, code, message) => {
    const rays = good();
    rays[at] = value;
    expectError(() => castRays(ball, null, rays), code, message);
    expectError(() => castRays(triangleMesh({ positions: [] }), null, rays), code, message);
    expect(new Set(castRays(ball, null, good()).distances)).toEqual(new Set([2]));
  });

  it('refuses what is not a list of rays, and a bad limit', () => {
    for (const rays of [undefined, [0, 0, 3, 0, 0, -1], new Int32Array(6)]) {
      expectError(() => castRays(ball, null, rays), 'INVALID_GEOMETRY', /Float32Array/);
    }
    expectError(() => castRays(ball, null, new Float32Array(7)), 'INVALID_GEOMETRY', /7 numbers/);
    const limited = () => castRays(ball, null, good(), { maxDistance: -1 });
    expectError(limited, 'INVALID_OPTION', /maxDistance is -1/);
  });
});
