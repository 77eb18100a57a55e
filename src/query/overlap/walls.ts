import type { Cell } from './cell.js';
import type { Halves, Piece, Workspace } from './piece.js';
import type { Plane } from './plane.js';

/** Those of the planes that cut a cell, or null if it is in front of one. */
export function cuttingPlanes(planes: readonly Plane[], cell: Cell, slack: number): Plane[] | null {
  const cutting: Plane[] = [];
  for (const plane of planes) {
    const { low, high } = cell.span(plane);
    if (low >= -slack) return null;
    if (high > slack) cutting.push(plane);
  }
  return cutting;
}

/** What is behind some planes: a convex solid, a half-space, or a curved solid where it is nearly flat. */
export class Walls implements Piece {
  constructor(
    private readonly planes: readonly Plane[],
    /** The volume between the planes and the curved surface that they stand for. */
    readonly doubt = 0,
  ) {}

  get weight(): number {
    return this.planes.length;
  }

  within(cell: Cell, { slack }: Workspace): Piece | boolean {
    const cutting = cuttingPlanes(this.planes, cell, slack);
    return cutting !== null && (cutting.length === 0 || new Walls(cutting));
  }

  /** What it holds of a cell. */
  clip(cell: Cell | null, slack: number): Cell | null {
    for (const plane of this.planes) cell = cell && cell.part(plane, -1, slack);
    return cell;
  }

  divider(): Plane {
    return this.planes[0];
  }

  split(plane: Plane): Halves {
    const others = this.planes.filter((each) => each !== plane);
    return others.length < this.planes.length ? [new Walls(others), null] : [this, this];
  }
}
