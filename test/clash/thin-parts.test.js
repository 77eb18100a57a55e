import { box } from 'solidhit';
import { findClashes } from 'solidhit/clash';
import { describe, expect, test } from 'vitest';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const TOLERANCE = 0.01;
const GLASS = 0.004;
const METAL = 0.001;

const block = (size, centre = [0, 0, 0]) => meshes.box({ size, centre });
const pane = block([2, 2, GLASS]);
const turn = (mesh) =>
  meshes.fromTriangles(meshes.trianglesOf(mesh).map((t) => t.map(([x, y, z]) => [z, x, y])));

/** A closed ring along z, between two regular polygons with these circumradii. */
function ring(inner, outer, from, to, sides = 4) {
  const section = [
    [inner, from],
    [outer, from],
    [outer, to],
    [inner, to],
  ];
  return meshes.patch(sides, 4, (column, row) => {
    const [radius, z] = section[row % 4];
    const angle = (2 * Math.PI * ((column % sides) + 0.5)) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });
}
const duct = (radius, from = -1, sides = 4) => ring(radius - METAL, radius, from, from + 2, sides);

/** The pair's entry in either order, as given and turned far from the origin. */
async function check(a, b) {
  const random = seeded(4);
  const pairs = [];
  for (const pose of [null, { rotation: random.quaternion(), position: [4e5, 5e6, 300] }]) {
    const parts = [a, b].map((part) => (part.kind ? { shape: part, pose } : { mesh: part, pose }));
    for (const order of [parts, parts.toReversed()]) {
      pairs.push((await findClashes(order, { tolerance: TOLERANCE })).pairs[0]);
    }
  }
  return pairs;
}

describe('parts thinner than the tolerance', () => {
  const glazing = meshes.merge(pane, block([2, 2, GLASS], [0, 0, 0.016]));
  const thinBox = (halfExtents) => box({ halfExtents });

  test.each([
    ['panes', pane, block([1, GLASS, 1])],
    ['a pane and double glazing', glazing, block([1, GLASS, 1])],
    ['ducts', duct(0.3), turn(duct(0.2))],
    ['ducts of equal section', duct(0.3), turn(duct(0.3))],
    ['round ducts', duct(0.2, -1, 24), turn(duct(0.1, -1, 31))],
    ['a duct and a pane', duct(0.3), pane],
    ['a rod and a pane', block([0.008, 0.008, 2], [0.3, 0.1, 0]), pane],
    ['a wire and a duct', block([2, 0.002, 0.002]), duct(0.3)],
    ['boxes', thinBox([1, 1, GLASS / 2]), thinBox([0.5, GLASS / 2, 0.5])],
    ['a box and a duct', thinBox([1, 1, GLASS / 2]), duct(0.3)],
  ])('clash where they pass through each other: %s', async (_, a, b) => {
    for (const { relation, depth } of await check(a, b)) {
      expect(relation).toBe('overlapping');
      expect(depth).toBeGreaterThan(TOLERANCE);
    }
  });

  test.each([
    ['stacked panes', pane, block([2, 2, GLASS], [0.3, 0, GLASS])],
    ['panes sunk into each other', pane, block([2, 2, GLASS], [0.3, 0, GLASS / 2])],
    ['a pane that ends just past another', pane, block([1, GLASS, 1], [0, 0, 0.495])],
    ['a rod sunk along a pane', block([0.008, 2, 0.008], [0.3, 0.1, 0.002]), pane],
    ['a rod that ends just past a pane', block([0.008, 0.008, 2], [0.3, 0.1, 0.995]), pane],
    ['a rod in a tight hole', block([0.008, 0.008, 2]), ring(0.0045, 1, 0, GLASS)],
    ['ducts end to end', duct(0.3), duct(0.3, 1)],
    ['a round sleeve with other facets', duct(0.2, -1, 24), duct(0.2 - METAL, 0, 31)],
    ['a duct in its opening', duct(0.3), ring(0.3, 1, 0, GLASS)],
    ['a duct in an opening that is slightly small', duct(0.3), ring(0.297, 1, 0, GLASS)],
    ['a narrow duct in such an opening', duct(0.05), ring(0.047, 1, 0, GLASS)],
    ['a pipe in such an opening', duct(0.05, -1, 16), ring(0.048, 1, 0, GLASS, 21)],
  ])('touch where they fit: %s', async (_, a, b) => {
    for (const { relation } of await check(a, b)) expect(relation).toBe('touching');
  });

  test('are measured under their poses', async () => {
    const mesh = meshes.box();
    const parts = [
      { mesh, pose: { scale: [2, 2, GLASS] } },
      { mesh, pose: { scale: [1, GLASS, 1] } },
    ];
    const [{ depth }] = (await findClashes(parts, { tolerance: TOLERANCE })).pairs;
    expect(depth).toBeGreaterThan(0.4);
    expect(depth).toBeLessThanOrEqual(0.5 + GLASS);
  });
});
