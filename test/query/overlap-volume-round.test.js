import * as solidhit from '../../src/index.ts';
import { expect, test } from 'vitest';
import * as meshes from '../support/meshes.js';
import { compose, multiply, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { place, SHAPES } from '../support/shapes.js';

const { box, capsule, compound, cone, cylinder, halfSpace, overlapVolume, pointCloud, sphere } =
  solidhit;
const { PI } = Math;

const ball = sphere({ radius: 1 });
const rod = cylinder({ radius: 1, halfHeight: 3 });
const room = box({ halfExtents: [9, 9, 9] });
const across = { rotation: [1, 0, 0, 1] };
const cap = (depth) => (PI * depth ** 2 * (3 - depth)) / 3;
const raised = (y) => ({ position: [0, y, 0] });

const twoBalls = pointCloud({ points: [0, 0, 0, NaN, 0, 0, 1, 0, 0], radius: 1 });
const pill = capsule({ radius: 1, halfHeight: 2 });
const spike = cone({ radius: 2, halfHeight: 1 });

test.each([
  ['two balls', ball, ball, raised(1), 2 * cap(0.5)],
  ['two balls that barely overlap', ball, ball, raised(2 - 1e-5), 2 * cap(0.5e-5)],
  ['a ball and itself', ball, ball, null, cap(2)],
  ['a ball in the ground', ball, halfSpace(), raised(-0.7), cap(0.3)],
  ['a ball that dents the ground', ball, halfSpace(), raised(1e-6 - 1), cap(1e-6)],
  [
    'a ball in a mesh',
    ball,
    solidhit.triangleMesh(meshes.box({ size: 4, segments: 9 })),
    raised(2.5),
    cap(0.5),
  ],
  ['a ball in a tube that it fits', ball, rod, null, cap(2)],
  ['crossed cylinders', rod, rod, across, 16 / 3],
  ['cylinders end to end', rod, rod, raised(5), PI],
  ['half a capsule', pill, halfSpace(), across, 2 * PI + cap(1)],
  ['the tip of a cone', spike, room, raised(9), PI / 3],
  ['a cloud of balls that overlap', twoBalls, room, null, 2 * cap(1.5)],
  [
    'children that coincide',
    compound({ children: [{ shape: rod }, { shape: rod }] }),
    room,
    null,
    6 * PI,
  ],
])('%s', (_, a, b, poseB, wanted) => {
  const random = seeded(1);
  for (const kind of ['rigid', 'mirrored']) {
    const scale = kind === 'rigid' ? [1, 1, 1] : [0.5, -2, 3];
    const outer = multiply(randomPose(random).matrix, compose({ scale }));
    const { volume } = overlapVolume(a, outer, b, multiply(outer, compose(poseB ?? {})));
    expect(Math.abs(volume / Math.abs(scale[0] * scale[1] * scale[2]) / wanted - 1)).toBeLessThan(
      1e-4,
    );
  }
});

test.each([
  ['balls', ball, [0.96, 1.2, 1.28]],
  ['cylinders', rod, [1.2, 0, 1.6]],
  ['capsules', pill, [1.2, 0.5, 1.6]],
])('%s that touch aslant share nothing', (_, shape, position) => {
  expect(overlapVolume(shape, null, shape, { position }).volume).toBe(0);
});

test('a cloud of one point many times over is one ball', () => {
  const cloud = pointCloud({ points: new Float64Array(600), radius: 1 });
  expect(overlapVolume(cloud, null, halfSpace(), null).volume).toBeCloseTo(cap(1), 3);
});

test('a round solid that is wholly inside is exact', () => {
  const { volume, centroid, min, max } = overlapVolume(room, null, spike, raised(3));
  expect(volume).toBeCloseTo((8 * PI) / 3, 12);
  expect(centroid.y).toBeCloseTo(2.5, 12);
  expect([min, max]).toEqual([
    { x: -2, y: 2, z: -2 },
    { x: 2, y: 4, z: 2 },
  ]);
});

test('the centroid and box of a cap', () => {
  const { centroid, min, max } = overlapVolume(ball, null, halfSpace(), raised(-0.6));
  expect(centroid.y).toBeCloseTo((-3 * 1.6 ** 2) / (4 * 2.6), 4);
  const errors = [min.x + 0.8, min.y + 1, min.z + 0.8, max.x - 0.8, max.y + 0.6, max.z - 0.8];
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-3);
});

test('a cloud of many balls, half sunk', () => {
  const random = seeded(2);
  const points = Array.from({ length: 100 }, (_, i) => [
    3 * (i % 10),
    random.between(-2, 2),
    3 * Math.floor(i / 10),
  ]);
  const wanted = points.reduce((sum, [, y]) => sum + cap(Math.max(0, Math.min(1 - y, 2))), 0);
  const cloud = pointCloud({ points: points.flat(), radius: 1 });
  expect(Math.abs(overlapVolume(cloud, null, halfSpace(), null).volume / wanted - 1)).toBeLessThan(
    1e-2,
  );
});

const SOLIDS = SHAPES.filter(({ hasVolume }) => hasVolume);

test.each(SOLIDS.filter(({ isBounded }) => isBounded).map((each) => [each.name, each]))(
  'a %s agrees with points counted in every solid',
  (_, first) => {
    const random = seeded(3);
    for (const second of SOLIDS.slice(0, SOLIDS.indexOf(first) + 1)) {
      const [a, b] = [first, second].map((each) =>
        place(each, randomPose(random, { kind: 'sheared', reach: 0.2 })),
      );
      const { volume, min, max } = overlapVolume(a.shape, a.pose, b.shape, b.pose);
      // In a box somewhat larger than the one found, so that a point outside that one would show.
      const sides = [...'xyz'].map((k) => [min[k] - 0.05, max[k] + 0.05]);
      const count = 1500;
      const points = Array.from({ length: count }, () =>
        sides.map((side) => random.between(...side)),
      );
      const inside = points.filter((point) => a.contains(point) && b.contains(point));
      const share = volume / sides.reduce((product, [low, high]) => product * (high - low), 1);
      expect(Math.abs(inside.length / count - share)).toBeLessThan(
        4 * Math.sqrt((share + 1 / count) / count),
      );
      const isInBox = (point) =>
        point.every((value, i) => value > sides[i][0] + 0.049 && value < sides[i][1] - 0.049);
      expect(inside.every(isInBox)).toBe(true);
    }
  },
);
