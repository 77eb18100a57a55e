import { SolidhitError } from '../math/errors.js';
import type { Platform } from './worker-like.js';

/** Neither Node nor a place with Web Workers: a service worker, say. */
export const platform: Platform = {
  cores: 1,
  createWorker() {
    throw new SolidhitError(
      'UNSUPPORTED',
      'There is no Worker here. Pass createWorker to the pool, or do without a pool.',
    );
  },
};
