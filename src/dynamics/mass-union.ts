// The moments of a union of bodies. The sum of their own is known exactly, so only what they share is
// estimated, along parallel lines. Bodies that do not overlap, or that coincide, stay exact.
import { PointTree } from '../geometry/point-tree.js';
import { inverse, transformOf } from '../math/affine.js';
import { frameAround } from '../math/frames.js';
import { unit, vec3 } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { type Moments, poseMoments } from './mass-moments.js';

/** Even random points would find an overlap of 1% all but once in 20,000 times. */
const PILOT_LINES = 1024;

/** This many hits bring volume, centre and inertia within about 0.2%. */
const WANTED_HITS = 1 << 14;
const MOST_LINES = 1 << 18;

/** A line through many bodies tells as much as many lines, so crossings are what is counted. */
const MOST_CROSSINGS = 1 << 18;

/** As a share of the volume: less overlap than this is the rounding of flush faces. */
const LEAST_OVERLAP = 1e-5;

/** A Kronecker sequence, whose points fill a cube evenly. Each step is a power of 1 / 1.22074. */
const STEPS = [0.8191725133961644, 0.671043606703789, 0.5497004779019701];

/** Lines along z of the view. A line counts for less where lines are dense. */
export class Lines {
  readonly densities: Float64Array;
  /** For each line, the z of each entry into a body, and of each exit. */
  readonly entries: number[][];
  readonly exits: number[][];
  readonly tree: PointTree;

  /** Three numbers for each line, of which z is 0. */
  constructor(readonly points: Float64Array) {
    this.densities = new Float64Array(points.length / 3);
    this.entries = Array.from(this.densities, () => []);
    this.exits = Array.from(this.densities, () => []);
    this.tree = new PointTree(points);
  }
}

/** A part of the bodies, in the view. It gets lines in proportion to its weight. */
export interface Piece {
  weight: number;
  /** Evenly spread over the piece, for numbers from 0 to 1. */
  pointAt(u: number, v: number, w: number): Vec3;
  /** Records where the lines cross it, and adds its weight per area to their densities. */
  trace(lines: Lines): void;
}

export type Pieces = (visit: (piece: Piece) => void) => void;

/** Turns bodies with these moments so that z is parallel to no face that anyone would draw. */
export function viewOf({ centre: [x, y, z] }: Moments): Float64Array {
  const [along, u, v] = frameAround(unit(vec3(Math.SQRT2, Math.E, Math.log(7))) as Vec3);
  return inverse(transformOf(u, v, along, vec3(x, y, z)));
}

function castLines(forEachPiece: Pieces, count: number): Lines {
  let total = 0;
  forEachPiece(({ weight }) => (total += weight));
  const points = new Float64Array(3 * count);
  let [line, passed] = [0, 0];
  forEachPiece((piece) => {
    for (passed += piece.weight; line < count && (line + 0.5) * total < passed * count; line++) {
      const [u, v, w] = STEPS.map((step) => (0.5 + line * step) % 1);
      const { x, y } = piece.pointAt(u, v, w);
      points[3 * line] = x;
      points[3 * line + 1] = y;
    }
  });
  const lines = new Lines(points);
  forEachPiece((piece) => piece.trace(lines));
  return lines;
}

/** Integrals of 1, of r and of r rᵀ, about the view's origin. */
class Integrals {
  size = 0;
  readonly first = new Float64Array(3);
  readonly second = new Float64Array(9);

  addSpan(x: number, y: number, from: number, to: number, weight: number): void {
    const size = weight * (to - from);
    const middle = [x, y, (from + to) / 2];
    this.size += size;
    for (let i = 0; i < 3; i++) {
      this.first[i] += size * middle[i];
      for (let j = 0; j < 3; j++) this.second[3 * i + j] += size * middle[i] * middle[j];
    }
    this.second[8] += (size * (to - from) ** 2) / 12;
  }
}

const ascending = (list: number[]): number[] =>
  list.length > 1 ? list.sort((a, b) => a - b) : list;

/** The bodies as the lines see them: each in full, and their union. */
function integrate({ points, densities, entries, exits }: Lines): {
  each: Integrals;
  union: Integrals;
  hits: number;
  crossings: number;
} {
  const found = { each: new Integrals(), union: new Integrals(), hits: 0, crossings: 0 };
  for (const [line, density] of densities.entries()) {
    const [ins, outs] = [ascending(entries[line]), ascending(exits[line])];
    // A line through an edge can be counted on both sides of it, or on neither.
    if (ins.length === 0 || ins.length !== outs.length || !(density > 0)) continue;
    found.hits++;
    found.crossings += 2 * ins.length;
    const [x, y] = [points[3 * line], points[3 * line + 1]];
    // In order, entry i and exit i bound spans that together have the same winding number.
    let reached = -Infinity;
    for (const [i, to] of outs.entries()) {
      found.each.addSpan(x, y, ins[i], to, 1 / density);
      if (to <= ins[i]) continue;
      found.union.addSpan(x, y, Math.max(ins[i], reached), to, 1 / density);
      reached = to;
    }
  }
  return found;
}

/** `sum` counts each body in full. The pieces are those bodies under `viewOf(sum)`. */
export function unionMoments(sum: Moments, forEachPiece: Pieces): Moments {
  const pilot = integrate(castLines(forEachPiece, PILOT_LINES));
  if (!(Math.abs(pilot.union.size / pilot.each.size - 1) > LEAST_OVERLAP)) return sum;
  const rounds = Math.min(WANTED_HITS / pilot.hits, MOST_CROSSINGS / pilot.crossings);
  const count = Math.min(MOST_LINES, Math.ceil(rounds * PILOT_LINES));
  const { each, union } = count > PILOT_LINES ? integrate(castLines(forEachPiece, count)) : pilot;

  // The lines' error in the sum, which is known, is taken to be their error in the union too.
  const view = viewOf(sum);
  const exact = poseMoments(sum, view).spread;
  const centre = union.first.map((first, i) => first / union.size - each.first[i] / each.size);
  const spread = union.second.map(
    (second, i) =>
      exact[i] +
      (second / union.size - each.second[i] / each.size) -
      centre[i % 3] * centre[Math.floor(i / 3)],
  );
  return poseMoments({ size: (sum.size * union.size) / each.size, centre, spread }, inverse(view));
}
