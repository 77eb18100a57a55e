import { SolidhitError } from './errors.js';
import { badOption, checkCallback } from './options.js';

/** A computation that yields wherever it can pause, with the share that it has done if it knows. */
export type Work<Result> = Generator<number | undefined, Result, undefined>;

/** Short enough to leave a page responsive, and long enough that the pauses cost little. */
const SLICE_MS = 12;

/** How far a long task has come. */
export interface Progress {
  /** The work finished, which never falls. */
  done: number;
  /** All the work, in the same unit. */
  total: number;
}

export interface Watcher {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

export function checkWatcher(onProgress: unknown, signal: AbortSignal | undefined): void {
  checkCallback(onProgress, 'onProgress', 'a function');
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    throw badOption('signal', signal, "an AbortSignal, such as an AbortController's signal");
  }
}

/** A message, unlike a timer, is not slowed to one a second in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof MessageChannel === 'undefined') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** `task` starts the message, as in "The decomposition". */
function throwIfAborted(signal: AbortSignal | undefined, task: string): void {
  if (!signal?.aborted) return;
  throw new SolidhitError('ABORTED', `${task} was stopped by its signal.`, {
    cause: signal.reason,
  });
}

/** For work that awaits as it goes. Each call lets other tasks run if a slice is used up. */
export function pacer(signal: AbortSignal | undefined, task: string): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() > sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
    throwIfAborted(signal, task);
  };
}

/** Does the work in slices, between which other tasks run and may abort it. */
export async function runInSlices<Result>(
  work: Work<Result>,
  { signal, onProgress }: Watcher,
  task: string,
): Promise<Result> {
  let reported = -1;
  let sliceEnd = -Infinity;
  try {
    for (;;) {
      if (performance.now() > sliceEnd) {
        await nextTask();
        sliceEnd = performance.now() + SLICE_MS;
      }
      throwIfAborted(signal, task);
      const step = work.next();
      if (step.done) return step.value;
      if (step.value !== undefined && step.value > reported) onProgress?.((reported = step.value));
    }
  } finally {
    // Lets unfinished work free what it holds.
    work.return(undefined as never);
  }
}
