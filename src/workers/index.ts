export type { WorkerLike } from './platform.js';
export { type BatchOptions, WorkerPool, type WorkerPoolOptions } from './pool.js';
export type { Poses } from './pose-list.js';
