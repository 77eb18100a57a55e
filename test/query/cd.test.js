import { describe, expect, it } from 'vitest';
import { buildAblations } from '../../scripts/kernel/ablations.js';
import * as shipped from '../../src/index.ts';
import { kernel } from '../../src/runtime/kernel.ts';
import { countTestsDuring } from '../../src/runtime/test-counts.ts';
import { bruteForcePairs } from '../support/brute-force.js';
import { sortedPairs, surface, swapped } from '../support/checks.js';
import { box, flip, fromTriangles, gridSoup, soup, sphere, torus } from '../support/meshes.js';
import { bake, compose, IDENTITY, multiply, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const { trianglePairs } = shipped;
const ablations = await buildAblations({ optimise: false });

const CD = { hierarchy: 'cd' };

/** Checks both queries in both orders, and returns how many pairs there are. */
function expectTruePairs(meshA, poseA, meshB, poseB, options = CD, library = shipped) {
  const { intersects, triangleMesh, trianglePairs } = library;
  const expected = bruteForcePairs(bake(meshA, poseA), bake(meshB, poseB));
  const [a, b] = [meshA, meshB].map((mesh) => triangleMesh({ ...mesh, solid: false }));
  expect(sortedPairs(trianglePairs(a, poseA, b, poseB, options))).toEqual(expected);
  expect(sortedPairs(trianglePairs(b, poseB, a, poseA, options))).toEqual(swapped(expected));
  expect(intersects(a, poseA, b, poseB, options)).toBe(expected.length > 0);
  a.dispose();
  b.dispose();
  return expected.length;
}

function withSplitRule(rule, action) {
  const previous = ablations.swapSplitRule(rule);
  try {
    action();
  } finally {
    ablations.swapSplitRule(previous);
  }
}

it.each(['swapSplitRule', 'setUsesConvexity'])('does not ship the switch %s', (name) => {
  expect(ablations[name]).toBeTypeOf('function');
  expect(kernel().exports).not.toHaveProperty(name);
});

describe('patch against patch', () => {
  const MIRROR = compose({ scale: [-1, 1, 1] });

  it.each([
    ['neither mesh', IDENTITY, IDENTITY],
    ['one mesh', IDENTITY, MIRROR],
    ['both meshes', MIRROR, MIRROR],
  ])('loses no pair when the poses mirror %s', (_, innerA, innerB) => {
    const random = seeded(21);
    const ball = sphere({ segments: 2 });
    for (const other of [ball, flip(ball), sphere({ radius: 0.6, segments: 5 })]) {
      const poseA = multiply(randomPose(random, { reach: 0.4 }).matrix, innerA);
      const poseB = multiply(randomPose(random, { reach: 0.4 }).matrix, innerB);
      const wide = multiply(poseB, compose({ scale: [2.5, 0.7, 1] }));
      expect(expectTruePairs(ball, poseA, other, wide)).toBeGreaterThan(0);
    }
  });

  it('spares pairs that would need the exact test', () => {
    // The tile is coplanar with one side of the wedge, and wholly in front of the other.
    const [near, far] = [0, 1].map((y) => [0, y, 0]);
    const wedge = surface(
      fromTriangles([
        [near, far, [-1, 0, 0]],
        [far, near, [1, 0.5, -2]],
      ]),
    );
    const tile = surface(
      fromTriangles([
        [
          [0.1, 0, 0],
          [1, 0, 0],
          [0.1, 1, 0],
        ],
      ]),
    );
    const exactTests = (hierarchy) =>
      countTestsDuring(() => trianglePairs(wedge, null, tile, null, { hierarchy })).exactTests;
    expect([exactTests('dop18'), exactTests('cd')]).toEqual([1, 0]);
  });

  it.each([
    ['as they are', IDENTITY],
    ['mirrored', MIRROR],
  ])('counts the tests that convexity saves, for meshes %s', (_, inner) => {
    const ball = surface(sphere({ segments: 6 }));
    const pose = multiply(randomPose(seeded(26), { reach: 0.6 }).matrix, inner);
    const uncounted = sortedPairs(trianglePairs(ball, null, ball, pose, CD));
    const count = (options) =>
      countTestsDuring(() => {
        expect(sortedPairs(trianglePairs(ball, null, ball, pose, options))).toEqual(uncounted);
      });
    const convex = count(CD);
    expect(convex.savedByConvexity).toBeGreaterThan(0);
    expect(count({ hierarchy: 'dop18' }).savedByConvexity).toBe(0);
    const twin = ablations.triangleMesh({ ...sphere({ segments: 6 }), solid: false });
    ablations.setUsesConvexity(0);
    try {
      const plain = ablations.countTestsDuring(() => {
        expect(sortedPairs(ablations.trianglePairs(twin, null, twin, pose, CD))).toEqual(uncounted);
      });
      expect(plain).toMatchObject({
        triangleTests: convex.triangleTests,
        edgeTests: convex.edgeTests + convex.savedByConvexity,
        savedByConvexity: 0,
      });
    } finally {
      ablations.setUsesConvexity(1);
    }
  });

  it.each([1e9, 1e13, 1e15])(
    'stays exact %d from the origin, where rounding dents patches',
    (x) => {
      const random = seeded(22);
      const far = compose({ position: [x, -x, x / 3] });
      const ball = sphere({ segments: 3 });
      for (let i = 0; i < 3; i++) {
        const [poseA, poseB] = [0, 1].map(() =>
          multiply(far, randomPose(random, { reach: 0.3 }).matrix),
        );
        expect(expectTruePairs(ball, poseA, ball, poseB)).toBeGreaterThan(0);
      }
    },
  );

  it.each(POSE_KINDS)('keeps the touching pairs of flush boxes under a %s pose', (kind) => {
    const { matrix } = randomPose(seeded(23), { kind });
    const neighbour = box({ segments: 2, centre: [1, 0.25, 0] });
    expect(expectTruePairs(box({ segments: 2 }), matrix, neighbour, matrix)).toBeGreaterThan(0);
  });
});

describe.each(['cd', 'dop18'])('realigned slabs of %s', (hierarchy) => {
  it.each([[1e-6], [1e-13], [[1, 1, 1e-9]]])('reach a mesh scaled by %j', (scale) => {
    const random = seeded(25);
    const { matrix } = randomPose(random, { reach: 0 });
    const poseB = multiply(
      multiply(matrix, compose({ position: [0.5, 0.1, 0.2] })),
      compose({ scale }),
    );
    const small = sphere({ segments: 2 });
    expect(
      expectTruePairs(box({ segments: 4 }), matrix, small, poseB, { hierarchy }),
    ).toBeGreaterThan(0);
  });

  it('still prune a mesh that dwarfs the other', () => {
    const [large, speck] = [surface(box({ segments: 16 })), surface(sphere({ segments: 1 }))];
    const pose = { position: [0.5, 0.1, 0.2], scale: 1e-13 };
    const counts = countTestsDuring(() => trianglePairs(large, null, speck, pose, { hierarchy }));
    expect(counts.triangleTests).toBeGreaterThan(0);
    expect(counts.triangleTests).toBeLessThan(large.triangleCount / 10);
  });
});

describe.each(ablations.SPLIT_RULE_NAMES.map((name, rule) => [name, rule]))(
  'splitting by %s',
  (_, rule) => {
    it.each(['cd', 'dop18'])('gives %s the true pairs', (hierarchy) => {
      const random = seeded(24);
      // Each triangle is far beyond the mean of the rest, so every cut takes off only a few.
      const lopsided = fromTriangles(
        Array.from({ length: 400 }, (_, i) => 0.7 ** i).map((size) => [
          [size, 0, 0],
          [size, size, 0],
          [size, 0, size],
        ]),
      );
      withSplitRule(rule, () => {
        for (const mesh of [torus(), soup(random), gridSoup(random), lopsided]) {
          const { matrix } = randomPose(random, { reach: 0.1 });
          const count = expectTruePairs(mesh, IDENTITY, sphere(), matrix, { hierarchy }, ablations);
          expect(count).toBeGreaterThan(0);
        }
      });
    });
  },
);

describe('patches of crowded meshes', () => {
  const COUNT = 100_000;
  const rim = (i) => [Math.cos((2 * Math.PI * i) / COUNT), Math.sin((2 * Math.PI * i) / COUNT), 0];
  const [bottom, top] = [-1, 1].map((z) => [0, 0, z]);

  it.each([
    ['copies of one triangle', () => [bottom, top, rim(0)]],
    ['copies wound both ways', (i) => (i % 2 ? [bottom, top, rim(0)] : [top, bottom, rim(0)])],
    ['pages about one edge', (i) => (i % 2 ? [bottom, top, rim(i)] : [top, bottom, rim(i)])],
    ['a fan about one vertex', (i) => [top, rim(i), rim((i + 1) % COUNT)]],
    ['points', () => [top, top, top]],
  ])('hold each triangle once, for %s', (_, triangleAt) => {
    const crowd = surface(fromTriangles(Array.from({ length: COUNT }, (_, i) => triangleAt(i))));
    const lid = surface(fromTriangles([[top, [1, 0, 2], [0, 1, 2]]]));
    const found = sortedPairs(trianglePairs(crowd, null, lid, null, CD));
    expect(found.length).toBe(COUNT);
    expect(found.every(([triangle], i) => triangle === i)).toBe(true);
    crowd.dispose();
    lid.dispose();
  });
});
