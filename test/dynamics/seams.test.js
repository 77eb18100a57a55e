// A floor of separate bodies that lie flush must act as one slab does.
import { describe, expect, it } from 'vitest';
import { capsule, compound, cylinder, triangleMesh } from '../../src/index.ts';
import { at, ball, block, expectNear, G, run, simulation } from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';

const TILES = {
  box: block(0.5, 0.2, 0.5),
  mesh: triangleMesh(meshes.box({ size: [1, 0.4, 1] })),
  compound: compound({
    children: [-0.25, 0.25].map((x) => ({ shape: block(0.25, 0.2, 0.5), pose: at(x, 0, 0) })),
  }),
};

/** Each reaches 0.25 below its origin. */
const SLIDERS = {
  box: { shape: block(0.25) },
  mesh: { shape: triangleMesh(meshes.box({ size: 0.5 })) },
  cylinder: { shape: cylinder({ radius: 0.3, halfHeight: 0.25 }) },
  ball: { shape: ball(0.25), lockRotation: true },
  capsule: { shape: capsule({ radius: 0.1, halfHeight: 0.15 }), lockRotation: true },
};

/** Two rows along x, which meet at z = 0. */
function layTiles(sim, { shape = TILES.box, friction = 0, topAt = () => 0 } = {}) {
  for (let x = 0; x < 10; x++) {
    for (const z of [-0.5, 0.5]) {
      sim.addBody({ shape, pose: at(x, topAt(x) - 0.2, z), type: 'fixed', friction });
    }
  }
}

describe.each(Object.keys(TILES))('over tiles that are each a %s', (tile) => {
  it.each(Object.keys(SLIDERS).flatMap((one) => [2, 30].map((speed) => [one, speed])))(
    'a %s at %i m/s slides as on one slab',
    (slider, speed) => {
      const sim = simulation();
      const friction = 0.05;
      const options = { pose: at(0, 0.25, 0.1), velocity: [speed, 0, 0], friction };
      const body = sim.addBody({ ...SLIDERS[slider], ...options });
      layTiles(sim, { shape: TILES[tile], friction });
      const time = 6 / speed;
      run(sim, time, 60, () => expect(sim.impacts.length).toBe(0));
      expectNear(body.position.x, speed * time - (friction * G * time ** 2) / 2);
      expectNear(body.position.y, 0.25);
    },
  );
});

it.each([0, 0.002, 0.005, 0.02])('a small box that lands fast from %f slides on', (height) => {
  const sim = simulation();
  layTiles(sim);
  const pose = at(0, 0.05 + height, 0.3);
  const body = sim.addBody({ shape: block(0.05), pose, velocity: [27, 0, 0] });
  run(sim, 0.3, 30);
  expectNear(body.position.x, 27 * 0.3);
  expectNear(body.position.y, 0.05, 0.01);
});

it.each([1, 30])('a low step still stops a box at %i m/s', (speed) => {
  const sim = simulation();
  layTiles(sim, { topAt: (x) => (x < 3 ? 0 : 0.01) });
  const options = { pose: at(0, 0.25, 0), velocity: [speed, 0, 0], lockRotation: true };
  const body = sim.addBody({ ...SLIDERS.box, ...options });
  run(sim, 3);
  expectNear(body.position.x, 2.25);
});

it('a bracket stays hooked on the rim of two tiles', () => {
  const sim = simulation({ gravity: [3, -G, 0] });
  layTiles(sim);
  const children = [
    { shape: block(0.5, 0.05, 0.3), pose: at(0.4, 0.05, 0) },
    { shape: block(0.05, 0.05, 0.3), pose: at(-0.05, -0.05, 0) },
  ];
  const body = sim.addBody({ shape: compound({ children }), pose: at(-0.6, 0, 0) });
  run(sim, 3);
  expectNear(body.position.x, -0.5);
  expect(body.sleeping).toBe(true);
});

it('a box sleeps beside a seam, and falls when its own tile goes', () => {
  const sim = simulation();
  const [own] = [0, 1].map((x) =>
    sim.addBody({ shape: TILES.box, pose: at(x, -0.2, 0), type: 'fixed' }),
  );
  const body = sim.addBody({ ...SLIDERS.box, pose: at(0.248, 0.25, 0) });
  run(sim, 1);
  expect(body.sleeping).toBe(true);
  sim.remove(own);
  run(sim, 1);
  expectNear(body.position.y, 0.25 - G / 2);
});
