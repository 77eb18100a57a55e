// Whatever rolls or slides over flush fixed bodies, however they are made and wherever they lie.
import { describe, expect, it } from 'vitest';
import { compound, convexHull, triangleMesh } from '../../src/index.ts';
import { ball, block, G, simulation } from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { dot, subtract, toArray } from '../support/vectors.js';

const at = (x, y, z) => compose({ position: [x, y, z] });
const slab = meshes.box({ size: [1.2, 0.4, 2], centre: [0, -0.2, 0] });
const sheet = meshes.patch(2, 2, (column, row) => [0.6 * (row - 1), 0, column - 1]);
const wall = meshes.box({ size: [1.2, 2, 0.1], centre: [0, 1, 0.95] });
const TILT = [0.3, 0.5, 0.1, 0.8];

/** Each is 1.2 long, with its top at y = 0. In float32 that length leaves gaps and overlaps. */
const TILES = {
  box: [block(0.6, 0.2, 1), at(0, -0.2, 0)],
  sheet: [triangleMesh(sheet), at(0, 0, 0)],
  'float32 mesh': [triangleMesh(meshes.toFloat32(slab)), at(0, 0, 0)],
  'mesh with a wall': [triangleMesh(meshes.merge(slab, wall)), at(0, 0, 0)],
  'mesh that was saved turned': [
    triangleMesh(meshes.toFloat32(bake(slab, compose({ rotation: TILT })))),
    compose({ rotation: [...TILT.slice(0, 3), -TILT[3]] }),
  ],
};

const pairOf = (shape) =>
  compound({ children: [-0.3, 0.3].map((z) => ({ shape, pose: at(0, 0, z) })) });

/** Each reaches 0.25 below its origin, and either rolls or slides. */
const MOVERS = {
  'ball in a compound': [compound({ children: [{ shape: ball(0.25) }] }), true],
  dumbbell: [pairOf(ball(0.25)), true],
  sledge: [pairOf(block(0.4, 0.25, 0.1)), false],
  hull: [convexHull({ points: meshes.box({ size: 0.5 }).positions }), false],
  'box mesh': [triangleMesh(meshes.box({ size: 0.5, segments: 2 })), false],
};

const FRAMES = {
  'at the origin': compose({}),
  'turned and 5 km away': compose({
    position: [3000, -100, 4000],
    rotation: [0.2, -0.4, 0.3, 0.8],
  }),
};

function expectSmooth([shape, rolls], speed, frame, floor) {
  const turned = (v) => subtract(transformPoint(frame, v), transformPoint(frame, [0, 0, 0]));
  const sim = simulation({ gravity: turned([0, -G, 0]) });
  const friction = rolls ? 0.5 : 0;
  for (const [tile, pose] of floor) {
    sim.addBody({ shape: tile, pose: multiply(frame, pose), type: 'fixed', friction });
  }
  const body = sim.addBody({
    shape,
    friction,
    pose: multiply(frame, at(0.13, 0.25, 0.1)),
    velocity: turned([speed, 0, 0]),
    angularVelocity: turned([0, 0, rolls ? -speed / 0.25 : 0]),
  });
  for (let step = 0; step < (60 * 6) / speed; step++) {
    sim.step(1 / 60);
    expect(dot(toArray(body.velocity), turned([0, 1, 0]))).toBeLessThan(0.05);
    expect(dot(toArray(body.velocity), turned([1, 0, 0]))).toBeGreaterThan(0.95 * speed);
  }
}

const row = ([tile, pose]) =>
  Array.from({ length: 8 }, (_, i) => [tile, multiply(at(1.2 * i, 0, 0), pose)]);

describe.each(Object.keys(TILES))('over tiles that are each a %s', (tile) => {
  const cases = Object.keys(MOVERS).flatMap((mover) => [3, 8, 25].map((speed) => [mover, speed]));

  it.each(cases)('a %s at %i m/s never hops', (mover, speed) => {
    for (const frame of Object.values(FRAMES)) {
      expectSmooth(MOVERS[mover], speed, frame, row(TILES[tile]));
    }
  });

  it.each(cases)('a %s at %i m/s never hops when they are one compound', (mover, speed) => {
    const floor = compound({
      children: row(TILES[tile]).map(([shape, pose]) => ({ shape, pose })),
    });
    expectSmooth(MOVERS[mover], speed, FRAMES['turned and 5 km away'], [[floor, at(0, 0, 0)]]);
  });
});

it.each(Object.keys(MOVERS))('a %s never hops at a T-junction', (mover) => {
  const strip = (i) =>
    meshes.patch(2 + (i % 3), 1, (column, end) => [
      1.2 * (i + end) - 0.6,
      0,
      (2 * column) / (2 + (i % 3)) - 1,
    ]);
  const floor = triangleMesh(
    meshes.toFloat32(meshes.merge(...[0, 1, 2, 3, 4, 5, 6, 7].map(strip))),
  );
  for (const speed of [3, 25]) {
    expectSmooth(MOVERS[mover], speed, FRAMES['turned and 5 km away'], [[floor, at(0, 0, 0)]]);
  }
});

it.each([0.5, 5])('a float32 cabinet slides out from between flush rows at %f m/s', (speed) => {
  const shape = triangleMesh(meshes.toFloat32(meshes.box({ size: [0.6, 0.72, 0.56] })));
  const sim = simulation();
  sim.addBody({ shape: block(5, 0.5, 5), pose: at(0, -0.86, 0), type: 'fixed', friction: 0 });
  for (const x of [-0.6, 0.6]) {
    for (const z of [0, 0.56, 1.12]) {
      sim.addBody({ shape, pose: at(x, 0, z), type: 'fixed', friction: 0 });
    }
  }
  const cabinet = sim.addBody({ shape, velocity: [0, 0, speed], friction: 0 });
  for (let step = 0; step < (60 * 2) / speed; step++) sim.step(1 / 60);
  expect(cabinet.position.z).toBeCloseTo(2, 2);
  expect(Math.hypot(cabinet.position.x, cabinet.position.y)).toBeLessThan(1e-3);
});

it('a ball in a compound rolls over flat tiles without a hop, wherever it starts', () => {
  const tile = triangleMesh(meshes.patch(1, 1, (column, row) => [2 * row - 1, 0, 2 * column - 1]));
  const shape = compound({ children: [{ shape: ball(0.4) }] });
  for (let start = 0; start < 2; start += 0.1) {
    const sim = simulation();
    for (let x = -2; x < 16; x += 2) sim.addBody({ shape: tile, pose: at(x, 0, 0), type: 'fixed' });
    const spinning = { velocity: [8, 0, 0], angularVelocity: [0, 0, -20] };
    const body = sim.addBody({ shape, pose: at(start, 0.4, 0.3), ...spinning });
    for (let step = 0; step < 70; step++) {
      sim.step(1 / 60);
      expect(body.velocity.y).toBeLessThan(0.05);
      expect(body.velocity.x).toBeGreaterThan(7.6);
    }
  }
});

it.each(['hull', 'box mesh', 'sledge'])('a fast %s that lands on tiles slides on', (mover) => {
  const random = seeded(1);
  for (let round = 0; round < 30; round++) {
    const sim = simulation();
    for (const [shape, pose] of row(TILES.box)) {
      sim.addBody({ shape, pose, type: 'fixed', friction: 0 });
    }
    const velocity = [random.pick([3, 10, 20]), random.pick([0, -5]), 0];
    const pose = at(random.between(0, 1.2), random.between(0.25, 0.55), 0);
    const body = sim.addBody({ shape: MOVERS[mover][0], pose, velocity, friction: 0 });
    for (let step = 0; step < 20; step++) sim.step(1 / 60);
    expect(body.velocity.x).toBeGreaterThan(0.95 * velocity[0]);
  }
});
