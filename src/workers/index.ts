export type { WorkerLike } from './worker-like.js';
export { type BatchOptions, WorkerPool, type WorkerPoolOptions } from './pool.js';
export type { Poses } from '../query/pose-list.js';
