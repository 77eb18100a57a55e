import { describe, expect, it } from 'vitest';
import { box, convexHull, halfSpace, triangleMesh } from '../../src/index.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';
import { CASTS, Stage, turn } from './character-stage.js';

const STEP = { stepHeight: 0.3 };
const plane = halfSpace();
const sheetRoom = triangleMesh(
  meshes.merge(
    meshes.patch(20, 4, (i, j) => [i - 2, 0, j - 3]),
    meshes.patch(20, 3, (i, j) => [i - 2, j, 1]),
  ),
);

/** Four stairs from x = 1, as one surface. */
function sheetStairs(tread, rise) {
  const corner = (i) => (i === 8 ? [99, 4 * rise] : [1 + tread * (i >> 1), rise * ((i + 1) >> 1)]);
  return triangleMesh(meshes.patch(8, 1, (i, j) => [...corner(i), 18 * j - 9]));
}

describe.each(CASTS)('a %s', (_, shape, frame) => {
  function onFloor() {
    const stage = new Stage(frame);
    stage.add(plane);
    return [stage, stage.add(shape, [0, 0.901, 0])];
  }

  it.each([
    [0.12, 0.25],
    [0.28, 0.17],
    [0.1, 0.16],
    [0.5, 0.3],
  ])(
    'climbs stairs of tread %s and rise %s at any speed, and comes down on them',
    (tread, rise) => {
      for (const [n, stride] of [0.03, 0.1, 0.15, 0.2, 0.3, 1, 4].entries()) {
        const [stage, player] = onFloor();
        if (n % 2) stage.add(sheetStairs(tread, rise));
        else
          for (let i = 0; i < 4; i++)
            stage.block([1 + tread * i, rise * i, -9], [99, rise * (i + 1), 9]);
        const count = Math.ceil(4 / stride);
        const top = stage.move(player, [stride, -0.02, stride / 9], STEP, count);
        expect(top.y, `stride ${stride}`).toBeCloseTo(0.9 + 4 * rise, 3);
        expect(top.x, `stride ${stride}`).toBeCloseTo(stride * count, 2);
        for (let i = 0; i < count; i++)
          expect(stage.move(player, [-stride, -0.001, 0], STEP).grounded, `stride ${stride}`).toBe(
            true,
          );
      }
    },
  );

  it.each([0.01, 0.3])(
    'climbs a kerb with a steep face, but not a bank, at %s a move',
    (stride) => {
      for (const [height, reached] of [
        [0.25, 0.25],
        [0.5, 0],
      ]) {
        const [stage, player] = onFloor();
        const outline = [
          [0.5, 0],
          [0.5 + height / 2, height],
          [9, height],
          [9, 0],
        ];
        stage.add(convexHull({ points: outline.flatMap((xy) => [...xy, -9, ...xy, 9]) }));
        const { y } = stage.move(player, [stride, -0.02, 0], STEP, 1.5 / stride);
        expect(y).toBeCloseTo(0.9 + reached, 3);
      }
    },
  );

  it.each([0.02, 0.1, 2])(
    'keeps its pace over a low kerb, whose top is its ground, at %s a move',
    (stride) => {
      const [stage, player] = onFloor();
      stage.block([1, 0, -9], [9, 0.05, 9]);
      for (let i = 1; i * stride <= 2; i++) {
        const { x, normal } = stage.move(player, [stride, -0.02, 0], STEP);
        expect([x, normal[1]]).toEqual([expect.closeTo(i * stride, 3), expect.closeTo(1, 5)]);
      }
    },
  );

  it('is not launched over a wall by a ramp', () => {
    const [stage, player] = onFloor();
    stage.add(box({ halfExtents: [0.5, 0.1, 9] }), [1.5, 0.1, 0], turn([0, 0, 1], 35));
    stage.block([6, 0, -9], [7, 1, 9]);
    expect(stage.move(player, [20, -0.1, 0], { stepHeight: 0.5 }).x).toBeCloseTo(5.65, 3);
  });

  it('keeps its pace over the seams of a floor and a wall that it brushes', () => {
    for (const isTiled of [false, true]) {
      for (const [stride, press] of [
        [0.05, 0.01],
        [0.1, 0.1],
        [0.35, 0],
        [1.3, 0.4],
      ]) {
        const stage = new Stage(frame);
        if (!isTiled) stage.add(sheetRoom);
        for (let x = 9; isTiled && x >= -1; x--) {
          stage.block([x, -1, -3], [x + 1, 0, 1]);
          stage.block([x, 0, 1], [x + 1, 3, 2]);
        }
        const player = stage.add(shape, [0, 0.9, 0.65]);
        const count = Math.floor(6 / stride);
        const { x, y, z, grounded } = stage.move(player, [stride, -0.05, press], {}, count);
        expect([x, y, z, grounded]).toEqual([
          ...[stride * count, 0.9, 0.65].map((v) => expect.closeTo(v, 3)),
          true,
        ]);
      }
    }
  });

  it('snaps to ground that drops by up to snapDistance, unless it jumps', () => {
    const walkOff = (height, options, rise = 0) => {
      const stage = new Stage(frame);
      stage.add(plane, [0, -height, 0]);
      stage.block([-9, -9, -9], [0, 0, 9]);
      const player = stage.add(shape, [-0.1, 0.9, 0]);
      const { y, grounded } = stage.move(player, [0.7, rise, 0], options);
      return [y, grounded];
    };
    expect(walkOff(0.3, STEP)).toEqual([expect.closeTo(0.6, 3), true]);
    expect(walkOff(0.5, { snapDistance: 0.5 })).toEqual([expect.closeTo(0.4, 3), true]);
    expect(walkOff(0.35, STEP)).toEqual([expect.closeTo(0.9, 3), false]);
    expect(walkOff(0.2, { ...STEP, snapDistance: 0 })).toEqual([expect.closeTo(0.9, 3), false]);
    expect(walkOff(0.2, STEP, 0.01)).toEqual([expect.closeTo(0.91, 3), false]);
  });

  it('falls off a drop past snapDistance, however slowly it comes to the edge', () => {
    const stage = new Stage(frame);
    stage.add(plane, [0, -0.35, 0]);
    stage.block([-9, -9, -9], [0, 0, 9]);
    const player = stage.add(shape, [-0.1, 0.9, 0]);
    expect(stage.move(player, [0.02, 0, 0], STEP, 35).grounded).toBe(false);
  });

  it('brushes along panels that are flush to 0.1 mm, and is stopped by one that stands 5 mm proud', () => {
    for (const [pressure, yaw] of [
      [0.05, 0],
      [0.3, 0],
      [0.05, 30],
    ]) {
      const stage = new Stage(frame);
      stage.add(plane);
      for (let i = 0; i < 5; i++) stage.block([i - 1, 0, 0.5 - 1e-4 * i], [i, 3, 1]);
      const player = stage.add(shape, [-0.53, 0.9, 0], turn([0, 1, 0], yaw));
      expect(stage.move(player, [0.1, -0.02, pressure], {}, 35).x).toBeCloseTo(2.97, 1);
      if (shape.kind !== 'box' || yaw > 0) continue;
      stage.block([4, 0, 0.4946], [9, 3, 1]);
      expect(stage.move(player, [0.1, -0.02, pressure], {}, 15).x).toBeCloseTo(3.65, 3);
    }
  });

  it('is grounded where steep faces hold it up, and not where it slides down their crease', () => {
    for (const [left, right] of [
      [50, -50],
      [70, -55],
      [90, -60],
    ]) {
      const stage = new Stage(frame);
      for (const degrees of [left, right]) stage.add(plane, [0, 0, 0], turn([0, 0, 1], degrees));
      const player = stage.add(shape, [-0.4, 3, 0]);
      const { y } = stage.move(player, [0, -0.1, 0], {}, 60);
      expect(stage.move(player, [0, -0.1, 0])).toMatchObject({
        grounded: true,
        y: expect.closeTo(y, 4),
      });
      expect(stage.move(player, [0, -0.1, 0.5]).z).toBeCloseTo(0.5, 3);
      expect(stage.move(player, [0, 0, 0]).grounded).toBe(true);
    }
    const stage = new Stage(frame);
    for (const side of [-1, 1]) stage.add(plane, [0, 0, 0], [0.5, 0, 0.3 * side, 0.8]);
    expect(stage.move(stage.add(shape, [0, 3, 0]), [0, -0.1, 0], {}, 40).grounded).toBe(false);
  });

  it('stays on rolling terrain, and gives the slope of the ground', () => {
    const stage = new Stage(frame);
    const height = (x, z) => 0.8 * Math.sin(0.6 * x) * Math.cos(0.5 * z);
    const terrain = stage.add(
      triangleMesh(meshes.patch(40, 40, (i, j) => [i - 20, height(i - 20, j - 20), j - 20])),
    );
    const player = stage.add(shape, [0, 2, 0]);
    const random = seeded(4);
    let last = stage.move(player, [0, -9, 0]);
    for (let leg = 0; leg < 12; leg++) {
      const heading = random.between(0, 7);
      for (let i = 0; i < 25; i++) {
        const now = stage.move(
          player,
          [0.1 * Math.cos(heading), -0.003, 0.1 * Math.sin(heading)],
          STEP,
        );
        expect(now.ground?.collider === terrain).toBe(true);
        expect(now.normal[1]).toBeGreaterThan(0.85);
        expect(Math.hypot(now.x - last.x, now.z - last.z)).toBeGreaterThan(0.07);
        last = now;
      }
    }
  });

  it('rides a platform that travels, rises, sinks and turns', () => {
    const stage = new Stage(frame);
    const deck = stage.add(box({ halfExtents: [3, 0.1, 3] }), [0, -0.1, 0]);
    const player = stage.add(shape, [2, 0.9, 0]);
    stage.move(player, [0, -0.02, 0]);
    for (let i = 1; i <= 40; i++) {
      const [x, y, angle] = [0.4 * i, 4 * Math.sin(i / 3), (i * Math.PI) / 20];
      deck.setPose(stage.pose([x, y - 0.1, 0], turn([0, 1, 0], 9 * i)));
      const now = stage.move(player, [0, -0.02, 0]);
      const expected = [x + 2 * Math.cos(angle), y + 0.9, -2 * Math.sin(angle)];
      expect([now.x, now.y, now.z]).toEqual(expected.map((value) => expect.closeTo(value, 3)));
      expect(now.ground.collider === deck).toBe(true);
    }
  });

  it('stays on a platform that tilts', () => {
    const stage = new Stage(frame);
    const deck = stage.add(box({ halfExtents: [3, 0.1, 3] }), [0, -0.1, 0]);
    const player = stage.add(shape, [2, 0.9, 0]);
    for (let i = 0; i <= 60; i++) {
      deck.setPose(stage.pose([0, -0.1, 0], turn([0, 0, 1], 20 * Math.sin((i * Math.PI) / 30))));
      const { grounded, squeezed, x } = stage.move(player, [0, -0.02, 0]);
      expect([grounded, squeezed]).toEqual([true, false]);
      expect(Math.abs(x - 2)).toBeLessThan(0.4);
    }
  });

  it('stays in a fast carriage whose walls are colliders of their own', () => {
    const stage = new Stage(frame);
    const parts = [
      [
        [2, 0.05, 2],
        [0, -0.05, 0],
      ],
      [
        [0.05, 1, 2],
        [-2, 1, 0],
      ],
      [
        [0.05, 1, 2],
        [2, 1, 0],
      ],
    ].map(([halfExtents, at]) => [stage.add(box({ halfExtents }), at), at]);
    const player = stage.add(shape, [0, 0.9, 0]);
    let now;
    for (let i = 0; i <= 30; i++) {
      for (const [part, [x, y, z]] of parts) part.setPose(stage.pose([x + 0.1 * i * i, y, z]));
      now = stage.move(player, [-0.2, -0.02, 0]);
    }
    expect(now.x).toBeCloseTo(90 - 1.6, 3);
  });

  it('is scraped off a platform by a wall, and is not carried twice or against its will', () => {
    const rideFor = (prepare, options) => {
      const stage = new Stage(frame);
      const deck = stage.add(box({ halfExtents: [9, 0.1, 3] }), [0, -0.1, 0]);
      const player = stage.add(shape, [0, 0.9, 0]);
      let now;
      for (let i = 0; i <= 10; i++) {
        deck.setPose(stage.pose([0.3 * i, -0.1, 0]));
        prepare(stage, player, i);
        now = stage.move(player, [0, -0.02, 0], options);
      }
      return now.x;
    };
    expect(
      rideFor((stage, _, i) => i === 0 && stage.block([1, 0.1, -9], [1.01, 3, 9])),
    ).toBeCloseTo(0.65, 3);
    expect(
      rideFor((stage, player, i) => player.setPose(stage.pose([0.3 * i, 0.9, 0]))),
    ).toBeCloseTo(3, 3);
    expect(rideFor(() => {}, { ride: false })).toBeCloseTo(0, 3);
  });
});
