// Heavy on light, and constraints that cannot all hold.
import { describe, expect, it } from 'vitest';
import { capsule, triangleMesh } from '../../src/index.ts';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  G,
  run,
  sheet,
  simulation,
  speedOf,
  totalsOf,
  vector,
} from '../support/dynamics.js';
import { runRandomScene } from '../support/random-scenes.js';

const Z = [0, 0, 1];
const plane = () => triangleMesh(sheet(1, 1, (u, v) => [20 * u - 10, 0, 20 * v - 10]));

/** Links half a unit long, level along x from the origin, on which the first is hung. */
function addChain(sim, masses, { join = 'addHinge', shape = block(0.25, 0.05, 0.05), post } = {}) {
  const links = [];
  for (const [i, mass] of masses.entries()) {
    const a = sim.addBody({ shape, pose: at(0.25 + i / 2, 0, 0), mass });
    sim[join]({ a, b: links.at(-1) ?? post, anchor: [i / 2, 0, 0], axis: Z });
    links.push(a);
  }
  return links;
}

it.each([
  ['addHinge', 6, 500, 60],
  ['addHinge', 12, 1000, 30],
  ['addBallJoint', 6, 1000, 60],
])('a chain by %s of %i links swings %i kg at %i Hz', (join, count, heavy, rate) => {
  const sim = simulation();
  const links = addChain(sim, [...Array(count - 1).fill(1), heavy], { join });
  const reach = count / 2 - 0.25;
  let leftmost = 0;
  run(sim, 5, rate, () => {
    const { position } = links.at(-1);
    leftmost = Math.min(leftmost, position.x);
    expect(vector(position).length()).toBeLessThan(1.005 * reach);
    expect(totalsOf(links, G).energy).toBeLessThan(1e-3 * heavy * G * reach);
  });
  expectNear(leftmost, -reach, 0.02);
});

it('bodies far away do not change a bit of a chain that whips a post', () => {
  const [alone, busy] = [0, 256].map((crates) => {
    const sim = simulation();
    const weight = addChain(sim, [1, 1, 1, 1, 1, 50]).at(-1);
    sim.addBody({ shape: block(0.1, 0.1, 1), pose: at(0, -1.5, 0), type: 'fixed' });
    sim.addBody({ shape: block(20, 0.5, 20), pose: at(200, -0.5, 0), type: 'fixed' });
    const shape = block(0.5);
    for (let i = 0; i < crates; i++) {
      sim.addBody({
        shape,
        pose: at(195 + (i % 8) * 1.02, 0.6 + (i >> 6) * 1.3, ((i >> 3) % 8) * 1.02),
      });
    }
    run(sim, 1.5);
    return [weight.position, weight.velocity];
  });
  expect(busy).toEqual(alone);
});

it.each([100, 500, 3000])('a bridge of 3 kg planks holds %i kg', (mass) => {
  const sim = simulation();
  const planks = addChain(sim, Array(20).fill(3), { shape: block(0.24, 0.03, 0.6) });
  sim.addHinge({ a: planks.at(-1), anchor: [10, 0, 0], axis: Z });
  const crate = sim.addBody({ shape: block(0.4), pose: at(5, 0.5, 0), mass });
  run(sim, 3, 60, () => expect(speedOf(crate)).toBeLessThan(2));
  expect(crate.position.y).toBeGreaterThan(0.1);
  expect(speedOf(crate)).toBeLessThan(0.05);
});

it.each([1, 2, 4])('a box rests on %i that are 1,000 times lighter', (count) => {
  const sim = simulation();
  addFloor(sim);
  for (let i = 0; i < count; i++)
    sim.addBody({ shape: block(0.5), mass: 1, pose: at(0, i + 0.5, 0) });
  const top = sim.addBody({ shape: block(0.5), mass: 1000, pose: at(0.1, count + 0.6, 0) });
  run(sim, 6);
  expect(vector(top.position).distanceTo({ x: 0.1, y: count + 0.5, z: 0 })).toBeLessThan(0.05);
  expect(top.sleeping).toBe(true);
});

it('a stack of 30 stands and sleeps', () => {
  const sim = simulation();
  addFloor(sim);
  const boxes = Array.from({ length: 30 }, (_, i) =>
    sim.addBody({ shape: block(0.5), pose: at(0, i + 0.5, 0) }),
  );
  run(sim, 5);
  expect(vector(boxes[29].position).distanceTo({ x: 0, y: 29.5, z: 0 })).toBeLessThan(0.03);
  expect(boxes[29].sleeping).toBe(true);
});

it('a hundred stacks of ten land, stand and sleep', () => {
  const sim = simulation();
  addFloor(sim);
  const shape = block(0.5);
  const bodies = Array.from({ length: 1000 }, (_, i) =>
    sim.addBody({
      shape,
      pose: at(2 * Math.floor(i / 100), 0.51 + 1.01 * (i % 10), 2 * (Math.floor(i / 10) % 10)),
    }),
  );
  run(sim, 2);
  expect(bodies.every(({ sleeping }) => sleeping)).toBe(true);
  expectNear(bodies.at(-1).position.y, 9.5);
});

describe('a kinematic body', () => {
  it.each([0.3, 0.5, 0.8].flatMap((x) => [1.4, 6].map((speed) => [x, speed])))(
    'that forces a door against its stop, at %f and %f m/s, leaves it on its hinge',
    (x, speed) => {
      const sim = simulation();
      const door = sim.addBody({ shape: block(0.5, 1, 0.02), pose: at(0.5, 1, 0), mass: 20 });
      const hinge = sim.addHinge({ a: door, anchor: [0, 1, 0], axis: [0, 1, 0], limits: [0, 1.5] });
      const shape = capsule({ radius: 0.35, halfHeight: 0.55 });
      sim.addBody({ shape, pose: at(x, 0.9, -1), type: 'kinematic', velocity: [0, 0, speed] });
      run(sim, 3, 60, () => {
        expectNear(vector(door.position).distanceTo({ x: 0, y: 1, z: 0 }), 0.5, 0.02);
        expect(hinge.angle).toBeGreaterThan(-0.05);
        expect(speedOf(door)).toBeLessThan(2 * speed);
      });
    },
  );

  it.each([
    ['crate', () => block(0.4), 0.6, 1],
    ['crate', () => block(0.4), 0.9, 6],
    ['ball', () => ball(0.4), 0.6, 1],
  ])('does not press a %s through a mesh floor (%#)', (_, shape, stroke, pace) => {
    const sim = simulation();
    sim.addBody({ shape: plane(), type: 'fixed' });
    const lift = sim.addBody({ shape: block(2, 0.2, 2), pose: at(0, 1.1, 0), type: 'kinematic' });
    const body = sim.addBody({ shape: shape(), pose: at(0, 0.4, 0) });
    run(sim, 3, 60, (time) => {
      lift.setPose(at(0, 1.1 - stroke * Math.max(0, 1 - Math.abs(1 - pace * time)), 0));
      expect(body.position.y).toBeGreaterThan(0.38);
      expect(speedOf(body)).toBeLessThan(stroke * pace + 2);
    });
  });

  it.each([0.3, 0.5, 0.8].flatMap((x) => [1.4, 6].map((speed) => [x, speed])))(
    'that opens a door, at %f and %f m/s, stays out of it',
    (x, speed) => {
      const sim = simulation();
      const door = sim.addBody({ shape: block(0.5, 1, 0.02), pose: at(0.5, 1, 0), mass: 20 });
      sim.addHinge({ a: door, anchor: [0, 1, 0], axis: [0, 1, 0] });
      const shape = capsule({ radius: 0.1, halfHeight: 0.55 });
      const pose = at(x, 0.9, -0.3);
      const hand = sim.addBody({ shape, pose, type: 'kinematic', velocity: [0, 0, speed] });
      run(sim, 0.5 / speed, 60, () => {
        const angle = Math.atan2(door.position.z, door.position.x);
        expect(x * Math.sin(angle) - hand.position.z * Math.cos(angle)).toBeGreaterThan(0.119);
      });
    },
  );

  it.each([0, 10, 40, 100])('bats back a ball that comes at %i m/s', (speed) => {
    const sim = simulation({ gravity: [0, 0, 0] });
    sim.addBody({ shape: block(0.5), type: 'kinematic', velocity: [20, 0, 0] });
    const pitch = { pose: at(3, 0, 0), velocity: [-speed, 0, 0], restitution: 0.5 };
    const body = sim.addBody({ shape: ball(0.1), ...pitch });
    run(sim, 0.3);
    expectNear(body.velocity.x, 20 + 0.5 * (20 + speed));
  });

  it('pushes 1,000 kg by way of 1 kg', () => {
    const sim = simulation();
    addFloor(sim);
    sim.addBody({
      shape: block(0.5),
      pose: at(-1, 0.5, 0),
      type: 'kinematic',
      velocity: [0.5, 0, 0],
    });
    sim.addBody({ shape: block(0.5), pose: at(0, 0.5, 0), mass: 1 });
    const heavy = sim.addBody({ shape: block(0.5), pose: at(1, 0.5, 0), mass: 1000 });
    run(sim, 2);
    expectNear(heavy.position.x, 2, 0.02);
  });

  it('that pulls a tied chain past its length stretches it quietly, and lets it go back', () => {
    const sim = simulation();
    const links = addChain(sim, [1, 1, 1, 1]);
    const hand = sim.addBody({ shape: ball(0.1), pose: at(2, 0, 0), type: 'kinematic', mask: 0 });
    sim.addBallJoint({ a: links[3], b: hand, anchor: [2, 0, 0] });
    run(sim, 4, 60, (time) => {
      hand.setPose(at(2 + Math.max(0, 1 - Math.abs(1 - time)), 0, 0));
      // On the way back it buckles, and a straight chain does that much faster than its end moves.
      for (const link of links) expect(speedOf(link)).toBeLessThan(time < 1 ? 2 : 10);
    });
    links.forEach((link, i) => expectNear(link.position.x, 0.25 + i / 2, 0.02));
  });
});

/** Loops that once gained energy, and bodies that were once squeezed or hauled through a wall. */
const HARD_SEEDS = [454, 904, 711, 731, 939, 995];

/** Carried into a wall in short hops, or robbed of its floor by a lift's side. */
const CRUSHED_SEEDS = [651, 751, 883, 561, 483, 919];

/** Heavy on light, whose joints need many passes. */
const STIFF_SEEDS = [586, 792, 576, 570];

/** A sweep halts one link of a chain, a loop closes through light links, or a limit jerks them. */
const LIFTED_SEEDS = [460, 502, 1444, 1408, 128];

/** Levers and whips, by which light links take up the energy of heavy ones. */
const FLUNG_SEEDS = [91, 851, 457, 613, 443, 315];

/** Thrown at the wall at the pusher's 11 m/s, with no pusher, such tangles whip links past 100. */
const WHIP_SPEED = 150;

// SOLIDHIT_SCENES sets how many more are run.
it.each([
  ...HARD_SEEDS,
  ...CRUSHED_SEEDS,
  ...STIFF_SEEDS,
  ...LIFTED_SEEDS,
  ...FLUNG_SEEDS,
  ...Array(Number(process.env.SOLIDHIT_SCENES ?? 16)).keys(),
])(
  'random scene %i gains no energy, shoots nothing off, and loses nothing through a wall',
  (seed) => {
    const { gain, outside, fastest } = runRandomScene(seed);
    expect(gain).toBeLessThan(0.01);
    expect(outside).toBeLessThan(0);
    expect(fastest).toBeLessThan(WHIP_SPEED);
  },
);
