// Carries a PairCache's state into the kernel before a query, and out after it.
import { WARM_START_ADDRESS, WARM_START_BYTES } from './generated/kernel.js';
import type { Kernel } from './kernel.js';

/** In words. */
export const CACHE_LENGTH = WARM_START_BYTES / 4;
const CACHE_AT = WARM_START_ADDRESS / 4;

export function loadCache({ u32 }: Kernel, cache: Uint32Array | null): number {
  if (cache === null) return 0;
  u32.set(cache, CACHE_AT);
  return 1;
}

export function storeCache({ u32 }: Kernel, cache: Uint32Array | null): void {
  if (cache !== null) for (let i = 0; i < CACHE_LENGTH; i++) cache[i] = u32[CACHE_AT + i];
}
