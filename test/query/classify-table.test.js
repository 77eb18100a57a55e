// Every pair of shapes under random poses, against points sampled with other queries.
import { expect, it } from 'vitest';
import { classify, closestPoint, distance } from '../../src/index.js';
import { POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { DEGENERATE_SHAPES, place, SHAPE_PAIRS, SHAPES } from '../support/shapes.js';

const TOLERANCE = 0.01;
const SWAPPED = { 'a-inside-b': 'b-inside-a', 'b-inside-a': 'a-inside-b' };

const project = (placed, point) => closestPoint(placed.shape, placed.pose, point);

/** The greatest depth in `field`, and distance outside it, among points of the probe's surface. */
function sampleHeights(random, probe, field) {
  const heights = { inside: 0, outside: 0 };
  for (let i = 0; i < 60; i++) {
    const { distance: height, inside } = project(field, project(probe, random.point(1.5)).point);
    const side = inside ? 'inside' : 'outside';
    heights[side] = Math.max(heights[side], height);
  }
  return heights;
}

function check(random, a, b) {
  const options = { tolerance: TOLERANCE };
  const { relation, depth, point, ...rest } = classify(a.shape, a.pose, b.shape, b.pose, options);
  const swapped = classify(b.shape, b.pose, a.shape, a.pose, options);
  expect(swapped.relation).toBe(SWAPPED[relation] ?? relation);
  expect(rest.distance).toBe(distance(a.shape, a.pose, b.shape, b.pose).distance);
  expect(relation === 'apart').toBe(rest.distance > TOLERANCE);
  expect([depth, point.x, point.y, point.z].every(Number.isFinite)).toBe(true);
  if (relation === 'apart') return;

  const [ofA, ofB] = [sampleHeights(random, a, b), sampleHeights(random, b, a)];
  const sampled = Math.max(ofA.inside, ofB.inside);
  if (sampled > 1.01 * TOLERANCE) expect(depth).toBeGreaterThan(TOLERANCE);
  if (relation !== 'duplicate') expect(relation === 'touching').toBe(depth <= TOLERANCE);
  if (relation === 'a-inside-b') expect(ofA.outside).toBeLessThan(1.01 * TOLERANCE);
  if (relation === 'b-inside-a') expect(ofB.outside).toBeLessThan(1.01 * TOLERANCE);

  // The point proves the depth: it is in both, and that far from one's surface.
  if (depth === 0 || !a.hasVolume || !b.hasVolume) return;
  const projections = [project(a, point), project(b, point)];
  for (const { inside, distance: gap } of projections) expect(inside || gap < 1e-5).toBe(true);
  expect(Math.max(...projections.map((found) => found.distance))).toBeGreaterThan(depth * 0.9999);
}

it.each(SHAPE_PAIRS)('%s', (name, first, second) => {
  const random = seeded(name.length);
  for (let i = 0; i < Number(process.env.SOLIDHIT_ROUNDS ?? 10); i++) {
    const kind = POSE_KINDS[i % POSE_KINDS.length];
    const [a, b] = [first, second].map((s) => place(s, randomPose(random, { kind, reach: 0.6 })));
    check(random, a, b);
  }
});

it.each(DEGENERATE_SHAPES.map((shape) => [shape.name, shape]))('%s', (_, degenerate) => {
  const random = seeded(3);
  for (const other of [...SHAPES, degenerate]) {
    check(random, place(degenerate), place(other));
    check(random, place(degenerate, randomPose(random, { reach: 0.3 })), place(other));
  }
});
