import { box, classify, halfSpace, SolidhitError, sphere, triangleMesh } from 'solidhit';
import { findClashes } from 'solidhit/clash';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { KernelMesh } from '../../dist/runtime/kernel-mesh.js';
import { MeshStorage } from '../../dist/shapes/mesh-storage.js';
import * as meshes from '../support/meshes.js';
import { randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { DIRT } from './dirt.js';

const cube = meshes.box();
const at = (x, name, scale = 1) => ({ name, mesh: cube, pose: { position: [x, 0, 0], scale } });
const row = (count) => Array.from({ length: count }, (_, i) => at(0.9 * i));
const summary = ({ pairs }) => pairs.map(({ a, b, relation }) => `${a} ${b} ${relation}`);
const indices = ({ pairs }) => pairs.map(({ a, b }) => `${a} ${b}`).sort();

async function expectRefusal(promise, code, pattern) {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SolidhitError);
  expect(error.code, error.message).toBe(code);
  expect(error.message).toMatch(pattern);
}

afterEach(() => vi.restoreAllMocks());

describe('the report', () => {
  test('lists clashes by depth, then touching pairs, then gaps', async () => {
    const parts = [0, 1.3, 10, 11.1, 20, 21, 30, 30.9, 40, 40.5, 50, 51.5].map((x) => at(x));
    expect(summary(await findClashes(parts, { clearance: 0.5 }))).toEqual([
      '8 9 overlapping',
      '6 7 overlapping',
      '4 5 touching',
      '2 3 apart',
      '0 1 apart',
    ]);
  });

  test('agrees with classifying every pair', async () => {
    const random = seeded(1);
    const kinds = [cube, meshes.sphere({ radius: 0.6, segments: 2 }), meshes.torus({ sides: 4 })];
    const shapes = new Map(kinds.map((mesh) => [mesh, triangleMesh(mesh)]));
    const parts = Array.from({ length: 40 }, () => ({
      mesh: random.pick(kinds),
      pose: randomPose(random, { reach: 3 }).pose,
    }));
    const expected = [];
    parts.forEach((q, b) =>
      parts.slice(0, b).forEach((p, a) => {
        const [shapeA, shapeB] = [shapes.get(p.mesh), shapes.get(q.mesh)];
        const found = classify(shapeA, p.pose, shapeB, q.pose, { tolerance: 0.01 });
        if (found.distance < 0.3) expected.push({ a, b, ...found });
      }),
    );
    const report = await findClashes(parts, { tolerance: 0.01, clearance: 0.3 });
    expect(expected.length).toBeGreaterThan(20);
    expect(summary(report).sort()).toEqual(summary({ pairs: expected }).sort());
  });

  test('takes its tolerance from the vertices in use', async () => {
    const padded = { positions: [...cube.positions, 1e6, 0, 0], indices: cube.indices };
    const { tolerance } = await findClashes([{ mesh: padded }, { shape: halfSpace() }]);
    expect(tolerance).toBeCloseTo(1e-4 * Math.hypot(1, 1, 1), 15);
  });

  test('counts a gap within the tolerance as touching', async () => {
    const parts = [at(0), at(1.01)];
    expect(summary(await findClashes(parts))).toEqual([]);
    expect(summary(await findClashes(parts, { tolerance: 0.02 }))).toEqual(['0 1 touching']);
  });

  test.each(Object.keys(DIRT))('finds what is buried in a mirrored part with %s', async (kind) => {
    const outer = { mesh: DIRT[kind](cube, seeded(2)), pose: { scale: [-1, 1, 1] } };
    const report = await findClashes([outer, at(0, '', 0.2)]);
    expect(summary(report)).toEqual(['0 1 b-inside-a']);
  });

  test('says which parts are surfaces, and finds nothing buried in them', async () => {
    const bowl = meshes.keepTriangles(cube, (i) => i < 10);
    const parts = [{ name: 'bowl', mesh: bowl }, at(0, 'pea', 0.2), { mesh: { positions: [] } }];
    expect(await findClashes(parts)).toMatchObject({
      parts: [
        { name: 'bowl', triangles: 10, solid: false },
        { name: 'pea', triangles: 12, solid: true },
        { name: '', triangles: 0, solid: false },
      ],
      pairs: [],
    });
  });

  test('takes shapes, and leaves them usable', async () => {
    const ground = { shape: halfSpace(), pose: { position: [0, -0.5, 0] } };
    const parts = [ground, { shape: sphere({ radius: 0.2 }) }, { shape: triangleMesh(cube) }];
    parts.push({ shape: box({ halfExtents: [1, 1, 1] }), pose: { position: [9, 9, 9] } });
    for (let run = 0; run < 2; run++) {
      expect(summary(await findClashes(parts))).toEqual(['1 2 a-inside-b', '0 2 touching']);
    }
  });

  test('of nothing is empty', async () => {
    expect(await findClashes([])).toEqual({
      tolerance: 0,
      metersPerUnit: null,
      groups: [],
      resolved: [],
      unchecked: [],
      parts: [],
      pairs: [],
      untested: [],
      coarse: [],
      unmatchedPatterns: [],
    });
  });
});

describe('choosing pairs', () => {
  const heap = ['Bolt 1', 'Bolt 2', 'Nut (M8)', 'Träger 🔩'].map((name, i) => at(i / 8, name));
  const kept = async (...ignore) => indices(await findClashes(heap, { ignore })).join();

  test('against tests only across the sets', async () => {
    const report = await findClashes(heap.slice(0, 2), { against: heap.slice(2) });
    expect(indices(report)).toEqual(['0 2', '0 3', '1 2', '1 3']);
    expect(report.parts.map((part) => part.name)).toEqual(heap.map((part) => part.name));
    expect(indices(await findClashes(heap, { against: [] }))).toEqual([]);
  });

  test('one pattern drops a part', async () => {
    expect(await kept('Bolt*')).toBe('2 3');
    expect(await kept(/bolt/giy)).toBe('2 3');
    expect(await kept('Nut (M8)', 'Tra\u0308ger ?')).toBe('0 1');
    expect(await kept('Bolt', 'bolt*', 'Bolt .', '')).toBe(await kept());
  });

  test('two patterns drop the pairs between them, in either order', async () => {
    expect(await kept(['Nut*', 'Bolt ?'])).toBe('0 1,0 3,1 3,2 3');
    expect(await kept(['*o*t*', /Bolt/])).toBe('0 2,0 3,1 2,1 3,2 3');
  });

  test('the report lists each pattern that matches no part, once', async () => {
    const ignore = ['Bolt', ['Nut*', /^washer/i], 'Bolt', 'Träger*', ['bolt *', /2$/]];
    const { unmatchedPatterns } = await findClashes(heap.slice(0, 2), {
      against: heap.slice(2),
      ignore,
    });
    expect(unmatchedPatterns).toEqual(['Bolt', '/^washer/i', 'bolt *']);
  });

  test('a glob of many stars does not hang', async () => {
    const parts = [at(0, 'a'.repeat(5000)), at(0.5)];
    expect(indices(await findClashes(parts, { ignore: [`${'*a'.repeat(50)}b`] }))).toEqual(['0 1']);
  });
});

describe('a run', () => {
  function countMeshes() {
    const made = vi.spyOn(MeshStorage, 'fromRepaired');
    const freed = vi.spyOn(KernelMesh.prototype, 'destroy');
    // The finaliser may be freeing the meshes of earlier tests.
    const isFreed = ({ value }) => freed.mock.contexts.includes(value);
    return () => ({
      made: made.mock.calls.length,
      freed: made.mock.results.filter(isFreed).length,
    });
  }

  test('builds one shape for instances, and none for a part that is alone', async () => {
    const counts = countMeshes();
    await findClashes([...row(20), { mesh: meshes.sphere({ centre: [0, 9, 0] }) }]);
    expect(counts()).toEqual({ made: 1, freed: 1 });
  });

  test('reports each stage from its start to its end', async () => {
    const seen = [];
    await findClashes(row(3), { onProgress: (p) => seen.push(Object.values(p).join(' ')) });
    expect(seen.join()).toBe('preparing 0 1,preparing 1 1,testing 0 2,testing 1 2,testing 2 2');
  });

  test('can be aborted from a timer, and frees what it built', async () => {
    const counts = countMeshes();
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === 'testing' && setTimeout(() => controller.abort());
    const run = findClashes(row(20_000), { signal: controller.signal, onProgress });
    await expectRefusal(run, 'ABORTED', /clash check/);
    expect(counts()).toEqual({ made: 1, freed: 1 });
    await expectRefusal(findClashes([], { signal: controller.signal }), 'ABORTED', /signal/);
  });

  test("passes on a listener's error, and frees what it built", async () => {
    const counts = countMeshes();
    const onProgress = ({ stage, done }) => {
      if (stage === 'testing' && done === 1) throw new Error('listener');
    };
    await expect(findClashes(row(5), { onProgress })).rejects.toThrow('listener');
    expect(counts()).toEqual({ made: 1, freed: 1 });
  });

  test('lists a pair that ran out of memory, and goes on', async () => {
    vi.spyOn(MeshStorage, 'fromRepaired').mockImplementationOnce(() => {
      throw new SolidhitError('OUT_OF_MEMORY', 'No room.');
    });
    const report = await findClashes(row(3));
    expect(report.untested).toEqual([{ a: 0, b: 1, reason: 'No room.' }]);
    expect(indices(report)).toEqual(['1 2']);
  });
});

describe('bad input is refused', () => {
  const disposed = sphere({ radius: 1 });
  disposed.dispose();

  test.each([
    [{ parts: [] }, 'INVALID_GEOMETRY', /parts is an object.*model\.parts/],
    [[at(0), null], 'INVALID_GEOMETRY', /parts\[1\] is null/],
    [[cube], 'INVALID_GEOMETRY', /either a mesh or a shape/],
    [[{ mesh: triangleMesh(cube) }], 'INVALID_GEOMETRY', /as `shape`/],
    [[{ mesh: { positions: [0, 0, NaN] } }], 'INVALID_GEOMETRY', /parts\[0\]\.mesh.*NaN/],
    [[{ shape: cube }], 'INVALID_GEOMETRY', /parts\[0\]\.shape/],
    [[{ shape: disposed }], 'DISPOSED', /parts\[0\]\.shape/],
    [[at(0, '', 0)], 'INVALID_POSE', /parts\[0\]\.pose/],
    [[{ ...at(0), metersPerUnit: 'mm' }], 'INVALID_OPTION', /parts\[0\]\.metersPerUnit/],
    [[{ mesh: { ...cube, chordError: -1 } }], 'INVALID_OPTION', /parts\[0\]\.mesh\.chordError/],
    [[{ mesh: { ...cube, precision: NaN } }], 'INVALID_OPTION', /parts\[0\]\.mesh\.precision/],
    [[{ mesh: { ...cube, refine: 2 } }], 'INVALID_OPTION', /parts\[0\]\.mesh\.refine/],
    [[at(0, 7)], 'INVALID_OPTION', /parts\[0\]\.name/],
  ])('in the parts, case %#', (parts, code, pattern) =>
    expectRefusal(findClashes(parts), code, pattern),
  );

  test.each([
    [{ tolerance: -1 }, /tolerance/],
    [{ clearance: NaN }, /clearance/],
    [{ against: {} }, /against/],
    [{ ignore: 'Bolt*' }, /ignore is "Bolt\*"; pass an array/],
    [{ ignore: [['a']] }, /ignore\[0\]/],
    [{ ignore: [['a', 3]] }, /ignore\[0\]\[1\]/],
    [{ onProgress: true }, /onProgress/],
    [{ signal: new AbortController() }, /signal/],
    [[], /`against`/],
  ])('in the options %o', (options, pattern) =>
    expectRefusal(findClashes(row(2), options), 'INVALID_OPTION', pattern),
  );
});
