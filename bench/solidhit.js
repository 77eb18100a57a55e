// The built package, as users get it. Files that also run in Chromium import the core alone.
export * from '../dist/index.js';
export { countTests } from '../dist/volumes/index.js';
export * from '../dist/dynamics/index.js';
export { decompose } from '../dist/decompose/index.js';
export { findClashes } from '../dist/clash/index.js';
export { loadModel } from '../dist/io/index.js';
export * from '../dist/robot/index.js';
export { WorkerPool } from '../dist/workers/index.js';
