import { expect, it } from 'vitest';
import { box, contacts, distance, sphere, triangleMesh } from '../../src/index.ts';
import { along, at, bothOrders, cubeMesh, expectAll, UP } from '../support/contacts.js';
import * as meshes from '../support/meshes.js';
import { randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';

it('a deep overlap with a concave mesh gives no contacts in thin air', () => {
  const ring = triangleMesh(meshes.torus({ segments: 8, sides: 4 }));
  const slab = box({ halfExtents: [0.5, 1, 0.25] });
  const probe = sphere({ radius: 0 });
  const random = seeded(4);
  let checked = 0;
  for (let round = 0; round < 60; round++) {
    const { pose } = randomPose(random, { kind: 'rigid', reach: 1 });
    const placed = [
      [ring, null],
      [slab, pose],
    ];
    if (round % 2) placed.reverse();
    for (const { point, depth } of contacts(...placed.flat()).contacts) {
      for (const one of placed) {
        const gap = distance(...one, probe, { position: point }).distance;
        expect(gap).toBeLessThan(depth / 2 + 0.06);
      }
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(60);
});

it('even the deepest contact of tangled rings is at both of them', () => {
  const ring = triangleMesh(meshes.torus({ tube: 0.15, segments: 8, sides: 4 }));
  const probe = sphere({ radius: 0 });
  const random = seeded(9);
  let checked = 0;
  for (let round = 0; round < 120; round++) {
    const { pose } = randomPose(random, { kind: 'rigid', reach: 0.6 });
    for (const { point, depth } of contacts(ring, null, ring, pose).contacts) {
      for (const placed of [null, pose]) {
        const gap = distance(ring, placed, probe, { position: point }).distance;
        expect(gap).toBeLessThan(depth / 2 + 0.06);
      }
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(120);
});

it.each([
  [1, 1],
  [6, 1],
  [15, 1],
  [15, 40],
])(
  'a drawer of %i segments, flush in its slot of %i, is pushed back along it',
  (segments, slotSegments) => {
    const wall = (size, centre) => meshes.box({ size, centre, segments: slotSegments });
    const slot = triangleMesh(
      meshes.merge(
        wall([1, 2, 3], [-1, 0, 0]),
        wall([1, 2, 3], [1, 0, 0]),
        wall([3, 1, 3], [0, -1.5, 0]),
      ),
    );
    for (const depth of [0.03, 0.3]) {
      for (const list of bothOrders(slot, null, cubeMesh(segments), at([0, -0.5 - depth, 0.1]))) {
        expectAll(along(list, UP), UP, depth, 6);
        for (const side of [-1, 1]) expectAll(along(list, [side, 0, 0]), [side, 0, 0], 0, 4);
      }
    }
  },
);
