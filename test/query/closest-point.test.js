import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  closestPoint,
  compound,
  cone,
  containsPoint,
  convexHull,
  cylinder,
  halfSpace,
  sphere,
  triangleMesh,
} from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import { compose, multiply, POSE_KINDS, randomPose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { place, sampleNamed, SHAPES } from '../support/shapes.js';
import { add, cross, distance, dot, subtract, times, unit } from '../support/vectors.js';

const list = ({ x, y, z }) => [x, y, z];

function distanceToTriangle(corners, point) {
  const edges = corners.map((from, i) => [
    subtract(corners[(i + 1) % 3], from),
    subtract(point, from),
  ]);
  const normal = unit(cross(edges[0][0], edges[1][0]));
  if (edges.every(([edge, offset]) => dot(cross(edge, offset), normal) > 0))
    return Math.abs(dot(edges[0][1], normal));
  const share = (edge, offset) => Math.min(Math.max(dot(edge, offset) / dot(edge, edge), 0), 1);
  return Math.min(
    ...edges.map(([edge, offset]) => distance(offset, times(edge, share(edge, offset)))),
  );
}

/** An upper bound of a point's depth in a convex shape, by a random search of supporting planes. */
function searchDepth(placed, point, random) {
  let [best, least] = [[0, 1, 0], Infinity];
  for (let i = 0; i < 400; i++) {
    const normal = unit(add(best, times(random.direction(), i < 200 ? 100 : 0.96 ** (i - 200))));
    const depth = dot(subtract(placed.support(normal), point), normal);
    if (depth < least) [best, least] = [normal, depth];
  }
  return least;
}

function checkPoint(placed, point, random, accuracy = 1e-9) {
  const found = closestPoint(placed.shape, placed.pose, point);
  const nearest = list(found.point);
  expect(found.inside).toBe(placed.contains(point));
  expect(found.inside).toBe(containsPoint(placed.shape, placed.pose, point));
  expect(Math.abs(distance(point, nearest) - found.distance)).toBeLessThan(accuracy);
  expect(closestPoint(placed.shape, placed.pose, nearest).distance).toBeLessThan(accuracy);
  const outward = times(unit(subtract(nearest, point)), found.inside ? 1 : -1);
  if (placed.sample.mesh) {
    const distances = placed.pieces.map(({ points }) => distanceToTriangle(points, point));
    expect(found.distance).toBeCloseTo(Math.min(...distances), 11);
    expect(found.distance).toBeCloseTo(distances[found.part], 11);
  } else if (placed.isConvex && placed.isBounded) {
    expect(Math.abs(dot(subtract(placed.support(outward), nearest), outward))).toBeLessThan(1e-6);
    if (found.inside)
      expect(found.distance).toBeLessThan(searchDepth(placed, point, random) + accuracy);
  } else {
    const around = (centre, radius) =>
      Array.from({ length: 150 }, () =>
        placed.contains(add(centre, times(random.direction(), radius))),
      );
    expect(around(point, 0.999 * found.distance)).not.toContain(!found.inside);
    if (found.inside) expect(around(nearest, 1e-6)).toContain(false);
    else expect(placed.pieces.some(({ part }) => part === found.part)).toBe(true);
  }
}

describe('closestPoint', () => {
  it.each(SHAPES.map((sample) => [sample.name, sample]))(
    'is nearest on a %s under every kind of pose',
    (_, sample) => {
      const random = seeded(1);
      for (const kind of POSE_KINDS) {
        for (let i = 0; i < 16; i++) {
          const placed = place(sample, randomPose(random, { kind }));
          checkPoint(placed, transformPoint(placed.matrix, random.point(i % 4 ? 0.5 : 2)), random);
        }
      }
    },
  );

  it.each(['sphere', 'box', 'capsule', 'cylinder', 'cone'])(
    'is nearest inside a %s that is squashed and sheared',
    (name) => {
      const random = seeded(2);
      for (let i = 0; i < 150; i++) {
        const scale = [0, 1, 2].map(() => 10 ** random.between(-1, 0.5));
        const matrix = multiply(
          compose({ scale }),
          compose(i % 3 ? { rotation: random.quaternion() } : {}),
        );
        // Points on the axes and planes of symmetry are the hard ones.
        const local = random
          .point(0.6)
          .map((value, axis) => (random.integer(0, 2) ? value * (axis === 1 ? 1.3 : 0.4) : 0));
        checkPoint(
          place(sampleNamed(name), { matrix }),
          transformPoint(matrix, local),
          random,
          1e-8,
        );
      }
    },
  );

  it.each(SHAPES.map((sample) => [sample.name, sample]))(
    'gives the same answer for a %s that is far away or tiny',
    (_, { shape }) => {
      const random = seeded(3);
      for (const parts of [{ position: [5e6, -5e6, 5e6] }, { scale: 1e-6 }]) {
        for (let i = 0; i < 20; i++) {
          const point = random.point(0.7);
          const near = closestPoint(shape, null, point);
          const far = closestPoint(shape, parts, transformPoint(compose(parts), point));
          expect(far.distance / (parts.scale ?? 1)).toBeCloseTo(near.distance, 6);
          expect(far.inside).toBe(near.inside);
        }
      }
    },
  );

  it('leaves the middle of a shape by its nearest side', () => {
    const size = { radius: 1, halfHeight: 2 };
    for (const [shape, depth] of [
      [sphere({ radius: 1 }), 1],
      [capsule(size), 1],
      [cylinder(size), 1],
      [cone(size), 2 / Math.sqrt(17)],
    ]) {
      const found = closestPoint(shape, null, [0, 0, 0]);
      expect(found.distance).toBeCloseTo(depth, 14);
      expect(Math.hypot(...list(found.point))).toBeCloseTo(depth, 14);
    }
    expect(
      closestPoint(sphere({ radius: 1 }), { scale: [3, 2, 0.5] }, [0, 0, 0]).distance,
    ).toBeCloseTo(0.5, 14);
  });

  it('takes shapes of no size', () => {
    const none = { radius: 0, halfHeight: 0 };
    const specks = [sphere({ radius: 0 }), capsule(none), cylinder(none), cone(none)];
    for (const shape of [
      ...specks,
      box({ halfExtents: [0, 0, 0] }),
      convexHull({ points: [0, 0, 0] }),
    ]) {
      for (const pose of [null, { scale: [1, 2, 3] }]) {
        const found = closestPoint(shape, pose, [2, 3, 6]);
        expect(found.distance).toBeCloseTo(7, 14);
        expect(Math.hypot(...list(found.point))).toBeCloseTo(0, 14);
        expect(closestPoint(shape, pose, [0, 0, 0])).toEqual({
          point: { x: 0, y: 0, z: 0 },
          distance: 0,
          inside: true,
          part: 0,
        });
      }
    }
  });

  it("finds a compound's outer surface, past its seams and at its creases", () => {
    const cube = box({ halfExtents: [1, 1, 1] });
    const cells = [
      [0, 0, 0],
      [2, 0, 0],
      [0, 2, 0],
    ];
    const corner = compound({
      children: cells.map((position) => ({ shape: cube, pose: { position } })),
    });
    const random = seeded(4);
    for (let i = 0; i < 20; i++) {
      const { pose, matrix } = i === 0 ? { pose: null, matrix: compose() } : randomPose(random);
      for (const [point, nearest] of [
        [
          [0.7, 0.6, 0],
          [1, 1, 0],
        ],
        [
          [0.9, -0.5, 0.1],
          [0.9, -1, 0.1],
        ],
        [
          [1, -0.5, 0.1],
          [1, -1, 0.1],
        ],
        [
          [2.5, 0, 0.1],
          [3, 0, 0.1],
        ],
      ]) {
        const found = closestPoint(corner, pose, transformPoint(matrix, point));
        expect(found.inside).toBe(true);
        expect(distance(list(found.point), transformPoint(matrix, nearest))).toBeLessThan(1e-5);
        expect(found.distance).toBeCloseTo(distance(point, nearest), 9);
      }
    }
  });

  it('finds the crease between two balls', () => {
    const children = [-0.6, 0.6].map((x) => ({
      shape: sphere({ radius: 1 }),
      pose: { position: [x, 0, 0] },
    }));
    expect(closestPoint(compound({ children }), null, [0.05, 0.3, 0]).distance).toBeCloseTo(
      Math.hypot(0.05, 0.5),
      8,
    );
  });

  it('measures to a triangle with two equal corners', () => {
    const needle = triangleMesh({ positions: [0, 0, 0, 4, 0, 0, 4, 0, 0] });
    expect(closestPoint(needle, null, [1, 3, 4]).distance).toBeCloseTo(5, 14);
  });

  it('fills `out`, with Infinity for an empty shape', () => {
    const out = closestPoint(halfSpace(), null, [1, -2, 3]);
    expect(out).toEqual({ point: { x: 1, y: 0, z: 3 }, distance: 2, inside: true, part: 0 });
    for (const empty of [triangleMesh({ positions: [] }), compound({ children: [] })]) {
      expect(closestPoint(empty, null, [0, 0, 0], out)).toBe(out);
      expect(out).toMatchObject({ distance: Infinity, inside: false });
    }
  });

  it('refuses bad input, and a shape that fills all space', () => {
    expectError(
      () => closestPoint(halfSpace(), null, [0, NaN, 0]),
      'INVALID_GEOMETRY',
      /point\[1\]/,
    );
    expectError(() => closestPoint(halfSpace(), null, [0, 0, 0], {}), 'INVALID_OPTION', /out/);
    const everything = compound({
      children: [1, -1].map((scale) => ({ shape: halfSpace(), pose: { scale } })),
    });
    expectError(() => closestPoint(everything, null, [0, 1, 0]), 'UNSUPPORTED', /no way out/);
  });
});
