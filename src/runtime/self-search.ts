// The kernel's search for self-intersections, a stretch at a time.
import type { Block } from './allocator.js';
import * as abi from './generated/self-intersections.js';
import { AABB, OBB } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** Of a mesh with triangles. No other query may run until it is freed. */
export class SelfSearch {
  private readonly block: Block;

  /** Unless it `isOriented`, it needs no tree to be fitted, but may give up. */
  constructor(
    mesh: KernelMesh,
    private readonly isOriented: boolean,
  ) {
    if (isOriented) mesh.ready();
    const tree = mesh.layoutAddress(mesh.hasTree(OBB) ? OBB : AABB);
    const vertexCount = mesh.viewPositions().length / 3;
    const core = kernel();
    this.block = core.allocate(core.exports.selfSearchBytes(tree, vertexCount));
    core.exports.layOutSelfSearch(this.block.address, mesh.address, tree, vertexCount);
  }

  /** False if vertices have parted since their `stars` were found. */
  start(stars: Int32Array): boolean {
    const { exports, u32 } = kernel();
    const { address } = this.block;
    new Int32Array(u32.buffer, u32[address / 4 + abi.SELF_SEARCH_STARS_WORD]).set(stars);
    return exports.startSelfSearch(address, Number(this.isOriented)) !== 0;
  }

  advance(wanted: number, steps: number): number {
    return kernel().exports.advanceSelfSearch(this.block.address, wanted, steps);
  }

  isFinished(): boolean {
    const waiting = kernel().u32[this.block.address / 4 + abi.SELF_SEARCH_WAITING_WORD];
    return waiting === 0 || this.hasGivenUp();
  }

  hasGivenUp(): boolean {
    return kernel().f64[this.block.address / 8 + abi.SELF_SEARCH_ALLOWANCE] < 0;
  }

  copyPairs(count: number, out: Uint32Array, listed: number): void {
    const from = abi.FOUND_PAIRS_ADDRESS >>> 2;
    out.set(kernel().u32.subarray(from, from + 2 * count), 2 * listed);
  }

  copyCuts(count: number, out: Float64Array, listed: number): void {
    const { exports, f64 } = kernel();
    for (let pair = 0; pair < count; pair++) {
      const from = exports.cutOfSelfPair(this.block.address, pair) >>> 3;
      for (let i = 0; i < 6; i++) out[6 * (listed + pair) + i] = f64[from + i];
    }
  }

  free(): void {
    kernel().free(this.block);
  }
}
