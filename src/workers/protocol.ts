// The messages between a pool and its workers.
import type { SolidhitErrorCode } from '../math/errors.js';

/** What one batch keeps on one worker between jobs. It is disposed of when the batch ends. */
export type Store<Kept = { dispose(): void }> = Map<number, Kept>;

/** Runs on a worker. Its input and output are cloned. */
export type Job = (input: never, store: never) => unknown;

export type Request =
  { kind: 'run'; batch: number; job: string; input: unknown } | { kind: 'release'; batch: number };

/** After `ready`, a worker answers each `run` in order. */
export type Reply =
  | { kind: 'ready' }
  | { kind: 'done'; output: unknown; milliseconds: number }
  | { kind: 'refused'; code: SolidhitErrorCode; message: string }
  | { kind: 'crashed'; message: string };
