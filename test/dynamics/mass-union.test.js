import { describe, expect, test } from 'vitest';
import { massProperties } from '../../src/dynamics/index.ts';
import * as hit from '../../src/index.ts';
import { block } from '../clash/blocks.js';
import { flip, merge, toFloat32 } from '../support/meshes.js';
import { bake, compose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { toArray } from '../support/vectors.js';

const AXES = [0, 1, 2];
const asBox = ([low, high]) => ({
  shape: hit.box({ halfExtents: AXES.map((i) => (high[i] - low[i]) / 2) }),
  pose: { position: AXES.map((i) => (high[i] + low[i]) / 2) },
});
const meshOf = (boxes) => merge(...boxes.map((corners) => block(...corners)));
const solid = (mesh) => hit.triangleMesh({ ...mesh, solid: true });

/** The oracle: the cells between all of the boxes' faces that a box holds, which do not overlap. */
function ofCells(boxes, pose) {
  const [xs, ys, zs] = AXES.map((i) => {
    const cuts = [...new Set(boxes.flat().map((corner) => corner[i]))].sort((a, b) => a - b);
    return cuts.slice(1).map((to, k) => [cuts[k], to]);
  });
  const cells = xs
    .flatMap((x) => ys.flatMap((y) => zs.map((z) => [0, 1].map((end) => [x[end], y[end], z[end]]))))
    .filter(([from, to]) =>
      boxes.some(([low, high]) => AXES.every((i) => low[i] <= from[i] && to[i] <= high[i])),
    )
    .map(asBox)
    .map((cell) => massProperties(hit.compound({ children: [cell] }), { pose }));
  const total = (of) => cells.reduce((sum, cell) => sum + of(cell), 0);
  const mass = total((cell) => cell.mass);
  const centre = AXES.map((i) => total((cell) => cell.mass * toArray(cell.centerOfMass)[i]) / mass);
  const inertia = cells[0].inertia.map((_, at) =>
    total((cell) => {
      const r = toArray(cell.centerOfMass).map((value, i) => value - centre[i]);
      const square = at % 4 ? 0 : Math.hypot(...r) ** 2;
      return cell.inertia[at] + cell.mass * (square - r[at % 3] * r[Math.floor(at / 3)]);
    }),
  );
  return { mass, centre, inertia };
}

function expectNear(actual, { mass, centre, inertia }, share) {
  expect(Math.abs(actual.volume / mass - 1)).toBeLessThan(share);
  const radius = Math.sqrt(Math.max(...inertia) / mass);
  const miss = Math.hypot(...toArray(actual.centerOfMass).map((value, i) => value - centre[i]));
  expect(miss).toBeLessThan(share * radius);
  inertia.forEach((value, at) => {
    const scale = Math.sqrt(inertia[4 * (at % 3)] * inertia[4 * Math.floor(at / 3)]);
    expect(Math.abs(actual.inertia[at] - value)).toBeLessThan(share * scale);
  });
}

function randomBoxes(seed) {
  const random = seeded(seed);
  return Array.from({ length: random.integer(2, 5) }, () => {
    const low = random.point(0.5);
    return [low, low.map((value) => value + random.between(0.2, 2))];
  });
}

// prettier-ignore
const UNIONS = [
  ['cubes that share half', 0.01, [[[0, 0, 0], [2, 2, 2]], [[1, 0, 0], [3, 2, 2]]]],
  ['an L whose arms share a corner', 0.01, [[[0, 0, 0], [3, 1, 1]], [[0, 0, 0], [1, 4, 1]]]],
  ['lapped foils', 0.01, [[[0, 0, 0], [1, 1, 1e-3]], [[0.5, 0, 5e-4], [1.5, 1, 1.5e-3]]]],
  ['lapped wires', 0.01, [[[0, 0, 0], [1, 2e-3, 2e-3]], [[0.4, 1e-3, 0], [2, 3e-3, 2e-3]]]],
  ['cubes beside a wide foil', 0.01, [[[0, 0, 0], [1, 1, 1]], [[0.5, 0, 0], [1.5, 1, 1]], [[-9, -9, -1], [9, 9, -0.999]]]],
  ['a small pair far from a cube', 0.01, [[[0, 0, 0], [1, 1, 1]], [[30, 0, 0], [30.2, 0.2, 0.2]], [[30.1, 0, 0], [30.3, 0.2, 0.2]]]],
  ['flush cubes', 1e-9, [[[0, 0, 0], [1, 1, 1]], [[1, 0, 0], [2, 1, 1]], [[0.5, 1, 0], [1.5, 2, 1]]]],
  ...[1, 2, 3, 4, 5, 6].map((seed) => [`random boxes ${seed}`, 0.01, randomBoxes(seed)]),
];

describe.each(UNIONS)('%s', (_, share, boxes) => {
  const pose = { position: [40, -7, 3], rotation: seeded(9).quaternion() };
  const turned = (mesh) => bake(mesh, compose(pose));
  const expected = ofCells(boxes, pose);

  test('as primitives', () => {
    const union = hit.compound({ children: boxes.map(asBox) });
    expectNear(massProperties(union, { pose }), expected, share);
  });

  test.each([
    ['slanted meshes', solid],
    ['slanted hulls', ({ positions }) => hit.convexHull({ points: positions })],
  ])('as %s', (_, make) => {
    const children = boxes.map((box) => ({ shape: make(turned(meshOf([box]))) }));
    expectNear(massProperties(hit.compound({ children })), expected, share);
  });

  test('as the shells of one mesh', () => {
    expectNear(massProperties(solid(turned(meshOf(boxes)))), expected, share);
  });
});

test('balls that overlap lose their lens', () => {
  const shape = hit.sphere({ radius: 1 });
  const children = [0, 1].map((x) => ({ shape, pose: { position: [x, 0, 0] } }));
  const { volume } = massProperties(hit.compound({ children }));
  expect(Math.abs(volume / (Math.PI * (8 / 3 - 5 / 12)) - 1)).toBeLessThan(0.01);
});

test('copies in one place weigh what one does', () => {
  const shape = hit.cone({ radius: 1, halfHeight: 2 });
  const { mass, centerOfMass, inertia } = massProperties(shape);
  const copies = hit.compound({ children: Array(50).fill({ shape }) });
  expectNear(massProperties(copies), { mass, centre: toArray(centerOfMass), inertia }, 1e-6);
});

test('a child fills the part of a cavity that it lies in', () => {
  const hollow = merge(block([0, 0, 0], [3, 3, 3]), flip(block([1, 1, 1], [2, 2, 2])));
  const children = [
    { shape: solid(toFloat32(hollow)) },
    asBox([
      [0.5, 0.5, 0.5],
      [1.5, 2.5, 2.5],
    ]),
  ];
  expect(massProperties(hit.compound({ children })).volume).toBeCloseTo(26.5, 1);
});
