import { describe, expect, it } from 'vitest';
import {
  capsule,
  compound,
  cone,
  convexHull,
  cylinder,
  intersects,
  triangleMesh,
} from '../../src/index.ts';
import { turn } from '../support/contacts.js';
import {
  addFloor,
  at,
  ball,
  block,
  G,
  run,
  simulation,
  totalsOf,
  vector,
  WEIGHTLESS,
} from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

function addStack(sim, { unit = 1, gap = 0, stagger = 0, count = 10, far = 0 } = {}) {
  const shape = block(unit / 2);
  return Array.from({ length: count }, (_, i) => {
    const position = [
      stagger * Math.sin(5 * i),
      0.5 + i + gap * (i + 1),
      stagger * Math.cos(3 * i),
    ].map((value) => value * unit);
    position[0] += far;
    return sim.addBody({ shape, pose: { position, rotation: turn([0, 1, 0], stagger * i) } });
  });
}

const SHAPES = [
  () => block(0.3, 0.2, 0.5),
  () => ball(0.3),
  () => capsule({ radius: 0.2, halfHeight: 0.3 }),
  () => cylinder({ radius: 0.3, halfHeight: 0.3 }),
  () => cone({ radius: 0.3, halfHeight: 0.4 }),
  () => convexHull({ points: [0, 0, 0, 0.6, 0, 0, 0, 0.6, 0, 0, 0, 0.6] }),
  () => triangleMesh(meshes.torus({ radius: 0.4, tube: 0.15, segments: 8, sides: 5 })),
  () =>
    compound({
      children: [
        { shape: block(0.4, 0.1, 0.1) },
        { shape: block(0.1, 0.3, 0.1), pose: at(0.3, 0.4, 0) },
      ],
    }),
];

function addJumble(sim, seed, options) {
  const random = seeded(seed);
  return SHAPES.map((shape, i) => {
    const position = [1.6 * (i & 1) - 0.8, 1 + 0.8 * (i & 2), 0.4 * (i & 4) - 0.8];
    const velocity = [-3 * position[0], 3 * (1.8 - position[1]), -3 * position[2]];
    const pose = { position, rotation: random.quaternion() };
    return sim.addBody({
      shape: shape(),
      pose,
      velocity,
      angularVelocity: random.point(3),
      ...options,
    });
  });
}

describe('a stack of ten boxes', () => {
  it.each([
    [60, {}],
    [30, { gap: 0.01 }],
    [60, { gap: 0.05, stagger: 0.05 }],
    [240, { stagger: 0.1 }],
    [60, { unit: 0.05, gap: 0.01, stagger: 0.03 }],
    [60, { unit: 1000, gravity: 9810, gap: 0.02 }],
    [60, { unit: 1e-6, gravity: 9.81e-6, gap: 0.02 }],
    [60, { count: 20 }],
    [60, { far: 1e6, gap: 0.01, stagger: 0.03 }],
  ])('stands and sleeps at %i Hz with %j', (rate, { unit = 1, gravity = G, ...options }) => {
    const sim = simulation({ gravity: [0, -gravity, 0] });
    addFloor(sim, { pose: at(options.far ?? 0, -unit, 0) }, unit);
    const boxes = addStack(sim, { unit, ...options });
    const starts = boxes.map((body) => body.position);
    run(sim, 20, rate);
    boxes.forEach(({ position, sleeping }, i) => {
      const expected = { ...starts[i], y: (i + 0.5) * unit };
      expect(vector(position).distanceTo(expected) / unit).toBeLessThan(0.03);
      expect(sleeping).toBe(true);
    });
  });

  it.each([
    [
      'is hit',
      (sim) =>
        sim.addBody({ shape: ball(0.5), mass: 30, pose: at(-2, 5, 0), velocity: [20, 0, 0] }),
    ],
    ['loses its floor', (sim, floor) => sim.remove(floor)],
    ['has its floor moved', (sim, floor) => floor.setPose(at(0, -4, 0))],
    ['loses a box', (sim, floor, boxes) => sim.remove(boxes[3])],
    ['has a box moved', (sim, floor, boxes) => boxes[0].setPose(at(5, 0.5, 0))],
    [
      'is pushed by a kinematic body',
      (sim) =>
        sim.addBody({
          shape: block(0.4),
          type: 'kinematic',
          pose: at(-2, 4.5, 0),
          velocity: [6, 0, 0],
        }),
    ],
  ])('wakes when it %s', (_, disturb) => {
    const sim = simulation();
    const floor = addFloor(sim);
    const boxes = addStack(sim);
    run(sim, 2);
    expect(boxes[9].sleeping).toBe(true);
    disturb(sim, floor, boxes);
    run(sim, 2);
    expect(boxes[9].position.y).toBeLessThan(8.6);
  });

  it('holds a box a hundred times heavier', () => {
    const sim = simulation();
    addFloor(sim);
    addStack(sim, { count: 2 });
    const top = sim.addBody({ shape: block(0.5), mass: 100, pose: at(0, 2.6, 0) });
    run(sim, 5);
    expect(vector(top.position).distanceTo({ x: 0, y: 2.5, z: 0 })).toBeLessThan(0.02);
    expect(top.sleeping).toBe(true);
  });
});

describe('a jumble of every shape', () => {
  it.each([
    [1, 0],
    [2, 0.5],
    [3, 1],
  ])('keeps its momentum in space, with seed %i and restitution %f', (seed, restitution) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const bodies = addJumble(sim, seed, { restitution, mass: 1 });
    const start = totalsOf(bodies);
    let impacts = 0;
    let { energy } = start;
    run(sim, 1.5, 60, () => {
      const now = totalsOf(bodies);
      expect(now.energy).toBeLessThan(energy * 1.001);
      energy = Math.min(energy, now.energy);
      impacts += sim.impacts.length;
    });
    const end = totalsOf(bodies);
    expect(impacts).toBeGreaterThan(4);
    expect(end.momentum.distanceTo(start.momentum)).toBeLessThan(1e-10);
    // Each body has about 4 about the origin.
    expect(end.angular.distanceTo(start.angular)).toBeLessThan(0.05);
  });

  it.each([
    [4, 0],
    [5, 0.6],
  ])('never gains energy as it lands, with seed %i and restitution %f', (seed, restitution) => {
    const sim = simulation();
    addFloor(sim);
    const bodies = addJumble(sim, seed, { restitution, mass: 1 });
    let least = totalsOf(bodies, G).energy;
    run(sim, 5, 60, () => {
      const { energy } = totalsOf(bodies, G);
      expect(energy).toBeLessThan(least * 1.005);
      least = Math.min(least, energy);
    });
    for (const body of bodies) expect(body.position.y).toBeGreaterThan(-0.01);
  });

  it('gives the same bits whatever ran before', () => {
    const outcome = (seed) => {
      const sim = simulation();
      addFloor(sim, {
        shape: triangleMesh(meshes.box({ size: 20, centre: [0, -10, 0] })),
        pose: null,
      });
      const bodies = addJumble(sim, seed);
      run(sim, 1);
      return bodies.map((body) => [body.position, body.rotation, body.velocity]);
    };
    const [first, other, again] = [7, 8, 7].map(outcome);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('gives the same bits side by side, whatever the broad phase', () => {
    const sims = ['bvh', 'bvh', 'grid', 'sweep-and-prune'].map((broadPhase) =>
      simulation({ broadPhase }),
    );
    const scenes = sims.map((sim) => [addFloor(sim), ...addJumble(sim, 6, { restitution: 0.3 })]);
    for (let i = 0; i < 90; i++) for (const sim of sims) sim.step(1 / 60);
    const [first, ...others] = scenes.map((bodies) =>
      bodies.map((body) => [body.position, body.rotation, body.velocity]),
    );
    for (const other of others) expect(other).toEqual(first);
  });
});

it.each(SHAPES.map((shape, i) => [i, shape]))(
  'parts overlapping copies of shape %i without speed',
  (_, make) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const shape = make();
    const [a, b] = [at(0, 0, 0), at(0.05, 0.08, 0.06)].map((pose) =>
      sim.addBody({ shape, pose, restitution: 1 }),
    );
    run(sim, 2);
    expect(totalsOf([a, b]).energy).toBe(0);
    const away = vector(b.position).sub(a.position).setLength(0.02).add(b.position);
    expect(
      intersects(shape, { position: a.position, rotation: a.rotation }, shape, {
        position: away,
        rotation: b.rotation,
      }),
    ).toBe(false);
  },
);
