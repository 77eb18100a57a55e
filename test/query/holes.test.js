import { describe, expect, it } from 'vitest';
import * as solidhit from '../../src/index.js';
import { windingNumber } from '../support/brute-force.js';
import {
  box,
  fromTriangles,
  keepTriangles,
  merge,
  sphere,
  trianglesOf,
} from '../support/meshes.js';
import { bake, POSE_KINDS, randomPose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { add, subtract, times } from '../support/vectors.js';

const { capsule, containsPoint, distance, intersects, penetration, triangleMesh } = solidhit;

const HIERARCHIES = ['obb', 'aabb', 'sphere', 'dop18', 'cd'];

const solid = (mesh) => triangleMesh({ ...mesh, solid: true });
const surface = (mesh) => triangleMesh({ ...mesh, solid: false });

function without(mesh, isLost) {
  return fromTriangles(trianglesOf(mesh).filter((triangle) => !isLost(triangle)));
}

const lots = seeded(1);
const LEAKY = {
  'a bowl with a long, uneven rim': without(
    sphere({ segments: 12 }),
    ([[x, y]]) => y > 0.4 + 0.3 * x * x,
  ),
  'a sieve': keepTriangles(sphere({ segments: 10 }), () => lots.between(0, 1) > 0.15),
  'a tube': without(box({ size: 1.6, segments: 8 }), (corners) =>
    corners.every(([x]) => Math.abs(x) > 0.79),
  ),
};

describe.each(Object.entries(LEAKY))('%s', (_, mesh) => {
  const shape = solid(mesh);
  const skin = surface(mesh);

  it.each(POSE_KINDS)('ends where its winding number is a half, under %s poses', (kind) => {
    const random = seeded(2);
    const { matrix } = randomPose(random, { kind, reach: 10 });
    const triangles = trianglesOf(bake(mesh, matrix));
    const holds = (point) => Math.abs(windingNumber(triangles, point)) > 0.5;
    for (let line = 0; line < 6; line++) {
      // Bisection closes in on a mouth or a triangle, so the answers become ever harder to tell.
      const ends = [random.point(0.1), random.point(0.5).with(line % 2, 1.5)];
      let [inside, outside] = ends.map((point) => transformPoint(matrix, point));
      for (let step = 0; step < 20; step++) {
        const middle = times(add(inside, outside), 0.5);
        const expected = holds(middle);
        expect(containsPoint(shape, matrix, middle)).toBe(expected);
        if (expected) inside = middle;
        else outside = middle;
      }
    }
  });

  it('meets each thin rod that has a point inside, in every hierarchy', () => {
    const random = seeded(3);
    const rod = capsule({ radius: 1e-3, halfHeight: 1 });
    const needle = surface({ positions: [0, -1, 0, 0, 1, 0, 1e-3, 1, 0] });
    let entered = 0;
    for (let i = 0; i < 1500; i++) {
      const { matrix } = randomPose(random, { kind: 'rigid', reach: 1.5 });
      if (intersects(skin, null, rod, matrix)) continue;
      const isInside = Array.from({ length: 21 }, (_, at) => [0, at / 10 - 1, 0]).some((point) =>
        containsPoint(shape, null, transformPoint(matrix, point)),
      );
      const { distance: gap, pointA } = distance(shape, null, rod, matrix);
      if (gap === 0) expect(containsPoint(shape, null, pointA)).toBe(true);
      const answers = HIERARCHIES.map((hierarchy) =>
        intersects(shape, null, needle, matrix, { hierarchy }),
      );
      expect(new Set(answers).size).toBe(1);
      if (!isInside) continue;
      expect([gap, answers[0]]).toEqual([0, true]);
      if (!containsPoint(shape, null, transformPoint(matrix, [0, 0, 0]))) entered++;
    }
    expect(entered).toBeGreaterThan(0);
  });

  it('is left by the move that penetration gives', () => {
    const random = seeded(4);
    const visitors = [
      capsule({ radius: 0.05, halfHeight: 0.4 }),
      solid(box({ size: [0.1, 0.9, 0.1] })),
    ];
    for (let i = 0; i < 40; i++) {
      const pose = { position: random.point(1), rotation: random.quaternion() };
      const overlap = penetration(shape, null, visitors[i % 2], pose);
      expect(overlap !== null).toBe(intersects(shape, null, visitors[i % 2], pose));
      if (!overlap) continue;
      const { normal, depth } = overlap;
      const position = add(pose.position, times([normal.x, normal.y, normal.z], depth + 1e-9));
      expect(intersects(shape, null, visitors[i % 2], { ...pose, position })).toBe(false);
    }
  });
});

it('a long capsule that runs through a tube hits it, with its centre and ends far outside', () => {
  const tube = solid(LEAKY['a tube']);
  const rod = capsule({ radius: 0.01, halfHeight: 50 });
  const across = (y) => ({ position: [20, y, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] });
  expect(intersects(tube, null, rod, across(0.3))).toBe(true);
  expect(intersects(tube, null, rod, across(0.9))).toBe(false);
});

it('a solid finds the one shell that it holds among many, in every hierarchy', () => {
  const random = seeded(5);
  const centres = Array.from({ length: 400 }, () => random.point(20));
  const cloud = merge(...centres.map((centre) => box({ size: 0.05, centre })));
  const [many, cube] = [surface(cloud), solid(box({ size: 2 }))];
  const outcomes = new Set();
  for (let i = 0; i < 200; i++) {
    const { matrix } = randomPose(random, { kind: random.pick(POSE_KINDS), reach: 10 });
    const position = add(random.pick(centres), random.point(1.5));
    const reach = Math.min(
      ...centres.map((centre) => Math.max(...subtract(centre, position).map(Math.abs))),
    );
    const moved = [...matrix.slice(0, 12), ...transformPoint(matrix, position), 1];
    const hierarchy = HIERARCHIES[i % HIERARCHIES.length];
    expect(intersects(many, matrix, cube, moved, { hierarchy })).toBe(reach <= 1.025);
    outcomes.add(reach <= 1.025);
  }
  expect(outcomes.size).toBe(2);
});
