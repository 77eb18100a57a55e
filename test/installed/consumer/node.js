import { once } from 'node:events';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import * as core from 'solidhit';
import { LOADERS } from './subpaths.js';
import { useAll, useCore } from './uses.js';

if (isMainThread) {
  const [inWorker] = await once(new Worker(new URL(import.meta.url)), 'message');
  const loaders = Object.fromEntries(process.argv.slice(2).map((name) => [name, LOADERS[name]]));
  console.log(JSON.stringify({ ...(await useAll(core, loaders)), inWorker }));
} else {
  parentPort.postMessage(useCore(core));
}
