// Carries a PairCache's state into the kernel before a query, and out after it.
import type { Kernel } from './kernel.js';

/** Words of WarmStart, in kernel/convex/warm-start.ts. */
export const CACHE_LENGTH = 17;

export function loadCache({ u32, cacheIndex }: Kernel, cache: Uint32Array | null): number {
  if (cache === null) return 0;
  u32.set(cache, cacheIndex);
  return 1;
}

export function storeCache({ u32, cacheIndex }: Kernel, cache: Uint32Array | null): void {
  if (cache !== null) for (let i = 0; i < CACHE_LENGTH; i++) cache[i] = u32[cacheIndex + i];
}
