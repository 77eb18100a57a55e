// Makes misuse of the kernel's memory show, much as an address sanitiser does.
import { kernel } from '../../src/runtime/kernel.ts';

/** NaN as a float of either size, and far out of bounds as an address. */
const POISON = 0xfff8fff8;
const FENCE_BYTES = 64;

/**
 * Until `release`, each new block is fenced on both sides, and is poisoned when it is handed out and
 * when it is freed. `release` returns the faults seen, blocks that are still held among them.
 */
export function guardMemory() {
  const core = kernel();
  const { allocate, free } = Object.getPrototypeOf(core);
  const fenced = new Map();
  const freed = new WeakSet();
  const faults = [];
  let allocations = 0;
  const wordsOf = (address, size) => core.u32.subarray(address / 4, (address + size) / 4);
  const isIntact = (address) => wordsOf(address, FENCE_BYTES).every((word) => word === POISON);

  core.allocate = (bytes) => {
    const whole = allocate.call(core, bytes + 2 * FENCE_BYTES);
    wordsOf(whole.address, whole.size).fill(POISON);
    const block = { address: whole.address + FENCE_BYTES, size: whole.size - 2 * FENCE_BYTES };
    fenced.set(block, whole);
    allocations++;
    return block;
  };
  core.free = (block) => {
    if (freed.has(block)) return void faults.push(`${block.size} bytes were freed twice`);
    const whole = fenced.get(block);
    if (!whole) return free.call(core, block);
    if (!isIntact(whole.address) || !isIntact(block.address + block.size)) {
      faults.push(`a block of ${block.size} bytes was overrun`);
    }
    wordsOf(whole.address, whole.size).fill(POISON);
    fenced.delete(block);
    freed.add(block);
    free.call(core, whole);
  };
  return {
    release() {
      delete core.allocate;
      delete core.free;
      if (allocations === 0) faults.push('nothing was allocated, so nothing was guarded');
      return [...faults, ...[...fenced.keys()].map(({ size }) => `${size} bytes leaked`)];
    },
  };
}

/** What growth does to every view of the memory, without using any up. */
export function detachViews() {
  const core = kernel();
  const { memory } = core;
  memory.grow(0);
  core.f64 = new Float64Array(memory.buffer);
  core.u32 = new Uint32Array(memory.buffer);
}
