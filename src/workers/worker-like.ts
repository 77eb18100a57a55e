/** A Web Worker, or a Worker of node:worker_threads. */
export interface WorkerLike {
  /** Sends it a job. */
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  /** Ends it. */
  terminate(): unknown;
  /** In Node, makes it keep the process alive. */
  ref?(): void;
  /** In Node, undoes `ref`. */
  unref?(): void;
}

export interface Platform {
  cores: number;
  createWorker(): WorkerLike;
}
