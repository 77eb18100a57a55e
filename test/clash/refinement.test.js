import { SolidhitError } from 'solidhit';
import { findClashes } from 'solidhit/clash';
import { WorkerPool } from 'solidhit/workers';
import { expect, onTestFinished, test } from 'vitest';
import { patch, weld } from '../support/meshes.js';
import { block, firstPair } from './blocks.js';

/** A tube about z, whose sides start at the angle `phase`, and the errors that it was asked for. */
function tube({ inner, outer, length, phase = 0, mostSides = Infinity }) {
  const asked = [];
  const withSides = (sides) => {
    const section = [
      [inner, 0],
      [outer, 0],
      [outer, length],
      [inner, length],
      [inner, 0],
    ];
    const mesh = patch(sides, 4, (side, corner) => {
      const [radius, z] = section[corner];
      const angle = phase + (2 * Math.PI * (side % sides)) / sides;
      return [radius * Math.cos(angle), radius * Math.sin(angle), z];
    });
    return { ...weld(mesh), chordError: outer * (1 - Math.cos(Math.PI / sides)), refine };
  };
  const refine = async (error) => {
    asked.push(error);
    return withSides(Math.min(mostSides, Math.ceil(Math.PI / Math.acos(1 - error / outer))));
  };
  return { mesh: withSides(12), asked };
}

const hub = (options) => tube({ inner: 25, outer: 40, length: 30, ...options });
const shaft = (outer, options) => tube({ inner: 5, outer, length: 80, phase: 0.1, ...options });

test.each([
  ['a clearance fit', 24.95, 'apart'],
  ['an exact fit', 25, 'touching'],
  ['an interference fit', 25.025, 'overlapping'],
])('%s is told from the others', async (_, radius, relation) => {
  expect((await firstPair([hub(), shaft(radius)])).relation).toBe(relation);
  expect((await firstPair([shaft(radius), hub()])).relation).toBe(relation);
});

test('a depth and a gap are those of the curved faces', async () => {
  const { depth } = await firstPair([hub(), shaft(25.5)]);
  expect(Math.abs(depth / 0.5 - 1)).toBeLessThan(0.1);
  const { distance } = await firstPair([hub(), shaft(24.5)], { clearance: 0.6 });
  expect(Math.abs(distance / 0.5 - 1)).toBeLessThan(0.1);
  expect(await firstPair([hub(), shaft(24.5)], { clearance: 0.45 })).toEqual({ relation: 'apart' });
});

test('a clash that lies between two sides is found, at any scale', async () => {
  for (const scale of [1, 1e-3]) {
    const ring = { ...hub({ phase: Math.PI / 12 }), pose: { scale } };
    const wall = { mesh: block([39.8, -50, 0], [45, 50, 30]), pose: { scale } };
    expect((await firstPair([ring, wall])).depth / scale).toBeCloseTo(0.2, 1);
  }
});

test('an explicit tolerance applies to the curved faces', async () => {
  const at = (tolerance) => firstPair([hub(), shaft(26)], { tolerance });
  expect(await at(0.85)).toMatchObject({ relation: 'overlapping', tolerance: 0.85 });
  expect(await at(1.15)).toMatchObject({ relation: 'touching', tolerance: 1.15 });
});

test('a curved duplicate is not refined for the sake of its depth', async () => {
  const [ring, copy] = [hub(), hub()];
  expect((await firstPair([ring, copy])).relation).toBe('duplicate');
  expect([...ring.asked, ...copy.asked]).toEqual([]);
});

test('a verdict that is plain asks for no finer mesh', async () => {
  const ring = hub();
  const others = [block([20, -50, -50], [90, 50, 50]), block([-50, -50, 33], [19, 50, 40])];
  const { pairs } = await findClashes([ring, ...others.map((mesh) => ({ mesh }))]);
  expect(pairs.map(({ relation }) => relation)).toEqual(['overlapping']);
  expect(ring.asked).toEqual([]);
});

test('error that cannot be removed widens the tolerance, and makes no clash', async () => {
  const found = await firstPair([hub({ mostSides: 24 }), shaft(24.99)]);
  expect(found.relation).toBe('touching');
  expect(found.tolerance).toBeGreaterThan(hub().mesh.chordError / 4);
});

test('instances share their finer meshes, and a pool gives the same report', async () => {
  const [ring, pin] = [hub(), shaft(25.2)];
  const parts = [0, 100, 200].flatMap((x) =>
    [ring, pin].map(({ mesh }) => ({ mesh, pose: { position: [x, 0, 0] } })),
  );
  const seen = [];
  const report = await findClashes(parts, { onProgress: (progress) => seen.push(progress) });
  expect(report.pairs.map(({ a, b }) => [a, b]).sort()).toEqual([
    [0, 1],
    [2, 3],
    [4, 5],
  ]);
  expect(ring.asked).toEqual([...new Set(ring.asked)]);
  expect(seen.at(-1)).toEqual({ stage: 'refining', done: 3, total: 3 });

  const pool = new WorkerPool({ threads: 2 });
  onTestFinished(() => pool.dispose());
  expect(await findClashes(parts, { pool })).toEqual(report);
});

test('a pair whose mesh cannot be made again is untested', async () => {
  const refine = () => Promise.reject(new SolidhitError('OUT_OF_MEMORY', 'No room.'));
  const report = await findClashes([{ mesh: { ...hub().mesh, refine } }, shaft(25)]);
  expect(report).toMatchObject({ pairs: [], untested: [{ a: 0, b: 1, reason: 'No room.' }] });
});

test('refining can be aborted, and refuses what is not a mesh', async () => {
  const controller = new AbortController();
  const onProgress = ({ stage }) => stage === 'refining' && controller.abort();
  const run = findClashes([hub(), shaft(25)], { signal: controller.signal, onProgress });
  await expect(run).rejects.toMatchObject({ code: 'ABORTED' });
  const broken = { mesh: { ...hub().mesh, refine: () => null } };
  await expect(findClashes([broken, shaft(25)])).rejects.toThrow(/parts\[0\]\.mesh\.refine/);
});
