// The curves of IGES, with the parameters that the standard gives them, in the file's own units.
import { compose, IDENTITY, mapPoint } from '../../math/affine.js';
import { addScaled, subtract, vec3, vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { basisOf, rationalBSpline } from '../step/b-spline.js';
import type { Breaks } from '../step/nearest.js';
import type { Entity, IgesFile } from './file.js';
import { TYPE } from './layouts.js';

const TURN = 2 * Math.PI;
/** In radians: an arc that ends this near its start is whole. */
const CLOSED = 1e-9;
/** Of a conic's larger quadratic term: a smaller one than this makes it a parabola. */
const PARABOLIC = 1e-12;

export interface Curve {
  at: (t: number) => Vec3;
  u: Breaks;
  isLinear?: boolean;
}

export const rangeOf = (breaks: Breaks): [number, number] => [breaks[0], breaks[breaks.length - 1]];

/** The parameter that is a share of the way along. */
export const partWay = (breaks: Breaks, share: number): number =>
  breaks[0] + share * (breaks[breaks.length - 1] - breaks[0]);

/** Enough for a whole turn. */
export const quarters = (from: number, to: number): Breaks =>
  [0, 1, 2, 3, 4].map((i) => from + (i * (to - from)) / 4);

/** The breaks of a part of their range, or all if that part is empty. */
export function clipped(breaks: Breaks, from: number, to: number): Breaks {
  const [first, last] = rangeOf(breaks);
  const [low, high] = [Math.max(from, first), Math.min(to, last)];
  return low < high ? [low, ...breaks.filter((t) => t > low && t < high), high] : breaks;
}

/** The span that holds `t`, or the nearer of the end ones. */
export function spanOf(breaks: Breaks, t: number): number {
  let span = 0;
  for (let end = breaks.length - 1; end - span > 1;) {
    const middle = (span + end) >> 1;
    if (t < breaks[middle]) end = middle;
    else span = middle;
  }
  return span;
}

export const cubic = (p: number[], at: number, t: number): number =>
  p[at] + t * (p[at + 1] + t * (p[at + 2] + t * p[at + 3]));

/** A matrix entity, and those that it is itself moved by, as three columns and a translation. */
export function readMatrix(file: IgesFile, id: number): Float64Array {
  let transform = IDENTITY;
  for (let m = file.entities.get(id); m?.type === TYPE.matrix; m = file.entities.get(m.matrix)) {
    const { parameters } = m;
    const byColumn = (_: unknown, i: number): number =>
      parameters[1 + 4 * (i % 3) + Math.floor(i / 3)];
    transform = compose(Float64Array.from({ length: 12 }, byColumn), transform);
  }
  return transform;
}

/** An entity's own matrix, within `outer`. */
export const placementOf = (
  file: IgesFile,
  { matrix }: Entity,
  outer: Float64Array,
): Float64Array => (matrix === 0 ? outer : compose(outer, readMatrix(file, matrix)));

/** A curve's pieces, moved by `outer`. A piece of a kind that is not known here is null. */
export function readPieces(
  file: IgesFile,
  entity: Entity | undefined,
  outer: Float64Array,
): (Curve | null)[] {
  if (!entity) return [null];
  if (entity.type === TYPE.point) return [];
  const transform = placementOf(file, entity, outer);
  if (entity.type === TYPE.compositeCurve)
    return file.members(entity).flatMap((member) => readPieces(file, member, transform));
  return readOwnPieces(entity).map((curve) =>
    curve && transform !== IDENTITY
      ? { ...curve, at: (t) => mapPoint(transform, curve.at(t)) }
      : curve,
  );
}

/** As one curve. The parameter of several pieces runs on from zero. */
export function readCurve(file: IgesFile, entity: Entity | undefined): Curve | null {
  const given = readPieces(file, entity, IDENTITY);
  const pieces = given.filter((piece) => piece !== null);
  if (pieces.length === 0 || pieces.length < given.length) return null;
  if (pieces.length === 1 && entity?.type !== TYPE.compositeCurve) return pieces[0];
  const [starts, u] = [[0], [0]];
  for (const [i, piece] of pieces.entries()) {
    for (const t of piece.u.slice(1)) u.push(starts[i] + t - piece.u[0]);
    starts.push(u[u.length - 1]);
  }
  const at = (t: number): Vec3 => {
    const i = spanOf(starts, t);
    return pieces[i].at(pieces[i].u[0] + t - starts[i]);
  };
  return { at, u };
}

function readOwnPieces({ type, parameters: p }: Entity): (Curve | null)[] {
  switch (type) {
    case TYPE.line:
      return [segment(vectorAt(p, 1), vectorAt(p, 4))];
    case TYPE.arc: {
      const [, z, x, y] = p;
      const radius = Math.hypot(p[4] - x, p[5] - y);
      const at = (t: number): Vec3 => vec3(x + radius * Math.cos(t), y + radius * Math.sin(t), z);
      return [{ at, u: sweep(Math.atan2(p[5] - y, p[4] - x), Math.atan2(p[7] - y, p[6] - x)) }];
    }
    case TYPE.conic:
      return [conic(p)];
    case TYPE.copiousData: {
      const point = (i: number): Vec3 =>
        p[1] === 1 ? vec3(p[4 + 2 * i], p[5 + 2 * i], p[3]) : vectorAt(p, 3 + 3 * (p[1] - 1) * i);
      return Array.from({ length: p[2] - 1 }, (_, i) => segment(point(i), point(i + 1)));
    }
    case TYPE.splineCurve: {
      const u = p.slice(5, 6 + p[4]);
      const at = (t: number): Vec3 => {
        const span = spanOf(u, t);
        const [x, y, z] = [0, 4, 8].map((k) => cubic(p, 6 + p[4] + 12 * span + k, t - u[span]));
        return vec3(x, y, z);
      };
      return [{ at, u }];
    }
    case TYPE.bSplineCurve:
      return [bSpline(p)];
    default:
      return [null];
  }
}

function segment(from: Vec3, to: Vec3): Curve {
  const along = subtract(to, from);
  return { at: (t) => addScaled(from, along, t), u: [0, 1], isLinear: true };
}

/** Anticlockwise, from a start within the first turn. */
function sweep(start: number, end: number): Breaks {
  const from = start < -CLOSED ? start + TURN : start;
  const angle = (end - start + TURN) % TURN;
  return quarters(from, from + (angle > CLOSED ? angle : TURN));
}

function bSpline(p: number[]): Curve | null {
  const [count, degree] = [p[1] + 1, p[2]];
  const weights = 8 + count + degree;
  const [points, range] = [weights + count, weights + 4 * count];
  const basis = basisOf(degree, count, p.slice(7, weights));
  if (!basis) return null;
  const net = Array.from({ length: count }, (_, i) => vectorAt(p, points + 3 * i));
  const { at, u } = rationalBSpline(basis, undefined, net, p.slice(weights, points));
  return { at: (t) => at(t, 0), u: clipped(u, p[range], p[range + 1]), isLinear: count === 2 };
}

/** An arc of A x² + B xy + C y² + D x + E y + F = 0, worked out in the axes where B is zero. */
function conic([, A, B, C, D, E, F, z, x1, y1, x2, y2]: number[]): Curve {
  const tilt = B === 0 ? 0 : Math.atan2(B, A - C) / 2;
  const inAxes = (angle: number): Curve | null => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turned = (x: number, y: number): number[] => [x * cos + y * sin, y * cos - x * sin];
    const point = (x: number, y: number): Vec3 => vec3(x * cos - y * sin, x * sin + y * cos, z);
    const a = A * cos * cos + B * cos * sin + C * sin * sin;
    const c = A + C - a;
    const [d, e] = turned(D, E);
    const ends = [turned(x1, y1), turned(x2, y2)];
    // An open conic is a function of x, in one of the two ways to name the axes.
    const graph = (y: (x: number) => number): Curve => {
      const [[from], [to]] = ends;
      const at = (t: number): Vec3 => point(from + t * (to - from), y(from + t * (to - from)));
      return { at, u: quarters(0, 1) };
    };
    if (Math.abs(a) < PARABOLIC * Math.abs(c)) return null;
    if (Math.abs(c) < PARABOLIC * Math.abs(a)) return graph((x) => -(a * x * x + d * x + F) / e);
    const [x0, y0] = [-d / (2 * a), -e / (2 * c)];
    const level = a * x0 * x0 + c * y0 * y0 - F;
    if (a * c < 0) {
      const branch = Math.sign(ends[0][1] - y0);
      const y = (x: number): number => y0 + branch * Math.sqrt((level - a * (x - x0) ** 2) / c);
      return level / c > 0 ? graph(y) : null;
    }
    const [rx, ry] = [Math.sqrt(level / a), Math.sqrt(level / c)];
    const [from, to] = ends.map(([x, y]) => Math.atan2((y - y0) / ry, (x - x0) / rx));
    return { at: (t) => point(x0 + rx * Math.cos(t), y0 + ry * Math.sin(t)), u: sweep(from, to) };
  };
  return inAxes(tilt) ?? inAxes(tilt + TURN / 4) ?? segment(vec3(x1, y1, z), vec3(x2, y2, z));
}
