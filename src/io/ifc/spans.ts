import { mapPoint, stretchOf } from '../../math/affine.js';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  length,
  subtract,
  times,
  unit,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { Unreadable } from './instance.js';
import type { Tessellation } from './tessellation.js';
import { PARALLEL, type Transform } from './transforms.js';

/** A smooth stretch of a curve. */
export interface Span {
  /** Runs over 0..1, and goes on smoothly a little beyond. */
  at: (t: number) => Vec3;
  /** A bound on the second derivative of `at`. Zero for a straight line. */
  bend: number;
  /** The angle that the tangent turns through. */
  turn: number;
  /** How much of the whole curve's parameter this takes up. */
  range: number;
}

export type Curve = Span[];

/** Of a curve's length: ends that are this close are one point, which was written twice. */
export const SAME_POINT = 1e-7;
/** Of a span: a derivative over this step is good to about nine digits. */
const DERIVATIVE_STEP = 1e-5;
/** A span that has no closed form is measured at this many steps. */
const SAMPLES = 16;
/** Allows for a greatest value that lies between two samples. */
export const SAMPLING_MARGIN = 1.1;
/** Each one cuts the search to two thirds, so these reach the last digits. */
const SEARCH_ROUNDS = 70;

export const mix = (a: Vec3, b: Vec3, t: number): Vec3 =>
  t === 1 ? b : addScaled(a, subtract(b, a), t);

export const angleBetween = (a: Vec3, b: Vec3): number =>
  Math.atan2(length(cross(a, b)), dot(a, b));

/** 0, 1 / steps and so on up to 1. */
export const fractions = (steps: number): number[] =>
  Array.from({ length: steps + 1 }, (_, i) => i / steps);

export const line = (a: Vec3, b: Vec3, range = 1): Span => ({
  at: (t) => mix(a, b, t),
  bend: 0,
  turn: 0,
  range,
});

export const polyline = (points: Vec3[]): Curve =>
  points.slice(1).map((point, i) => line(points[i], point));

/** Part of the ellipse with the perpendicular semi-axes x and y. */
export function arc(centre: Vec3, x: Vec3, y: Vec3, start: number, sweep: number): Span {
  return {
    at: (t) => {
      const angle = start + sweep * t;
      return add(centre, addScaled(times(x, Math.cos(angle)), y, Math.sin(angle)));
    },
    bend: Math.max(length(x), length(y)) * sweep * sweep,
    turn: Math.abs(sweep),
    range: 1,
  };
}

export function arcThrough(a: Vec3, b: Vec3, c: Vec3): Curve {
  const [u, v] = [subtract(b, a), subtract(c, a)];
  const normal = cross(u, v);
  const size = length(normal);
  if (size <= PARALLEL * length(u) * length(v)) return [line(a, b, 0.5), line(b, c, 0.5)];
  const chords = subtract(times(v, dot(u, u)), times(u, dot(v, v)));
  const x = times(cross(normal, chords), 1 / (2 * size * size));
  const sweep = 2 * angleBetween(u, subtract(c, b));
  return [arc(subtract(a, x), x, times(cross(normal, x), 1 / size), 0, sweep)];
}

/** Straight sides between corners, each rounded by its radius, or by the largest one that fits. */
export function filleted(corners: Vec3[], radii: number[], isClosed: boolean): Curve {
  const count = corners.length;
  const turns = corners.map((corner, i) => {
    if (!(radii[i] > 0) || (!isClosed && (i === 0 || i === count - 1))) return undefined;
    const before = unit(subtract(corner, corners[(i + count - 1) % count]));
    const after = unit(subtract(corners[(i + 1) % count], corner));
    const axis = before && after && cross(before, after);
    if (!axis || length(axis) <= PARALLEL) return undefined;
    const sweep = angleBetween(before, after);
    return { before, after, axis, sweep, setback: radii[i] * Math.tan(sweep / 2) };
  });
  // Tables of steel sections give edges a radius that is larger than the leg is thick.
  const fits = corners.map((corner, i) => {
    const next = (i + 1) % count;
    const needed = (turns[i]?.setback ?? 0) + (turns[next]?.setback ?? 0);
    return needed > 0 ? Math.min(distance(corner, corners[next]) / needed, 1) : 1;
  });
  const fillets = corners.map((corner, i) => {
    const turn = turns[i];
    if (!turn) return { start: corner, end: corner, spans: [] };
    const { before, after, axis, sweep, setback } = turn;
    const fit = Math.min(fits[i], fits[(i + count - 1) % count]);
    const start = addScaled(corner, before, -fit * setback);
    const x = times(cross(before, axis), (fit * radii[i]) / length(axis));
    const spans = [arc(subtract(start, x), x, times(before, fit * radii[i]), 0, sweep)];
    return { start, end: addScaled(corner, after, fit * setback), spans };
  });
  return fillets
    .slice(0, isClosed ? count : -1)
    .flatMap(({ end, spans }, i) => [...spans, line(end, fillets[(i + 1) % count].start)]);
}

/** The greatest second derivative of a function over 0..1. */
export function bendOf(at: (t: number) => Vec3): number {
  const step = 1 / SAMPLES ** 2;
  const second = (t: number): number =>
    length(addScaled(add(at(t - step), at(t + step)), at(t), -2)) / step ** 2;
  return SAMPLING_MARGIN * Math.max(...fractions(SAMPLES).map(second));
}

/** A span of any smooth function. */
export function measured(at: (t: number) => Vec3, range: number): Span {
  const points = fractions(SAMPLES).map(at);
  const chords = points.slice(1).map((point, i) => subtract(point, points[i]));
  const turn = chords.slice(1).reduce((sum, chord, i) => sum + angleBetween(chords[i], chord), 0);
  if (turn <= SAMPLES * PARALLEL) return { at, bend: 0, turn: 0, range };
  return { at, bend: bendOf(at), turn, range };
}

export const tangentOf = ({ at }: Span, t: number): Vec3 | null =>
  unit(subtract(at(t + DERIVATIVE_STEP), at(t - DERIVATIVE_STEP)));

const partOf = ({ at, bend, turn, range }: Span, from: number, to: number): Span => ({
  at: (t) => at(from + (to - from) * t),
  bend: bend * (to - from) ** 2,
  turn: turn * Math.abs(to - from),
  range: range * Math.abs(to - from),
});

export const reversed = (curve: Curve): Curve => curve.map((span) => partOf(span, 1, 0)).reverse();

export const rangeOf = (curve: Curve): number => curve.reduce((sum, { range }) => sum + range, 0);

/** Between two parameters, counted from the curve's start. */
export function slice(curve: Curve, from: number, to: number): Curve {
  let start = 0;
  return curve.flatMap((span) => {
    const first = Math.max((from - start) / span.range, 0);
    const last = Math.min((to - start) / span.range, 1);
    start += span.range;
    return last - first > SAME_POINT ? partOf(span, first, last) : [];
  });
}

export function transformed(curve: Curve, transform: Transform): Curve {
  const stretch = stretchOf(transform);
  return curve.map((span) => ({
    ...span,
    at: (t) => mapPoint(transform, span.at(t)),
    bend: span.bend * stretch,
  }));
}

/** The parameter, counted from the curve's start, of its nearest point. */
export function parameterOf(curve: Curve, point: Vec3): number {
  let [best, least, start] = [0, Infinity, 0];
  for (const { at, range } of curve) {
    const gap = (t: number): number => distance(at(t), point);
    const gaps = fractions(SAMPLES).map(gap);
    const nearest = gaps.indexOf(Math.min(...gaps));
    let [low, high] = [Math.max(nearest - 1, 0) / SAMPLES, Math.min((nearest + 1) / SAMPLES, 1)];
    const mayBeNearer = gaps[nearest] - distance(at(low), at(high)) < least;
    for (let round = 0; mayBeNearer && round < SEARCH_ROUNDS; round++) {
      const third = (high - low) / 3;
      if (gap(low + third) < gap(high - third)) high -= third;
      else low += third;
    }
    if (gap(low) < least) [best, least] = [start + low * range, gap(low)];
    start += range;
  }
  return best;
}

/** Exact for straight spans, and a little short for curved ones. */
export function lengthOf(curve: Curve): number {
  let total = 0;
  for (const { at, bend } of curve) {
    const points = fractions(bend === 0 ? 1 : SAMPLES).map(at);
    for (let i = 1; i < points.length; i++) total += distance(points[i - 1], points[i]);
  }
  return total;
}

export const isClosed = (curve: Curve): boolean =>
  distance(curve[0].at(0), curve[curve.length - 1].at(1)) <= SAME_POINT * lengthOf(curve);

/** The points of a curve from end to end, with none repeated. */
export function pointsOf(curve: Curve, tessellation: Tessellation): Vec3[] {
  const same = SAME_POINT * lengthOf(curve);
  const points: Vec3[] = [];
  for (const { at, bend, turn } of curve) {
    for (const point of fractions(tessellation.steps(bend, turn)).map(at)) {
      if (points.length === 0 || distance(point, points[points.length - 1]) > same)
        points.push(point);
    }
  }
  return points;
}

/** A point of a curve, with the unit tangents that arrive and leave. They differ at a corner. */
export interface Station {
  point: Vec3;
  before: Vec3;
  after: Vec3;
}

/** Divides a curve finely enough for all that it carries, up to `reach` from it. */
export function stationsOf(curve: Curve, reach: number, tessellation: Tessellation): Station[] {
  const same = SAME_POINT * lengthOf(curve);
  const stations: Station[] = [];
  for (const span of curve) {
    if (lengthOf([span]) <= same) continue;
    const along = (t: number): Vec3 => {
      const tangent = span.bend ? tangentOf(span, t) : unit(subtract(span.at(1), span.at(0)));
      if (!tangent) throw new Unreadable('a path has a point with no direction');
      return tangent;
    };
    const bend = span.bend && span.bend + reach * bendOf(along);
    for (const t of fractions(tessellation.steps(bend, span.turn))) {
      const [last, tangent] = [stations.at(-1), along(t)];
      if (last && t === 0) last.after = tangent;
      else stations.push({ point: span.at(t), before: tangent, after: tangent });
    }
  }
  if (stations.length < 2) throw new Unreadable('a path has no length');
  if (isClosed(curve)) {
    const [first, last] = [stations[0], stations[stations.length - 1]];
    [first.before, last.after] = [last.before, first.after];
  }
  return stations;
}

/** Moves an offset across `tangent`, one of the station's two, along it into the mitre's plane. */
export function mitred({ point, before, after }: Station, tangent: Vec3, offset: Vec3): Vec3 {
  const normal = add(before, after);
  const slope = dot(tangent, normal);
  if (slope <= PARALLEL) throw new Unreadable('a path doubles back on itself');
  return add(point, addScaled(offset, tangent, -dot(offset, normal) / slope));
}
