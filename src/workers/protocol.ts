// The messages between a pool and its workers.
import type { SolidhitErrorCode } from '../math/errors.js';
import type { Shape } from '../shapes/shape.js';

/** The shapes that one batch keeps on one worker between jobs. They are freed when it ends. */
export type Store = Map<number, Shape>;

/** Runs on a worker. Its input and output are cloned. */
export type Job = (input: never, store: Store) => unknown;

export type Request =
  { kind: 'run'; batch: number; job: string; input: unknown } | { kind: 'release'; batch: number };

/** After `ready`, a worker answers each `run` in order. */
export type Reply =
  | { kind: 'ready' }
  | { kind: 'done'; output: unknown; milliseconds: number }
  | { kind: 'refused'; code: SolidhitErrorCode; message: string }
  | { kind: 'crashed'; message: string };
