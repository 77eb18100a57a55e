// The queries answer one question in different ways, so each can vouch for the others.

import { describe, expect, it } from 'vitest';
import {
  castRay,
  castShape,
  closestPoint,
  contacts,
  containsPoint,
  deserialize,
  distance,
  intersects,
  penetration,
  serialize,
  sphere,
} from '../../src/index.ts';
import { compose, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import {
  alignedScenesOf,
  argumentsOf,
  carried,
  describeScene,
  scenesOf,
} from '../support/separations.js';
import { DEGENERATE_SHAPES, place, SHAPE_PAIRS, SHAPES, SQUARE_SHAPES } from '../support/shapes.js';
import { add, distance as between, subtract, times, toArray } from '../support/vectors.js';

const SCENES = 8;
/** For shapes about 1 in size: above every query's error, and far below a wrong choice of feature. */
const HAIR = 1e-6;
const MARGIN = 0.1;

const point = sphere({ radius: 0 });
const moved = (placed, vector, factor = 1) =>
  carried(placed, compose({ position: times(vector, factor) }));
const gapOf = (a, b) => distance(...argumentsOf(a, b)).distance;
const gapTo = (placed, position) =>
  distance(placed.shape, placed.pose, point, { position }).distance;
const sweep = (a, b, path) =>
  castShape(
    a.shape,
    { from: a.matrix },
    b.shape,
    { from: b.matrix, to: moved(b, path).matrix },
    {
      tolerance: HAIR / 10,
    },
  );
const expectNear = (value, wanted, what) =>
  expect(Math.abs(value - wanted), `${what}: ${value} for ${wanted}`).toBeLessThan(HAIR);

function expectApart(a, b, { distance: gap, ...found }) {
  const pair = argumentsOf(a, b);
  const [pointA, pointB, normal] = [found.pointA, found.pointB, found.normal].map(toArray);
  expect(penetration(...pair), 'penetration').toBeNull();
  expect(contacts(...pair, { margin: gap / 2 }).contacts, 'contacts short of the gap').toEqual([]);
  const depths = contacts(...pair, { margin: gap + MARGIN }).contacts.map(({ depth }) => depth);
  expectNear(Math.max(...depths), -gap, 'the nearest contact');

  // Two meshes may be apart by less than rounding, which leaves no telling points or normal.
  if (gap < HAIR) return;
  const projection = closestPoint(a.shape, a.pose, pointB);
  expectNear(projection.distance, gap, 'closestPoint');
  expect(projection.inside || containsPoint(a.shape, a.pose, pointB)).toBe(false);
  // A ray at the very nearest point may graze a corner, and so miss by rounding.
  const hit = castRay(b.shape, b.pose, { origin: pointA, direction: normal });
  expect(hit?.distance ?? Infinity, 'castRay').toBeGreaterThan(gap - HAIR);

  expect(sweep(a, b, times(normal, -0.99 * gap)), 'a sweep short of the gap').toBeNull();
  // Shapes in line may only slide past each other, which is no hit, and may hit further on.
  const travel = (sweep(a, b, times(normal, -(gap + 1)))?.time ?? 1) * (gap + 1);
  expect(travel, 'castShape').toBeGreaterThan(gap - HAIR);
  for (let i = 1; i <= 16 && travel > gap + HAIR; i++) {
    const passing = moved(b, normal, -gap - ((travel - gap) * i) / 16);
    expect(penetration(...argumentsOf(a, passing))?.depth ?? 0, 'sliding past').toBeLessThan(HAIR);
  }
}

function expectOverlapping(a, b, found) {
  const pair = argumentsOf(a, b);
  for (const { shape, pose } of [a, b]) {
    const { inside, distance: offset } = closestPoint(shape, pose, found.pointA);
    expect(inside || offset < HAIR, 'the shared point').toBe(true);
  }
  const { depth, minimal, ...way } = penetration(...pair);
  const normal = toArray(way.normal);
  expect(intersects(...argumentsOf(a, moved(b, normal, depth + HAIR))), 'pushed out').toBe(false);
  const depths = contacts(...pair).contacts.map((contact) => contact.depth);
  expect(Math.max(...depths), 'the deepest contact').toBeGreaterThan(-HAIR);
  if (minimal && depth > HAIR) {
    expect(intersects(...argumentsOf(a, moved(b, normal, depth - HAIR))), 'almost out').toBe(true);
  }
  if (!a.isConvex || !b.isConvex) return;

  expect(minimal, 'minimal').toBe(true);
  expectNear(penetration(...argumentsOf(b, a)).depth, depth, 'the depth when swapped');
  const outside = moved(b, normal, depth + 0.5);
  expectNear(gapOf(a, outside), 0.5, 'the gap once pushed out');
  expectNear(sweep(a, outside, times(normal, -1))?.time, 0.5, 'the way back');
  if (a.sample.mesh || b.sample.mesh) return;
  expectNear(Math.max(...depths), depth, 'the deepest contact');
}

/** Runs checks, and names the scene if one fails. */
function inScene(placed, checks) {
  try {
    checks();
  } catch (error) {
    error.message += ` (${describeScene(...placed)})`;
    throw error;
  }
}

const FINITE_PAIRS = SHAPE_PAIRS.filter(([, a, b]) => a.isBounded || b.isBounded);

function expectAgreement(a, b) {
  inScene([a, b], () => {
    const found = distance(...argumentsOf(a, b));
    expect(intersects(...argumentsOf(a, b))).toBe(found.distance === 0);
    (found.distance > 0 ? expectApart : expectOverlapping)(a, b, found);
  });
}

describe('the pair queries agree', () => {
  it.each(FINITE_PAIRS)('on %s', (name, sampleA, sampleB) => {
    const random = seeded(name.length);
    for (const scene of scenesOf(random, sampleA, sampleB, SCENES)) {
      expectAgreement(...random.shuffled(scene));
    }
  });

  it.each(SQUARE_SHAPES)('on a $name in line with other shapes', (sample) => {
    const random = seeded(sample.name.length);
    for (const other of SQUARE_SHAPES) {
      for (const scene of alignedScenesOf(random, sample, other, SCENES / 2))
        expectAgreement(...scene);
    }
  });

  it.each(DEGENERATE_SHAPES)('on a $name and every shape', (sample) => {
    const random = seeded(sample.name.length);
    for (const other of SHAPES) {
      for (const scene of scenesOf(random, sample, other, SCENES / 4)) {
        expectAgreement(...random.shuffled(scene));
      }
    }
  });
});

describe('a sweep stops where the other queries find first contact', () => {
  it.each(FINITE_PAIRS)('of %s', (name, sampleA, sampleB) => {
    const random = seeded(100 + name.length);
    for (const [a, goal] of scenesOf(random, sampleA, sampleB, SCENES / 2)) {
      const path = times(random.direction(), 5);
      const b = moved(goal, path, -1);
      if (gapOf(a, b) === 0) continue;
      inScene([a, b, goal], () => {
        const hit = sweep(a, b, path);
        for (let step = 1; step <= 10; step++) {
          const before = moved(b, path, ((hit?.time ?? 1) * step) / 10);
          expect(intersects(...argumentsOf(a, before)), `at step ${step}`).toBe(false);
        }
        if (!hit) return;
        const stopped = moved(b, path, hit.time);
        expectNear(gapOf(a, stopped), 0, 'the gap at the hit');
        expectNear(gapTo(a, hit.point) + gapTo(stopped, hit.point), 0, 'the point');
        expect(contacts(...argumentsOf(a, stopped), { margin: HAIR }).contacts).not.toEqual([]);
        expect(sweep(a, stopped, times(path, -hit.time)), 'backing off').toBeNull();
      });
    }
  });
});

describe.each(SHAPES)('a $name', (sample) => {
  const kinds = POSE_KINDS.filter((kind) => kind !== 'nearly rigid');

  it.each(kinds)('under a %s pose is the same to a point, a ray and a moving point', (kind) => {
    const random = seeded(kind.length);
    const placed = place(sample, randomPose(random, { kind, reach: 0.2 }));
    const { shape, pose } = placed;
    for (let i = 0; i < 3 * SCENES; i++) {
      const [origin, aim] = [random.point(i % 2 ? 0.6 : 2), random.point(0.4)];
      const probe = place(DEGENERATE_SHAPES[0], { matrix: compose({ position: origin }) });
      inScene([placed, probe], () => {
        const nearest = closestPoint(shape, pose, origin);
        expect(nearest.inside, 'inside').toBe(containsPoint(shape, pose, origin));
        expect(intersects(...argumentsOf(placed, probe))).toBe(nearest.inside);
        expectNear(gapOf(placed, probe), nearest.inside ? 0 : nearest.distance, 'distance');
        if (nearest.inside && sample.isConvex) {
          expectNear(penetration(...argumentsOf(placed, probe)).depth, nearest.distance, 'depth');
        }

        const [path, length] = [subtract(aim, origin), between(aim, origin)];
        const hit = castRay(shape, pose, { origin, direction: path, maxDistance: length });
        if (nearest.inside !== containsPoint(shape, pose, aim)) expect(hit).not.toBeNull();
        if (hit) {
          expect(hit.distance).toBeGreaterThan(nearest.distance - HAIR);
          expectNear(
            between(toArray(hit.point), add(origin, times(path, hit.distance / length))),
            0,
            'the ray',
          );
          expectNear(closestPoint(shape, pose, hit.point).distance, 0, 'the point hit');
        }
        if (nearest.inside) return;
        // A sweep stops short by its tolerance, which a glancing path stretches.
        const travelled = length * (sweep(placed, probe, path)?.time ?? 1);
        expect(travelled, 'castShape').toBeCloseTo(hit?.distance ?? length, 3);
      });
    }
  });

  it('gives the same answers as its serialised copy', () => {
    const random = seeded(7);
    const copy = deserialize(serialize(sample.shape));
    expect(copy.kind).toBe(sample.shape.kind);
    for (const other of SHAPES.filter(({ isBounded }) => isBounded || sample.isBounded)) {
      for (const [a, b] of scenesOf(random, sample, other, 2)) {
        const [origin, direction] = [random.point(), random.direction()];
        const motion = { from: moved(b, direction, 4).matrix, to: b.matrix };
        const answers = (shape) => [
          ...[intersects, distance, penetration, contacts].map((query) =>
            query(shape, a.pose, b.shape, b.pose),
          ),
          castShape(shape, { from: a.pose }, b.shape, motion),
          castRay(shape, a.pose, { origin, direction }),
          closestPoint(shape, a.pose, origin),
          containsPoint(shape, a.pose, origin),
        ];
        expect(answers(copy), describeScene(a, b)).toEqual(answers(sample.shape));
      }
    }
  });
});
