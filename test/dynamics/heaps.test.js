// Islands with enough contacts to be solved in batches.
import { expect, it } from 'vitest';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  G,
  run,
  simulation,
  totalsOf,
  vector,
  WEIGHTLESS,
} from '../support/dynamics.js';
import { seeded } from '../support/random.js';

const range = (count) => [...Array(count).keys()];

/** The top box is the last. */
function addPyramid(sim, layers, { unit = 1, x = 0, ...options } = {}) {
  const shape = block(unit / 2);
  return range(layers).flatMap((y) =>
    range(layers - y).map((i) =>
      sim.addBody({
        shape,
        pose: at(x + 1.05 * unit * (i + y / 2), unit * (y + 0.5), 0),
        ...options,
      }),
    ),
  );
}

/** Bodies in a cube, which spin and fly at its middle. */
function addSwarm(sim, shapes, seed) {
  const random = seeded(seed);
  const jitter = (size) => range(3).map(() => random.between(-size, size));
  return range(64).map((i) => {
    const place = [i % 4, (i >> 2) % 4, i >> 4].map((index) => 1.1 * (index - 1.5));
    return sim.addBody({
      shape: shapes[i % shapes.length],
      pose: at(...place),
      mass: random.between(1, 10),
      velocity: jitter(0.5).map((speed, axis) => speed - 2 * place[axis]),
      angularVelocity: jitter(3),
    });
  });
}

it('a pyramid of 25 layers stands and sleeps', () => {
  const sim = simulation();
  addFloor(sim);
  const top = addPyramid(sim, 25).at(-1);
  const start = vector(top.position);
  run(sim, 3);
  expect(start.distanceTo(top.position)).toBeLessThan(0.02);
  expect(top.sleeping).toBe(true);
});

it.each([
  [1e-4, 1e-12, 0],
  [1e4, 1e40, 0],
  [1e-8, 1, 0],
  [1, 1, 1e7],
])('a pyramid of size %d and mass %d stands at x = %d', (unit, mass, x) => {
  const sim = simulation({ gravity: [0, -G * unit, 0] });
  addFloor(sim, { pose: at(x, -unit, 0) }, unit);
  const top = addPyramid(sim, 6, { unit, mass, x }).at(-1);
  const start = vector(top.position);
  run(sim, 1.5);
  expect(start.distanceTo(top.position)).toBeLessThan(0.002 * unit);
  expect(top.sleeping).toBe(true);
});

it('a pyramid slides down a slope as one box would', () => {
  const [slope, friction] = [0.2, 0.1];
  const down = [0.8 * Math.sin(slope), -Math.cos(slope), 0.6 * Math.sin(slope)];
  const sim = simulation({ gravity: down.map((share) => G * share) });
  addFloor(sim, { friction: friction ** 2 });
  const boxes = addPyramid(sim, 5, { friction: 1 });
  run(sim, 2);
  const speed = 2 * G * (Math.sin(slope) - friction * Math.cos(slope));
  for (const { velocity } of boxes) {
    expectNear(velocity.x, 0.8 * speed);
    expectNear(velocity.z, 0.6 * speed);
  }
});

it('a pyramid with a friction past float32 does not hold on to a box that leaves it', () => {
  const sim = simulation();
  addFloor(sim);
  const top = addPyramid(sim, 5, { friction: 1e40 }).at(-1);
  run(sim, 0.2);
  top.setVelocity([1, 3, 0]);
  run(sim, 0.2);
  expectNear(top.velocity.x, 1);
  expectNear(top.velocity.y, 3 - 0.2 * G);
});

it('a pyramid bears a box 200 times heavier, and one that is hinged to that', () => {
  const sim = simulation();
  addFloor(sim);
  const { x } = addPyramid(sim, 6, { mass: 1 }).at(-1).position;
  const [a, b] = [200, 1].map((mass, i) =>
    sim.addBody({ shape: block(0.5), pose: at(x, 6.5 + i, 0), mass }),
  );
  sim.addHinge({ a, b, anchor: [x + 0.5, 7, 0], axis: [0, 0, 1], limits: [0, 0] });
  run(sim, 3);
  expect(vector(b.position).distanceTo({ x, y: 7.5, z: 0 })).toBeLessThan(0.02);
  expect(b.sleeping).toBe(true);
});

it('a blow on a pyramid is reported with the momentum that it took', () => {
  const sim = simulation();
  addFloor(sim);
  const { position } = addPyramid(sim, 5, { mass: 10 }).at(-1);
  const stone = sim.addBody({ shape: ball(0.25), pose: at(position.x, 6.25, 0), mass: 2 });
  const blows = [];
  run(sim, 1, 60, () =>
    blows.push(...sim.impacts.filter(({ a, b }) => a === stone || b === stone)),
  );
  const impulse = blows.reduce((sum, blow) => sum + blow.impulse, 0);
  expectNear(impulse, 2 * Math.sqrt(2 * G), 0.02);
  expectNear(blows[0].point.y, 5, 0.01);
});

it.each([
  ['boxes', () => [block(0.4)], 1e-3],
  ['rods and plates', () => [block(0.5, 0.03, 0.03), block(0.4, 0.04, 0.4)], 5e-3],
  ['balls and bricks', () => [ball(0.45), block(0.45, 0.2, 0.3)], 2e-3],
])('a swarm of %s that collapses keeps its momentum and gains no energy', (_, shapes, drift) => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const bodies = addSwarm(sim, shapes(), 1);
  const start = totalsOf(bodies);
  const scale = bodies.reduce((sum, body) => sum + body.mass * vector(body.velocity).length(), 0);
  let energy = start.energy;
  run(sim, 1, 60, () => {
    const now = totalsOf(bodies);
    expect(now.momentum.distanceTo(start.momentum)).toBeLessThan(1e-6 * scale);
    expect(now.angular.distanceTo(start.angular)).toBeLessThan(drift * scale);
    expect(now.energy).toBeLessThan(energy + 1e-3 * start.energy);
    energy = now.energy;
  });
  expect(energy).toBeLessThan(0.5 * start.energy);
});

it('a heap gives the same bits after a restore, and beside another heap', () => {
  const [alone, beside] = [0, 8].map((layers) => {
    const sim = simulation();
    addFloor(sim, { pose: at(0, -3.2, 0) });
    addPyramid(sim, layers, { x: 50 });
    const bodies = addSwarm(sim, [block(0.4), ball(0.4)], 2);
    run(sim, 0.5);
    const snapshot = sim.snapshot();
    const [first, second] = range(2).map(() => {
      sim.restore(snapshot);
      run(sim, 0.5);
      return bodies.map(({ position, velocity }) => [position, velocity]);
    });
    expect(second).toEqual(first);
    return first;
  });
  expect(beside).toEqual(alone);
});
