import { allocate } from '../geometry/allocate.js';
import { invalidGeometry, requireFlatArray } from '../geometry/number-array.js';
import { describe, SolidhitError } from '../math/errors.js';
import { DEFAULT_DEPTH_CELLS } from '../runtime/kernel-field.js';
import { FieldBody, LEAST_LENGTH, MOST_LENGTH, MOST_SAMPLES, MOST_SIDE } from './field-body.js';
import { checkArgument, checkFields, ShapeHandle } from './shape-handle.js';
import type { Shape } from './shape.js';

/** What a height field is made from. */
export interface HeightFieldOptions {
  /** The y of each sample, row by row. NaN is a hole. They are copied. */
  heights: ArrayLike<number>;
  /** How many samples there are along z: at least 2. */
  rows: number;
  /** How many samples there are along x: at least 2. */
  columns: number;
  /** The length between neighbouring samples. Scale the pose for oblong cells. */
  cellSize: number;
  /**
   * The length that the solid goes down from its surface. Default: 65,536 times `cellSize`, which
   * stands for no end, so that a ray does not leave by the underside.
   */
  depth?: number;
}

/** New heights for a rectangle of a field's samples. */
export interface HeightPatch {
  /** Row by row. NaN is a hole. */
  heights: ArrayLike<number>;
  /** Its first row in the field. Default 0. */
  row?: number;
  /** Its first column in the field. Default 0. */
  column?: number;
  /** How many rows it has. Default: up to the field's last. */
  rows?: number;
  /** How many columns it has. Default: up to the field's last. */
  columns?: number;
}

/** Terrain: a grid of heights, solid below its surface. */
export interface HeightField extends Shape {
  /** How many samples there are along z. */
  readonly rows: number;
  /** How many samples there are along x. */
  readonly columns: number;
  /** The length between neighbouring samples. */
  readonly cellSize: number;
  /** All memory held for this field. */
  readonly byteLength: number;
  /** Changes heights in place, in time that follows the patch. Whatever holds the field notices. */
  setHeights(patch: HeightPatch): void;
}

export class FieldHandle extends ShapeHandle<FieldBody> implements HeightField {
  readonly kind = 'heightField';
  readonly rows: number;
  readonly columns: number;
  readonly cellSize: number;

  constructor(body: FieldBody) {
    super(body);
    this.rows = body.grid.rows;
    this.columns = body.grid.columns;
    this.cellSize = body.grid.cellSize;
  }

  get byteLength(): number {
    return this.self().holder.body?.byteLength ?? 0;
  }

  setHeights(patch: HeightPatch): void {
    checkArgument(patch, 'setHeights', '{ heights, row, column, rows, columns }');
    checkFields(patch, 'setHeights', ['heights', 'row', 'column', 'rows', 'columns']);
    const { grid } = this.body('This');
    const { row = 0, column = 0 } = patch;
    checkCount(row, 'row', 0, grid.rows - 1);
    checkCount(column, 'column', 0, grid.columns - 1);
    const { rows = grid.rows - row, columns = grid.columns - column } = patch;
    checkCount(rows, 'rows', 0, grid.rows - row);
    checkCount(columns, 'columns', 0, grid.columns - column);
    const heights = readHeights(patch.heights, rows, columns);
    if (heights.length > 0) this.body('This').setHeights({ row, column, rows, columns, heights });
  }
}

/**
 * Terrain, solid below its surface. Sample (row, column) is at x = column * cellSize and
 * z = row * cellSize. Each cell is two triangles, split as in three's `PlaneGeometry`, and a result's
 * `part` is a triangle's index. A NaN makes a hole of the triangles about it.
 */
export function heightField(options: HeightFieldOptions): HeightField {
  checkArgument(options, 'heightField', '{ heights, rows, columns, cellSize }');
  checkFields(options, 'heightField', ['heights', 'rows', 'columns', 'cellSize', 'depth']);
  const { rows, columns, cellSize } = options;
  checkCount(rows, 'rows', 2, Infinity);
  checkCount(columns, 'columns', 2, Infinity);
  if (Math.max(rows, columns) > MOST_SIDE || rows * columns > MOST_SAMPLES) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `A heightField of ${rows} rows and ${columns} columns is past the limit of ${MOST_SIDE} ` +
        `samples a side and ${MOST_SAMPLES} in all; split it into tiles.`,
    );
  }
  checkLength(cellSize, 'cellSize');
  const { depth = Math.min(DEFAULT_DEPTH_CELLS * cellSize, MOST_LENGTH) } = options;
  checkLength(depth, 'depth');
  const heights = readHeights(options.heights, rows, columns);
  return new FieldHandle(FieldBody.create({ rows, columns, cellSize, depth }, heights));
}

function checkCount(value: number, name: string, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const end = most === Infinity ? 'up' : `to ${most}`;
  throw invalidGeometry(`${name} is ${describe(value)}; pass a whole number from ${least} ${end}.`);
}

function checkLength(value: number, name: string): void {
  if (typeof value === 'number' && value >= LEAST_LENGTH && value <= MOST_LENGTH) return;
  throw invalidGeometry(
    `${name} is ${describe(value)}; pass a positive length, from ${LEAST_LENGTH} to ${MOST_LENGTH}.`,
  );
}

function readHeights(given: ArrayLike<number>, rows: number, columns: number): Float64Array {
  const source = requireFlatArray(given, 'heights');
  const count = rows * columns;
  if (source.length !== count) {
    throw invalidGeometry(
      `heights has ${source.length} numbers, but ${rows} rows of ${columns} columns take ${count}; ` +
        'rows and columns count samples, not cells.',
    );
  }
  const heights = allocate(Float64Array, count);
  for (let i = 0; i < count; i++) {
    const height = source[i];
    if (typeof height !== 'number' || Math.abs(height) > MOST_LENGTH) {
      throw invalidGeometry(
        `heights[${i}] is ${describe(height)}; pass a number within ±${MOST_LENGTH}, or NaN for a hole.`,
      );
    }
    heights[i] = height;
  }
  return heights;
}
