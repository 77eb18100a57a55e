import { describe, expect, it } from 'vitest';
import { halfSpace, triangleMesh } from '../../src/index.ts';
import { turn } from '../support/contacts.js';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  G,
  RATES,
  run,
  simulation,
  speedOf,
  totalsOf,
  vector,
  WEIGHTLESS,
} from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const ELASTIC = { restitution: 1, friction: 0 };

describe.each(RATES)('at %i steps a second', (rate) => {
  it('falls freely', () => {
    const sim = simulation();
    const body = sim.addBody({ shape: ball(1), velocity: [1, 2, 0] });
    run(sim, 1, rate);
    expect(body.position.y).toBeCloseTo(2 - G / 2, 10);
    expect(body.velocity.y).toBeCloseTo(2 - G, 10);
  });

  it.each([0.5, 5, 80])('swaps momentum head on at %f m/s', (speed) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const a = sim.addBody({ shape: ball(0.5), mass: 1, velocity: [speed, 0, 0], ...ELASTIC });
    const b = sim.addBody({ shape: block(0.5), mass: 3, pose: at(1.37, 0, 0), ...ELASTIC });
    run(sim, 1, rate);
    expectNear(a.velocity.x, -speed / 2);
    expectNear(b.velocity.x, speed / 2);
    expectNear(b.position.x - 1.37, (speed - 0.37) / 2);
  });

  it.each([1, 7, 200])('deflects balls in a glancing blow at %f m/s', (speed) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const a = sim.addBody({ shape: ball(0.5), velocity: [speed, 0, 0], ...ELASTIC });
    const b = sim.addBody({ shape: ball(0.5), pose: at(1.43, 0.8, 0), ...ELASTIC });
    run(sim, 1, rate);
    expectNear(b.velocity.x, speed * 0.36, 0.01);
    expectNear(b.velocity.y, speed * 0.48, 0.01);
    expectNear(totalsOf([a, b]).energy, (a.mass * speed ** 2) / 2, 1e-6);
  });

  it.each([2, 30])('spins a rod that is hit off centre at %f m/s, and reports it', (speed) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const a = sim.addBody({
      shape: ball(0.1),
      mass: 1,
      pose: at(-1.013, 0.7, 0),
      velocity: [speed, 0, 0],
      ...ELASTIC,
    });
    const b = sim.addBody({ shape: block(0.1, 1, 0.1), mass: 4, ...ELASTIC });
    const inertia = (4 * (1 + 0.01)) / 3;
    const impulse = (2 * speed) / (1 + 1 / 4 + 0.49 / inertia);
    while (sim.impacts.length === 0 && a.position.x < 0) sim.step(1 / rate);
    expectNear(b.velocity.x, impulse / 4);
    expectNear(b.angularVelocity.z, (-0.7 * impulse) / inertia);
    const [impact, ...others] = sim.impacts;
    expect([impact.a === a, impact.b === b, others]).toEqual([true, true, []]);
    expectNear(impact.impulse, impulse);
    expect(vector(impact.normal).distanceTo({ x: 1, y: 0, z: 0 })).toBeLessThan(1e-6);
    expect(vector(impact.point).distanceTo({ x: -0.1, y: 0.7, z: 0 })).toBeLessThan(1e-3);
    expect(vector(impact.offsetA).distanceTo({ x: 0.1, y: 0, z: 0 })).toBeLessThan(1e-3);
    expect(vector(impact.offsetB).distanceTo({ x: -0.1, y: 0.7, z: 0 })).toBeLessThan(1e-3);
  });

  it.each([
    ['a ball', () => ball(0.25), 0.25, 2, 0.8],
    ['a pea', () => ball(0.005), 0.005, 1.3, 0.5],
    ['a box', () => block(0.5), 0.5, 3, 0.6],
    ['an elastic ball', () => ball(0.5), 0.5, 0.3, 1],
  ])('bounces %s to e^2 of its height', (_, shape, half, height, restitution) => {
    const sim = simulation();
    addFloor(sim, { restitution });
    const body = sim.addBody({ shape: shape(), pose: at(0, half + height, 0), restitution });
    for (let bounce = 1; bounce <= 2; bounce++) {
      do sim.step(1 / rate);
      while (sim.impacts.length === 0 && !body.sleeping);
      const apex = body.position.y - half + body.velocity.y ** 2 / (2 * G);
      expectNear(apex, height * restitution ** (2 * bounce));
    }
  });

  it.each([
    ['a box', 0, 5, () => ({})],
    ['a box, diagonally', 0.7, 3, () => ({})],
    ['a box, quickly', 0.3, 25, () => ({})],
    ['a half-space', 2, 2, () => ({ shape: halfSpace(), pose: null })],
    [
      'a mesh',
      1,
      4,
      () => ({
        shape: triangleMesh(meshes.box({ size: 20, centre: [0, -10, 0], segments: 12 })),
        pose: null,
      }),
    ],
  ])('slides v^2 / 2 mu g on %s', (_, heading, speed, floor) => {
    const sim = simulation();
    addFloor(sim, { friction: 0.4, ...floor() });
    const velocity = [speed * Math.cos(heading), 0, speed * Math.sin(heading)];
    const body = sim.addBody({
      shape: block(0.5, 0.25, 0.5),
      pose: at(0, 0.25, 0),
      velocity,
      friction: 0.4,
    });
    run(sim, speed / (0.4 * G) + 0.2, rate);
    expectNear(Math.hypot(body.position.x, body.position.z), speed ** 2 / (0.8 * G));
    expect(Math.atan2(body.position.z, body.position.x)).toBeCloseTo(heading, 2);
  });

  it.each([0.2, 0.7])('starts to slide where the slope is %f', (friction) => {
    const [held, slid] = [0.99, 1.01].map((share) => {
      const sim = simulation();
      const angle = Math.atan(share * friction);
      const rotation = turn([0, 0, 1], angle);
      addFloor(sim, { shape: halfSpace(), pose: { rotation }, friction });
      const position = [-0.25 * Math.sin(angle), 0.25 * Math.cos(angle), 0];
      const body = sim.addBody({
        shape: block(0.5, 0.25, 0.5),
        pose: { position, rotation },
        friction,
      });
      run(sim, 2, rate);
      const expected = 2 * G * (Math.sin(angle) - friction * Math.cos(angle));
      return {
        moved: Math.hypot(body.position.x - position[0], body.position.y - position[1]),
        expected,
      };
    });
    expect(held.moved).toBeLessThan(1e-4);
    expectNear(slid.moved, slid.expected, 0.02);
  });

  it('rolls at five sevenths of its speed', () => {
    const sim = simulation();
    addFloor(sim);
    const body = sim.addBody({ shape: ball(0.1), pose: at(0, 0.1, 0), velocity: [7, 0, 0] });
    run(sim, 2, rate);
    expectNear(body.velocity.x, 5);
    expect(body.position.y).toBeCloseTo(0.1, 3);
  });

  it.each([
    [4, 0],
    [0, 0.5],
    [1, 2],
    [900, 0],
  ])('reaches terminal velocity with drags %f and %f', (linearDrag, quadraticDrag) => {
    const sim = simulation();
    const body = sim.addBody({ shape: ball(0.1), mass: 2, linearDrag, quadraticDrag });
    run(sim, 6, rate);
    expectNear((linearDrag + quadraticDrag * speedOf(body)) * speedOf(body), 2 * G);
  });

  it.each([0.1, 1.5])('keeps the period and amplitude of a pendulum from %f rad', (amplitude) => {
    const sim = simulation();
    const bob = sim.addBody({
      shape: ball(0.05),
      pose: at(Math.sin(amplitude), -Math.cos(amplitude), 0),
    });
    const hinge = sim.addHinge({ a: bob, anchor: [0, 0, 0], axis: [0, 0, 1] });
    const crossings = [];
    let last = bob.position.x;
    run(sim, 20, rate, (time) => {
      const { x } = bob.position;
      if (last > 0 && x <= 0) crossings.push(time - x / (x - last) / rate);
      last = x;
    });
    // The arithmetic-geometric mean gives the period at any amplitude.
    let [p, q] = [1, Math.cos(amplitude / 2)];
    for (let i = 0; i < 6; i++) [p, q] = [(p + q) / 2, Math.sqrt(p * q)];
    expectNear(crossings.at(-1) - crossings.at(-2), (2 * Math.PI * Math.sqrt(1.001 / G)) / p);
    expectNear(totalsOf([bob], G).energy / (bob.mass * G) + 1, 1 - Math.cos(amplitude));
    expect(hinge.angle + amplitude).toBeCloseTo(Math.atan2(bob.position.x, -bob.position.y), 5);
  });

  it('keeps the angular momentum and energy of a tumbling body, which flips', () => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const shape = triangleMesh(
      meshes.merge(
        meshes.box({ centre: [3, 0, 0] }),
        meshes.box({ centre: [5, 1, 0] }),
        meshes.box({ centre: [3, 1.5, 2] }),
      ),
    );
    const body = sim.addBody({ shape, angularVelocity: [3, 20, 1] });
    const before = totalsOf([body]);
    run(sim, 10, rate);
    const after = totalsOf([body]);
    expectNear(after.energy, before.energy, 1e-8);
    expect(after.angular.distanceTo(before.angular) / before.angular.length()).toBeLessThan(1e-8);
    expect(vector(body.angularVelocity).distanceTo({ x: 3, y: 20, z: 1 })).toBeGreaterThan(0.1);
  });
});

it("passes a blow along Newton's cradle", () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const balls = [-1.5, 0, 1, 2, 3].map((x) =>
    sim.addBody({ shape: ball(0.5), pose: at(x, 0, 0), ...ELASTIC }),
  );
  balls[0].setVelocity([2, 0, 0]);
  run(sim, 1);
  balls.forEach((body, i) => expect(body.velocity.x).toBeCloseTo(i === 4 ? 2 : 0, 6));
});

it.each([
  [1, 0],
  [0.5, 0.5],
  [0, 0.8],
])(
  'keeps the momenta of spinning boxes, with restitution %f and friction %f',
  (restitution, friction) => {
    const random = seeded(3);
    for (const speed of [1, 3, 10, 30, 30, 30]) {
      const sim = simulation({ gravity: WEIGHTLESS });
      const add = (position, options) =>
        sim.addBody({
          pose: { position, rotation: random.quaternion() },
          restitution,
          friction,
          ...options,
        });
      const bodies = [
        add([-2, 0.3, 0.1], {
          shape: block(0.3, 0.2, 0.5),
          mass: 1,
          velocity: [speed, 0, 0],
          angularVelocity: random.point(speed),
        }),
        add([0, 0, 0], { shape: block(0.2, 0.8, 0.4), mass: 3 }),
      ];
      const before = totalsOf(bodies);
      run(sim, 4 / speed);
      const after = totalsOf(bodies);
      expect(speedOf(bodies[1])).toBeGreaterThan(speed / 100);
      expect(after.momentum.distanceTo(before.momentum)).toBeLessThan(1e-10);
      expect(after.angular.distanceTo(before.angular)).toBeLessThan(0.02 * before.angular.length());
      expect(after.energy).toBeLessThan(1.001 * before.energy);
      if (friction === 0) expectNear(after.energy, before.energy);
    }
  },
);
