// Depths against closed forms.
import { describe, expect, it } from 'vitest';
import { box, classify, compound, sphere, triangleMesh } from '../../src/index.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const at = (...position) => ({ position });
const solid = (mesh) => triangleMesh({ ...mesh, solid: true });
const block = (size, centre, segments) => meshes.box({ size, centre, segments });

function expectDepth(relation, truth, a, poseA, b, poseB) {
  const result = classify(a, poseA, b, poseB);
  expect(result.relation).toBe(relation);
  expect(result.depth).toBeGreaterThan(0.9 * truth);
  expect(result.depth).toBeLessThanOrEqual(truth * (1 + 1e-6));
  expect(classify(b, poseB, a, poseA).depth).toBe(result.depth);
}

describe('a wall through a ball', () => {
  it.each([
    ['a sphere', () => sphere({ radius: 1 })],
    ['a mesh', () => solid(meshes.sphere({ segments: 12 }))],
  ])('is as deep wherever it slides, and however it is cut: %s', (_, create) => {
    const [ball, random] = [create(), seeded(1)];
    const walls = [1, 5].map((segments) => solid(block([0.02, 4, 4], [0, 0, 0], segments)));
    for (const wall of [...walls, box({ halfExtents: [0.01, 2, 2] })]) {
      for (const x of [0, 0.42, 0.9]) {
        const [, y, z] = random.point(0.9);
        expectDepth('overlapping', Math.min(1, 1.01 - x), ball, null, wall, at(x, y, z));
      }
    }
  });
});

it('finds the middle of a thin wall among more triangles than it can search', () => {
  const wall = 0.004;
  const skin = (tube) => meshes.torus({ tube, segments: 192, sides: 96 });
  const hose = triangleMesh(meshes.merge(skin(0.3), meshes.flip(skin(0.3 - wall))));
  const { relation, depth } = classify(hose, null, hose, null);
  expect(relation).toBe('duplicate');
  expect(depth / (wall / 2)).toBeGreaterThan(0.9);
  expect(depth / (wall / 2)).toBeLessThan(1.01);
}, 120_000);

it('finds the depth of aligned boxes', () => {
  const random = seeded(2);
  const sizes = () => random.point(1).map((x) => 0.05 + Math.abs(x));
  for (let i = 0; i < 40; i++) {
    const [halfA, halfB] = [sizes(), sizes()];
    const centre = random.point(0.95).map((x, k) => x * (halfA[k] + halfB[k]));
    const depthIn = (field, domain) =>
      Math.min(...field.map((half, k) => half - Math.max(0, Math.abs(centre[k]) - domain[k])));
    const truth = Math.max(depthIn(halfA, halfB), depthIn(halfB, halfA));
    const meshOf = (half, middle, segments) =>
      solid(
        block(
          half.map((x) => 2 * x),
          middle,
          segments,
        ),
      );
    const pose = { rotation: random.quaternion(), position: random.point(100) };
    const [a, b] = [meshOf(halfA, [0, 0, 0], 1 + (i % 3)), meshOf(halfB, centre, 1 + (i % 2))];
    const { depth } = classify(a, pose, b, pose);
    expect(depth / truth).toBeGreaterThan(0.9);
    expect(depth / truth).toBeLessThan(1 + 1e-6);
  }
});

describe.each([
  [
    'a compound',
    (centres) =>
      compound({
        children: centres.map((position) => ({
          shape: box({ halfExtents: [0.5, 0.5, 0.5] }),
          pose: { position },
        })),
      }),
  ],
  ['a mesh', (centres) => solid(meshes.merge(...centres.map((centre) => block(1, centre))))],
])('125 flush boxes as %s', (_, create) => {
  const steps = [-2, -1, 0, 1, 2];
  const boxes = () =>
    create(steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z]))));

  it.each([
    [1.2, [0, 0, 0], 2.5],
    [0.3, [0.5, 0.5, 0.5], 2.5 - 0.5 + 0.3 / Math.sqrt(3)],
    [0.4, [1.5, 0, 0], 1.4],
  ])('hold a ball of radius %f at %j', (radius, position, truth) => {
    expectDepth('a-inside-b', truth, sphere({ radius }), { position }, boxes(), null);
  });

  it('hold a sheet that lies in a seam', () => {
    const sheet = triangleMesh(meshes.patch(1, 1, (i, j) => [0.5, i - 0.5, j - 0.5]));
    expectDepth('a-inside-b', 2, sheet, null, boxes(), null);
  });

  it('duplicate one box of their size', () => {
    const whole = box({ halfExtents: [2.5, 2.5, 2.5] });
    expectDepth('duplicate', 2.5, whole, null, boxes(), null);
  });
});

it('flat faces that lap give their depth to rounding', () => {
  for (const size of [
    [2, 1.5, 0.25],
    [4, 3, 0.2],
    [1, 1, 1],
  ]) {
    const wall = solid(block(size));
    expect(classify(wall, null, wall, at(size[0] - 0.05, 0, 0)).depth).toBeCloseTo(0.05, 12);
  }
});
