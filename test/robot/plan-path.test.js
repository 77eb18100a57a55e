import { describe, expect, it } from 'vitest';
import { loadRobot, planPath } from '../../src/robot/index.js';
import { expectError } from '../support/checks.js';
import { ball, block, firstSampledHit, robotOf, slab, worldOf } from './arms.js';

const slide = (axis, limit, shapes) => ({
  type: 'prismatic',
  axis,
  limits: [-limit, limit],
  shapes,
});
const gantry = (limit = 1) =>
  robotOf([
    {},
    slide([1, 0, 0], limit),
    slide([0, 1, 0], limit),
    slide([0, 0, 1], limit, [[ball(0.01)]]),
  ]);
/** The plane x = 0, too thin for samples to find, up to y = `top`. */
const wall = (top) =>
  worldOf({ ...slab([1e-6, 50, 50], [0, top - 50, 0]), data: { name: 'wall' } });
const [START, GOAL] = [
  [-0.5, 0, 0],
  [0.5, 0, 0],
];

const lengthOf = (path) =>
  path.slice(1).reduce((sum, q, i) => sum + Math.hypot(...q.map((x, j) => x - path[i][j])), 0);

function expectSound(robot, path, start, goal, options) {
  expect([path[0], path.at(-1)]).toEqual([start, goal]);
  for (const [i, q] of path.slice(1).entries()) {
    expect(robot.joints.every(({ lower, upper }, j) => q[j] >= lower && q[j] <= upper)).toBe(true);
    expect(robot.castMotion(path[i], q, options)).toBeNull();
    expect(firstSampledHit(robot, path[i], q, 1000, options)).toBe(Infinity);
  }
}

describe('planPath', () => {
  it('takes the straight line if it is free, even with no time', async () => {
    const robot = await gantry();
    expect(planPath(robot, START, GOAL, { timeoutMs: 0 })).toEqual([START, GOAL]);
    expect(planPath(robot, START, START)).toEqual([START, START]);
  });

  it('goes round a thin wall, by nearly the shortest way', async () => {
    const [robot, world] = [await gantry(), wall(0.5)];
    const lengths = Array.from({ length: 15 }, (_, seed) => {
      const path = planPath(robot, START, GOAL, { world, seed, margin: 0.01 });
      expectSound(robot, path, START, GOAL, { world, margin: 0.01 });
      return lengthOf(path);
    }).sort((a, b) => a - b);
    expect(lengths[0]).toBeGreaterThan(Math.SQRT2);
    expect(lengths[7]).toBeLessThan(1.3 * Math.SQRT2);
    expect(new Set(lengths).size).toBe(15);
  });

  it('gives the same path for the same seed', async () => {
    const plan = async (timeoutMs) =>
      planPath(await gantry(), START, GOAL, { world: wall(0.5), seed: 7, timeoutMs });
    expect(await plan(Infinity)).toEqual(await plan(60_000));
  });

  it('folds an arm past a wire', async () => {
    const link = { limits: [-2.5, 2.5], shapes: [[block(0.8, 0.01, 0.01), [0.5, 0, 0]]] };
    const robot = await robotOf([{}, link, { ...link, xyz: [1, 0, 0] }]);
    const world = worldOf(slab([1e-5, 1e-5, 1], [1.3, 0, 0]));
    expectSound(robot, planPath(robot, [-1, 0], [1, 0], { world }), [-1, 0], [1, 0], { world });
  });

  it('looks ever further where the limits are no guide', async () => {
    const [robot, world] = [await gantry(1e16), wall(3)];
    const path = planPath(robot, START, GOAL, { world, timeoutMs: 60_000 });
    expectSound(robot, path, START, GOAL, { world });
  });

  it.each([
    { what: 'a wall of 80 m', unit: 1, reach: 40 },
    { what: 'a wall in millimetres', unit: 1000, reach: 10 },
  ])('drives round $what', async ({ unit, reach }) => {
    const axes = [slide([1, 0, 0], 50 * unit), slide([0, 1, 0], 50 * unit, [[ball(0.1 * unit)]])];
    const robot = await robotOf([{}, ...axes]);
    const world = worldOf(slab([0.1 * unit, reach * unit, unit], [unit, 0, 0]));
    const path = planPath(robot, [0, 0], [2 * unit, 0], { world, timeoutMs: 20_000 });
    expectSound(robot, path, [0, 0], [2 * unit, 0], { world });
  });

  it('moves only the group', async () => {
    const [robot, world] = [await gantry(), wall(0.5)];
    const path = planPath(robot, START, GOAL, { world, group: ['j1', 'j2'] });
    expectSound(robot, path, START, GOAL, { world });
    expect(path.every((q) => q[2] === 0)).toBe(true);
    expect(planPath(robot, START, GOAL, { world, group: ['j1', 'j3'], timeoutMs: 20 })).toBeNull();
  });

  it('names what is wrong', async () => {
    const [robot, world] = [await gantry(), wall(0.5)];
    const plan = (start, goal, options) => () =>
      planPath(robot, start, goal, { world, ...options });
    expect(plan([0, 0, 0], GOAL)).toThrow(/start is in collision: "l3" meets .*"wall"/);
    expect(plan(START, [0, 0, 0])).toThrow(/goal is in collision/);
    expect(plan(START, [0.5, 1.5, 0])).toThrow(/goal\[1\], for joint "j2", is 1.5/);
    expect(plan(START, [0.5, NaN, 0])).toThrow(/"j2"/);
    expect(plan([0], GOAL)).toThrow(/start.*3 numbers/);
    expect(plan(START, GOAL, { group: ['j2'] })).toThrow(/"j1" is not in the group/);
    expect(plan(START, GOAL, { group: ['j9'] })).toThrow(/"j9"/);
    expect(plan(START, GOAL, { group: 'arm' })).toThrow(/group is "arm"/);
    expect(plan(START, GOAL, { seed: 0.5 })).toThrow(/seed/);
    expect(plan(START, GOAL, { timeout: 1 })).toThrow(/timeoutMs/);
    expect(() => planPath(null, START, GOAL)).toThrow(/robot is null/);
  });
});

it('takes a goal at a limit that was rounded to float32', async () => {
  const robot = await loadRobot(`<robot name="r"><link name="a"/><link name="b"/>
    <joint name="j" type="revolute"><parent link="a"/><child link="b"/><limit lower="-0.1" upper="0.1"/></joint>
  </robot>`);
  expect(planPath(robot, Float32Array.of(-0.1), Float32Array.of(0.1))).toHaveLength(2);
  expect(() => planPath(robot, [0], [0.1001])).toThrow(/"j"|'j'/);
  robot.dispose();
});

it.each([1n, Symbol('one'), '1'])('refuses %s in a configuration', async (value) => {
  const robot = await gantry();
  expectError(() => planPath(robot, [value, 0, 0], [0, 0, 0]), 'INVALID_OPTION', 'start[0]');
});
