import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  compound,
  cylinder,
  halfSpace,
  pointCloud,
  sphere,
  triangleMesh,
} from '../../src/index.js';
import { seeded } from '../support/random.js';
import {
  along,
  ball,
  block,
  drum,
  firstSampledHit,
  meshFile,
  robotOf,
  slab,
  star,
  worldOf,
} from './arms.js';

/** At the time of a hit, the pair is within this of contact. */
const TOLERANCE = 1e-6;

const bead = (x) => [[ball(0.01), [x, 0, 0]]];
/** The plane y = 0, for x from 0.5 to 3.5. */
const sheet = () => ({
  shape: triangleMesh({ positions: [0.5, 0, -1, 3.5, 0, 0, 0.5, 0, 1], indices: [0, 1, 2] }),
});

/** `speed` is how far the gap closes in the whole motion. */
function expectImpact(impact, time, speed) {
  expect(impact.time).toBeLessThanOrEqual(time);
  expect(impact.time).toBeGreaterThan(time - TOLERANCE / speed);
}

describe('castMotion against closed forms', () => {
  it('meets a sheet with no thickness, and names the pair', async () => {
    const robot = await robotOf([{}, { shapes: bead(1) }]);
    const world = worldOf();
    const wall = world.add(sheet());
    const impact = robot.castMotion([-1], [2], { world });
    expectImpact(impact, (1 - Math.asin(0.01)) / 3, 3);
    expect(impact.a).toBe('l1');
    expect(impact.b).toBe(wall);
    expect(robot.castMotion([0.011], [6.27], { world })).toBeNull();
    expect(robot.castMotion([0], [1], { world }).time).toBe(0);
    expect(robot.castMotion([0], [0], { world }).time).toBe(0);
    expect(robot.castMotion([1], [1], { world })).toBeNull();
    robot.allow('l1', wall);
    expect(robot.castMotion([-1], [2], { world })).toBeNull();
  });

  it('follows whole turns that end where they began', async () => {
    const robot = await robotOf([{}, { type: 'continuous', shapes: bead(1) }]);
    const impact = robot.castMotion([1], [1 + 20 * Math.PI], { world: worldOf(sheet()) });
    expectImpact(impact, (2 * Math.PI - 1 - Math.asin(0.01)) / (20 * Math.PI), 20 * Math.PI);
  });

  it('follows a mimic at its multiplier', async () => {
    const robot = await robotOf([{}, {}, { parent: 0, mimic: ['j1', -40, 2], shapes: bead(1) }]);
    const impact = robot.castMotion([0], [0.1], { world: worldOf(sheet()) });
    expectImpact(impact, (2 - Math.asin(0.01)) / 4, 4);
  });

  it('counts the reach that a slide adds', async () => {
    const robot = await robotOf([{}, {}, { type: 'prismatic', axis: [1, 0, 0], shapes: bead(0) }]);
    // The bead is at y = 3t sin(3t - 2), which comes back to -0.01 just before t = 2/3.
    const { time } = robot.castMotion([-2, 0], [1, 3], { world: worldOf(sheet()) });
    expect(time).toBeGreaterThan(0.6);
    expect(3 * time * Math.sin(2 - 3 * time) - 0.01).toBeGreaterThanOrEqual(0);
    expect(3 * time * Math.sin(2 - 3 * time) - 0.01).toBeLessThan(TOLERANCE);
  });

  it('counts margins, padding, the base and attached objects', async () => {
    const robot = await robotOf([{}, { shapes: bead(1) }]);
    const world = worldOf(sheet());
    const cast = (margin) => robot.castMotion([-1], [1], { world, margin });
    const timeAt = (gap, radius = 1) => (1 - Math.asin(gap / radius)) / 2;
    expectImpact(cast(0.1), timeAt(0.11), 1.9);
    robot.setPadding('l1', 0.05);
    expectImpact(cast(0.1), timeAt(0.16), 1.9);
    robot.setMargin('l1', 0.2);
    expectImpact(cast(0.1), timeAt(0.26), 1.9);
    robot.setBase({ position: [0, 0.1, 0] });
    expectImpact(cast(), timeAt(0.36), 1.8);
    robot.attach('load', {
      link: 'l1',
      shape: sphere({ radius: 0.8 }),
      pose: { position: [2, 0, 0] },
    });
    expectImpact(cast(), timeAt(0.9, 2), 3);
    expect(cast().a).toBe('load');
    robot.detach('load');
    expect(cast().a).toBe('l1');
  });

  it('meets another branch, however their common joint turns', async () => {
    const robot = await robotOf([
      {},
      { axis: [1, 2, 3] },
      { shapes: bead(1) },
      { parent: 1, shapes: bead(1) },
    ]);
    const impact = robot.castMotion([0, -1, 1], [500, 1, -2]);
    expectImpact(impact, (2 - 2 * Math.asin(0.01)) / 5, 4.9);
    expect([impact.a, impact.b].sort()).toEqual(['l2', 'l3']);
  });

  it('sees an obstacle enter a link through a hole in its mesh', async () => {
    const { positions, indices } = star(4, 0.2, 0.2, 0.2);
    const cup = { positions, indices: indices.filter((_, i) => i % 12 < 9) };
    const robot = await robotOf([{}, { type: 'prismatic', shapes: [[meshFile('cup')]] }], { cup });
    const world = worldOf({ shape: sphere({ radius: 0.001 }), pose: { position: [0, 0, 1] } });
    expect(robot.collides([0.9], { world })).toBe(true);
    expectImpact(robot.castMotion([0], [1], { world }), 0.799 + 1e-7, 0.5);
  });
});

describe.each([1e-3, 1e-5, 1e-7])('castMotion with %d m to spare', (gap) => {
  const gear = star(6, 0.1, 0.2, 0.05);
  const floors = {
    box: () => slab([3, 3, 0.5], [0, 0, -0.55 - gap]),
    mesh: () => ({
      shape: triangleMesh(star(5, 3, 4, 0.5)),
      pose: { position: [0, 0, -0.55 - gap] },
    }),
    'half-space': () => ({
      shape: halfSpace(),
      pose: { position: [0, 0, -0.05 - gap], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
    }),
  };

  it.each(Object.keys(floors))('slides over a %s', async (kind) => {
    const shapes = [[block(0.3, 0.1, 0.1), [0.4, 0, 0]]];
    const robot = await robotOf(
      [{}, { shapes }, { xyz: [1, 0, 0], shapes: [[meshFile('gear'), [0.1, 0, 0]]] }],
      { gear },
    );
    const world = worldOf(floors[kind]());
    expect(robot.castMotion([-3, 2], [3, -2], { world })).toBeNull();
    expect(robot.castMotion([-3, 2], [3, -2], { world, margin: 1.01 * gap }).time).toBe(0);
  });

  it('turns one link on the face of another', async () => {
    const shapes = [[meshFile('gear')]];
    const robot = await robotOf([{ shapes }, { xyz: [0, 0, 0.1 + gap], shapes }], { gear });
    expect(robot.pairs).toHaveLength(1);
    expect(robot.castMotion([-3], [3])).toBeNull();
  });

  it('turns a face about a shaft, and rolls a wheel over the floor', async () => {
    const robot = await robotOf([
      { shapes: [[drum(0.1, 0.2)]] },
      { shapes: [[block(0.1, 1, 0.1), [0.15 + gap, 0, 0]]] },
      {
        parent: 0,
        xyz: [2, 0, 0],
        axis: [0, 1, 0],
        shapes: [[drum(0.05, 0.1), [0, 0, 0], [Math.PI / 2, 0, 0]]],
      },
    ]);
    const world = worldOf(slab([0.5, 0.5, 0.5], [2, 0, -0.55 - gap]));
    expect(robot.castMotion([0, 0], [3, 0], { world })).toBeNull();
    // Within the tolerance, a wheel may count as touching.
    expect(robot.castMotion([0, 0], [3, 3], { world }) === null || gap < TOLERANCE).toBe(true);
  });

  it('tells a graze from a miss', async () => {
    const robot = await robotOf([{}, { shapes: bead(1) }]);
    const cast = (x) =>
      robot.castMotion([-1], [1.3], { world: worldOf(slab([1, 1, 1], [2.01 + x, 0, 0])) });
    expect(cast(gap)).toBeNull();
    expect(cast(-gap).time).toBeLessThanOrEqual((1 - Math.acos(1 - gap)) / 2.3);
  });
});

describe('castMotion against dense sampling', () => {
  const meshes = { spiky: star(4, 0.03, 0.15, 0.02) };

  function randomRobot(random) {
    const geometries = [ball(0.03), block(0.3, 0.002, 0.05), drum(0.004, 0.3), meshFile('spiky')];
    const shape = () => [random.pick(geometries), random.point(0.1), random.point(3)];
    const links = Array.from({ length: 7 }, (_, i) => ({
      parent: Math.max(0, i - random.pick([1, 1, 1, 2, 3])),
      type: i === 1 ? 'revolute' : random.pick(['revolute', 'revolute', 'prismatic', 'fixed']),
      xyz: random.direction().map((x) => 0.35 * x),
      rpy: random.point(3),
      axis: random.direction(),
      mimic: i === 4 ? ['j1', random.between(-2, 2), 0.1] : undefined,
      shapes: Array.from({ length: random.pick([1, 1, 2]) }, shape),
    }));
    return robotOf(links, meshes);
  }

  const OBSTACLES = [
    () => box({ halfExtents: [0.3, 0.3, 1e-6] }),
    () => capsule({ radius: 1e-6, halfHeight: 1 }),
    () =>
      pointCloud({
        points: Array.from({ length: 300 }, (_, i) => 0.3 * Math.sin(i * i)),
        radius: 1e-3,
      }),
    () => cylinder({ radius: 1e-4, halfHeight: 1 }),
    () => triangleMesh({ positions: [0, 0, 0, 0.6, 0, 0, 0, 0.6, 0], indices: [0, 1, 2] }),
    () => triangleMesh({ ...star(7, 0.05, 0.4, 0.001), solid: true }),
    () => compound({ children: [0.2, -0.2].map((x) => slab([1e-5, 1e-5, 0.5], [x, 0, 0])) }),
  ];

  it.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
    'never misses, and stops at contact: seed %d',
    async (seed) => {
      const random = seeded(seed);
      const robot = await randomRobot(random);
      const pose = () => ({ position: random.point(1), rotation: random.quaternion() });
      const world = worldOf(...OBSTACLES.map((make) => ({ shape: make(), pose: pose() })));
      const draw = () =>
        robot.joints.map(({ type }) => random.between(-1, 1) * (type === 'prismatic' ? 0.5 : 3));
      let late = 0;
      for (let i = 0; i < 40; i++) {
        robot.setBase({ position: random.point(0.3), rotation: random.quaternion() });
        const options = { world, margin: random.pick([0, 0, 0.01]) };
        const from = draw();
        const to = along(from, draw(), random.pick([0.1, 0.5, 1]));
        const impact = robot.castMotion(from, to, options);
        expect(impact?.time ?? Infinity).toBeLessThanOrEqual(
          firstSampledHit(robot, from, to, 1000, options),
        );
        if (impact === null) continue;
        const near = { world, margin: options.margin + TOLERANCE };
        const pairs = robot.collisions(along(from, to, impact.time), near);
        expect(pairs.some(({ a, b }) => a === impact.a && b === impact.b)).toBe(true);
        if (impact.time > 0) late++;
      }
      expect(late).toBeGreaterThan(0);
    },
  );
});

it('castMotion refuses bad input', async () => {
  const robot = await robotOf([{}, { type: 'continuous', shapes: bead(1) }]);
  expect(() => robot.castMotion([0], [NaN])).toThrow(/to/);
  expect(() => robot.castMotion([0, 0], [1])).toThrow(/from/);
  expect(() => robot.castMotion([0], [1], { margins: 1 })).toThrow(/margin/);
  expect(() => robot.castMotion([0], [1e9])).toThrow(/"j1"/);
  robot.dispose();
  expect(() => robot.castMotion([0], [1])).toThrow(/disposed/);
});
