import { describe, expect, it } from 'vitest';
import { Simulation } from '../../src/dynamics/index.js';
import { box, sphere, World } from '../../src/index.js';
import { FilteredPairs } from '../../src/world/filtered-pairs.js';
import { createFinder } from '../../src/world/finders/kinds.js';
import { expectError } from '../support/checks.js';

const KINDS = ['bvh', 'axis-sort', 'sweep-and-prune', 'grid', 'octree', 'kd-tree', 'bsp-tree'];

const ball = sphere({ radius: 0.5 });
const at = (x, y = 0) => ({ position: [x, y, 0] });
const names = (pairs) => pairs.map(({ a, b }) => `${a.data}-${b.data}`);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('5,000 at one place', () => {
  it('are refused by a world, which loses no event', () => {
    const world = new World();
    const [, b, , d] = [0, 0.9, 5, 9].map((x, i) =>
      world.add({ shape: ball, pose: at(x, 9), data: 'abcd'[i] }),
    );
    expect(names(world.update().began)).toEqual(['a-b']);
    const crowd = many(5000, () => world.add({ shape: ball }));
    b.setPose(at(2, 9));
    d.setPose(at(5.9, 9));
    expectError(() => world.update(), 'LIMIT_EXCEEDED', '4194304 pairs of colliders');
    crowd.forEach((collider, i) => collider.setPose(at(2 * i)));
    const { began, ended, colliding } = world.update();
    expect([began, ended, colliding].map(names)).toEqual([['c-d'], ['a-b'], ['c-d']]);
    world.dispose();
  });

  it('are refused by a simulation, which keeps its contacts', () => {
    const simulation = new Simulation();
    const floor = box({ halfExtents: [1, 0.5, 1] });
    simulation.addBody({ shape: floor, type: 'fixed', pose: at(9) });
    simulation.addBody({ shape: ball, pose: at(9, 1) });
    simulation.step(1 / 60);
    expect(simulation.began).toHaveLength(1);
    const crowd = many(5000, () => simulation.addBody({ shape: ball }));
    expectError(() => simulation.step(1 / 60), 'LIMIT_EXCEEDED', '1048576 pairs of bodies');
    for (const body of crowd.slice(1)) simulation.remove(body);
    simulation.step(1 / 60);
    expect([...simulation.began, ...simulation.ended]).toEqual([]);
    expect(crowd[0].velocity.y).toBeCloseTo(-9.81 / 60, 9);
    simulation.dispose();
  });

  it('may wait there if they ignore each other', () => {
    const world = new World();
    many(5000, (data) => world.add({ shape: ball, fixed: true, data }));
    world.add({ shape: ball, pose: at(0.9), data: 'x' });
    expect(names(world.update().colliding)).toEqual(many(5000, (i) => `${i}-x`));
    world.dispose();
  });
});

it.each(KINDS)('%s fills a list that is filtered as it grows, and outlives a refusal', (kind) => {
  const count = 1100;
  const boxes = { values: Float64Array.from(many(6 * count, (i) => +(i % 6 > 2))), count };
  const finder = createFinder(kind, 'kind');
  const search = (limit, passes) => {
    const pairs = new FilteredPairs(limit, 'colliders', passes);
    pairs.start(0);
    finder.findPairs(boxes, null, pairs);
    pairs.filter();
    return many(pairs.count, (k) => pairs.items[2 * k]).sort((i, j) => i - j);
  };
  expectError(() => search(1e5, () => true), 'LIMIT_EXCEEDED', 'may collide');
  expectError(() => search(1e3, () => false), 'LIMIT_EXCEEDED', 'ignore each other');
  expect(search(1e5, (i, j) => j === i + 1)).toEqual(many(count - 1, (i) => i));
  finder.dispose();
});
