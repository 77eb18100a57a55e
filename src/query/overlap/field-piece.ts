// A height field within a cell. It is halved along its grid until the cell is over one triangle, or
// wholly above or below the surface.
import { inverse } from '../../math/affine.js';
import type { KernelField } from '../../runtime/kernel-field.js';
import type { Cell } from './cell.js';
import type { Halves, Piece, Workspace } from './piece.js';
import { type Plane, planeFromLocal } from './plane.js';
import { Walls } from './walls.js';

/** Of grid cells along an axis. -1 stands for all before the first, and their count for all past the last. */
type Run = readonly [first: number, last: number];

export class FieldPiece implements Piece {
  private constructor(
    private readonly field: KernelField,
    private readonly toLocal: Float64Array,
    private readonly alongX: Run,
    private readonly alongZ: Run,
  ) {}

  static whole(field: KernelField, pose: Float64Array): FieldPiece {
    const { rows, columns } = field.grid;
    return new FieldPiece(field, inverse(pose), [-1, columns - 1], [-1, rows - 1]);
  }

  get weight(): number {
    const [[x0, x1], [z0, z1]] = [this.alongX, this.alongZ];
    return 4 * (x1 - x0 + 1) * (z1 - z0 + 1);
  }

  within(cell: Cell, space: Workspace): Piece | boolean {
    const { field } = this;
    const { rows, columns, depth } = field.grid;
    const [x0, x1] = this.runUnder(cell, 0, this.alongX, space.slack);
    const [z0, z1] = this.runUnder(cell, 2, this.alongZ, space.slack);
    if (x1 < 0 || z1 < 0 || x0 === columns - 1 || z0 === rows - 1) return false;
    const narrowed = new FieldPiece(field, this.toLocal, [x0, x1], [z0, z1]);
    if (x0 < 0 || z0 < 0 || x1 === columns - 1 || z1 === rows - 1) return narrowed;
    const [lowest, highest] = this.spanOf(cell, 1, 0);
    const top = field.topOver(x0, z0, x1, z1);
    if (lowest >= top) return false;
    const low = field.lowOver(x0, z0, x1, z1);
    if (highest <= low - depth) return false;
    if (highest <= low && lowest >= top - depth) return true;
    if (x0 < x1 || z0 < z1) return narrowed;
    const { low: before, high: past } = cell.span(narrowed.diagonal());
    if (before < -space.slack && past > space.slack) return narrowed;
    return this.prism(x0, z0, Number(before + past > 0))?.within(cell, space) ?? false;
  }

  divider(): Plane {
    const [[x0, x1], [z0, z1]] = [this.alongX, this.alongZ];
    if (x0 === x1 && z0 === z1) return this.diagonal();
    const isX = x1 - x0 >= z1 - z0;
    const line = isX ? (x0 + x1 + 1) >> 1 : (z0 + z1 + 1) >> 1;
    return this.plane(Number(isX), 0, Number(!isX), line * this.field.grid.cellSize);
  }

  split(): Halves {
    return [this, this];
  }

  private plane(x: number, y: number, z: number, offset: number): Plane {
    return planeFromLocal(this.toLocal, x, y, z, offset);
  }

  /** Of the first grid cell. */
  private diagonal(): Plane {
    return this.plane(1, 0, 1, (this.alongX[0] + this.alongZ[0] + 1) * this.field.grid.cellSize);
  }

  /** The least and greatest of a coordinate in the field's frame, each moved in by a world length. */
  private spanOf(cell: Cell, axis: number, inset: number): [number, number] {
    const m = this.toLocal;
    const scale = Math.hypot(m[axis], m[3 + axis], m[6 + axis]);
    const plane = this.plane(Number(axis === 0), Number(axis === 1), Number(axis === 2), 0);
    const { low, high } = cell.span(plane);
    const rounding = inset > 0 ? 8 * Number.EPSILON * Math.max(-low, high) : 0;
    const shift = Math.min(2 * inset + rounding, (high - low) / 2);
    return [(low + shift) * scale, (high - shift) * scale];
  }

  private runUnder(cell: Cell, axis: number, [first, last]: Run, slack: number): Run {
    const [from, to] = this.spanOf(cell, axis, slack).map((value) =>
      Math.min(Math.max(Math.floor(value / this.field.grid.cellSize), first), last),
    );
    return [Math.min(from, to), to];
  }

  /** Its top and its underside, or null for a hole. */
  private prism(x: number, z: number, half: number): Walls | null {
    const { columns, cellSize, depth } = this.field.grid;
    const heights = this.field.viewHeights();
    const corner = (z + half) * columns + x + half;
    const way = 1 - 2 * half;
    const slopeX = (way * (heights[corner + way] - heights[corner])) / cellSize;
    const slopeZ = (way * (heights[corner + way * columns] - heights[corner])) / cellSize;
    const offset = heights[corner] - ((x + half) * slopeX + (z + half) * slopeZ) * cellSize;
    if (Number.isNaN(offset)) return null;
    return new Walls([
      this.plane(-slopeX, 1, -slopeZ, offset),
      this.plane(slopeX, -1, slopeZ, depth - offset),
    ]);
  }
}
