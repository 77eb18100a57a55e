// A leaky solid, in a cell that none of its triangles crosses. Over a hole it ends where its winding
// number is a half, and that surface is found by point tests.
import type { Cell } from './cell.js';
import { type Halves, type Piece, widestAxis, type Workspace } from './piece.js';
import { type Plane, planeOfTriangle } from './plane.js';
import type { PosedSolid } from './posed-solid.js';
import { Walls } from './walls.js';

/** A cell's corners may be on the mesh, so they are tested this share of the way to its middle. */
const INSET = 1 / 256;

/** In a cell of this share of the first one's width, the surface is taken to be flat. */
const FLAT_WIDTH = 1 / 16;

const BISECTIONS = 7;

/** Where the solid ends between a point in it and one out of it. */
function crossing(solid: PosedSolid, points: number[], inner: number, outer: number): number[] {
  const pointAt = (share: number): number[] =>
    [0, 1, 2].map((i) => points[inner + i] + share * (points[outer + i] - points[inner + i]));
  let share = 1 / 2;
  for (let i = 0, step = 1 / 4; i < BISECTIONS; i++, step /= 2) {
    share += solid.holds(pointAt(share)) ? step : -step;
  }
  return pointAt(share);
}

/** Through three of the points that are far apart, and far from being in line. */
function planeNear(p: number[]): Plane | null {
  const furthest = (distanceOf: (at: number) => number): number => {
    let best = 0;
    for (let at = 3; at < p.length; at += 3) if (distanceOf(at) > distanceOf(best)) best = at;
    return best;
  };
  const between = (a: number, b: number): number =>
    Math.hypot(p[a] - p[b], p[a + 1] - p[b + 1], p[a + 2] - p[b + 2]);
  const a = furthest((at) => between(0, at));
  const b = furthest((at) => between(a, at));
  const c = furthest((at) => between(a, at) + between(b, at));
  return planeOfTriangle(p, a, b, c);
}

export class Opening implements Piece {
  /** Last, since it is the dearest to divide. */
  readonly weight = Number.MAX_SAFE_INTEGER;

  constructor(private readonly solid: PosedSolid) {}

  within(cell: Cell, space: Workspace): Piece | boolean {
    const { solid } = this;
    const middle = cell.innerPoint(new Float64Array(3));
    const holdsMiddle = solid.holds(middle);
    // The surface is pinned at the rim, so it may bulge through a face and miss all of its corners.
    const points = [...cell.points, ...cell.faceCentres()].map(
      (value, i) => value + INSET * (middle[i % 3] - value),
    );
    const held: boolean[] = [];
    for (let at = 0; at < points.length; at += 3) held.push(solid.holds(points, at));
    if (!held.includes(!holdsMiddle)) return holdsMiddle;
    if (widestAxis(cell, space.axes).width > FLAT_WIDTH * space.size) return this;

    const crossings = cell.twins.flatMap((twin, edge) => {
      const [from, to] = [Math.floor(edge / 3), Math.floor(twin / 3)];
      return held[from] && !held[to] ? crossing(solid, points, 3 * from, 3 * to) : [];
    });
    const plane = crossings.length > 0 ? planeNear(crossings) : null;
    if (plane === null) return holdsMiddle;
    const lean = held.reduce(
      (sum, isIn, v) => sum + (isIn ? -1 : 1) * plane.heightOf(points, 3 * v),
      0,
    );
    return new Walls([lean > 0 ? plane : plane.flipped()]).within(cell, space);
  }

  divider(cell: Cell, { axes }: Workspace): Plane {
    return widestAxis(cell, axes).plane;
  }

  split(): Halves {
    return [this, this];
  }
}
