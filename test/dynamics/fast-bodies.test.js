import { describe, expect, it } from 'vitest';
import { triangleMesh } from '../../src/index.ts';
import { turn } from '../support/contacts.js';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  inFrameOf,
  run,
  sheet,
  simulation,
  totalsOf,
  WEIGHTLESS,
} from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { bake, compose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const WALLS = {
  box: () => block(0.005, 5, 5),
  mesh: () => triangleMesh(bake(meshes.box({ segments: 4 }), compose({ scale: [0.01, 10, 10] }))),
  sheet: () => triangleMesh(sheet(6, 6, (u, v) => [0, 10 * u - 5, 10 * v - 5])),
};
const SHOTS = {
  ball: () => ({ shape: ball(0.005) }),
  'spinning chip': () => ({ shape: block(0.002, 0.01, 0.005), angularVelocity: [100, 300, -200] }),
};

describe.each(Object.keys(WALLS))('a thin %s', (kind) => {
  describe.each(Object.keys(SHOTS))('stops a %s at 500 m/s', (shot) => {
    it.each(['fixed', 'dynamic'])('when %s', (type) => {
      const random = seeded(7);
      const shape = WALLS[kind]();
      for (let trial = 0; trial < 12; trial++) {
        const sim = simulation({ gravity: trial & 1 ? WEIGHTLESS : undefined });
        const wall = sim.addBody({ shape, type, mass: [0.05, 100][(trial >> 1) & 1] });
        const [angle, range] = [1.45 * random.between(0, 1), 0.2 + 12 * random.between(0, 1)];
        const way = [Math.cos(angle), 0.6 * Math.sin(angle), 0.8 * Math.sin(angle)];
        const body = sim.addBody({
          ...SHOTS[shot](),
          mass: 0.004,
          pose: {
            position: way.map((value, axis) => -range * value + (axis ? random.between(0, 1) : 0)),
          },
          velocity: way.map((value) => 500 * value),
          restitution: [0, 0.5, 1][trial % 3],
        });
        let hasLeft = false;
        let hasHit = false;
        run(sim, 0.2, [60, 30, 240][trial % 3], () => {
          const { x, y, z } = inFrameOf(wall, body.position);
          hasHit ||= sim.impacts.length > 0;
          hasLeft ||= hasHit && Math.max(Math.abs(y), Math.abs(z)) > 5;
          if (!hasLeft) expect(x, `trial ${trial}`).toBeLessThan(0);
        });
        expect(hasHit).toBe(true);
      }
    });
  });
});

it.each([
  ['ball', 0.98],
  // Its corners set it spinning at thousands of turns a second, where bounces lose energy.
  ['spinning chip', 0],
])('keeps an elastic %s inside a closed room', (shot, kept) => {
  const random = seeded(5);
  const shape = triangleMesh(meshes.flip(meshes.box({ segments: 2 })));
  for (let trial = 0; trial < 6; trial++) {
    const sim = simulation();
    sim.addBody({ shape, type: 'fixed' });
    const body = sim.addBody({
      ...SHOTS[shot](),
      velocity: random.point(400),
      restitution: 1,
      friction: 0,
    });
    const { energy } = totalsOf([body], 9.81);
    run(sim, 0.5, 60, () =>
      expect(Math.max(...Object.values(body.position).map(Math.abs))).toBeLessThan(0.5),
    );
    const share = totalsOf([body], 9.81).energy / energy;
    expect(share).toBeGreaterThan(kept);
    expect(share).toBeLessThan(1.001);
  }
});

it('lets a bullet pass close by', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  sim.addBody({ shape: block(0.5), pose: at(3, 0.506, 0), type: 'fixed' });
  const body = sim.addBody({ shape: ball(0.005), velocity: [500, 0, 0] });
  run(sim, 0.1);
  expect(body.velocity).toEqual({ x: 500, y: 0, z: 0 });
  expectNear(body.position.x, 50, 1e-9);
});

it('makes two bullets meet', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const [a] = [-1, 1].map((side) =>
    sim.addBody({
      shape: ball(0.005),
      pose: at(3 * side, 0, 0),
      velocity: [-500 * side, 0, 0],
      restitution: 1,
    }),
  );
  sim.step(1 / 60);
  expectNear(a.velocity.x, -500);
});

it('stops a target that a bullet knocks at a wall', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  sim.addBody({ shape: WALLS.sheet(), type: 'fixed' });
  const bodies = [-3, -1].map((x) =>
    sim.addBody({ shape: ball(0.005), pose: at(x, 0.1, 0.2), restitution: 0.9 }),
  );
  bodies[0].setVelocity([500, 0, 0]);
  run(sim, 0.5, 60, () => bodies.forEach((body) => expect(body.position.x).toBeLessThan(0)));
});

it('stops a ball that rolls along a mesh at a wall of the same mesh', () => {
  const sim = simulation();
  const ground = sheet(8, 8, (u, v) => [40 * u - 30, 0, 10 * v - 5]);
  sim.addBody({
    shape: triangleMesh(
      meshes.merge(
        ground,
        sheet(1, 1, (u, v) => [0, 5 * u, 10 * v - 5]),
      ),
    ),
    type: 'fixed',
  });
  const body = sim.addBody({
    shape: ball(0.005),
    pose: at(-20, 0.005, 0.3),
    velocity: [500, 0, 0],
    friction: 0,
  });
  run(sim, 0.2);
  expect(body.position.x).toBeCloseTo(-0.005, 3);
});

it.each([60, 400])('stops a blade that spins at %i rad/s against a thin post', (spin) => {
  const sim = simulation({ gravity: WEIGHTLESS });
  sim.addBody({ shape: block(0.005, 0.005, 1), pose: at(0, 0.8, 0), type: 'fixed' });
  const blade = sim.addBody({ shape: block(1, 0.005, 0.05), angularVelocity: [0, 0, spin] });
  const hinge = sim.addHinge({ a: blade, anchor: [0, 0, 0], axis: [0, 0, 1] });
  run(sim, 0.5, 60, () => expect(Math.abs(hinge.angle)).toBeLessThan(Math.PI / 2));
});

it('keeps a spinning rod above a sheet, and gives it no energy', () => {
  const sim = simulation();
  addFloor(sim, {
    shape: triangleMesh(sheet(2, 2, (u, v) => [800 * u - 400, 0, 800 * v - 400])),
    pose: null,
  });
  const pose = { position: [0, 0.8, 0], rotation: turn([0, 1, 0], 0.3) };
  const rod = sim.addBody({
    shape: block(0.5, 0.01, 0.01),
    pose,
    velocity: [0, -20, 0],
    angularVelocity: [30, 0, 150],
  });
  const { energy } = totalsOf([rod], 9.81);
  run(sim, 3, 60, () => {
    expect(rod.position.y).toBeGreaterThan(0);
    expect(totalsOf([rod], 9.81).energy).toBeLessThan(energy * 1.001);
  });
});

it('lets a fast kinematic paddle hit a ball', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const paddle = sim.addBody({
    shape: WALLS.box(),
    type: 'kinematic',
    pose: at(-3, 0, 0),
    velocity: [500, 0, 0],
  });
  const body = sim.addBody({ shape: ball(0.005) });
  run(sim, 0.2, 60, () => expect(body.position.x).toBeGreaterThan(paddle.position.x));
  expectNear(body.velocity.x, 500);
});
