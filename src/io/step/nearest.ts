import { distance, dot, subtract } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';

/**
 * The distance from a point to a curve or a surface. The answer may be too large where that cannot
 * matter to the caller: when it is at most `enough`, or the truth is above `limit`.
 */
export type Distance = (point: Vec3, enough: number, limit?: number) => number;

export interface Projector {
  distance: Distance;
  /** The distance to a point that is nearest locally, if that is within `range`, or else of all. */
  localDistance: (point: Vec3, range: number) => number;
  /** The point that the last distance was measured to. */
  lastNearest?: () => Vec3;
}

/** The values of one parameter between which the shape bends little and smoothly. */
export type Breaks = number[];

export interface Parametric {
  /** A curve ignores `v`. */
  at: (u: number, v: number) => Vec3;
  u: Breaks;
  v?: Breaks;
  /** Its parameter runs on past the first and last breaks. */
  isEndless?: boolean;
}

/** Of a parameter's range: near the square root of float64's rounding, as suits a difference. */
const DIFFERENCE_STEP = 1e-8;
/** Newton's method has converged when it gains less than this share of the distance. */
const LEAST_GAIN = 1e-3;
const MOST_STEPS = 20;
const MOST_HALVINGS = 4;
/** Along one parameter of a surface. A curve has the square of it. */
const MOST_SEEDS = 64;
/** The nearest seeds may all be across a seam, or on the other side of a thin blade. */
const MOST_STARTS = 24;

/** Gauss-Newton from the last answer, since queries come in runs, and then from a grid of seeds. */
export function projectorOf({ at, u: us, v: vs, isEndless }: Parametric): Projector {
  const [uRange, vRange] = [us, vs ?? [0]].map((breaks) => [breaks[0], breaks[breaks.length - 1]]);
  const clamp = (t: number, [low, high]: number[]): number =>
    isEndless ? t : Math.min(Math.max(t, low), high);
  const stepAt = (t: number, [low, high]: number[]): number =>
    DIFFERENCE_STEP * (high - low) * (2 * t < low + high ? 1 : -1);

  function descend(point: Vec3, u: number, v: number, enough: number): number[] {
    let here = at(u, v);
    let gap = distance(here, point);
    for (let step = 0; step < MOST_STEPS && gap > enough; step++) {
      const [hu, hv] = [stepAt(u, uRange), stepAt(v, vRange)];
      const offset = subtract(point, here);
      const a = subtract(at(u + hu, v), here);
      const [aa, ao] = [dot(a, a), dot(a, offset)];
      let [du, dv] = [(hu * ao) / aa || 0, 0];
      if (vs) {
        const b = subtract(at(u, v + hv), here);
        const [ab, bb, bo] = [dot(a, b), dot(b, b), dot(b, offset)];
        const determinant = aa * bb - ab * ab;
        const freeU = (hu * (ao * bb - bo * ab)) / determinant;
        const freeV = (hv * (bo * aa - ao * ab)) / determinant;
        // At a pole, or against a border, only one parameter can move.
        const isHeld = (t: number, move: number, range: number[]): boolean =>
          clamp(t + move, range) === t;
        if (aa === 0 || isHeld(u, freeU, uRange)) [du, dv] = [0, (hv * bo) / bb || 0];
        else if (determinant > 0 && !isHeld(v, freeV, vRange)) [du, dv] = [freeU, freeV];
      }
      const before = gap;
      for (let halving = 0; halving <= MOST_HALVINGS && gap === before; halving++) {
        const nextU = clamp(u + du / 2 ** halving, uRange);
        const nextV = clamp(v + dv / 2 ** halving, vRange);
        const next = at(nextU, nextV);
        const nextGap = distance(next, point);
        if (nextGap < gap) [u, v, here, gap] = [nextU, nextV, next, nextGap];
      }
      if (gap > (1 - LEAST_GAIN) * before) break;
    }
    return [gap, u, v];
  }

  let grid: Grid | undefined;
  let last = [Infinity, uRange[0], vRange[0]];
  const search: Distance = (point, enough, limit = Infinity) => {
    last = descend(point, last[1], last[2], enough);
    if (last[0] <= enough) return last[0];
    const { seeds, spacing } = (grid ??= gridOf(at, us, vs));
    const gaps = seeds.map((seed) => distance(seed.point, point));
    for (let start = 0; start < MOST_STARTS && last[0] > enough; start++) {
      let nearest = 0;
      for (let i = 1; i < gaps.length; i++) if (gaps[i] < gaps[nearest]) nearest = i;
      if (!(gaps[nearest] - spacing < Math.min(last[0], limit))) break;
      gaps[nearest] = Infinity;
      const found = descend(point, seeds[nearest].u, seeds[nearest].v, enough);
      if (found[0] < last[0]) last = found;
    }
    return last[0];
  };
  const localDistance = (point: Vec3, range: number): number => {
    search(point, range);
    last = descend(point, last[1], last[2], 0);
    return last[0];
  };
  return { distance: search, localDistance, lastNearest: () => at(last[1], last[2]) };
}

interface Grid {
  seeds: { u: number; v: number; point: Vec3 }[];
  /** Every point of the shape is about this near to a seed, or nearer. */
  spacing: number;
}

function gridOf(at: Parametric['at'], uBreaks: Breaks, vBreaks: Breaks | undefined): Grid {
  const us = spread(uBreaks, vBreaks ? MOST_SEEDS : MOST_SEEDS ** 2);
  const vs = vBreaks ? spread(vBreaks, MOST_SEEDS) : [0];
  const seeds = us.flatMap((u) => vs.map((v) => ({ u, v, point: at(u, v) })));
  let spacing = 0;
  seeds.forEach(({ point }, i) => {
    if (i % vs.length > 0) spacing = Math.max(spacing, distance(point, seeds[i - 1].point));
    if (i >= vs.length) spacing = Math.max(spacing, distance(point, seeds[i - vs.length].point));
  });
  return { seeds, spacing };
}

/** Four values to a span if there is room, and none on a border, where there may be a pole. */
function spread(breaks: Breaks, most: number): number[] {
  const spans = breaks.length - 1;
  const count = Math.min(4 * spans, most);
  return Array.from({ length: count }, (_, i) => {
    const place = ((i + 0.5) * spans) / count;
    const span = Math.floor(place);
    return breaks[span] + (place - span) * (breaks[span + 1] - breaks[span]);
  });
}
