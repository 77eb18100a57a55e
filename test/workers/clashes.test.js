import { afterAll, describe, expect, it } from 'vitest';
import { findClashes } from '../../src/clash/index.js';
import { Shares } from '../../src/clash/pooled/shares.js';
import { WorkerPool } from '../../src/workers/index.js';
import * as meshes from '../support/meshes.js';
import { randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { sampleNamed } from '../support/shapes.js';
import { watchedPool } from './watched-pool.js';

const pools = [1, 3].map((threads) => new WorkerPool({ threads }));
afterAll(() => pools.forEach((pool) => pool.dispose()));

/** Instances, meshes that need repair, a surface, an empty mesh and the caller's own shapes. */
function jumble(seed) {
  const random = seeded(seed);
  const kinds = [
    { mesh: meshes.box() },
    { mesh: meshes.flip(meshes.toFloat32(meshes.box({ size: 0.4 }))) },
    { mesh: meshes.unindex(meshes.torus({ radius: 0.5, tube: 0.2, segments: 6, sides: 4 })) },
    { mesh: meshes.keepTriangles(meshes.box({ segments: 2 }), (_, i) => i > 0) },
    { mesh: meshes.soup(random, { count: 4 }) },
    { mesh: { positions: [] } },
    ...['sphere', 'hull', 'convex mesh'].map((name) => ({ shape: sampleNamed(name).shape })),
  ];
  return Array.from({ length: 45 }, (_, i) => ({
    name: `part ${i}`,
    pose: randomPose(random, { reach: 2 }).pose,
    ...kinds[i % kinds.length],
  }));
}

/** Flush cubes, each with its own mesh, listed in no order. */
function wall(width, height) {
  const cubes = Array.from({ length: width * height }, (_, i) => ({
    mesh: meshes.box({ centre: [i % width, Math.floor(i / width), 0] }),
  }));
  return seeded(1).shuffled(cubes);
}

describe('a clash check on a pool', () => {
  it.each([
    ['by default', {}],
    ['with a clearance and ignored pairs', { clearance: 0.2, ignore: ['part 1*'] }],
    ['against other parts', { against: jumble(2), tolerance: 0.05 }],
  ])('gives the very report of one thread %s', async (_, options) => {
    const parts = jumble(1);
    const expected = await findClashes(parts, options);
    expect(expected.pairs.length).toBeGreaterThan(10);
    const reports = await Promise.all(
      pools.map((pool) => findClashes(parts, { ...options, pool })),
    );
    expect(reports).toEqual([expected, expected]);
    const meshesOf = (list) => list.map(({ mesh }) => mesh);
    expect(meshesOf(parts)).toEqual(meshesOf(jumble(1)));
  });

  it('copes with no pairs, and with unbounded parts', async () => {
    const ground = { shape: sampleNamed('half-space').shape };
    for (const parts of [[], wall(1, 1), [ground, ...wall(2, 2)]]) {
      expect(await findClashes(parts, { pool: pools[1] })).toEqual(await findClashes(parts));
    }
  });

  it('reports the same stages and totals', async () => {
    const endsOf = async (pool) => {
      const seen = [];
      await findClashes(jumble(1), { pool, onProgress: (progress) => seen.push(progress) });
      return seen.filter(({ done, total }) => done === 0 || done === total);
    };
    expect(await endsOf(pools[1])).toEqual(await endsOf(undefined));
  });

  it.each(['preparing', 'testing'])('can be stopped while %s', async (when) => {
    const [, pool] = pools;
    const controller = new AbortController();
    const onProgress = ({ stage, done }) => stage === when && done > 0 && controller.abort();
    const check = findClashes(wall(6, 6), { pool, onProgress, signal: controller.signal });
    await expect(check).rejects.toMatchObject({ code: 'ABORTED' });
    expect((await findClashes(wall(3, 1), { pool })).pairs).toHaveLength(2);
  });

  it('refuses what is not a pool', async () => {
    await expect(findClashes([], { pool: 4 })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });

  it('sends most meshes to one worker only, and has them freed as it goes', async () => {
    const counts = { sent: 0, freed: 0 };
    const { pool } = watchedPool(undefined, ({ job, input }) => {
      if (job !== 'testPairs') return;
      counts.sent += input.parcels.length;
      counts.freed += input.spent.length;
    });
    await findClashes(wall(200, 2), { pool });
    expect(counts.sent).toBeGreaterThanOrEqual(400);
    expect(counts.sent).toBeLessThan(500);
    expect(counts.freed).toBeGreaterThan(300);
  });
});

it('shares deal every item once, whichever lanes ask', () => {
  const random = seeded(3);
  for (let total = 0; total < 60; total++) {
    const shares = new Shares(total, 4);
    const dealt = [];
    while (shares.remaining > 0) {
      const { start, end } = shares.take(random.pick([0, 0, 0, 3]), random.integer(1, 5));
      expect(end).toBeGreaterThan(start);
      for (let i = start; i < end; i++) dealt.push(i);
    }
    expect(dealt.sort((i, j) => i - j)).toEqual([...Array(total).keys()]);
  }
});
