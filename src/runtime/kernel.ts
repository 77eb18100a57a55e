import { decodeBase64 } from '../math/base64.js';
import { SolidhitError } from '../math/errors.js';
import { Allocator, type Block } from './allocator.js';
import { KERNEL_BASE64 } from './generated/kernel-module.js';
import type { KernelExports } from './kernel-exports.js';

const PAGE_BYTES = 65536;

/** One page short of 4 GiB, so that no block ends at an address that wraps to 0. */
const MOST_PAGES = 65535;

/** Growing is slow and pages are committed only when touched, so ask for this much more. */
const GROWTH = 1.25;

/** For kernel/contacts/clock.ts, which reads it only under a timeout. */
const IMPORTS = { clock: { now: () => performance.now() } };

/** The WebAssembly instance and its memory. Growth replaces the views, so never keep one. */
export class Kernel {
  readonly exports: KernelExports;
  f64: Float64Array;
  u32: Uint32Array;
  /** Where a query's input goes in `f64`, and its cache in `u32`. */
  readonly inputIndex: number;
  readonly cacheIndex: number;
  private readonly allocator: Allocator;

  constructor() {
    this.exports = instantiate();
    this.f64 = new Float64Array(this.exports.memory.buffer);
    this.u32 = new Uint32Array(this.exports.memory.buffer);
    this.inputIndex = this.exports.inputAddress() >>> 3;
    this.cacheIndex = this.exports.warmStartAddress() >>> 2;
    this.allocator = new Allocator(this.exports.heapStart(), (end) => this.reach(end));
  }

  allocate(bytes: number): Block {
    const block = this.allocator.allocate(bytes);
    if (block) return block;
    throw new SolidhitError(
      'OUT_OF_MEMORY',
      `Could not find ${Math.ceil(bytes)} free bytes in a memory of ${this.f64.byteLength}. ` +
        'Existing shapes still work; dispose of those you are done with and try again.',
    );
  }

  free(block: Block): void {
    this.allocator.free(block);
  }

  private reach(end: number): boolean {
    const { memory } = this.exports;
    const pages = this.f64.byteLength / PAGE_BYTES;
    const needed = Math.ceil(end / PAGE_BYTES);
    if (needed <= pages) return true;
    if (needed > MOST_PAGES) return false;
    const generous = Math.min(Math.max(needed, Math.ceil(pages * GROWTH)), MOST_PAGES);
    if (!tryToGrow(memory, generous - pages) && !tryToGrow(memory, needed - pages)) return false;
    this.f64 = new Float64Array(memory.buffer);
    this.u32 = new Uint32Array(memory.buffer);
    return true;
  }
}

function tryToGrow(memory: WebAssembly.Memory, pages: number): boolean {
  try {
    memory.grow(pages);
    return true;
  } catch {
    return false;
  }
}

function instantiate(): KernelExports {
  const bytes = decodeBase64(KERNEL_BASE64);
  try {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), IMPORTS);
    return instance.exports as unknown as KernelExports;
  } catch (cause) {
    if (cause instanceof RangeError) {
      throw new SolidhitError('OUT_OF_MEMORY', `Could not start: ${cause.message}`, { cause });
    }
    throw new SolidhitError(
      'UNSUPPORTED',
      'solidhit needs WebAssembly with SIMD, which could not start here. Under a content security ' +
        `policy, add 'wasm-unsafe-eval' to script-src. The cause: ${String(cause)}`,
      { cause },
    );
  }
}

let instance: Kernel | undefined;

/** The kernel, started on first use. */
export function kernel(): Kernel {
  return (instance ??= new Kernel());
}
