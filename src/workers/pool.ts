import { DISPOSE } from '../math/dispose.js';
import { SolidhitError } from '../math/errors.js';
import {
  checkCallback,
  checkWholeNumber,
  readLength,
  readLimit,
  readOptions,
} from '../math/options.js';
import { checkWatcher, type Progress } from '../math/pacing.js';
import type { Separation } from '../query/distance.js';
import type { Poses } from '../query/pose-list.js';
import { type Hierarchy, readHierarchy } from '../runtime/hierarchy.js';
import type { Shape } from '../shapes/shape.js';
import type { TriangleMesh, TriangleMeshOptions } from '../shapes/triangle-mesh.js';
import { Batch } from './batch.js';
import { buildMeshes, readMeshes } from './mesh-batch.js';
import { type PosedPair, queryPoses, readPosedPair } from './pair-batch.js';
import type { Question } from './pair-queries.js';
import { findPlatform } from './platform.js';
import type { WorkerLike } from './worker-like.js';
import type { Job } from './protocol.js';
import type { ShapeJobs } from './shape-jobs.js';
import { Thread } from './thread.js';

const BATCH_OPTIONS = ['onProgress', 'signal'] as const;

/** Each worker has its own copy of the shapes, and one thread has to feed them all. */
const MOST_THREADS_BY_DEFAULT = 8;
const MOST_THREADS = 256;

/** How many workers to run, and how to start them. */
export interface WorkerPoolOptions {
  /** From 1 to 256. Default: one for each core, up to 8. */
  threads?: number;
  /** Starts a worker that runs `solidhit/worker`, where a bundler does not find that by itself. */
  createWorker?: () => WorkerLike;
}

/** What every batch takes. */
export interface BatchOptions {
  /** Called as poses or meshes are finished. */
  onProgress?: (progress: Progress) => void;
  /** Aborting it rejects the promise with the code ABORTED. */
  signal?: AbortSignal;
}

interface Watcher {
  signal?: AbortSignal;
  report(done: number, total: number): void;
}

function readWatcher({ onProgress, signal }: BatchOptions): Watcher {
  checkWatcher(onProgress, signal);
  return { signal, report: (done, total) => onProgress?.({ done, total }) };
}

function disposedError(): SolidhitError {
  return new SolidhitError(
    'DISPOSED',
    'The WorkerPool has been disposed of; create another, or dispose of it once its batches end.',
  );
}

/**
 * Runs batches on other threads, with the answers that this thread would give. Workers start when
 * first needed, and idle ones do not keep a process alive. A method reads its arguments at once, so
 * they may be changed or disposed of while its batch runs. Batches may run at the same time.
 */
export class WorkerPool implements Disposable {
  private readonly options: WorkerPoolOptions;
  private readonly threads: Thread[] = [];
  private readonly batches = new Set<Pick<Batch<never>, 'end'>>();
  private batchCount = 0;
  private isDisposed = false;

  constructor(options?: WorkerPoolOptions) {
    const { threads, createWorker } = readOptions(options, 'WorkerPool', [
      'threads',
      'createWorker',
    ]);
    if (threads !== undefined) checkWholeNumber(threads, 'threads', 1, MOST_THREADS);
    checkCallback(createWorker, 'createWorker', 'a function that returns a new Worker');
    this.options = { threads, createWorker };
  }

  /** What `intersects` answers at each pair of poses. */
  async intersects(
    a: Shape,
    posesA: Poses,
    b: Shape,
    posesB: Poses,
    options?: BatchOptions & {
      /** A length: gaps up to this count too. Default: 0. */
      margin?: number;
      /** The tree that two meshes are compared with. Default: 'obb'. */
      hierarchy?: Hierarchy;
    },
  ): Promise<boolean[]> {
    const given = readOptions(options, 'pool.intersects', [
      'margin',
      'hierarchy',
      ...BATCH_OPTIONS,
    ]);
    const kind = readHierarchy(given.hierarchy);
    const margin = readLength(given.margin, 'margin', 0);
    const question: Question = { name: 'intersects', margin, kind };
    return this.query(readPosedPair(a, posesA, b, posesB), question, readWatcher(given));
  }

  /** What `distance` answers at each pair of poses. */
  async distance(
    a: Shape,
    posesA: Poses,
    b: Shape,
    posesB: Poses,
    options?: BatchOptions & {
      /** A length: look no further than this. Default: no limit. */
      maxDistance?: number;
    },
  ): Promise<Separation[]> {
    const given = readOptions(options, 'pool.distance', ['maxDistance', ...BATCH_OPTIONS]);
    const maxDistance = readLimit(given.maxDistance, 'maxDistance');
    const question: Question = { name: 'distance', maxDistance };
    return this.query(readPosedPair(a, posesA, b, posesB), question, readWatcher(given));
  }

  /** What `triangleMesh(mesh).prepare(hierarchy)` makes of each, for the caller to dispose of. */
  async buildMeshes(
    meshes: readonly TriangleMeshOptions[],
    options?: BatchOptions & {
      /** The tree to build. Default: 'obb'. */
      hierarchy?: Hierarchy;
    },
  ): Promise<TriangleMesh[]> {
    const given = readOptions(options, 'pool.buildMeshes', ['hierarchy', ...BATCH_OPTIONS]);
    const { hierarchy } = given;
    readHierarchy(hierarchy);
    const { signal, report } = readWatcher(given);
    const copies = readMeshes(meshes);
    const built = new Array<TriangleMesh>(copies.length);
    try {
      await this.runBatch<ShapeJobs, undefined>(signal, async (batch) => {
        await buildMeshes(batch, copies, hierarchy, built, report);
      });
      return built;
    } catch (error) {
      built.forEach((mesh) => mesh.dispose());
      throw error;
    }
  }

  /** Ends the workers and frees their memory. Unfinished batches reject with the code DISPOSED. */
  dispose(): void {
    this.isDisposed = true;
    for (const batch of this.batches) batch.end(disposedError());
    for (const thread of this.threads.splice(0)) thread?.end(disposedError());
  }

  /** `Symbol.dispose`, for `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  /**
   * Lends the threads to `work`. Its jobs reject once the signal aborts or the pool is disposed of.
   * @internal
   */
  async runBatch<Jobs extends Record<string, Job>, Result>(
    signal: AbortSignal | undefined,
    work: (batch: Batch<Jobs>) => Promise<Result>,
  ): Promise<Result> {
    const platform = await findPlatform();
    if (this.isDisposed) throw disposedError();
    const {
      threads = Math.min(platform.cores, MOST_THREADS_BY_DEFAULT),
      createWorker = platform.createWorker,
    } = this.options;
    const batch = new Batch<Jobs>(this.batchCount++, threads, (index) => {
      const thread = this.threads[index];
      return thread && !thread.ending ? thread : (this.threads[index] = new Thread(createWorker));
    });
    const abort = (): void => {
      const cause: unknown = signal?.reason;
      batch.end(new SolidhitError('ABORTED', 'The batch was stopped by its signal.', { cause }));
    };
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    this.batches.add(batch);
    try {
      const result = await work(batch);
      batch.throwIfEnded();
      return result;
    } finally {
      batch.end();
      this.batches.delete(batch);
      signal?.removeEventListener('abort', abort);
    }
  }

  private query<Answer>(pair: PosedPair, question: Question, watcher: Watcher): Promise<Answer[]> {
    return this.runBatch<ShapeJobs, unknown[]>(watcher.signal, (batch) =>
      queryPoses(batch, pair, question, watcher.report),
    ) as Promise<Answer[]>;
  }
}
