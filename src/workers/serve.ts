// A worker's side of the protocol.
import { SolidhitError } from '../math/errors.js';
import type { Job, Reply, Request, Store } from './protocol.js';

/** Announces the worker, and returns the handler of its requests. */
export function serve(
  jobs: Readonly<Record<string, Job>>,
  reply: (message: Reply) => void,
): (request: Request) => void {
  const stores = new Map<number, Store>();

  function run(job: Job, input: unknown, store: Store): Reply {
    const start = performance.now();
    try {
      const output = job(input as never, store as never);
      return { kind: 'done', output, milliseconds: performance.now() - start };
    } catch (error) {
      // Cloning an error would lose its class and its code.
      return error instanceof SolidhitError
        ? { kind: 'refused', code: error.code, message: error.message }
        : { kind: 'crashed', message: String(error) };
    }
  }

  reply({ kind: 'ready' });
  return (request) => {
    const store: Store = stores.get(request.batch) ?? new Map();
    if (request.kind === 'run') {
      stores.set(request.batch, store);
      reply(run(jobs[request.job], request.input, store));
    } else {
      for (const kept of store.values()) kept.dispose();
      stores.delete(request.batch);
    }
  };
}
