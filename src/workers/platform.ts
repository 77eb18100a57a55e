// What differs between Web Workers and Node's worker threads.
import type { Reply } from './protocol.js';
import type { Platform, WorkerLike } from './worker-like.js';

interface NodeEvents {
  on<Value>(event: string, listener: (value: Value) => void): unknown;
}

/** Bundlers find the worker's script by this very form of expression. */
function createWebWorker(): WorkerLike {
  return new Worker(new URL('../worker/web.js', import.meta.url), { type: 'module' });
}

/** Libraries built with Emscripten make Node's own Worker a global, and that is no event target. */
function hasWebWorkers(): boolean {
  return typeof Worker === 'function' && 'addEventListener' in Worker.prototype;
}

/**
 * package.json maps `#threads` so that a browser's bundle holds no Node module. The import is
 * dynamic so that a page without a bundler never has to resolve it.
 */
export async function findPlatform(): Promise<Platform> {
  if (!hasWebWorkers()) return (await import('#threads')).platform;
  return { cores: globalThis.navigator?.hardwareConcurrency || 1, createWorker: createWebWorker };
}

export function listen(
  worker: WorkerLike,
  onReply: (reply: Reply) => void,
  onFailure: (reason: string, cause?: unknown) => void,
): void {
  const onUnreadable = (): void => onFailure('its answer could not be read');
  if ('on' in worker) {
    const events = worker as NodeEvents;
    events.on('message', onReply);
    events.on('messageerror', onUnreadable);
    events.on('error', (error) => onFailure(String(error), error));
    events.on('exit', (code) => onFailure(`it exited with code ${code}`));
    return;
  }
  const target = worker as Worker;
  target.addEventListener('message', ({ data }) => onReply(data));
  target.addEventListener('messageerror', onUnreadable);
  target.addEventListener('error', (event) => {
    // The batch rejects, so the page need not hear of it as an uncaught error too.
    event.preventDefault();
    onFailure(event.message || 'its script could not be loaded');
  });
}
