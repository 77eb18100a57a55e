// A body slides into a slot that fits it exactly, and stops at one that does not.
import { describe, expect, it } from 'vitest';
import { compound, contacts, convexHull, cylinder, triangleMesh } from '../../src/index.ts';
import { at, block, G, run, simulation, vector, WEIGHTLESS } from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { subtract } from '../support/vectors.js';

const size = [0.6, 0.72, 0.56];
const rounded = (mesh) => triangleMesh(meshes.toFloat32(mesh));
const boxOf = ({ size, centre = [0, 0, 0] }) => ({
  shape: block(...size.map((length) => length / 2)),
  pose: at(...centre),
});

const CABINETS = {
  box: boxOf({ size }).shape,
  'float32 mesh': rounded(meshes.box({ size })),
  'float32 hull': convexHull({ points: meshes.toFloat32(meshes.box({ size })).positions }),
};

/** A floor, two sides and a worktop. The mouth is at z = 1, and the back at z = 3. */
const partsOf = (play) => [
  { size: [6, 1, 8], centre: [0, -0.86, 0] },
  { size: [0.6, 0.72, 2], centre: [-0.6 - play, 0, 2] },
  { size: [0.6, 0.72, 2], centre: [0.6 + play, 0, 2] },
  { size: [1.8, 0.2, 2], centre: [0, 0.46 + Math.max(play, 0), 2] },
  { size: [1.8, 1, 0.2], centre: [0, 0, 3.1] },
];

const whole = (shape) => [{ shape, pose: at(0, 0, 0) }];
const SLOTS = {
  boxes: (parts) => parts.map(boxOf),
  'a compound': (parts) => whole(compound({ children: parts.map(boxOf) })),
  'a float32 mesh': (parts) => whole(rounded(meshes.merge(...parts.map(meshes.box)))),
  'float32 meshes': (parts) => parts.flatMap((part) => whole(rounded(meshes.box(part)))),
};

const UPRIGHT = compose({});
const TURNED = compose({ position: [30, -10, 40], rotation: [0.2, -0.4, 0.3, 0.8] });

/** Returns how far the cabinet ends from a depth in the slot. */
function missOf(slot, shape, { depth, speed, play = 0, frame = UPRIGHT, from = 0.5 }) {
  const turned = (v) => subtract(transformPoint(frame, v), transformPoint(frame, [0, 0, 0]));
  const sim = simulation({ gravity: turned([0, -G, 0]) });
  for (const { shape, pose } of SLOTS[slot](partsOf(play))) {
    sim.addBody({ shape, pose: multiply(frame, compose(pose)), type: 'fixed', friction: 0 });
  }
  const pose = multiply(frame, compose(at(0, 0, from)));
  const cabinet = sim.addBody({ shape, pose, velocity: turned([0, 0, speed]), friction: 0 });
  run(sim, 2.4 / speed + 0.1);
  const [x, y, z] = transformPoint(frame, [0, 0, depth]);
  return vector(cabinet.position).distanceTo({ x, y, z });
}

describe.each(Object.keys(SLOTS))('a slot of %s', (slot) => {
  describe.each(Object.entries(CABINETS))('and a %s', (_, shape) => {
    it.each([1, 15, 45, 70])('that fits takes it to the back at %i m/s', (speed) => {
      for (const frame of [UPRIGHT, TURNED]) {
        expect(missOf(slot, shape, { depth: 2.72, speed, frame })).toBeLessThan(0.003);
      }
    });

    it.each([2e-5, 1e-4, 1e-3])('with %f of play takes it', (play) => {
      expect(missOf(slot, shape, { depth: 2.72, speed: 3, play })).toBeLessThan(0.003);
    });

    it.each([1e-5, 1e-4, 3e-3])('twisted by %f is no deeper than the twist makes it', (twist) => {
      const random = seeded(1);
      for (const wall of SLOTS[slot](partsOf(0))) {
        for (let i = 0; i < 100; i++) {
          const [x, y] = random.point(0.3 * twist);
          const position = [x, y, random.between(0.8, 2.6)];
          const pose = { position, rotation: [...random.point(twist), 1] };
          const found = contacts(wall.shape, wall.pose, shape, pose, { margin: 0.01 }).contacts;
          // No corner has moved by three times the twist.
          for (const { depth } of found) expect(depth).toBeLessThan(3 * twist);
        }
      }
    });

    it('takes it from right at the mouth', () => {
      expect(missOf(slot, shape, { depth: 2.72, speed: 3, from: 0.72 })).toBeLessThan(0.003);
    });

    it('takes it when pushed from rest, against friction', () => {
      const sim = simulation();
      for (const part of SLOTS[slot](partsOf(0))) sim.addBody({ ...part, type: 'fixed' });
      const cabinet = sim.addBody({ shape, pose: at(0, 0, 0.715), mass: 30 });
      run(sim, 1);
      run(sim, 3, 60, () => cabinet.push({ velocity: [0, 0, 1], maxForce: 200 }));
      expect(cabinet.position.z).toBeCloseTo(2.72, 2);
    });

    it.each([1, 15, 45])('that is 2 mm tight each side stops it at %i m/s', (speed) => {
      expect(missOf(slot, shape, { depth: 0.72, speed, play: -0.002 })).toBeLessThan(0.003);
    });
  });

  it('takes a round peg along its axis', () => {
    const peg = cylinder({ radius: 0.3, halfHeight: 0.28 });
    const shape = compound({
      children: [{ shape: peg, pose: { rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] } }],
    });
    const sim = simulation({ gravity: WEIGHTLESS });
    for (const part of SLOTS[slot](partsOf(0))) sim.addBody({ ...part, type: 'fixed' });
    const body = sim.addBody({ shape, velocity: [0, 0, 2], friction: 0 });
    run(sim, 1);
    expect(body.position.z).toBeCloseTo(2, 2);
  });
});

it('a drawer slides into a chest that is free to move, and leaves it be', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const chest = sim.addBody({ ...SLOTS['a compound'](partsOf(0))[0], mass: 10 });
  const drawer = sim.addBody({ shape: CABINETS.box, velocity: [0, 0, 2], mass: 10, friction: 0 });
  run(sim, 1);
  expect(drawer.position.z).toBeCloseTo(2, 3);
  expect(chest.position.z).toBeCloseTo(0, 3);
});
