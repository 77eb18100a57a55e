import { describe, expect, it } from 'vitest';
import { massProperties, resolveImpact } from '../../src/dynamics/index.ts';
import { box, sphere } from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import { randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import {
  add,
  cross,
  distance,
  dot,
  pointsOf,
  subtract,
  times,
  toArray,
  unit,
} from '../support/vectors.js';

const ball = (mass, position, velocity) => ({
  ...massProperties(sphere({ radius: 1 }), { mass, pose: { position } }),
  velocity,
});
const FLOOR = { point: [0, 0, 0], normal: [0, 1, 0] };

function expectVector(actual, expected) {
  expect(distance(toArray(actual), expected)).toBeLessThan(1e-12);
}

describe('resolveImpact', () => {
  it('gives the textbook speeds head on', () => {
    const pair = [ball(1, [0, -1, 0], [0, 4, 0]), ball(3, [0, 1, 0])];
    const elastic = resolveImpact(...pair, { ...FLOOR, restitution: 1 });
    expectVector(elastic.a.velocity, [0, -2, 0]);
    expectVector(elastic.b.velocity, [0, 2, 0]);
    expectVector(elastic.impulse, [0, 6, 0]);
    const plastic = resolveImpact(...pair, { ...FLOOR, normal: [0, 9, 0] });
    expectVector(plastic.a.velocity, [0, 1, 0]);
    expectVector(plastic.b.velocity, [0, 1, 0]);
  });

  it('leaves the handle of a rod still when it is struck at its centre of percussion', () => {
    const rod = massProperties(box({ halfExtents: [3, 1e-8, 1e-8] }), { mass: 2 });
    const { b } = resolveImpact(ball(1, [1, -1, 0], [0, 5, 0]), rod, {
      ...FLOOR,
      point: [1, 0, 0],
    });
    expect(b.velocity.y).toBeCloseTo(1.5, 10);
    expect(b.velocity.y - 3 * b.angularVelocity.z).toBeCloseTo(0, 10);
  });

  it('sets a ball rolling at five sevenths of its speed, or lets it slide', () => {
    const skimming = ball(2, [0, 1, 0], [7, -1, 0]);
    const rough = resolveImpact(null, skimming, { ...FLOOR, restitution: 0.5, friction: 2 });
    expectVector(rough.b.velocity, [5, 0.5, 0]);
    expectVector(rough.b.angularVelocity, [0, 0, -5]);
    const smooth = resolveImpact(null, skimming, { ...FLOOR, restitution: 0.5, friction: 0.2 });
    expectVector(smooth.b.velocity, [7 - 0.2 * 1.5, 0.5, 0]);
  });

  it('keeps the motion of an immovable body, and does not turn one without inertia', () => {
    const bat = { mass: Infinity, centerOfMass: [-2, 0, 0], angularVelocity: [0, 0, 1] };
    const { a, b } = resolveImpact(
      bat,
      { mass: 1, centerOfMass: [1, 1, 0] },
      { ...FLOOR, restitution: 1 },
    );
    expectVector(a.angularVelocity, [0, 0, 1]);
    expectVector(b.velocity, [0, 4, 0]);
    expectVector(b.angularVelocity, [0, 0, 0]);
  });

  it('conserves momentum, obeys both coefficients and never adds energy', () => {
    const random = seeded(11);
    const shape = box({ halfExtents: [1, 0.05, 0.2] });
    const body = () => ({
      ...massProperties(shape, {
        mass: 10 ** random.point(1)[0],
        pose: randomPose(random, { kind: 'sheared' }).pose,
      }),
      velocity: random.point(3),
      angularVelocity: random.point(3),
    });
    const state = ({ mass, centerOfMass, inertia }, velocity, spin, point) => {
      const arm = subtract(point, toArray(centerOfMass));
      const own = pointsOf(inertia).map((row) => dot(row, spin));
      return {
        momentum: times(velocity, mass),
        moment: subtract(own, cross(arm, times(velocity, mass))),
        energy: (mass * dot(velocity, velocity) + dot(own, spin)) / 2,
        atPoint: add(velocity, cross(spin, arm)),
      };
    };
    let hits = 0;
    for (let i = 0; i < 1500; i++) {
      const bodies = [body(), body()];
      const [restitution, friction] = [[0, 0.6, 1][i % 3], [0, 0.1, 0.5, 2, 100][i % 5]];
      const [point, normal] = [random.point(1), unit(random.point(1))];
      const contact = { point, normal, restitution, friction };
      const result = resolveImpact(...bodies, contact);
      const [a, b] = bodies.map((one) => state(one, one.velocity, one.angularVelocity, point));
      const [a2, b2] = [result.a, result.b].map((after, j) =>
        state(bodies[j], toArray(after.velocity), toArray(after.angularVelocity), point),
      );
      for (const key of ['momentum', 'moment']) {
        expect(distance(add(a[key], b[key]), add(a2[key], b2[key]))).toBeLessThan(1e-8);
      }
      const gain = a2.energy + b2.energy - a.energy - b.energy;
      expect(restitution === 1 && friction === 0 ? Math.abs(gain) : gain).toBeLessThan(1e-8);
      const before = dot(subtract(b.atPoint, a.atPoint), normal);
      const after = dot(subtract(b2.atPoint, a2.atPoint), normal);
      expect(after).toBeCloseTo(before < 0 ? -restitution * before : before, 7);
      const impulse = toArray(result.impulse);
      const sideways = Math.hypot(...cross(impulse, normal));
      expect(sideways).toBeLessThan(friction * dot(impulse, normal) + 1e-9);
      const swapped = resolveImpact(bodies[1], bodies[0], {
        ...contact,
        normal: times(normal, -1),
      });
      expectVector(swapped.impulse, times(impulse, -1));
      hits += Number(before < 0);
    }
    expect(hits).toBeGreaterThan(600);
  });

  it('refuses bad input by name', () => {
    const good = ball(1, [0, 1, 0], [0, -1, 0]);
    for (const [b, contact, pattern] of [
      [null, FLOOR, /both immovable/],
      [undefined, FLOOR, /b is undefined/],
      [{ ...good, mass: 0 }, FLOOR, /b\.mass is 0/],
      [{ ...good, mass: undefined }, FLOOR, /b\.mass/],
      [{ ...good, velocity: [NaN, 0, 0] }, FLOOR, /b\.velocity/],
      [{ ...good, inertia: [1, 1, 1] }, FLOOR, /b\.inertia/],
      [{ ...good, inertia: [1, 2, 0, 2, 1, 0, 0, 0, 1] }, FLOOR, /positive definite/],
      [{ ...good, inertia: [1, 0.5, 0, 0, 1, 0, 0, 0, 1] }, FLOOR, /symmetric/],
      [good, undefined, /contact is/],
      [good, { ...FLOOR, normal: [0, 0, 0] }, /normal/],
      [good, { ...FLOOR, restitution: 1.1 }, /restitution/],
      [good, { ...FLOOR, friction: -1 }, /friction/],
    ]) {
      expectError(() => resolveImpact(null, b, contact), 'INVALID_OPTION', pattern);
    }
  });
});
