import { describe, expect, it } from 'vitest';
import { capsule, compound, cone, cylinder, triangleMesh } from '../../src/index.ts';
import { turn } from '../support/contacts.js';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  G,
  inFrameOf,
  run,
  sheet,
  simulation,
  speedOf,
  totalsOf,
  vector,
  WEIGHTLESS,
} from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

describe('forces', () => {
  it.each([1 / 240, 1 / 60, 0.1])('act for one step of %f s', (seconds) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const body = sim.addBody({ shape: ball(0.5), mass: 4 });
    body.applyForce([8, 0, 0], [0, 0.5, 0]);
    body.applyTorque([0, 0, 1]);
    sim.step(seconds);
    sim.step(seconds);
    expectNear(body.velocity.x, 2 * seconds, 1e-9);
    expectNear(body.angularVelocity.z, (-3 / 0.4) * seconds, 1e-6);
  });

  it('turn a body about its centre of mass, wherever its origin is', () => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const body = sim.addBody({
      shape: triangleMesh(meshes.box({ centre: [3, 0, 0] })),
      density: 6,
    });
    body.applyImpulse([0, 2, 0], [3.5, 0, 0]);
    run(sim, 1);
    expectNear(body.angularVelocity.z, 1, 1e-6);
    expect(inFrameOf(body, { x: 3, y: 1 / 3, z: 0 }).distanceTo({ x: 3, y: 0, z: 0 })).toBeLessThan(
      1e-9,
    );
  });

  it('wake a sleeper, which slides once they exceed its friction', () => {
    const sim = simulation();
    addFloor(sim);
    const body = sim.addBody({ shape: block(0.5, 0.1, 0.5), mass: 2, pose: at(0, 0.1, 0) });
    run(sim, 1);
    expect(body.sleeping).toBe(true);
    run(sim, 1, 60, () => body.applyForce([0.98 * G, 0, 0]));
    expect(Math.abs(body.position.x)).toBeLessThan(1e-4);
    run(sim, 1, 60, () => body.applyForce([2 * G, 0, 0]));
    expectNear(body.velocity.x, G / 2, 0.02);
  });
});

describe('rolling down a slope', () => {
  const ROLLERS = {
    ball: [() => ({ shape: ball(0.2), pose: at(0, 0.2, 0) }), 5 / 7],
    cylinder: [
      () => ({
        shape: cylinder({ radius: 0.2, halfHeight: 0.3 }),
        pose: { position: [0, 0.2, 0], rotation: turn([1, 0, 0], Math.PI / 2) },
      }),
      2 / 3,
    ],
  };
  const FLOORS = {
    box: () => ({}),
    mesh: () => ({
      shape: triangleMesh(sheet(20, 4, (u, v) => [40 * u - 5, 0, 10 * v - 5.3])),
      pose: null,
    }),
  };

  it.each(Object.keys(ROLLERS).flatMap((one) => Object.keys(FLOORS).map((floor) => [one, floor])))(
    'speeds up a %s on a %s as its inertia allows',
    (roller, floor) => {
      const sim = simulation({ gravity: [G * Math.sin(0.3), -G * Math.cos(0.3), 0] });
      addFloor(sim, FLOORS[floor]());
      const [options, share] = ROLLERS[roller];
      const body = sim.addBody(options());
      run(sim, 3);
      expectNear(body.velocity.x, 3 * share * G * Math.sin(0.3));
    },
  );
});

it.each([
  ['coin', () => cylinder({ radius: 0.3, halfHeight: 0.03 }), [0.03]],
  ['cone', () => cone({ radius: 0.3, halfHeight: 0.4 }), [0.4, 0.1405]],
  ['capsule', () => capsule({ radius: 0.2, halfHeight: 0.4 }), [0.2]],
  ['die', () => block(0.008), [0.008]],
  [
    'raft',
    () =>
      compound({
        children: [-0.3, 0.3].map((x) => ({ shape: block(0.2, 0.02, 0.5), pose: at(x, 0, 0) })),
      }),
    [0.02],
  ],
])('lays a dropped %s to rest', (_, shape, heights) => {
  for (const seed of [1, 2]) {
    const sim = simulation();
    addFloor(sim);
    const pose = { position: [0, 1.5, 0], rotation: seeded(seed).quaternion() };
    const body = sim.addBody({ shape: shape(), pose, restitution: 0.4 * (seed % 2) });
    run(sim, 5);
    expect(body.sleeping).toBe(true);
    expect(Math.min(...heights.map((y) => Math.abs(body.position.y / y - 1)))).toBeLessThan(0.02);
  }
});

it('never turns a body whose rotation is locked', () => {
  const sim = simulation();
  addFloor(sim);
  const pose = { position: [0, 2, 0], rotation: turn([0, 0, 1], 0.3) };
  const body = sim.addBody({
    shape: block(0.5),
    pose,
    lockRotation: true,
    angularVelocity: [1, 2, 3],
  });
  const { rotation } = body;
  body.applyImpulse([1, 0, 0], [0, 2.5, 0]);
  run(sim, 3);
  expect(body.rotation).toEqual(rotation);
  expectNear(body.position.y, (Math.cos(0.3) + Math.sin(0.3)) / 2);
});

it('scales the mass and the shape with the pose', () => {
  const sim = simulation();
  addFloor(sim);
  const body = sim.addBody({
    shape: block(0.5),
    pose: { position: [0, 1, 0], scale: [3, 0.5, 2] },
  });
  run(sim, 2);
  expectNear(body.mass, 3, 1e-12);
  expectNear(body.position.y, 0.25);
});

it('lets bodies whose groups do not meet pass through each other', () => {
  const sim = simulation();
  addFloor(sim, { group: 2 });
  const [ghost, solid] = [1, 3].map((mask) =>
    sim.addBody({ shape: ball(0.5), pose: at(mask * 2, 1, 0), mask }),
  );
  run(sim, 1);
  expectNear(ghost.position.y, 1 - G / 2, 1e-9);
  expectNear(solid.position.y, 0.5);
});

it('keeps its world in step, for queries', () => {
  const sim = simulation();
  addFloor(sim);
  const body = sim.addBody({ shape: ball(0.5), pose: at(0, 3, 0) });
  run(sim, 2);
  const hit = sim.world.castRay({ origin: [0, 5, 0], direction: [0, -1, 0] });
  expect(hit.collider.data).toBe(body);
  expectNear(hit.distance, 4);
});

describe('a kinematic body', () => {
  it.each(['velocity', 'pose'])('carries a box when moved by its %s', (means) => {
    const sim = simulation();
    const lift = sim.addBody({ shape: block(3, 0.1, 3), type: 'kinematic' });
    const body = sim.addBody({ shape: block(0.5, 0.1, 0.5), pose: at(0, 0.2, 0) });
    run(sim, 1);
    if (means === 'velocity') lift.setVelocity([1, 0.5, 0]);
    for (let i = 1; i <= 120; i++) {
      if (means === 'pose') lift.setPose(at(i / 60, i / 120, 0));
      sim.step(1 / 60);
    }
    expect(vector(lift.position).distanceTo({ x: 2, y: 1, z: 0 })).toBeLessThan(1e-9);
    expect(vector(body.velocity).distanceTo({ x: 1, y: 0.5, z: 0 })).toBeLessThan(1e-3);
    expectNear(body.position.y, 1.2);
  });

  it('takes a box once round as a turntable, within 2% of the radius', () => {
    const sim = simulation();
    const table = sim.addBody({
      shape: block(3, 0.1, 3),
      type: 'kinematic',
      angularVelocity: [0, 1, 0],
    });
    const body = sim.addBody({
      shape: block(0.2),
      pose: at(2, 0.3, 0),
      velocity: [0, 0, -2],
      angularVelocity: [0, 1, 0],
    });
    run(sim, 2 * Math.PI);
    expect(inFrameOf(table, body.position).distanceTo({ x: 2, y: 0.3, z: 0 })).toBeLessThan(0.04);
  });

  it('bats a ball at twice its own speed', () => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const bat = sim.addBody({ shape: block(0.5), type: 'kinematic', velocity: [3, 0, 0] });
    const body = sim.addBody({ shape: ball(0.1), pose: at(2, 0, 0), restitution: 1 });
    run(sim, 1);
    expect(bat.velocity.x).toBe(3);
    expectNear(body.velocity.x, 6);
  });
});

describe('a hinge', () => {
  it.each([1, -10, 100])('stops a door that swings at %f rad/s at its limit', (spin) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const door = sim.addBody({
      shape: block(0.5, 1, 0.03),
      pose: at(0.5, 0, 0),
      velocity: [0, 0, -spin / 2],
      angularVelocity: [0, spin, 0],
    });
    const hinge = sim.addHinge({ a: door, anchor: [0, 0, 0], axis: [0, 1, 0], limits: [-0.3, 1] });
    run(sim, 2, 60, () => expect(Math.abs(hinge.angle - 0.35)).toBeLessThan(0.655));
    expect(hinge.angle).toBeCloseTo(spin > 0 ? 1 : -0.3, 3);
  });

  it.each([
    [2, 1],
    [10, 1],
    [6, 30],
  ])('joins %i links, the last of mass %f, without gaps or new energy', (count, mass) => {
    const sim = simulation();
    const links = [];
    for (let i = 0; i < count; i++) {
      const a = sim.addBody({
        shape: block(0.24, 0.03, 0.03),
        mass: i === count - 1 ? mass : 1,
        pose: at(0.25 + i / 2, 0, 0),
        mask: 0,
      });
      sim.addHinge({ a, b: links.at(-1), anchor: [i / 2, 0, 0], axis: [0, 0, 1] });
      links.push(a);
    }
    run(sim, 3, 60, () => {
      expect(totalsOf(links, G).energy).toBeLessThan(1e-3);
      expectNear(inFrameOf(links[0], { x: 0, y: 0, z: 0 }).x, -0.25);
      expectNear(vector(links[0].position).length(), 0.25);
    });
  });

  it('keeps the momenta of two bodies in space', () => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const a = sim.addBody({ shape: block(0.5, 0.1, 0.3), mass: 1, angularVelocity: [2, 1, 3] });
    const b = sim.addBody({ shape: ball(0.3), mass: 5, pose: at(1, 0, 0), velocity: [0, 1, 0] });
    sim.addHinge({ a, b, anchor: [0.6, 0, 0], axis: [0, 1, 1] });
    const before = totalsOf([a, b]);
    run(sim, 3);
    const after = totalsOf([a, b]);
    expect(after.momentum.distanceTo(before.momentum)).toBeLessThan(1e-9);
    expect(after.angular.distanceTo(before.angular)).toBeLessThan(1e-3 * before.angular.length());
  });

  it.each(['hinge', 'post'])('lets a sleeper fall when the %s is removed', (which) => {
    const sim = simulation();
    const post = sim.addBody({ shape: block(0.1), type: 'fixed' });
    const sign = sim.addBody({ shape: block(0.3), pose: at(0, -1, 0) });
    const hinge = sim.addHinge({ a: sign, b: post, anchor: [0, 0, 0], axis: [1, 0, 0] });
    run(sim, 1);
    expect(sign.sleeping).toBe(true);
    sim.remove({ hinge, post }[which]);
    run(sim, 1);
    expectNear(speedOf(sign), G, 1e-9);
  });
});

it('gives a body in a reused slot nothing of the one removed', () => {
  const sim = simulation();
  addFloor(sim);
  const old = sim.addBody({ shape: block(0.5), mass: 1000, pose: at(0, 0.5, 0) });
  run(sim, 0.2);
  sim.remove(old);
  const body = sim.addBody({ shape: ball(0.1), pose: at(0, 9, 0) });
  run(sim, 1);
  expectNear(body.position.y, 9 - G / 2, 1e-9);
  expectNear(old.position.y, 0.5);
});

describe('ignorePair', () => {
  it('lets a sleeping body fall through what it rested on', () => {
    const scene = simulation();
    const floor = scene.addBody({ shape: block(5, 1, 5), type: 'fixed', pose: at(0, -1, 0) });
    const crate = scene.addBody({ shape: block(0.5, 0.5, 0.5), pose: at(0, 0.5, 0) });
    for (let i = 0; i < 120; i++) scene.step(1 / 60);
    expect(crate.sleeping).toBe(true);
    scene.world.ignorePair(crate.collider, floor.collider);
    for (let i = 0; i < 60; i++) scene.step(1 / 60);
    expect(crate.velocity.y).toBeCloseTo(-G, 6);
  });
});
