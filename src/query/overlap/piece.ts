import type { Cell } from './cell.js';
import type { Plane } from './plane.js';

/** What the pieces of one partition share. Lengths are in world units. */
export interface Workspace {
  /** A point this near to a plane is on it. */
  readonly slack: number;
  /** Along the axes of the two shapes' boxes, which bound the first cell. */
  readonly axes: readonly Plane[];
  /** The greatest width of the first cell. */
  readonly size: number;
  /** How far a round surface may be from the plane that stands for it, as a share of its radius. */
  readonly flatness: number;
}

/** Of two cells, behind a plane and in front of it. Null where the piece is sure to hold nothing. */
export type Halves = [behind: Piece | null, inFront: Piece | null];

/** One solid of a union, as far as it matters within one cell. */
export interface Piece {
  /** How much of its surface is left. Pieces with less are divided first. */
  readonly weight: number;
  /** True if it fills the cell, false if it holds none of it, and otherwise what matters there. */
  within(cell: Cell, space: Workspace): Piece | boolean;
  /** A plane that brings both parts of the cell nearer to an answer. `rival` is of the other solid. */
  divider(cell: Cell, space: Workspace, rival: Piece | null): Plane;
  split(plane: Plane, space: Workspace): Halves;
}

/** The plane that halves a cell along the axis on which it is widest, and that width. */
export function widestAxis(cell: Cell, axes: readonly Plane[]): { plane: Plane; width: number } {
  let widest = axes[0];
  let width = 0;
  for (const axis of axes) {
    const { low, high } = cell.span(axis);
    if (high - low <= width) continue;
    widest = axis;
    width = high - low;
  }
  return { plane: cell.halving(widest), width };
}
