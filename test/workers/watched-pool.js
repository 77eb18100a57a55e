import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { onTestFinished } from 'vitest';
import { WorkerPool } from '../../src/workers/index.js';
import { checkout } from '../support/node-process.js';

const realWorker = () => new Worker(join(checkout, 'dist/worker/node.js'));

/** A pool of two for one test, and the workers that it has started. `onRequest` sees what they are sent. */
export function watchedPool(create = realWorker, onRequest = null) {
  const workers = [];
  function createWorker() {
    const worker = create();
    if (onRequest) {
      const post = worker.postMessage.bind(worker);
      worker.postMessage = (request, transfer) => {
        onRequest(request);
        post(request, transfer);
      };
    }
    workers.push(worker);
    return worker;
  }
  const pool = new WorkerPool({ threads: 2, createWorker });
  onTestFinished(() => pool.dispose());
  return { pool, workers };
}
