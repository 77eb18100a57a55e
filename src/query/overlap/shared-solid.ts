// What two posed solids share: the frame to work in, the first cell, and how finely to follow curves.
import { SolidhitError } from '../../math/errors.js';
import type { KernelShape } from '../../runtime/kernel-shape.js';
import { Cell } from './cell.js';
import { partition } from './partition.js';
import { type Piece, widestAxis, type Workspace } from './piece.js';
import { addPieces } from './pieces.js';
import { Plane, planesOfBox } from './plane.js';
import { RoundPiece } from './round-piece.js';
import { Box, type Tally } from './tally.js';

/** What the cuts may round a length by, as a share of the smaller shape's size. */
const SLACK = 64 * Number.EPSILON;

/** What posing may have moved a face by, as a share of the numbers that place it. */
const POSE_ROUNDING = 8 * Number.EPSILON;

/** Likewise for float32 vertices, but never more than a share of the smaller shape's size. */
const VERTEX_ROUNDING = 2 ** -22;
const THICKEST_FILM = 1e-4;

/**
 * Round sides are followed ever more closely, until the volume between them and their planes is this
 * share of the whole. As much of it is outside as inside, so the error is far less.
 */
const MOST_DOUBT = 2e-3;
const FIRST_FLATNESS = 1 / 8;
const LEAST_FLATNESS = 1e-13;

/** Nor are they followed past this many planes, and a few more for each piece. */
const MOST_FLATS = 1e5;
const FLATS_PER_PIECE = 64;

export interface Posed {
  readonly shape: KernelShape;
  readonly pose: Float64Array;
}

/** In world space. */
export interface Shared {
  volume: number;
  centroid: number[];
  low: number[];
  high: number[];
}

interface Bounded extends Posed {
  /** In its own frame. Null if it has no end. */
  readonly box: Box | null;
  readonly diagonal: number;
  /** How far its points are from its own origin at most, under the pose. */
  readonly reach: number;
}

function bound({ shape, pose }: Posed): Bounded {
  const outline = shape.outline();
  if (outline === null) return { shape, pose, box: null, diagonal: Infinity, reach: 0 };
  const box = new Box().addPoints(outline);
  let squared = 0;
  let reach = 0;
  for (let axis = 0; axis < 3; axis++) {
    const stretch = Math.hypot(pose[3 * axis], pose[3 * axis + 1], pose[3 * axis + 2]);
    squared += (stretch * (box.high[axis] - box.low[axis])) ** 2;
    reach += stretch * Math.max(box.high[axis], -box.low[axis]);
  }
  return { shape, pose, box, diagonal: Math.sqrt(squared), reach };
}

function partitionFinely(
  cell: Cell,
  a: Piece[],
  b: Piece[],
  { slack, axes, size }: Omit<Workspace, 'flatness'>,
): Tally {
  for (let flatness = FIRST_FLATNESS; ;) {
    const tally = partition({ cell, a, b }, { slack, axes, size, flatness });
    const wanted = MOST_DOUBT * tally.volume;
    if (tally.doubt <= wanted || flatness < LEAST_FLATNESS) return tally;
    // The doubt goes with the flatness, and the number of planes against it.
    const affordable = tally.flats / (MOST_FLATS + FLATS_PER_PIECE * (a.length + b.length));
    const step = Math.max(wanted / tally.doubt / 1.5, 1 / 64, affordable);
    if (step > 2 / 3) return tally;
    flatness *= step;
  }
}

/** The corners of the planes that stand for round sides stick out a little past the true box. */
function trimToRounds({ low, high }: Box, pieces: readonly Piece[]): void {
  const exact = new Box();
  for (const piece of pieces) {
    if (!(piece instanceof RoundPiece)) return;
    exact.addRound(piece.round);
  }
  for (let axis = 0; axis < 3; axis++) {
    low[axis] = Math.max(low[axis], exact.low[axis]);
    high[axis] = Math.min(high[axis], exact.high[axis]);
  }
}

/** For shapes that are not empty. Null if they share nothing thicker than rounding. */
export function findShared(a: Posed, b: Posed): Shared | null {
  const [small, large] = [bound(a), bound(b)].sort((p, q) => (q.diagonal < p.diagonal ? 1 : -1));
  if (small.box === null) {
    throw new SolidhitError(
      'UNSUPPORTED',
      'a and b both have a halfSpace, so what they share may have no end; use a box for one.',
    );
  }
  const { low, high } = small.box;

  // The working frame is the world's, moved to the smaller shape so that distance costs no precision.
  const middle = low.map((value, axis) => (value + high[axis]) / 2);
  const m = small.pose;
  const linear = [m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], 0, 0, 0];
  const toMiddle = middle.map(
    (_, i) => m[i] * middle[0] + m[3 + i] * middle[1] + m[6 + i] * middle[2],
  );
  const [poseSmall, poseLarge] = [m.slice(), large.pose.slice()];
  let travel = 0;
  for (let i = 9; i < 12; i++) {
    travel = Math.max(travel, Math.abs(m[i]), Math.abs(large.pose[i]));
    poseSmall[i] = -toMiddle[i - 9];
    poseLarge[i] = poseLarge[i] - m[i] - toMiddle[i - 9];
  }
  const slack = SLACK * small.diagonal;
  const [from, to] = [low, high].map((corner) => corner.map((value, axis) => value - middle[axis]));
  const planes = planesOfBox(linear, from, to);
  let cell: Cell | null = Cell.box(from, to, linear);
  const cuts = large.box ? planesOfBox(poseLarge, large.box.low, large.box.high) : [];
  for (const plane of cuts) cell = cell && cell.part(plane, -1, slack);
  if (cell === null) return null;
  planes.push(...cuts);

  const axes = planes.filter((_, i) => i % 2 === 0).map(({ x, y, z }) => new Plane(x, y, z, 0));
  const piecesSmall = addPieces([], small.shape, poseSmall, { planes, slack });
  const piecesLarge = addPieces([], large.shape, poseLarge, { planes, slack });
  const size = widestAxis(cell, axes).width;
  const tally = partitionFinely(cell, piecesSmall, piecesLarge, { slack, axes, size });

  const reach = Math.max(small.reach, large.reach);
  const noise = slack + POSE_ROUNDING * (reach + travel);
  if (tally.thickest <= noise || tally.volume <= tally.doubt) return null;
  const film = Math.min(VERTEX_ROUNDING * reach, THICKEST_FILM * small.diagonal);
  const box = tally.box(Math.max(film, noise));
  trimToRounds(box, piecesSmall);
  trimToRounds(box, piecesLarge);
  const centroid = tally.moments.map((moment) => moment / tally.volume);
  box.addPoints(centroid);
  const toWorld = (point: number[]): number[] =>
    point.map((value, axis) => value + toMiddle[axis] + small.pose[9 + axis]);
  return {
    volume: tally.volume,
    centroid: toWorld(centroid),
    low: toWorld(box.low),
    high: toWorld(box.high),
  };
}
