// What a step leaves out, because a body is in the open or turns about its own axis, must not show.
import { describe, expect, it } from 'vitest';
import { Simulation } from '../../src/dynamics/index.ts';
import { box, capsule, compound, cylinder, sphere, triangleMesh } from '../../src/index.ts';
import { grid, LYING } from '../support/contacts.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const RADIUS = 0.25;
const ball = sphere({ radius: RADIUS });
const FLOORS = {
  'a box': () => ({ shape: box({ halfExtents: [20, 1, 20] }), pose: { position: [0, -1, 0] } }),
  'a mesh': () => ({ shape: triangleMesh(grid(6)), pose: { scale: 10 } }),
};
const ROLLERS = {
  'a ball': ball,
  'a ball in a compound': compound({ children: [{ shape: ball }] }),
  'a capsule': capsule({ radius: RADIUS, halfHeight: 0.3 }),
  'a wheel in a compound': compound({
    children: [
      { shape: cylinder({ radius: RADIUS, halfHeight: 0.3 }) },
      { shape: box({ halfExtents: [0.05, 0.5, 0.05] }) },
    ],
  }),
};

describe.each(Object.keys(FLOORS))('on %s', (floor) => {
  it.each(Object.keys(ROLLERS).flatMap((name) => [0.1, 1, 5].map((speed) => [name, speed])))(
    '%s rolls level at %f m/s',
    (name, speed) => {
      const sim = new Simulation();
      sim.addBody({ ...FLOORS[floor](), type: 'fixed' });
      const body = sim.addBody({
        shape: ROLLERS[name],
        pose: { position: [0, RADIUS, 0], rotation: LYING },
        velocity: [0, 0, speed],
        angularVelocity: [speed / RADIUS, 0, 0],
      });
      for (let step = 0; step < 120; step++) {
        sim.step(1 / 60);
        expect(Math.abs(body.position.y - RADIUS)).toBeLessThan(2e-4);
      }
      expect(body.velocity.z / speed).toBeCloseTo(1, 2);
      sim.dispose();
    },
  );
});

it.each([1, 2, 3])('what flies about a hall with thin walls stays in it, seed %i', (seed) => {
  const random = seeded(seed);
  const sim = new Simulation();
  const hall = triangleMesh({
    ...meshes.flip(meshes.box({ size: 20, segments: 3 })),
    solid: false,
  });
  sim.addBody({ shape: hall, type: 'fixed' });
  const shapes = [
    box({ halfExtents: [0.3, 0.05, 0.1] }),
    capsule({ radius: 0.05, halfHeight: 0.3 }),
  ];
  const bodies = Array.from({ length: 8 }, (_, i) =>
    sim.addBody({
      shape: shapes[i % 2],
      pose: { position: [2 * i - 7, 0, 0], rotation: random.quaternion() },
      angularVelocity: random.point(30),
      restitution: 0.6,
    }),
  );
  for (let step = 0; step < 120; step++) {
    // A sudden blow outruns the room that was measured for a slow fall.
    if (step % 15 === 10) bodies[step % 8].applyImpulse(random.point(200 * bodies[step % 8].mass));
    sim.step(1 / 60);
    for (const { position } of bodies) {
      expect(Math.max(...Object.values(position).map(Math.abs))).toBeLessThan(10);
    }
  }
  sim.dispose();
});
