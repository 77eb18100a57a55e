import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { distance, SolidhitError, sphere, triangleMesh } from '../../src/index.js';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { torus } from '../support/meshes.js';
import { runNode } from '../support/node-process.js';
import { watchedPool } from './watched-pool.js';

const ring = triangleMesh(torus());
const ball = sphere({ radius: 0.2 });
const poses = Array.from({ length: 2000 }, (_, i) => ({ position: [i / 1000, 0, 0] }));
const expected = poses.map((pose) => distance(ring, null, ball, pose));
const measure = (pool, options) => pool.distance(ring, null, ball, poses, options);

const scripted = (code) => () => new Worker(code, { eval: true });

async function expectRejection(promise, code, message = /./) {
  const error = await promise.catch((error) => error);
  expect(error).toBeInstanceOf(SolidhitError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  return error;
}

afterEach(() => vi.useRealTimers());

describe('a pool', () => {
  it('starts workers as they are needed, and reuses them', async () => {
    const { pool, workers } = watchedPool();
    await pool.intersects(ring, null, ball, []);
    expect(workers).toHaveLength(0);
    await pool.intersects(ring, null, ball, null);
    expect(workers).toHaveLength(1);
    await measure(pool);
    await measure(pool);
    expect(workers).toHaveLength(2);
  });

  it("is not misled by a library that makes Node's Worker a global", async () => {
    const code = `import { Worker } from 'node:worker_threads';
      import { sphere } from 'solidhit';
      import { WorkerPool } from 'solidhit/workers';
      globalThis.Worker = Worker;
      const ball = sphere({ radius: 1 });
      console.log(await new WorkerPool().intersects(ball, null, ball, [null]));`;
    expect(await runNode('--input-type=module', '-e', code)).toBe('[ true ]\n');
  });

  it.each([
    ['module', ['--input-type=module', '-e']],
    ['script', ['-e']],
  ])('keeps a %s alive while it works, and no longer', async (_, flags) => {
    const code = `Promise.all([import('solidhit'), import('solidhit/workers')]).then(
      async ([{ sphere }, { WorkerPool }]) => {
        const [pool, ball] = [new WorkerPool(), sphere({ radius: 1 })];
        const poses = [null, { position: [3, 0, 0] }];
        console.log(await pool.intersects(ball, null, ball, poses));
        await new Promise((resolve) => setTimeout(resolve, 20));
        console.log(await pool.intersects(ball, null, ball, poses));
      })`;
    expect(await runNode(...flags, code)).toBe('[ true, false ]\n'.repeat(2));
  });

  it('ends its workers and its batches when disposed of', async () => {
    const { pool, workers } = watchedPool();
    let exits;
    const onProgress = () => {
      exits = workers.map((worker) => once(worker, 'exit'));
      pool.dispose();
    };
    await expectRejection(measure(pool, { onProgress }), 'DISPOSED');
    expect(await Promise.all(exits)).toHaveLength(2);
    pool.dispose();
    await expectRejection(measure(pool), 'DISPOSED');
  });
});

describe('a signal', () => {
  it('that is already aborted starts nothing', async () => {
    const { pool, workers } = watchedPool();
    const error = await expectRejection(measure(pool, { signal: AbortSignal.abort(7) }), 'ABORTED');
    expect([error.cause, workers.length]).toEqual([7, 0]);
  });

  it('stops its own batch and no other', async () => {
    const { pool } = watchedPool();
    const controller = new AbortController();
    const onProgress = vi.fn(() => controller.abort());
    const other = measure(pool);
    await expectRejection(measure(pool, { signal: controller.signal, onProgress }), 'ABORTED');
    expect(await other).toEqual(expected);
    expect(onProgress).toHaveBeenCalledOnce();
  });

  it('interrupts a job that would never end', async () => {
    const { pool, workers } = watchedPool(scripted('for (;;);'));
    await expectRejection(measure(pool, { signal: AbortSignal.timeout(50) }), 'ABORTED');
    await vi.waitFor(
      () => expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]),
      20_000,
    );
  });
});

describe('a failure', () => {
  it('in onProgress rejects with that error', async () => {
    const { pool } = watchedPool();
    const onProgress = () => {
      throw new RangeError('mine');
    };
    await expect(measure(pool, { onProgress })).rejects.toThrow(RangeError);
    expect(await measure(pool)).toEqual(expected);
  });

  it('that solidhit raises in a worker keeps its class, code and message', async () => {
    const { pool } = watchedPool(undefined, ({ input }) => input?.shapes[0]?.fill(0));
    await expectRejection(pool.distance(ring, null, ball, null), 'INVALID_FILE', /^bytes/);
  });

  it('of a worker rejects its batch, and the next batch gets another', async () => {
    const { pool, workers } = watchedPool();
    const onProgress = () => workers.forEach((worker) => worker.terminate());
    const many = Array(100).fill(poses).flat();
    await expectRejection(pool.distance(ring, null, ball, many, { onProgress }), 'WORKER_FAILED');
    expect(await measure(pool)).toEqual(expected);
  });

  it.each([
    ['throws', scripted('throw new Error("broken")'), 'WORKER_FAILED', /broken.*solidhit\/worker/],
    ['exits', scripted(''), 'WORKER_FAILED', /exited/],
    ['cannot be made', () => new Worker('nowhere'), 'WORKER_FAILED', /nowhere/],
    ['is no worker', () => 3, 'INVALID_OPTION', /createWorker returned 3/],
  ])('to start is reported when the worker %s', async (_, create, code, message) => {
    await expectRejection(measure(watchedPool(create).pool), code, message);
  });

  it('to answer at all is reported in the end', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { pool, workers } = watchedPool(scripted('setInterval(() => {}, 1000)'));
    const rejection = expectRejection(measure(pool), 'WORKER_FAILED', /did not start/);
    while (workers.length < 2) await new Promise(setImmediate);
    vi.advanceTimersByTime(60_000);
    await rejection;
  });
});
