// Cuts run right across a cell, and so part much that could stay whole. Merging mends that.
import type { Hull } from '../geometry/hull.js';
import type { Work } from '../math/pacing.js';
import { distance, greatest, least, length, midpoint, subtract, vec3 } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { ConcavityGauge } from './concavity.js';
import { areaOf, hullOf, verticesOf, volumeOf } from './convex.js';
import { pointInSquare } from './sampling.js';
import type { Solid } from './solid.js';

/** A piece may merge with this many of those nearest to it. */
const NEIGHBOURS = 10;

/** Nearness is that of the pieces' boxes. Their centres count this much, to rank boxes that touch. */
const CENTRE_WEIGHT = 0.1;

/** The middles of this many chords between two pieces rule out most mergers without a hull. */
const CHORDS = 24;

/**
 * A merged hull can keep close to the solid and yet swallow much of its neighbours. So the volume
 * that it gains, spread over its surface, counts as a gap of this many times that thickness.
 */
const GROWTH_WEIGHT = 8;

export interface Piece {
  hull: Hull;
  gap: number;
}

interface BoxedPiece extends Piece {
  vertices: Vec3[];
  low: Vec3;
  high: Vec3;
}

interface Merger {
  pair: BoxedPiece[];
  /** Never too high, and final once `merged` is known. */
  cost: number;
  merged?: Piece;
}

function withBox(piece: Piece): BoxedPiece {
  const vertices = verticesOf(piece.hull);
  return { ...piece, vertices, low: vertices.reduce(least), high: vertices.reduce(greatest) };
}

function findNearest(piece: BoxedPiece, pieces: BoxedPiece[]): BoxedPiece[] {
  const remotenessOf = ({ low, high }: BoxedPiece): number => {
    const apart = subtract(greatest(low, piece.low), least(high, piece.high));
    const centres = distance(midpoint(low, high), midpoint(piece.low, piece.high));
    return length(greatest(apart, vec3(0, 0, 0))) + CENTRE_WEIGHT * centres;
  };
  return pieces
    .filter((other) => other !== piece)
    .map((other) => ({ other, remoteness: remotenessOf(other) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, NEIGHBOURS)
    .map(({ other }) => other);
}

function propose(pair: BoxedPiece[], solid: Solid): Merger {
  let cost = Math.max(pair[0].gap, pair[1].gap);
  for (let i = 1; i <= CHORDS; i++) {
    const [from, to] = pointInSquare(i).map((share, end) => {
      const { vertices } = pair[end];
      return vertices[Math.floor(share * vertices.length)];
    });
    cost = solid.gapAt(midpoint(from, to), cost);
  }
  return { pair, cost };
}

function* settle(merger: Merger, gauge: ConcavityGauge): Work<void> {
  const [a, b] = merger.pair;
  const hull = hullOf([...a.vertices, ...b.vertices]);
  const { gap } = yield* gauge.measure(hull, merger.cost);
  const growth = volumeOf(hull) - volumeOf(a.hull) - volumeOf(b.hull);
  merger.merged = { hull, gap };
  merger.cost = growth > 0 ? Math.max(gap, (GROWTH_WEIGHT * growth) / areaOf(hull)) : gap;
}

/** Makes the cheapest merger, for as long as that is within tolerance or there are too many pieces. */
export function* mergePieces(
  given: Piece[],
  gauge: ConcavityGauge,
  tolerance: number,
  maxPieces: number,
): Work<Piece[]> {
  let pieces = given.map(withBox);
  let mergers: Merger[] = [];
  function* proposeFor(piece: BoxedPiece): Work<void> {
    for (const other of findNearest(piece, pieces)) {
      if (mergers.some(({ pair }) => pair[0] === other && pair[1] === piece)) continue;
      mergers.push(propose([piece, other], gauge.solid));
      yield;
    }
  }

  for (const piece of pieces) yield* proposeFor(piece);
  while (mergers.length > 0) {
    const best = mergers.reduce((a, b) => (b.cost < a.cost ? b : a));
    if (best.cost > tolerance && pieces.length <= maxPieces) break;
    if (best.merged) {
      const merged = withBox(best.merged);
      pieces = [...pieces.filter((piece) => !best.pair.includes(piece)), merged];
      mergers = mergers.filter(({ pair }) => !pair.some((piece) => best.pair.includes(piece)));
      yield* proposeFor(merged);
    } else {
      yield* settle(best, gauge);
    }
    yield 1 - pieces.length / given.length;
  }
  return pieces;
}
