// A solid mesh. A cell that none of its triangles crosses is all in it or all out of it, and one
// point test says which, so nothing depends on how the triangles are joined or wound.
import type { Cell } from './cell.js';
import { choosePlane } from './choose-plane.js';
import { clipFacet, type Facet, splitFacets } from './facet.js';
import { Opening } from './opening.js';
import { type Halves, type Piece, widestAxis, type Workspace } from './piece.js';
import type { Plane } from './plane.js';
import type { PosedSolid } from './posed-solid.js';

/** A cell with more triangles is halved before they are read, since most may turn out not to matter. */
const MOST_READ = 128;

/** Halving would only multiply triangles whose edges are longer than this share of the cell. */
const LONG_EDGE = 1 / 4;

/** No cell is halved below this share of the first, however many specks it holds. */
const LEAST_WIDTH = 1e-6;

const probe = /* @__PURE__ */ new Float64Array(3);

function meanEdge(solid: PosedSolid, corners: Float64Array): number {
  let sum = 0;
  let count = 0;
  for (let at = 0; at < corners.length; at += 9 * 15) {
    const p = solid.facetOf(corners, at)?.points;
    for (let from = 6, to = 0; p && to < 9; from = to, to += 3, count++) {
      sum += Math.hypot(p[to] - p[from], p[to + 1] - p[from + 1], p[to + 2] - p[from + 2]);
    }
  }
  return sum / Math.max(count, 1);
}

/** A mesh whose triangles are still in its tree. Cells are cut only along the axes while one is left. */
export class UnreadMesh implements Piece {
  readonly weight = 0;

  constructor(
    private readonly solid: PosedSolid,
    private readonly lids: readonly Facet[],
  ) {}

  within(cell: Cell, space: Workspace): Piece | boolean {
    const { solid } = this;
    const walls: Plane[] = [];
    for (const axis of space.axes) {
      const { low, high } = cell.span(axis);
      walls.push(axis.raised(high), axis.raised(low).flipped());
    }
    let corners = solid.viewTriangles(walls, MOST_READ);
    if (corners.length === 9 * MOST_READ) {
      const { width } = widestAxis(cell, space.axes);
      const isFine = meanEdge(solid, corners) < LONG_EDGE * width;
      if (isFine && width > LEAST_WIDTH * space.size) return this;
      corners = solid.viewTriangles(walls, Infinity);
    }

    const facets: Facet[] = [];
    const add = (whole: Facet | null): void => {
      const facet = whole && clipFacet(whole, walls, space.slack);
      if (facet) facets.push(facet);
    };
    for (let at = 0; at < corners.length; at += 9) add(solid.facetOf(corners, at));
    this.lids.forEach(add);
    return new MeshPiece(solid, facets, false).within(cell, space);
  }

  divider(cell: Cell, { axes }: Workspace): Plane {
    return widestAxis(cell, axes).plane;
  }

  split(plane: Plane, { slack }: Workspace): Halves {
    const [behind, inFront] = splitFacets(this.lids, plane, slack);
    return [new UnreadMesh(this.solid, behind), new UnreadMesh(this.solid, inFront)];
  }
}

class MeshPiece implements Piece {
  constructor(
    private readonly solid: PosedSolid,
    private readonly facets: readonly Facet[],
    /** Whether the last split took no facet away. The next then must, so that the splitting ends. */
    private readonly isStalled: boolean,
  ) {}

  get weight(): number {
    return this.facets.length;
  }

  within(cell: Cell, space: Workspace): Piece | boolean {
    const { solid } = this;
    if (this.facets.length > 0) return this;
    if (!solid.mesh.isSealed) return new Opening(solid).within(cell, space);
    return solid.holds(cell.innerPoint(probe));
  }

  divider(_: Cell, { slack }: Workspace, rival: Piece | null): Plane {
    const { facets } = this;
    if (this.isStalled) return facets[facets.length >> 1].plane;
    return choosePlane(facets, rival instanceof MeshPiece ? rival.facets : [], slack);
  }

  split(plane: Plane, { slack }: Workspace): Halves {
    const { solid, facets } = this;
    const [behind, inFront] = splitFacets(facets, plane, slack);
    return [
      new MeshPiece(solid, behind, behind.length === facets.length),
      new MeshPiece(solid, inFront, inFront.length === facets.length),
    ];
  }
}
