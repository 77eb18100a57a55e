// Shapes that fit exactly, or as exactly as float32 can say, slide. They still stop at what is in the way.
import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  castShape,
  compound,
  convexHull,
  cylinder,
  sphere,
  triangleMesh,
} from '../../src/index.ts';
import * as meshes from '../support/meshes.js';
import { compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { distance, times, toArray } from '../support/vectors.js';

const SIZE = [0.6, 0.72, 0.56];
const HALVES = SIZE.map((size) => size / 2);
const rounded = ({ positions, indices }) => ({ positions: Float32Array.from(positions), indices });
const board = (size, ...centre) => meshes.box({ size, centre });

/** Each is 0.6 wide. As float32 that is 2.4e-8 more. */
const CABINETS = {
  box: box({ halfExtents: HALVES }),
  'float32 box': box({ halfExtents: HALVES.map(Math.fround) }),
  hull: convexHull({ points: rounded(board(SIZE, 0, 0, 0)).positions }),
  mesh: triangleMesh(board(SIZE, 0, 0, 0)),
  'float32 mesh': triangleMesh(rounded(meshes.box({ size: SIZE, segments: 2 }))),
  carcass: triangleMesh(
    rounded(
      meshes.merge(
        ...[-0.291, 0.291].map((x) => board([0.018, 0.72, 0.56], x, 0, 0)),
        ...[-0.351, 0.351].map((y) => board([0.564, 0.018, 0.56], 0, y, 0)),
        board([0.564, 0.684, 0.006], 0, 0, -0.277),
      ),
    ),
  ),
};
const ROUND = {
  sphere: sphere({ radius: 0.3 }),
  capsule: capsule({ radius: 0.3, halfHeight: 0.06 }),
  cylinder: cylinder({ radius: 0.3, halfHeight: 0.36 }),
};

const random = seeded(14);
const FRAMES = [
  compose(),
  compose({ position: random.point(9), rotation: random.quaternion() }),
  compose({ position: [4e5, 100, -2e5], rotation: random.quaternion() }),
  compose({ rotation: random.quaternion(), scale: 1000 }),
  compose({ rotation: random.quaternion(), scale: 1e-3 }),
];

/** Checks a cast in each frame and both orders: a miss, or a time and the normal out of `fixed`. */
function expectCast(fixed, shape, from, to, time, normal) {
  for (const frame of FRAMES) {
    const at = (position) => multiply(frame, compose({ position }));
    const [still, motion] = [{ from: frame }, { from: at(from), to: at(to) }];
    const hits = [castShape(fixed, still, shape, motion), castShape(shape, motion, fixed, still)];
    const place = `${from} to ${to}, frame ${FRAMES.indexOf(frame)}`;
    for (const [i, hit] of hits.entries()) {
      if (time === undefined) expect(hit, place).toBeNull();
      else {
        expect(hit?.time, place).toBeCloseTo(time, 5);
        const turned = transformPoint([...frame.slice(0, 12), 0, 0, 0, 1], normal);
        const expected = times(turned, (i ? -1 : 1) / Math.hypot(...turned));
        expect(distance(toArray(hit.normal), expected), place).toBeLessThan(1e-5);
      }
    }
  }
}

const rowOf = (shape, ...places) =>
  compound({ children: places.map((position) => ({ shape, pose: { position } })) });

describe.each(Object.entries(CABINETS))('beside a %s', (_, fixed) => {
  const slot = rowOf(fixed, [-0.6, 0, 0], [0.6, 0, 0]);

  describe.each(Object.entries(CABINETS))('a %s', (_, shape) => {
    it('slides along it, past it and away', () => {
      for (const to of [
        [0.6, 0, 1],
        [0.6, 1, 0],
        [0.6, -0.3, 0.2],
        [1, 0, 0],
      ])
        expectCast(fixed, shape, [0.6, 0, 0], to);
      expectCast(fixed, shape, [0.6, 0, 2], [0.6, 0, -2]);
    });

    it('meets it with the normal of the face, and goes no further', () => {
      expectCast(fixed, shape, [2, 0, 0], [0, 0, 0], 0.7, [1, 0, 0]);
      expectCast(fixed, shape, [0, -2.72, 0], [0, 1.28, 0], 0.5, [0, -1, 0]);
      expectCast(fixed, shape, [0.6, 0, 0], [0.5, 0, 0], 0, [1, 0, 0]);
      expectCast(fixed, shape, [0.5999, 0, 2.56], [0.5999, 0, -1.44], 0.5, [0, 0, 1]);
    });

    it.each([0.59999, 0.599, 0.58])('goes no deeper from %s', (x) => {
      expectCast(fixed, shape, [x, 0, 0], [0.3, 0, 0], 0, [1, 0, 0]);
    });

    it('goes into a slot and out, but not into its sides', () => {
      expectCast(slot, shape, [0, 0, 2], [0, 0, 0]);
      expectCast(slot, shape, [0, 0, 0], [0, 0.1, 2]);
      expectCast(slot, shape, [0, 0, 0], [0.1, 0, 0], 0, [-1, 0, 0]);
    });
  });

  it.each(Object.entries(ROUND))('a %s goes through a slot', (_, shape) => {
    expectCast(slot, shape, [0, 0, 2], [0, 0, -2]);
  });
});

it.each(Object.entries(ROUND))('a %s goes between two posts that it just fits', (_, shape) => {
  const posts = rowOf(ROUND.capsule, [-0.6, 0, 0], [0.6, 0, 0]);
  expectCast(posts, shape, [0, 0, 2], [0, 0, -2]);
});

it('nothing thin slips through a seam', () => {
  const wall = meshes.patch(4, 4, (i, j) => [i - 2, j - 2, 0]);
  const blade = meshes.patch(1, 1, (i, j) => [0, i - 0.5, j - 0.5]);
  const tube = [0, 1].flatMap((side) => [
    meshes.patch(1, 1, (i, j) => [side, i, j - 0.5]),
    meshes.patch(1, 1, (i, j) => [i, side, j - 0.5]),
  ]);
  const halves = rowOf(box({ halfExtents: [1, 2, 1] }), [-1, 0, -1], [1, 0, -1]);
  const thin = [
    triangleMesh(blade),
    triangleMesh(meshes.merge(...tube)),
    box({ halfExtents: [0, 0, 0.5] }),
  ];
  for (const fixed of [triangleMesh(wall), halves]) {
    for (const shape of thin) {
      const motion = { from: { position: [0, 0, 2.5] }, to: { position: [0, 0, -1.5] } };
      expect(castShape(fixed, { from: null }, shape, motion).time).toBeCloseTo(0.5, 9);
    }
  }
  const edgeOn = { from: { position: [0, 0, 2] }, to: { position: [0, 0, -2] } };
  expect(castShape(thin[0], { from: null }, thin[0], edgeOn).time).toBeCloseTo(0.25, 9);
});
