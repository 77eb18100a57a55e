import { expect, it } from 'vitest';
import { Simulation } from '../../src/dynamics/index.ts';
import { box, cylinder, sphere } from '../../src/index.ts';
import { seeded } from '../support/random.js';

const numbersOf = ({ position, rotation, velocity, angularVelocity }) =>
  [position, rotation, velocity, angularVelocity].flatMap(Object.values);

it('a step that is beyond float64 is refused, and leaves every body usable', () => {
  const crate = box({ halfExtents: [0.5, 0.5, 0.5] });
  const giants = [sphere({ radius: 1e40 }), cylinder({ radius: 1e40, halfHeight: 0.2 })];
  const codes = [];
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const simulation = new Simulation();
    const add = (shape, options) => {
      const pose = { position: random.point(3), rotation: random.quaternion() };
      return simulation.addBody({ shape, pose, mass: 1, ...options });
    };
    const extremes = [add(giants[0]), add(giants[1], { type: 'kinematic' })];
    const [a, b] = [add(crate), add(crate)];
    const anchor = random.point(random.pick([1, 1e39]));
    const hinge = simulation.addHinge({ a, b, anchor, axis: [0, 0, 1] });
    const post = add(crate, { type: 'fixed', mask: 0 });
    const ties = [post, undefined].map((b) =>
      simulation.addHinge({ a, b, anchor: random.point(3), axis: [0, 1, 0] }),
    );
    if (seed % 2) {
      // The solver outlasts the giants, but not a spin of 1e160.
      extremes.push(add(box({ halfExtents: [1e-20, 1e-20, 1e-20] }), { mass: 1e-40 }));
      extremes[2].applyImpulse([1e40, 0, 0], [0, 1e40, 0]);
    }
    const before = a.position;
    try {
      simulation.step(1 / 60);
    } catch (error) {
      codes.push(error.code);
      expect(a.position).toEqual(before);
      for (const item of [hinge, ...ties, ...extremes]) simulation.remove(item);
      for (const body of [a, b]) body.setVelocity([0, 0, 0]);
      simulation.step(1 / 60);
      expect(a.velocity.y + b.velocity.y).toBeCloseTo((-2 * 9.81) / 60, 6);
      simulation.addHinge({ a, anchor: [0, 0, 0], axis: [0, 0, 1] });
      simulation.step(1 / 60);
    }
    const numbers = [hinge.angle, ...[a, b, post, ...extremes].flatMap(numbersOf)];
    expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    simulation.dispose();
  }
  expect(new Set(codes)).toEqual(new Set(['LIMIT_EXCEEDED']));
});
