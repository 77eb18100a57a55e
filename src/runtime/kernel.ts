import { SolidhitError } from '../math/errors.js';
import { Allocator, type Block } from './allocator.js';
import { CODE, type Exports, FRAME } from './generated/kernel.js';
import { assembleModule, type Code, type Piece } from './linker.js';

const PAGE_BYTES = 65536;

/** One page short of 4 GiB, so that no block ends at an address that wraps to 0. */
const MOST_PAGES = 65535;

/** Growing is slow and pages are committed only when touched, so ask for this much more. */
const GROWTH = 1.25;

/** For kernel/queries/contacts/clock.ts, which reads it only under a timeout. */
const clock = { now: () => performance.now() };

const pieces = new Set<Piece>(CODE);
let keepsOld = true;

/** The WebAssembly instance and its memory. Growth replaces the views, so never keep one. */
export class Kernel {
  /** It has those of all the code that was linked: see `link`. */
  exports: Exports;
  f64: Float64Array;
  u32: Uint32Array;
  private readonly memory: WebAssembly.Memory;
  private readonly allocator: Allocator;

  constructor() {
    this.memory = explainFailure(() => new WebAssembly.Memory({ initial: FRAME.pages }));
    // A copy, because V8 keeps an instance's own exports in a table that is slow to read.
    this.exports = { ...this.instantiate(true) };
    this.f64 = new Float64Array(this.memory.buffer);
    this.u32 = new Uint32Array(this.memory.buffer);
    this.allocator = new Allocator(FRAME.heapStart, (end) => this.reach(end));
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

  /**
   * Takes in code that was imported after the start. All state is in the memory, so a second
   * instance can serve the new functions while the old ones keep their optimised code.
   */
  extend(): this {
    this.exports = { ...this.instantiate(false), ...(keepsOld && this.exports) };
    keepsOld = true;
    return this;
  }

  private instantiate(isFirst: boolean): Exports {
    const imports = { clock, env: { memory: this.memory } };
    return explainFailure(() => {
      const module = new WebAssembly.Module(assembleModule(FRAME, [...pieces], isFirst));
      return new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    });
  }

  private reach(end: number): boolean {
    const { memory } = this;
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

function explainFailure<T>(start: () => T): T {
  try {
    return start();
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

let started: Kernel | undefined;
/** The same, while it has all the code that was linked. */
let complete: Kernel | undefined;

/** The kernel, started on first use. */
export function kernel(): Kernel {
  return (complete ??= started?.extend() ?? (started = new Kernel()));
}

/**
 * Adds the functions of a file of kernel/abi, and returns `kernel` typed as having them. A file does
 * this as it loads, so a bundler that drops the file drops those functions too.
 */
export function link<More>(code: Code<More>): () => Kernel & { exports: More } {
  for (const piece of code) pieces.add(piece);
  complete = undefined;
  return kernel as () => Kernel & { exports: More };
}

/** As `link`, for code that the rest calls by a pointer, and that an earlier instance lacks. */
export function linkCallbacks<More>(code: Code<More>): () => Kernel & { exports: More } {
  keepsOld = !started;
  return link(code);
}
