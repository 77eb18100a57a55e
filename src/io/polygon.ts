import { earcut } from '../libraries/earcut.js';
import type { ModelMesh } from './types.js';

type Positions = ModelMesh['positions'];

/**
 * A polygon whose areas cancel must still not be seen edge-on. The unsigned area then picks the
 * view, at a weight far above rounding error and far below any real area.
 */
const SWEPT_WEIGHT = 1e-9;

/** Takes a triangle, as three places in the polygon's list of corners. */
type Emit = (a: number, b: number, c: number) => void;

/**
 * Splits a polygon of n corners, given as vertex numbers, into n - 2 triangles wound as it is.
 * Every side of the polygon is a side of a triangle, so a closed mesh stays closed.
 * `beforeConcave` may refuse an outline that will take more than linear time.
 */
export function triangulate(
  positions: Positions,
  corners: Uint32Array,
  beforeConcave?: () => void,
): number[] {
  const triangles: number[] = [];
  const emit: Emit = (a, b, c) => triangles.push(corners[a], corners[b], corners[c]);
  const outline = flatten(positions, corners);
  if (isStrictlyConvex(outline)) {
    for (let i = 2; i < corners.length; i++) emit(0, i - 1, i);
  } else {
    beforeConcave?.();
    emitPieces(outline, earcut(outline), emit);
  }
  return triangles;
}

/** The corners are those of the outline and then of each hole, in rings of these sizes. */
export function triangulateWithHoles(
  positions: Positions,
  corners: Uint32Array,
  sizes: number[],
): number[] {
  const flat = flatten(positions, corners, sizes[0]);
  let start = 0;
  const holeStarts = sizes.slice(0, -1).map((size) => (start += size));
  // Whichever way its rings run, earcut's triangles are counter-clockwise, as the flat outline is.
  return earcut(flat, holeStarts).map((corner) => corners[corner]);
}

/** Whether the triangles 0, 1, 2 and 0, 2, 3 face the same way, as in most quads. Allocates nothing. */
export function isFanQuad(positions: Positions, corners: Uint32Array): boolean {
  let agreement = 0;
  for (let u = 0; u < 3; u++) {
    agreement += wedge(positions, corners, 2, u) * wedge(positions, corners, 3, u);
  }
  return agreement > 0;
}

/**
 * Twice the signed area of the corners 0, i - 1 and i, seen along the axis before `u`. It is
 * measured from the first corner, so that a polygon far from the origin loses no precision.
 */
function wedge(p: Positions, corners: Uint32Array, i: number, u: number): number {
  const v = (u + 1) % 3;
  const a = 3 * corners[0];
  const b = 3 * corners[i - 1];
  const c = 3 * corners[i];
  return (
    (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u])
  );
}

/**
 * The corners in 2D, counter-clockwise, seen along the axis that shows the most area. Those
 * past `sides` belong to holes.
 */
function flatten(positions: Positions, corners: Uint32Array, sides = corners.length): number[] {
  const offset = (corner: number, axis: number): number =>
    positions[3 * corners[corner] + axis] - positions[3 * corners[0] + axis];

  let [across, up, largest] = [0, 1, 0];
  for (let u = 0; u < 3; u++) {
    const v = (u + 1) % 3;
    let [area, swept] = [0, 0];
    for (let i = 2; i < sides; i++) {
      const piece = wedge(positions, corners, i, u);
      area += piece;
      swept += Math.abs(piece);
    }
    const shown = Math.max(Math.abs(area), SWEPT_WEIGHT * swept);
    if (shown <= largest) continue;
    largest = shown;
    across = area > 0 ? u : v;
    up = area > 0 ? v : u;
  }

  const outline: number[] = [];
  for (let i = 0; i < corners.length; i++) outline.push(offset(i, across), offset(i, up));
  return outline;
}

/** Positive where the path a, b, c turns left. */
function turn(outline: number[], a: number, b: number, c: number): number {
  return (
    (outline[2 * b] - outline[2 * a]) * (outline[2 * c + 1] - outline[2 * b + 1]) -
    (outline[2 * b + 1] - outline[2 * a + 1]) * (outline[2 * c] - outline[2 * b])
  );
}

function isStrictlyConvex(outline: number[]): boolean {
  const count = outline.length / 2;
  for (let i = 0; i < count; i++) {
    const next = (i + 1) % count;
    if (!(turn(outline, i, next, (i + 2) % count) > 0)) return false;
    // An outline that loops round a hole also turns left throughout, but its fan folds over.
    if (i > 0 && next > 0 && !(turn(outline, 0, i, next) > 0)) return false;
  }
  return true;
}

/**
 * earcut leaves out repeated and collinear corners, which would open cracks beside the
 * neighbouring faces. So its edges are taken as cuts through the polygon, and every piece between
 * the cuts is emitted: its own triangles, and the flat pieces that it dropped.
 */
function emitPieces(outline: number[], ears: number[], emit: Emit): void {
  const count = outline.length / 2;
  /** For each corner, the later corners that it is joined to, nearest first. */
  const joined = Array.from({ length: count }, (_, corner) => [corner + 1]);
  for (let i = 0; i < ears.length; i += 3) {
    const [a, b, c] = ears.slice(i, i + 3).sort(ascending);
    joined[a].push(b, c);
    joined[b].push(c);
  }
  for (const ends of joined) ends.sort(ascending);

  const cuts = [[0, count - 1]];
  for (let cut = cuts.pop(); cut; cut = cuts.pop()) {
    const [first, last] = cut;
    while (joined[first][joined[first].length - 1] >= last) joined[first].pop();
    const piece = [first];
    for (let corner = first; corner < last;) {
      // Cuts never cross, so the longest one left at a corner bounds this piece.
      const next = joined[corner][joined[corner].length - 1];
      if (next > corner + 1) cuts.push([corner, next]);
      piece.push(next);
      corner = next;
    }
    emitPiece(outline, piece, emit);
  }
}

const ascending = (a: number, b: number): number => a - b;

/** Clips flat corners first, so that a piece with no area gets only triangles with none. */
function emitPiece(outline: number[], piece: number[], emit: Emit): void {
  const kept: number[] = [];
  for (const corner of piece) {
    while (kept.length >= 2) {
      const before = kept[kept.length - 2];
      const middle = kept[kept.length - 1];
      if (turn(outline, before, middle, corner) !== 0) break;
      emit(before, middle, corner);
      kept.pop();
    }
    kept.push(corner);
  }
  for (let i = 2; i < kept.length; i++) emit(kept[0], kept[i - 1], kept[i]);
}
