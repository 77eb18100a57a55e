// An island's motion depends on that island alone, bit for bit.
import { expect, it } from 'vitest';
import { box, capsule, triangleMesh } from '../../src/index.ts';
import { addFloor, at, ball, block, simulation } from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const SHAPES = [
  block(0.3),
  ball(0.25),
  capsule({ radius: 0.15, halfHeight: 0.2 }),
  triangleMesh(meshes.torus({ radius: 0.3, tube: 0.1, segments: 6, sides: 3 })),
];

/** A heap that gains and loses bodies and joints, and is pushed. Each call is one frame's changes. */
function heap(sim, seed, x, pace) {
  const random = seeded(seed);
  const bodies = [];
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const change = () => {
    if (random.between(0, 1) > pace) return;
    if (bodies.length > 5) sim.remove(bodies.splice(random.integer(0, 5), 1)[0]);
    const [dx, , dz] = random.point(0.4);
    const pose = { position: [x + dx, 1.5, dz], rotation: random.quaternion() };
    const a = sim.addBody({ shape: pick(SHAPES), pose, velocity: [0, -4, 0], data: seed });
    const b = pick([undefined, bodies.at(-1)]);
    if (b) sim.addBallJoint({ a, b, anchor: pose.position });
    bodies.push(a);
    pick(bodies).push({ velocity: [1, 0, 0], maxForce: 1 });
  };
  const state = () => [
    bodies.map((body) => [body.position, body.rotation, body.velocity, body.sleeping]),
    [sim.began, sim.ended, sim.impacts].map(
      (list) => list.filter(({ b }) => b.data === seed).length,
    ),
  ];
  return { change, state };
}

it.each([1, 2, 3])(
  'bodies and joints that come and go far away change no bit (seed %i)',
  (seed) => {
    const [alone, busy] = [0, 0.5].map((pace) => {
      const sim = simulation();
      addFloor(sim);
      const [near, far] = [heap(sim, seed, 0, 0.12), heap(sim, 100 + seed, 150, pace)];
      return Array.from({ length: 150 }, () => {
        far.change();
        near.change();
        sim.step(1 / 60);
        far.change();
        return near.state();
      });
    });
    busy.forEach((state, frame) => expect(state, `frame ${frame}`).toEqual(alone[frame]));
  },
);

it('a heap that has slept wakes the same, whether or not something else kept moving', () => {
  const [alone, busy] = [0, 1].map((speed) => {
    const sim = simulation();
    addFloor(sim);
    sim.addBody({ shape: ball(1), type: 'kinematic', pose: at(99, 9, 0), velocity: [speed, 0, 0] });
    const crates = [0, 1, 2].map((i) =>
      sim.addBody({ shape: block(0.3), pose: at(0.62 * i, 0.4 + i, 0.1 * i) }),
    );
    for (let i = 0; i < 150; i++) sim.step(1 / 60);
    expect(crates.every(({ sleeping }) => sleeping)).toBe(true);
    crates[0].setVelocity([3, 0, 0]);
    for (let i = 0; i < 30; i++) sim.step(1 / 60);
    return crates.map(({ position, rotation }) => [position, rotation]);
  });
  expect(busy).toEqual(alone);
});

it('a snapshot outlasts the coming and going of many bodies', () => {
  const sim = simulation();
  addFloor(sim);
  const churn = (count) => {
    for (let i = 0; i < count; i++) sim.remove(sim.addBody({ shape: ball(1), pose: at(50, 1, 0) }));
  };
  churn(1);
  const [a, b] = [1, 2].map((y) => sim.addBody({ shape: block(0.3), pose: at(0.2 * y, y, 0) }));
  const hinge = sim.addHinge({ a, b, anchor: [0, 1.5, 0], axis: [0, 0, 1] });
  const snapshot = sim.snapshot();
  const [calm, churned, again] = [0, 3, 0].map((count) => {
    sim.restore(snapshot);
    for (let i = 0; i < 60; i++) {
      churn(count);
      sim.step(1 / 60);
    }
    return [a.position, b.position, hinge.angle];
  });
  expect([churned, again]).toEqual([calm, calm]);
});

it('a blade too fast to follow does not carry a ball along the normal of some earlier hit', () => {
  function strike(spin, position) {
    const sim = simulation({ gravity: [0, 0, 0] });
    const shape = box({ halfExtents: [1, 0.1, 0.1] });
    sim.addBody({ shape, type: 'kinematic', angularVelocity: [0, 0, spin] });
    const struck = sim.addBody({ shape: ball(0.1), pose: { position } });
    sim.step(1 / 60);
    return struck.position;
  }
  for (const side of [1, -1]) {
    for (const spin of [20, 60, 300]) strike(spin, [0.7 * side, 0.5 * side, 0]);
    // It passes 0.05 under the ball.
    expect(strike(1e6, [0, 0.5, 0.25])).toEqual({ x: 0, y: 0.5, z: 0.25 });
  }
});
