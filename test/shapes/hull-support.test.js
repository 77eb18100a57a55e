import { describe, expect, it } from 'vitest';
import { convexHull, distance, halfSpace } from '../../src/index.ts';
import { seeded } from '../support/random.js';

// The gap above a half-space is one support query, and is the height of the lowest point.
describe.each([4, 5, 17, 31, 32, 33])('the support point of a hull of %d points', (count) => {
  it.each([1e-30, 1, 1e30])('is found past the precision of float32, at size %d', (size) => {
    const random = seeded(count);
    const ground = halfSpace();
    for (let round = 0; round < 20; round++) {
      // A ring that is level to a billionth, under a tip.
      const ring = Array.from({ length: count - 1 }, (_, i) => {
        const angle = (2 * Math.PI * i) / (count - 1);
        return [Math.cos(angle), 1 + 1e-9 * random.point(1)[0], Math.sin(angle)];
      });
      const hull = convexHull({ points: [...ring.flat(), 0, 2, 0].map((value) => value * size) });
      const lowest = Math.min(...ring.map(([, y]) => y));
      expect(distance(ground, null, hull, null).distance / size).toBeCloseTo(lowest, 13);
      hull.dispose();
    }
  });
});
