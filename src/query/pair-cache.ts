import { badOption } from '../math/options.js';
import { CACHE_LENGTH } from '../runtime/warm-start.js';

/**
 * Remembers a pair's last separating direction, closest features or crossing between frames. It
 * changes the speed, never the answer. Keep one for each pair; it needs no disposing.
 */
export class PairCache {
  /** @internal */
  readonly state: Uint32Array = new Uint32Array(CACHE_LENGTH);
}

export function readCache(cache: PairCache | undefined): Uint32Array | null {
  if (cache === undefined) return null;
  if (cache instanceof PairCache) return cache.state;
  throw badOption('cache', cache, 'a PairCache');
}
