import {
  DEFAULT_DEPTH_CELLS,
  type FieldBound,
  type FieldGrid,
  type FieldPatch,
  KernelField,
} from '../runtime/kernel-field.js';
import { boxCorners } from '../runtime/kernel-shape.js';
import { boundingHull, hullBody } from './convex-hull.js';

/** The kernel names a node by 15 bits for each axis. */
export const MOST_SIDE = 2 ** 14 + 1;

/** With the caller's own array and the checked copy, more would not fit in memory. */
export const MOST_SAMPLES = 2 ** 27;

/** The kernel bounds heights in float32. */
export const MOST_LENGTH = 1e30;
export const LEAST_LENGTH = 1e-30;

/** Every triangle of every field is this prism, sheared. */
const UNIT_PRISM = [0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 1, -1, 0, 0, -1, 1];

type Range = readonly [low: number, high: number];

const NO_RANGE: Range = [Infinity, -Infinity];

function widened([low, high]: Range, heights: FieldPatch['heights']): Range {
  for (let i = 0; i < heights.length; i++) {
    if (heights[i] < low) low = heights[i];
    if (heights[i] > high) high = heights[i];
  }
  return [low, high];
}

/** A height field, with a bound that follows its edits. */
export class FieldBody extends KernelField {
  private range = NO_RANGE;
  private bound: FieldBound | null = null;

  /** The arguments are within the limits above. */
  static create(grid: FieldGrid, heights: FieldPatch['heights']): FieldBody {
    const prism = hullBody(Float64Array.from(UNIT_PRISM));
    let body: FieldBody | undefined;
    try {
      body = new FieldBody(grid, prism);
      body.setHeights({ row: 0, column: 0, rows: grid.rows, columns: grid.columns, heights });
      return body;
    } catch (error) {
      body?.free();
      throw error;
    } finally {
      prism.free();
    }
  }

  setHeights(patch: FieldPatch): void {
    const kept = this.removesSpike(patch) ? this.rangeOutside(patch) : this.range;
    const range = widened(kept, patch.heights);
    const [low, high] = range;
    if (this.bound && low === this.range[0] && high === this.range[1]) {
      return this.write(patch, this.bound);
    }
    const bound = low <= high ? this.boundBetween(low, high) : this.boundBetween(0, 0);
    this.write(patch, bound);
    bound.hull.free();
    [this.range, this.bound] = [range, bound];
  }

  /** A loose bound is harmless, unless it is so tall that it sets the tolerances of queries. */
  private removesSpike({ row, column, rows, columns }: FieldPatch): boolean {
    const { grid, range } = this;
    if (range[1] - range[0] <= DEFAULT_DEPTH_CELLS * grid.cellSize) return false;
    const heights = this.viewHeights();
    for (let i = row; i < row + rows; i++) {
      const run = heights.subarray(i * grid.columns + column).subarray(0, columns);
      if (range.some((end) => run.includes(end))) return true;
    }
    return false;
  }

  private rangeOutside({ row, column, rows, columns }: FieldPatch): Range {
    const heights = this.viewHeights();
    let [range, from] = [NO_RANGE, 0];
    for (let i = row; i < row + rows; i++) {
      const start = i * this.grid.columns + column;
      range = widened(range, heights.subarray(from, start));
      from = start + columns;
    }
    return widened(range, heights.subarray(from));
  }

  private boundBetween(low: number, high: number): FieldBound {
    const { rows, columns, cellSize, depth } = this.grid;
    const floor = low - depth - 2 * Number.EPSILON * (Math.abs(low) + depth);
    const far = [(columns - 1) * cellSize, high, (rows - 1) * cellSize];
    return { hull: boundingHull(boxCorners([0, floor, 0], far)), floor };
  }
}
