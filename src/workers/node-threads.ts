import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Platform } from './worker-like.js';

export const platform: Platform = {
  cores: availableParallelism(),
  // Inherited flags such as --input-type or --eval would stop a worker from running a file.
  createWorker: () => new Worker(new URL('../worker/node.js', import.meta.url), { execArgv: [] }),
};
