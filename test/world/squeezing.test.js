import { describe, expect, it } from 'vitest';
import { box, cylinder, halfSpace, sphere, triangleMesh } from '../../src/index.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';
import { BODIES, CASTS, FRAMES, Stage, turn } from './character-stage.js';

const STEP = { stepHeight: 0.3 };
/** The most that an old overlap shrinks in a move, for a box around any of the bodies. */
const EASED = 0.05;
const sheets = (size, centre, segments = 1) =>
  triangleMesh({ ...meshes.box({ size, centre, segments }), solid: false });
const room = sheets([10, 3, 10], [0, 1.5, 0]);
const float32 = (size) => {
  const { positions, indices } = meshes.box({ size });
  return triangleMesh({ positions: Float32Array.from(positions), indices });
};

describe.each(CASTS)('a %s', (_, shape, frame) => {
  it.each([0.02, 0.25])(
    'is pushed to the wall by a door at %s a move, squeezed, and let go',
    (pace) => {
      const stage = new Stage(frame);
      stage.add(room);
      const door = stage.add(box({ halfExtents: [0.5, 1.5, 2] }), [2, 1.5, 0]);
      const player = stage.add(shape, [3, 0.9, 0]);
      const count = Math.round(2.5 / pace);
      for (let i = 0; i <= 2 * count; i++) {
        const face = 5 - Math.abs(i - count) * pace;
        door.setPose(stage.pose([face - 0.5, 1.5, 0]));
        const { x, y, squeezed, grounded } = stage.move(player, [0, -0.02, 0], STEP);
        expect(x).toBeLessThan(4.6501);
        expect(x).toBeGreaterThan(Math.min(face + 0.349, 4.649 - pace));
        expect([y, grounded]).toEqual([expect.closeTo(0.9, 3), true]);
        if (Math.abs(face - 4.3) > 0.01) expect(squeezed).toBe(face > 4.3);
      }
    },
  );

  it('stays on the floor under a lift, and can walk out from under it', () => {
    const stage = new Stage(frame);
    stage.add(room);
    const lift = stage.add(box({ halfExtents: [2, 0.2, 2] }), [0, 2.5, 0]);
    const player = stage.add(shape, [0, 0.9, 0]);
    for (let i = 0; i <= 60; i++) {
      lift.setPose(stage.pose([0, 2.5 - 0.035 * i, 0]));
      const { x, y, z, squeezed } = stage.move(player, [0, -0.02, 0], STEP);
      expect([x, y, z]).toEqual([0, 0.9, 0].map((value) => expect.closeTo(value, 3)));
      expect(squeezed).toBe(i > 14);
    }
    let last = { x: 0 };
    for (let i = 0; i < 30; i++) {
      const now = stage.move(player, [0.1, -0.02, 0], STEP);
      expect(now.x - last.x).toBeGreaterThan(0.099);
      expect(now.x - last.x).toBeLessThan(0.1 + EASED);
      last = now;
    }
    expect([last.y, last.squeezed]).toEqual([expect.closeTo(0.9, 3), false]);
  });

  it('eases out of a door, on the side that it was on, when the wall behind it goes', () => {
    const stage = new Stage(frame);
    stage.add(halfSpace());
    const wall = stage.block([0.36, 0, -2], [1, 3, 2]);
    const door = stage.block([-1, 0, -2], [-0.8, 3, 2]);
    const player = stage.add(shape, [0, 0.9, 0]);
    let last;
    for (let i = 0; i <= 10; i++) {
      door.setPose(stage.pose([0.1 * i - 0.9, 1.5, 0]));
      last = stage.move(player, [0, -0.02, 0]);
    }
    stage.world.remove(wall);
    for (let i = 0; i < 30; i++) {
      const now = stage.move(player, [0, -0.02, 0]);
      expect(Math.hypot(now.x - last.x, now.y - 0.9, now.z)).toBeLessThan(EASED);
      expect(now.squeezed).toBe(now.x < 0.5499);
      last = now;
    }
    expect(last.x).toBeCloseTo(0.55, 3);
  });

  it('is not lifted through the ceiling, nor dropped through the lift', () => {
    const stage = new Stage(frame);
    stage.add(room);
    const lift = stage.add(box({ halfExtents: [2, 0.05, 2] }), [0, 0.05, 0]);
    const player = stage.add(shape, [0, 1, 0]);
    for (let i = 0; i <= 60; i++) {
      const top = 2.8 - 0.09 * Math.abs(i - 30);
      lift.setPose(stage.pose([0, top - 0.05, 0]));
      const { y, squeezed } = stage.move(player, [0, -0.02, 0]);
      expect([y, squeezed]).toEqual([expect.closeTo(Math.min(top + 0.9, 2.1), 3), top > 1.2]);
    }
  });

  it('stays in a duct of one mesh that is too low or too narrow for it', () => {
    for (const size of [
      [20, 1.7, 2],
      [20, 3, 0.6],
    ]) {
      const stage = new Stage(frame);
      stage.add(sheets(size, [0, size[1] / 2, 0]));
      const { x, y, z, squeezed, grounded } = stage.move(
        stage.add(shape, [0, 0.9, 0]),
        [0, -0.1, 0.1],
        {},
        3,
      );
      expect([x, y, z]).toEqual([0, 0.9, 0].map((value) => expect.closeTo(value, 3)));
      expect([squeezed, grounded]).toEqual([true, true]);
    }
  });

  it('backs out of a floor and two walls at once', () => {
    const stage = new Stage(frame);
    stage.add(room);
    const { x, y, z, squeezed } = stage.move(stage.add(shape, [4.8, 0.7, -4.7]), [0, 0, 0]);
    expect([x, y, z, squeezed]).toEqual([
      ...[4.65, 0.9, -4.65].map((v) => expect.closeTo(v, 3)),
      false,
    ]);
  });

  it.each([
    ['boxes', box({ halfExtents: [0.35, 0.9, 0.35] })],
    ['float32 meshes', float32([0.7000001, 1.8, 0.7])],
  ])('goes in and out between %s that it fits exactly', (_, neighbour) => {
    for (const hasFloor of [false, true]) {
      const stage = new Stage(frame);
      if (hasFloor) stage.add(halfSpace());
      for (const x of [-0.7, 0.7]) stage.add(neighbour, [x, 0.9, 0]);
      const mover = stage.add(shape, [0, 0.9, 2]);
      for (const [stride, count, end] of [
        [-2, 1, 0],
        [0.1, 20, 2],
        [-0.05, 80, -2],
        [2, 1, 0],
      ]) {
        const { x, z, squeezed } = stage.move(mover, [0, hasFloor ? -0.02 : 0, stride], {}, count);
        expect([x, z, squeezed]).toEqual([expect.closeTo(0, 3), expect.closeTo(end, 3), false]);
      }
      expect(stage.move(mover, [0.3, 0, 0]).x).toBeCloseTo(0, 3);
    }
  });
});

describe('whatever squeezes it', () => {
  const cell = sheets([4, 2.5, 4], [0, 1.25, 0], 3);
  const angle = meshes.merge(
    meshes.box({ size: [2, 0.3, 2] }),
    meshes.box({ size: [0.3, 2, 2], centre: [1, 1, 0] }),
  );
  const PRESSES = [
    box({ halfExtents: [0.05, 2, 2] }),
    box({ halfExtents: [1, 1, 1] }),
    sphere({ radius: 0.9 }),
    cylinder({ radius: 0.5, halfHeight: 2 }),
    triangleMesh(angle),
    halfSpace(),
  ];
  const WALLS = [
    (stage) => stage.add(cell),
    (stage) => {
      for (let side = 0; side < 6; side++) {
        const [low, high] = [
          [-2.01, -0.01, -2.01],
          [2.01, 2.51, 2.01],
        ];
        if (side < 3) high[side] = low[side] + 0.01;
        else low[side - 3] = high[side - 3] - 0.01;
        stage.block(low, high);
      }
    },
  ];

  it.each(Array.from({ length: 40 }, (_, seed) => seed))(
    'a mover never ends in or beyond a wall or floor (seed %i)',
    (seed) => {
      const random = seeded(seed + 1);
      const pick = (list) => list[random.integer(0, list.length - 1)];
      const stage = new Stage(pick(Object.values(FRAMES)));
      pick(WALLS)(stage);
      const player = stage.add(pick(Object.values(BODIES)), [0, 0.9, 0]);
      const presses = Array.from({ length: 3 }, () => {
        const [phases, pace, axis] = [
          random.point(3),
          0.02 * 20 ** random.between(0, 1),
          pick([
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ]),
        ];
        const spin = pick([0, 0, 4]);
        const pose = (i) =>
          stage.pose(
            phases.map((phase, k) => 2 * Math.sin(phase + (pace * i * (k + 2)) / 3) + (k % 2)),
            turn(axis, spin * i),
          );
        return { pose, collider: stage.add(pick(PRESSES)) };
      });
      for (let i = 0; i < 100; i++) {
        for (const { pose, collider } of presses) collider.setPose(pose(i));
        const [dx, dy, dz] = random.point(pick([0, 0.1, 3]));
        const { x, y, z } = stage.move(player, [dx, dy - 0.05, dz], STEP);
        const beyond = Math.max(Math.abs(x) - 1.65, Math.abs(z) - 1.65, 0.9 - y, y - 1.6);
        expect(beyond, `move ${i}`).toBeLessThan(1e-3);
      }
    },
  );
});
