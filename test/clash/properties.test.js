import startManifold from 'manifold-3d';
import { findClashes } from 'solidhit/clash';
import { expect, test } from 'vitest';
import * as meshes from '../support/meshes.js';
import { bake, compose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { block } from './blocks.js';

const { Manifold, Mesh } = await startManifold().then((module) => (module.setup(), module));

const KINDS = [meshes.box(), meshes.sphere({ segments: 2 }), meshes.torus({ sides: 5 })];
const isClash = ({ relation }) => relation !== 'touching' && relation !== 'apart';

/** Blocks, plates, foils and wires, of sizes a hundredfold apart. */
function randomPart(random) {
  const size = 10 ** random.between(-1.5, 0.5);
  const scale = [0, 1, 2].map(() => size * random.pick([1, 1, 0.6, 0.05, 0.002]));
  const place = compose({ position: random.point(0.4), rotation: random.quaternion(), scale });
  return { mesh: meshes.toFloat32(bake(meshes.weld(random.pick(KINDS)), place)) };
}

/** On a grid, so that many are flush. */
function randomBrick(random) {
  const low = random.gridPoint(2);
  return block(
    low,
    low.map((x) => x + random.integer(1, 2)),
  );
}

function solidOf({ positions, indices }) {
  const vertProperties = Float32Array.from(positions);
  return new Manifold(
    new Mesh({ numProp: 3, vertProperties, triVerts: Uint32Array.from(indices) }),
  );
}

function* everyPair(parts, { pairs }) {
  const solids = parts.map(({ mesh }) => solidOf(meshes.weld(mesh)));
  for (let b = 0; b < parts.length; b++) {
    for (let a = 0; a < b; a++) {
      const shared = solids[a].intersect(solids[b]);
      const found = pairs.find((pair) => pair.a === a && pair.b === b) ?? { relation: 'apart' };
      yield { found, volume: shared.volume(), area: shared.surfaceArea() };
      shared.delete();
    }
  }
  for (const solid of solids) solid.delete();
}

test.each([1, 2, 3])('a third part changes no verdict, seed %i', async (seed) => {
  const random = seeded(seed);
  // Named, since keys must be unique, and so tell nameless parts of one size and place apart.
  const parts = Array.from({ length: 25 }, (_, i) => ({ ...randomPart(random), name: `${i}` }));
  const among = async (count, all) => (await findClashes(all)).pairs.filter(({ b }) => b < count);
  const before = await among(20, parts);
  expect(before.length).toBeGreaterThan(5);
  const moved = parts.map((part, i) =>
    i < 20 ? part : { ...part, pose: { position: [5e6, 0, 0] } },
  );
  const site = { mesh: block([-500, -500, -1], [500, 500, 0]), metersPerUnit: 1000 };
  // A third part that clashes with one of the two may join their group, but a distant one may not.
  const ungrouped = (pairs) => pairs.map((pair) => ({ ...pair, group: pair.group !== null }));
  const alone = await among(20, parts.slice(0, 20));
  expect(await among(20, moved)).toEqual(alone);
  expect(ungrouped(before)).toEqual(ungrouped(alone));
  expect(ungrouped(await among(20, [...parts, site]))).toEqual(ungrouped(alone));
});

test.each([4, 5, 6])("verdicts agree with manifold-3d's shared volume, seed %i", async (seed) => {
  const random = seeded(seed);
  const parts = Array.from({ length: 30 }, () => randomPart(random));
  let clashes = 0;
  for (const { found, volume, area } of everyPair(parts, await findClashes(parts))) {
    clashes += Number(isClash(found));
    if (isClash(found)) expect(volume).toBeGreaterThan(0);
    // What touching parts share lies within the tolerance of its own surface.
    else expect(volume).toBeLessThanOrEqual(area * (found.tolerance ?? 0));
  }
  expect(clashes).toBeGreaterThan(10);
});

test.each([7, 8])('turned bricks clash exactly when they share volume, seed %i', async (seed) => {
  const random = seeded(seed);
  const bricks = Array.from({ length: 25 }, () => ({ mesh: randomBrick(random) }));
  const place = compose({ position: random.point(2000), rotation: random.quaternion() });
  const saved = bricks.map(({ mesh }) => ({ mesh: meshes.toFloat32(bake(mesh, place)) }));
  const relations = new Set();
  for (const { found, volume } of everyPair(bricks, await findClashes(saved))) {
    relations.add(found.relation);
    expect(isClash(found)).toBe(volume > 0.5);
  }
  expect([...relations]).toEqual(expect.arrayContaining(['apart', 'touching', 'overlapping']));
});
