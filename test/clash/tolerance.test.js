import { findClashes } from 'solidhit/clash';
import { describe, expect, test } from 'vitest';
import { merge, toFloat32 } from '../support/meshes.js';
import { bake, compose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { asParts, block, firstPair } from './blocks.js';

const cube = block([0, 0, 0], [1, 1, 1]);
const site = block([0, 0, -2], [100, 100, -1]);
const marker = (x) => block([x, 0, 0], [x + 0.1, 0.1, 0.1]);
const pane = (from, to) => block([0, from, 0], [1.2, to, 2.4]);
const finned = merge(cube, block([0.1, 0.5, 1], [0.9, 0.51, 2]));
const rewritten = (mesh, write) => ({ ...mesh, positions: Array.from(mesh.positions, write) });
const relationOf = async (...meshes) => (await firstPair(asParts(...meshes))).relation;

// prettier-ignore
const PAIRS = [
  ['cubes 8 cm into each other', 'overlapping', cube, block([0.92, 0, 0], [1.92, 1, 1])],
  ['boards that share half their volume', 'overlapping', pane(0, 0.0125), block([0.6, 0, 0], [1.8, 0.0125, 2.4])],
  ['foils that share half their thickness', 'overlapping', pane(0, 2e-4), pane(1e-4, 3e-4)],
  ['panes with 3 mm of air', 'apart', pane(0, 0.01), pane(0.013, 0.023)],
  ['foils with 0.1 mm of air', 'apart', pane(0, 1e-4), pane(2e-4, 3e-4)],
  ['panes back to back', 'touching', pane(0, 0.006), pane(0.006, 0.012)],
  ['a nut on its washer', 'touching', block([0, 0, 0], [0.013, 0.013, 0.0065]), block([-0.0015, -0.0015, 0.0065], [0.0145, 0.0145, 0.008])],
  ['a screw 0.1 mm into a slab', 'overlapping', block([0, 0, -0.3], [30, 20, 0]), block([5, 5, -1e-4], [5.004, 5.004, 0.02])],
  ['a fin through a plate', 'overlapping', finned, block([-1, -1, 1.5], [2, 2, 1.51])],
];

describe.each(PAIRS)('%s', (_, relation, a, b) => {
  test('whatever else is in the model', async () => {
    const alone = await firstPair(asParts(a, b));
    expect(alone.relation).toBe(relation);
    for (const other of [site, marker(1000), marker(5e6)]) {
      expect(await firstPair(asParts(a, b, other))).toEqual(alone);
    }
  });

  test('swapped, scaled, turned and at map coordinates', async () => {
    const random = seeded(1);
    expect(await relationOf(b, a)).toBe(relation);
    for (const pose of [
      { scale: 1000 },
      { scale: 1e-3, rotation: random.quaternion() },
      { position: [5e5, 5e6, 0] },
      { position: [500_000.5, 5_000_001, 3], rotation: random.quaternion() },
    ]) {
      const posed = [a, b].map((mesh) => ({ mesh, pose }));
      expect((await firstPair(posed)).relation).toBe(relation);
      expect(await relationOf(bake(a, compose(pose)), bake(b, compose(pose)))).toBe(relation);
    }
  });
});

describe('the default', () => {
  const slab = (z) => block([0, 0, z], [60, 40, z + 0.5]);

  test('is 1e-4 of the smaller part, however it is turned', async () => {
    const turn = compose({ rotation: seeded(2).quaternion() });
    const { tolerance } = await firstPair(asParts(bake(slab(-0.5), turn), bake(cube, turn)));
    expect(tolerance).toBeCloseTo(1e-4 * Math.sqrt(3), 12);
  });

  test('is at most 1 mm where a part declares its unit', async () => {
    const [lower, upper] = asParts(slab(0), slab(0.498));
    expect((await firstPair([lower, upper])).relation).toBe('touching');
    const expected = { relation: 'overlapping', tolerance: 0.001 };
    expect(await firstPair([lower, { ...upper, metersPerUnit: 1 }])).toMatchObject(expected);
    const inMillimetres = (part) => ({ ...part, pose: { scale: 1000 }, metersPerUnit: 0.001 });
    expect((await firstPair([lower, upper].map(inMillimetres))).tolerance).toBe(1);
  });

  test('gives way to an explicit one', async () => {
    const report = await findClashes(asParts(cube, PAIRS[0][3]), { tolerance: 0.1 });
    expect(report).toMatchObject({
      tolerance: 0.1,
      pairs: [{ relation: 'touching', tolerance: 0.1 }],
    });
  });

  test("is reported as the greatest of the pairs' own", async () => {
    const report = await findClashes(asParts(slab(-0.5), cube, marker(2), marker(5e6)));
    const own = report.pairs.map(({ tolerance }) => tolerance);
    expect(new Set(own).size).toBe(2);
    expect(report.tolerance).toBe(Math.max(...own));
  });
});

describe('rounding', () => {
  // The distance from the origin, how a mesh is saved, and an overlap that must still be seen.
  const SAVED = {
    'as float32': [3000, toFloat32, 0.01],
    'as float32 in a plain array': [3000, (mesh) => rewritten(mesh, Math.fround), 0.01],
    'as float32 with six decimals': [
      3000,
      (mesh) => rewritten(mesh, (x) => Number(Math.fround(x).toFixed(6))),
      0.01,
    ],
    'with three decimals': [0, (mesh) => rewritten(mesh, (x) => Number(x.toFixed(3))), 0.01],
    'with six digits': [300, (mesh) => rewritten(mesh, (x) => Number(x.toPrecision(6))), 0.01],
    'on a grid that it declares': [
      0,
      (mesh) => ({ ...rewritten(mesh, (x) => Math.round(x * 700) / 700), precision: 0.00125 }),
      0.01,
    ],
  };

  test.each(Object.keys(SAVED))('saved %s neither makes nor hides a clash', async (kind) => {
    const [distance, save, overlap] = SAVED[kind];
    const random = seeded(3);
    for (let i = 0; i < 20; i++) {
      const position = random.direction().map((x) => x * distance);
      const place = compose({ position, rotation: random.quaternion() });
      const saved = (low, high) => save(bake(block(low, high), place));
      const base = saved([0, 0, 0], [0.4, 0.3, 0.2]);
      const resting = (sunk) => saved([0.05, 0.1, 0.2 - sunk], [0.3, 0.25, 0.35]);
      expect(await relationOf(base, resting(0))).toBe('touching');
      expect(await relationOf(base, resting(overlap))).toBe('overlapping');
    }
  });

  test('of float32 positions in poses is allowed for', async () => {
    const small = block([0, 0, 0], [0.1, 0.1, 0.1]);
    const at = (x) => ({ mesh: small, pose: { position: [Math.fround(x), 0, 0] } });
    for (const x of [4000.1, 4000.3, 4000.7]) {
      expect((await firstPair([at(x), at(x + 0.1)])).relation).toBe('touching');
    }
  });

  test('is not read into numbers that a person chose', async () => {
    const wedge = rewritten(cube, (x, i) =>
      i % 3 === 2 && x === 1 ? 0.37 + cube.positions[i - 2] : x,
    );
    const far = block([5_000_001, 0, 0], [5_000_002.5, 1, 1]);
    for (const mesh of [wedge, far, pane(0.013, 0.123)]) {
      expect((await firstPair(asParts(mesh, mesh))).tolerance).toBeLessThan(3e-4);
    }
  });

  test('that could hide a clash is reported', async () => {
    const row = (x) => [0, 1].map((i) => toFloat32(block([x + i, 0, 0], [x + i + 1, 1, 1])));
    expect((await findClashes(asParts(...row(100), ...row(5e6)))).coarse).toEqual([2, 3]);
  });
});

test('a gap that is drawn at the clearance passes however it is rounded, and a narrower one fails', async () => {
  const random = seeded(5);
  for (let i = 0; i < 40; i++) {
    const pose = compose({ position: random.point(30), rotation: random.quaternion() });
    const round = i % 2 ? toFloat32 : (mesh) => mesh;
    const listed = async (gap) => {
      const meshes = [pane(0, 0.1), pane(0.1 + gap, 0.3)].map((mesh) => round(bake(mesh, pose)));
      return (await findClashes(asParts(...meshes), { clearance: 0.05 })).pairs.length;
    };
    expect([await listed(0.05), await listed(0.0499)]).toEqual([0, 1]);
  }
});
