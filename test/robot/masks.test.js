import { expect, it } from 'vitest';
import { sphere, World } from '../../src/index.js';
import { loadRobot, planPath } from '../../src/robot/index.js';
import { arm } from '../cli/robots.js';
import { expectError } from '../support/checks.js';

const MASKS = [undefined, 0, 1, 2, 3, 2 ** 31, ~2];

it.each([{}, { group: 0 }, { group: 2 }, { group: 2 ** 31 }, { mask: 0 }])(
  "a robot meets a collider with %o when the world's own queries do",
  async (filter) => {
    const [robot, world, shape] = [await loadRobot(arm()), new World(), sphere({ radius: 0.1 })];
    const pose = { position: [2, 0, 0] };
    world.add({ shape, pose, ...filter });
    const [before, at, after] = [-1, 0, 1].map((shoulder) => [shoulder, 0]);
    for (const mask of MASKS) {
      const options = { world, mask };
      const meets = world.overlaps(shape, pose, { mask }).length > 0;
      expect([
        robot.collides(at, options),
        robot.collidesMany(Float64Array.from(at), options)[0] === 1,
        robot.collisions(at, options).length > 0,
        robot.distance(at, options).distance === 0,
        robot.castMotion(before, after, options) !== null,
        planPath(robot, before, after, options).length > 2,
      ]).toEqual(Array(6).fill(meets));
    }
    expectError(() => robot.collides(at, { world, mask: 0.5 }), 'INVALID_OPTION', 'mask');
  },
);
