import { describe, expect, it } from 'vitest';
import { buildHull } from '../../src/geometry/hull.ts';
import { box, castRay, compound } from '../../src/index.ts';
import { mapPoints } from '../../src/math/affine.ts';
import { shapeBody } from '../../src/shapes/shape-handle.ts';
import { seeded } from '../support/random.js';

const COUNT = 400;
const random = seeded(15);
const brick = box({ halfExtents: [0.5, 0.1, 0.3] });
const sheet = box({ halfExtents: [0.5, 0, 0.5] });
const onGrid = (i) => [0.9 * (i % 20), 0, 0.9 * Math.floor(i / 20)];
const turned = (position) => ({ position, rotation: [...random.point(1), 0.5] });

const LAYOUTS = {
  cloud: () => ({ shape: brick, pose: turned(random.point(6)) }),
  'distant cloud': () => ({ shape: brick, pose: turned(random.point(6).map((x) => x + 1e7)) }),
  floor: (i) => ({ shape: brick, pose: { position: onGrid(i) } }),
  'floor with no thickness': (i) => ({ shape: sheet, pose: { position: onGrid(i) } }),
  'floor with one tile barely proud': (i) => ({
    shape: brick,
    pose: { position: onGrid(i).with(1, i === 210 ? 1e-15 : 0) },
  }),
  heap: () => ({ shape: brick, pose: turned([1, 2, 3]) }),
};

const sortedPoints = (points) =>
  Array.from({ length: points.length / 3 }, (_, i) => points.slice(3 * i, 3 * i + 3).join()).sort();

describe.each(Object.entries(LAYOUTS))('a compound laid out as a %s', (_, childAt) => {
  const children = Array.from({ length: COUNT }, (_, i) => childAt(i));
  const whole = compound({ children });

  it('has the hull of all its children', () => {
    const body = shapeBody(whole, 'whole');
    const all = body.leaves.flatMap(({ shape, pose }) => [...mapPoints(pose, shape.outline())]);
    const { positions } = buildHull(Float64Array.from(all));
    expect(sortedPoints(body.outline())).toEqual(sortedPoints(positions));
  });

  it('stops a ray where its first child does', () => {
    for (let i = 0; i < 20; i++) {
      const away = i % 2 ? random.point(1).with(1, 1) : [0, 1, 0];
      const origin = random.pick(children).pose.position.map((x, axis) => x + 30 * away[axis]);
      const ray = { origin, direction: away.map((x) => -x) };
      const each = children.map(({ shape, pose }) => castRay(shape, pose, ray)?.distance);
      const nearest = Math.min(...each.filter((distance) => distance !== undefined));
      expect(castRay(whole, null, ray).distance).toBeCloseTo(nearest, 7);
    }
  });
});
