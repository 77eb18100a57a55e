import type { Address } from './address.js';
import type { Block } from './allocator.js';
import * as abi from './generated/height-field.js';
import type { KernelHull } from './kernel-hull.js';
import { KernelMesh } from './kernel-mesh.js';
import { KernelShape } from './kernel-shape.js';
import { linkCallbacks } from './kernel.js';

const kernel = linkCallbacks(abi.CODE);

export const DEFAULT_DEPTH_CELLS = abi.DEFAULT_DEPTH_CELLS;

/** What never changes about a height field. */
export interface FieldGrid {
  readonly rows: number;
  readonly columns: number;
  readonly cellSize: number;
  /** How far the solid goes down from its surface. */
  readonly depth: number;
}

/** A rectangle of samples. */
export interface FieldPatch {
  readonly row: number;
  readonly column: number;
  readonly rows: number;
  readonly columns: number;
  /** Row by row. */
  readonly heights: Float32Array | Float64Array;
}

/** A hull around all the solid, and the lowest that it goes. */
export interface FieldBound {
  readonly hull: KernelHull;
  readonly floor: number;
}

/** It has no heights until the first `write`, which must cover it. */
export class KernelField extends KernelShape {
  readonly kind = 'heightField';
  readonly isConvex = false;
  private readonly block: Block;
  private readonly heightsAt: number;
  private hull: KernelHull | null = null;
  private hasTriangles = false;
  private edits = 0;

  /** It shares the unit prism. */
  constructor(
    readonly grid: FieldGrid,
    private readonly prism: KernelHull,
  ) {
    super();
    const { rows, columns, cellSize, depth } = grid;
    const core = kernel();
    const recordBytes = core.exports.fieldBytes(columns - 1, rows - 1);
    this.block = core.allocate(recordBytes + 8 * rows * columns);
    this.heightsAt = (this.block.address + recordBytes) / 8;
    core.exports.setField(this.ready(), columns - 1, rows - 1, cellSize, depth, prism.ready());
    prism.retain();
  }

  override get isEmpty(): boolean {
    return !this.hasTriangles;
  }

  override get pieceCount(): number {
    return 2 * (this.grid.rows - 1) * (this.grid.columns - 1);
  }

  override get revision(): number {
    return this.edits;
  }

  get byteLength(): number {
    return this.block.size + this.prism.byteLength + (this.hull?.byteLength ?? 0);
  }

  ready(): Address {
    this.checkAlive();
    return this.block.address | 0;
  }

  outline(): Float64Array {
    return this.hull?.outline() ?? new Float64Array();
  }

  override sizingOutline(): Float64Array {
    const { depth, cellSize } = this.grid;
    const corners = this.outline();
    if (depth < DEFAULT_DEPTH_CELLS * cellSize) return corners;
    const floor = Math.min(...corners.filter((_, i) => i % 3 === 1));
    return corners.map((value, i) => (i % 3 === 1 && value === floor ? value + depth : value));
  }

  /** The view lasts until the kernel's memory next grows. */
  viewHeights(): Float64Array {
    const { rows, columns } = this.grid;
    return kernel().f64.subarray(this.heightsAt, this.heightsAt + rows * columns);
  }

  /** A height that the surface does not pass, over the cells from (x0, z0) to (x1, z1). */
  topOver(x0: number, z0: number, x1: number, z1: number): number {
    return kernel().exports.boundField(this.ready(), x0, z0, x1, z1, 0);
  }

  /** Likewise from beneath; -Infinity if there may be a hole. */
  lowOver(x0: number, z0: number, x1: number, z1: number): number {
    return kernel().exports.boundField(this.ready(), x0, z0, x1, z1, 1);
  }

  /** The patch is within the grid, and not empty. It shares the bound's hull. */
  protected write({ row, column, rows, columns, heights }: FieldPatch, bound: FieldBound): void {
    const view = this.viewHeights();
    for (let i = 0; i < rows; i++) {
      const run = heights.subarray(i * columns, (i + 1) * columns);
      view.set(run, (row + i) * this.grid.columns + column);
    }
    const hull = bound.hull.retain();
    this.hull?.free();
    this.hull = hull;
    const corners = [column, row, column + columns - 1, row + rows - 1] as const;
    const { exports } = kernel();
    this.hasTriangles = !!exports.refitField(this.ready(), ...corners, hull.ready(), bound.floor);
    // Nothing has seen the first heights, so no world need look for what changed.
    if (this.edits++ > 0) KernelMesh.deformations++;
  }

  protected destroy(): void {
    kernel().free(this.block);
    this.prism.free();
    this.hull?.free();
  }
}
