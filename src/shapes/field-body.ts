import {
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

/** A height field, with a bound that grows as it is edited. */
export class FieldBody extends KernelField {
  private low = Infinity;
  private high = -Infinity;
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
    const { heights } = patch;
    let { low, high } = this;
    for (let i = 0; i < heights.length; i++) {
      if (heights[i] < low) low = heights[i];
      if (heights[i] > high) high = heights[i];
    }
    if (this.bound && low === this.low && high === this.high) return this.write(patch, this.bound);
    const bound = low <= high ? this.boundBetween(low, high) : this.boundBetween(0, 0);
    this.write(patch, bound);
    bound.hull.free();
    [this.low, this.high, this.bound] = [low, high, bound];
  }

  private boundBetween(low: number, high: number): FieldBound {
    const { rows, columns, cellSize, depth } = this.grid;
    const floor = low - depth - 2 * Number.EPSILON * (Math.abs(low) + depth);
    const far = [(columns - 1) * cellSize, high, (rows - 1) * cellSize];
    return { hull: boundingHull(boxCorners([0, floor, 0], far)), floor };
  }
}
