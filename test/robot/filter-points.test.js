import { describe, expect, it } from 'vitest';
import { closestPoint, containsPoint, sphere } from '../../src/index.js';
import { loadRobot } from '../../src/robot/index.ts';
import { createRobot } from '../../src/robot/robot.ts';
import { randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { collision, link, urdf } from './descriptions.js';
import { randomConfiguration, randomModel, randomPlacement, Reference } from './random-robots.js';

/** Points in clusters about the robot's surfaces, so that many are near the margin and each other. */
function pointsAbout(random, shapes, spread) {
  return shapes.flatMap(({ shape, pose }) =>
    Array.from({ length: 8 }, () => {
      const far = random.point(0.4).map((value, axis) => value + pose[12 + axis]);
      const { x, y, z } = closestPoint(shape, pose, far).point;
      const nearby = () => random.point(spread).map((value, axis) => value + [x, y, z][axis]);
      return [far, ...Array.from({ length: 10 }, nearby)];
    }).flat(),
  );
}

describe('filterPoints', () => {
  it.each([0, 0.004, 0.05])('agrees with closestPoint at a margin of %d', (margin) => {
    const random = seeded(11 + 1000 * margin);
    let [kept, dropped] = [0, 0];
    for (let round = 0; round < 8; round++) {
      const model = randomModel(random);
      const [robot, reference] = [createRobot(model), new Reference(model)];
      reference.base = randomPose(random, { kind: 'rigid', reach: 3 }).matrix;
      robot.setBase(reference.base);
      const held = randomPlacement(random, 0.2, 0.3);
      robot.attach('held', { link: 'link8', ...held });
      reference.links.set('held', { on: 'link8', shapes: [held] });
      for (const name of ['link2', 'held']) {
        reference.padding.set(name, random.between(0, 0.03));
        robot.setPadding(name, reference.padding.get(name));
      }

      const q = randomConfiguration(random, model);
      const shapes = [...reference.posed(q)].flatMap(([name, placed]) =>
        placed.map((each) => ({ ...each, reach: margin + (reference.padding.get(name) ?? 0) })),
      );
      const points = pointsAbout(random, shapes, 2 * margin + 0.02);
      const clear = points.filter((point) =>
        shapes.every(
          ({ shape, pose, reach }) =>
            !containsPoint(shape, pose, point) &&
            Math.abs(closestPoint(shape, pose, point).distance) > reach,
        ),
      );
      expect([...robot.filterPoints(q, points.flat(), { margin })]).toEqual(clear.flat());
      kept += clear.length;
      dropped += points.length - clear.length;
      robot.dispose();
    }
    expect(Math.min(kept, dropped)).toBeGreaterThan(1000);
  });

  const loadBall = () => loadRobot(urdf(link('ball', collision('<sphere radius="1"/>'))));

  it('keeps the order of a long cloud, drops its misses and leaves it as it was', async () => {
    const robot = await loadBall();
    const points = Array.from({ length: 40_000 }, (_, i) => [
      (i % 97) / 32,
      i % 5 ? 0 : NaN,
      i / 1e9,
    ]);
    const given = Float64Array.from(points.flat());
    const clear = points.filter(([x, y]) => x > 1.26 && y === 0);
    expect(robot.filterPoints([], given, { margin: 0.26 }).join()).toBe(clear.join());
    expect(given.join()).toBe(points.join());
  });

  it('takes the surface, any margin, and a robot or a cloud of nothing', async () => {
    const robot = await loadBall();
    const points = [0, 0, 0, 1, 0, 0, 2, 0, 0];
    expect([...robot.filterPoints([], points)]).toEqual([2, 0, 0]);
    expect([...robot.filterPoints([], points, { margin: 1e-320 })]).toEqual([2, 0, 0]);
    expect(robot.filterPoints([], points, { margin: 1e30 })).toHaveLength(0);
    expect(robot.filterPoints([], [])).toHaveLength(0);
    const bare = await loadRobot(urdf(link('bare', '')));
    expect([...bare.filterPoints([], points)]).toEqual(points);
    bare.attach('tip', { link: 'bare', shape: sphere({ radius: 0 }) });
    expect([...bare.filterPoints([], points)]).toEqual(points.slice(3));
  });

  it('refuses bad input', async () => {
    const robot = await loadBall();
    expect(() => robot.filterPoints([], [1, 2])).toThrow('multiple of 3');
    expect(() => robot.filterPoints([1], [])).toThrow(/^q /);
    expect(() => robot.filterPoints([], [], { margin: -1 })).toThrow('margin');
    expect(() => robot.filterPoints([], [], { radius: 1 })).toThrow('radius');
  });
});
