// The module that the pages of workers.test.js run. It leaves its findings in `window.report`.
import { distance, intersects, serialize, SolidhitError, sphere, triangleMesh } from 'solidhit';
import { findClashes } from 'solidhit/clash';
import { WorkerPool } from 'solidhit/workers';
import { box, torus } from '../support/meshes.js';

const ring = triangleMesh(torus());
const ball = sphere({ radius: 0.2 });
const poses = Array.from({ length: 300 }, (_, i) => ({ position: [i / 150, 0.1, 0] }));
const sources = [torus(), box()];
const parts = [0, 1, 1.5].map((x) => ({ mesh: box(), pose: { position: [x, 0, 0] } }));

const bytesOf = (meshes) => meshes.map((mesh) => [...serialize(mesh)]);
const codeOf = (promise) => promise.catch((error) => error instanceof SolidhitError && error.code);

async function run() {
  const script = new URLSearchParams(location.search).get('worker');
  const createWorker = script ? () => new Worker(script, { type: 'module' }) : undefined;
  const pool = new WorkerPool({ threads: 2, createWorker });
  try {
    const controller = new AbortController();
    const stopping = { signal: controller.signal, onProgress: () => controller.abort() };
    const stopped = await codeOf(pool.distance(ring, null, ball, poses, stopping));
    const pooled = await Promise.all([
      pool.intersects(ring, null, ball, poses),
      pool.distance(ring, null, ball, poses),
      pool.buildMeshes(sources).then(bytesOf),
      findClashes(parts, { pool }),
    ]);
    const alone = [
      poses.map((pose) => intersects(ring, null, ball, pose)),
      poses.map((pose) => distance(ring, null, ball, pose)),
      bytesOf(sources.map((source) => triangleMesh(source))),
      await findClashes(parts),
    ];
    return { stopped, pooled, alone };
  } catch ({ code, message }) {
    return { code, message };
  } finally {
    pool.dispose();
  }
}

window.report = run();
