import { describe, expect, test, vi } from 'vitest';
import { decompose } from '../../src/decompose/index.ts';
import { containsPoint, distance, SolidhitError, sphere, triangleMesh } from '../../src/index.ts';
import { kernel } from '../../src/runtime/kernel.ts';
import * as meshes from '../support/meshes.js';
import { bake, compose, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { pointsOf } from '../support/vectors.js';
import { expectCover, extraVolume, sampleConcavity, volumeOf } from './checks.js';
import { letterL, letterU, letterZ } from './shapes.js';

const { box, flip, keepTriangles, merge, subdivide, toFloat32, torus, trianglesOf } = meshes;

/** Every decomposition in this file is checked to cover its solid. */
async function covered(mesh, options) {
  const solid = triangleMesh({ ...mesh, solid: true });
  const result = await decompose(solid, options);
  expectCover(mesh, solid, result);
  return { ...result, solid, holds: (point) => containsPoint(result.shape, null, point) };
}

async function expectExact(mesh, count, options) {
  const result = await covered(mesh, options);
  expect(result.pieces).toHaveLength(count);
  expect(Math.abs(extraVolume(mesh, result))).toBeLessThan(1e-3);
  return result;
}

describe('an L is two pieces', () => {
  test.each([0, 1, 2, 3])('turned and tessellated, %i', async (seed) => {
    const random = seeded(seed);
    let mesh = letterL({
      width: random.between(1.5, 3),
      thickness: random.between(0.05, 1),
      height: random.between(0.05, 4),
    });
    for (let level = 0; level < seed; level++) mesh = subdivide(mesh);
    mesh = bake(mesh, randomPose(random, { kind: seed % 3 ? 'rigid' : 'sheared' }).matrix);
    await expectExact(seed % 2 ? toFloat32(mesh) : mesh, 2);
  });

  test.each([
    ['as it is', letterL()],
    ['inside out', flip(letterL())],
    ['unindexed', meshes.unindex(letterL())],
    ['far away', bake(letterL(), compose({ position: [1e9, -3e9, 7], rotation: [1, 2, 3, 4] }))],
    ['tiny', bake(letterL(), compose({ scale: 1e-30 }))],
    ['huge', bake(letterL(), compose({ scale: 1e30 }))],
    ['with a vertex that is not used', merge(letterL(), meshes.mesh([1e30, 0, 0], []))],
  ])('%s', (_, mesh) => expectExact(mesh, 2));

  test('with no tolerance at all', async () => {
    expect((await expectExact(letterL(), 2, { tolerance: 0 })).concavity).toBe(0);
  });
});

describe('the pieces', () => {
  test('of a convex solid are its own hull', async () => {
    const { pieces } = await expectExact(box({ segments: 3 }), 1, { tolerance: 0 });
    expect([...pieces[0].positions].map(Math.abs)).toEqual(Array(24).fill(0.5));
    await expectExact(bake(box({ segments: 3 }), compose({ rotation: [1, 2, 3, 4] })), 1);
  });

  test('of a U are three, and of a Z two', async () => {
    await expectExact(letterU(), 3);
    await expectExact(letterZ(), 2);
  });

  test('leave a ring its hole', async () => {
    const { holds, pieces } = await covered(torus());
    expect(pieces.length).toBeLessThanOrEqual(16);
    for (let turn = 0; turn < 7; turn += 0.1) {
      expect(holds([0.6 * Math.cos(turn), 0.6 * Math.sin(turn), 0])).toBe(false);
    }
  });

  test.each([1, 0.2])('are the six walls of a cavity %f wide', async (size) => {
    const centre = [0.3, -0.2, 0.1];
    const { holds } = await expectExact(merge(box({ size: 2 }), flip(box({ size, centre }))), 6);
    expect(holds(centre)).toBe(false);
  });

  test('leave empty a round cavity not much wider than the tolerance', async () => {
    const centre = [0.3, -0.2, 0.1];
    const cavity = flip(meshes.sphere({ radius: 0.2, centre, segments: 2 }));
    const { holds, concavity } = await covered(merge(box({ size: 2 }), cavity), {
      tolerance: 0.14,
    });
    expect(holds(centre)).toBe(false);
    expect(concavity).toBeLessThanOrEqual(0.14);
  });

  test('are one for each separate convex shell', async () => {
    const shells = [0, 1, 2, 3, 4].map((i) => box({ size: 0.5, centre: [i % 3, i >> 1, i % 2] }));
    await expectExact(merge(...shells), 5);
  });

  test('leave empty an inward-facing shell that the mesh does not fill', async () => {
    const solid = triangleMesh(merge(box({ size: 2 }), flip(box({ centre: [3, 0, 0] }))));
    const { shape } = await decompose(solid, { tolerance: 0.3 });
    expect(containsPoint(shape, null, [3, 0, 0])).toBe(false);
    expect(containsPoint(shape, null, [3.5, 0, 0])).toBe(true);
  });

  test('cover overlapping shells as their union', async () => {
    const { holds } = await covered(merge(box({ size: [3, 1, 1] }), box({ size: [1, 3, 1] })));
    expect(holds([0.7, 0.7, 0])).toBe(false);
  });

  test('cover a fin without thickness', async () => {
    const fin = meshes.mesh([0.5, 0, 0, 3, 0, 0, 3, 2, 0], [0, 1, 2, 0, 2, 1]);
    const { holds } = await covered(merge(box(), fin));
    expect(holds([1.5, 0.3, 0.3])).toBe(false);
  });

  test.each([
    ['point', [1, 2, 3, 1, 2, 3, 1, 2, 3]],
    ['segment', [0, 0, 0, 1, 1, 1, 2, 2, 2]],
    ['triangle', [0, 0, 0, 1, 0, 0, 0, 1, 0]],
  ])('of a solid that is only a %s are one', async (_, positions) => {
    const { pieces } = await covered(meshes.mesh(positions, [0, 1, 2]));
    expect(pieces).toHaveLength(1);
  });

  test('face outward, and are numbered as the parts of the compound', async () => {
    const { pieces, shape } = await covered(letterU());
    const dot = sphere({ radius: 0 });
    pieces.forEach((piece, part) => {
      expect(volumeOf(piece)).toBeGreaterThan(0);
      const points = pointsOf(piece.positions);
      const position = [0, 1, 2].map((axis) =>
        points.reduce((sum, p) => sum + p[axis] / points.length, 0),
      );
      expect(distance(shape, null, dot, { position }).partA).toBe(part);
    });
  });

  test('are the same every time', async () => {
    const solid = triangleMesh(torus({ segments: 5, sides: 3 }));
    const run = () => decompose(solid, { maxPieces: 2 });
    const [first, second] = await Promise.all([run(), run()]);
    expect(second.pieces).toEqual(first.pieces);
  });
});

describe('a leaky solid', () => {
  test('is two pieces when it is an L without its end', async () => {
    const { pieces, holds } = await covered(keepTriangles(letterL(), (triangle) => triangle >= 4));
    expect(pieces).toHaveLength(2);
    expect(holds([1.2, 1.2, 0.5])).toBe(false);
  });

  test('is covered across a hole that is not flat', async () => {
    const ball = meshes.sphere({ segments: 4 });
    const isKept = trianglesOf(ball).map(([[x, y, z]]) => z < 0.3 + 0.6 * (x * x - y * y));
    const { holds } = await covered(
      keepTriangles(ball, (triangle) => isKept[triangle]),
      { maxPieces: 2 },
    );
    expect(holds([0, 0, 0.55])).toBe(false);
  });
});

describe('options', () => {
  test.each([0.3, 0.2])('a tolerance of %f is kept', async (tolerance) => {
    const result = await covered(torus(), { tolerance });
    expect(result.concavity).toBeLessThanOrEqual(tolerance);
    expect(sampleConcavity(result.solid, result)).toBeLessThan(1.1 * result.concavity);
  });

  test.each([1, 3])('a cap of %i overrules the tolerance', async (maxPieces) => {
    const result = await covered(torus({ segments: 10, sides: 4 }), { maxPieces, tolerance: 0 });
    expect(result.pieces).toHaveLength(maxPieces);
    expect(result.concavity / sampleConcavity(result.solid, result, 1500)).toBeCloseTo(1, 0.5);
  });

  test('progress rises from 0 to 1', async () => {
    const shares = [];
    const onProgress = ({ done, total }) => shares.push(done / total);
    await decompose(triangleMesh(torus({ segments: 6, sides: 3 })), { onProgress });
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
    expect(shares.length).toBeGreaterThan(5);
    expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
  });

  test('a timer can abort the work', async () => {
    const signal = AbortSignal.timeout(30);
    const work = decompose(triangleMesh(torus()), { signal, tolerance: 0, maxPieces: 1024 });
    const error = await work.catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SolidhitError);
    expect([error.code, error.cause]).toEqual(['ABORTED', signal.reason]);
  });

  test('an aborted signal stops it before it starts', async () => {
    const onProgress = vi.fn();
    const work = decompose(triangleMesh(box()), { signal: AbortSignal.abort(), onProgress });
    await expect(work).rejects.toMatchObject({ code: 'ABORTED' });
    expect(onProgress).not.toHaveBeenCalled();
  });

  test.each([
    ['tolerance', -1],
    ['tolerance', NaN],
    ['tolerance', '1'],
    ['maxPieces', 0],
    ['maxPieces', 2.5],
    ['maxPieces', Infinity],
    ['onProgress', true],
    ['signal', new AbortController()],
    ['signal', null],
  ])('%s cannot be %s', async (name, value) => {
    await expect(decompose(triangleMesh(box()), { [name]: value })).rejects.toMatchObject({
      code: 'INVALID_OPTION',
      message: expect.stringContaining(name),
    });
  });
});

describe('the mesh', () => {
  test.each([
    ['a surface', () => triangleMesh(flip(box())), /surface.*solid: true/],
    ['empty', () => triangleMesh({ positions: [], solid: true }), /no triangles/],
    ['another shape', () => sphere({ radius: 1 }), /triangleMesh/],
    ['plain arrays', box, /triangleMesh/],
  ])('cannot be %s', async (_, make, message) => {
    await expect(decompose(make())).rejects.toMatchObject({
      code: 'INVALID_GEOMETRY',
      message: expect.stringMatching(message),
    });
  });

  test('may be disposed of once the call is made, but not before', async () => {
    const solid = triangleMesh(letterL());
    const work = decompose(solid);
    solid.dispose();
    expect((await work).pieces).toHaveLength(2);
    await expect(decompose(solid)).rejects.toMatchObject({ code: 'DISPOSED' });
  });
});

test('no memory is kept after success, an abort or a callback that throws', async () => {
  const solid = triangleMesh(letterU());
  const [allocate, free] = ['allocate', 'free'].map((name) => vi.spyOn(kernel(), name));
  (await decompose(solid)).shape.dispose();

  const controller = new AbortController();
  const halfWay = (act) => (progress) => progress.done > 0 && act();
  const options = { signal: controller.signal, onProgress: halfWay(() => controller.abort()) };
  await expect(decompose(solid, options)).rejects.toMatchObject({ code: 'ABORTED' });
  const onProgress = halfWay(() => expect.unreachable('from the callback'));
  await expect(decompose(solid, { onProgress })).rejects.toThrow('from the callback');

  const freed = new Set(free.mock.calls.flat());
  expect(allocate).toHaveBeenCalled();
  expect(allocate.mock.results.filter(({ value }) => !freed.has(value))).toEqual([]);
  vi.restoreAllMocks();
});
