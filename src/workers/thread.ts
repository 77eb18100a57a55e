// One worker, as its pool sees it.
import { describe, SolidhitError } from '../math/errors.js';
import { listen } from './platform.js';
import type { WorkerLike } from './worker-like.js';
import type { Reply, Request } from './protocol.js';

/** A script that is not ours never answers. This leaves ours time to cross a slow network. */
const MOST_SECONDS_TO_START = 60;

export interface Outcome<Output> {
  output: Output;
  /** How long the job ran, without its wait. */
  milliseconds: number;
}

interface Call {
  batch: number;
  resolve(outcome: Outcome<unknown>): void;
  reject(reason: unknown): void;
}

function workerFailed(reason: string, cause?: unknown): SolidhitError {
  return new SolidhitError('WORKER_FAILED', `A worker failed: ${reason}.`, { cause });
}

const SETUP_HINT =
  "if a bundler left its script out, pass a createWorker that runs 'solidhit/worker'";

function startWorker(createWorker: () => WorkerLike): WorkerLike {
  let worker;
  try {
    worker = createWorker();
  } catch (cause) {
    throw cause instanceof SolidhitError ? cause : workerFailed(`${cause}; ${SETUP_HINT}`, cause);
  }
  const canListen = worker instanceof Object && ('on' in worker || 'addEventListener' in worker);
  if (canListen && typeof worker.terminate === 'function') return worker;
  throw new SolidhitError(
    'INVALID_OPTION',
    `createWorker returned ${describe(worker)}; return a new Worker.`,
  );
}

export class Thread {
  private readonly worker: WorkerLike;
  /** Sent and not yet answered, oldest first. */
  private readonly calls: Call[] = [];
  /** The unfinished batches that have used this thread. */
  private readonly batches = new Set<number>();
  private startTimer: ReturnType<typeof setInterval> | undefined;
  /** Why the thread has ended. */
  ending: SolidhitError | null = null;

  constructor(createWorker: () => WorkerLike) {
    this.worker = startWorker(createWorker);
    listen(
      this.worker,
      (reply) => this.receive(reply),
      (reason, cause) => this.fail(reason, cause),
    );
    // Ticks are counted, so that time in which this thread was busy is not held against the worker.
    let seconds = 0;
    this.startTimer = setInterval(() => {
      if (++seconds === MOST_SECONDS_TO_START) this.fail(`it did not start in ${seconds} s`);
    }, 1000);
  }

  run(
    batch: number,
    job: string,
    input: unknown,
    transfer: ArrayBuffer[],
  ): Promise<Outcome<unknown>> {
    return new Promise((resolve, reject) => {
      if (this.ending) throw this.ending;
      this.send({ kind: 'run', batch, job, input }, transfer);
      this.batches.add(batch);
      this.calls.push({ batch, resolve, reject });
      this.worker.ref?.();
    });
  }

  /** Frees what a batch kept here, and rejects its unanswered calls with `reason`. */
  release(batch: number, reason: unknown): void {
    if (this.ending || !this.batches.delete(batch)) return;
    for (const call of this.calls) if (call.batch === batch) call.reject(reason);
    // Only ending a worker interrupts a job, which is right once nobody is waiting for it.
    if (this.calls.length > 0 && this.batches.size === 0) this.fail('its work was abandoned');
    else this.send({ kind: 'release', batch }, []);
  }

  end(reason: SolidhitError): void {
    if (this.ending) return;
    this.ending = reason;
    clearInterval(this.startTimer);
    for (const call of this.calls.splice(0)) call.reject(reason);
    this.worker.terminate();
  }

  private send(request: Request, transfer: ArrayBuffer[]): void {
    try {
      this.worker.postMessage(request, transfer);
    } catch (cause) {
      if (request.kind === 'run') throw workerFailed(`its job could not be sent (${cause})`, cause);
    }
  }

  private fail(reason: string, cause?: unknown): void {
    const hasStarted = this.startTimer === undefined;
    const hint = hasStarted ? 'the next batch starts another' : SETUP_HINT;
    this.end(workerFailed(`${reason}; ${hint}`, cause));
  }

  private receive(reply: Reply): void {
    // A development server may use the same channel for messages of its own.
    switch (reply?.kind) {
      case 'ready':
        clearInterval(this.startTimer);
        this.startTimer = undefined;
        break;
      case 'done':
        this.calls.shift()?.resolve(reply);
        break;
      case 'refused':
        this.calls.shift()?.reject(new SolidhitError(reply.code, reply.message));
        break;
      case 'crashed':
        this.fail(reply.message);
    }
    if (this.calls.length === 0 && !this.ending) this.worker.unref?.();
  }
}
