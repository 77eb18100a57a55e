import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  subtract,
  times,
  unit,
  vec3,
} from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { FULL_TURN } from './curves.js';
import { fractions, type Span } from './spans.js';

// The lines and arcs that a grid axis is made of, all in the plane z = 0.

interface Line {
  start: Vec3;
  /** Of unit length. */
  direction: Vec3;
  length: number;
}

interface Arc {
  centre: Vec3;
  radius: number;
  /** Radians from the x axis. */
  from: number;
  /** Radians, anticlockwise if positive. */
  sweep: number;
}

export type Piece = Line | Arc;

export interface Crossing {
  point: Vec3;
  /** Of the first curve, and of unit length. */
  tangent: Vec3;
}

/** Another conic shares at most four points with a circle. */
const ROUNDNESS_SAMPLES = 7;

/** Radians, or a share of the coordinates: above the rounding of written ones, below any design. */
const NEGLIGIBLE = 1e-9;

const leftOf = ({ x, y }: Vec3): Vec3 => vec3(-y, x, 0);
const inPlan = ({ x, y }: Vec3): Vec3 => vec3(x, y, 0);
const angleOf = ({ x, y }: Vec3): number => Math.atan2(y, x);
const wrapped = (angle: number): number => ((angle % FULL_TURN) + FULL_TURN) % FULL_TURN;

/** The line or circular arc that a span is in plan, or null if it is neither. */
export function pieceOf({ at, bend, turn }: Span): Piece | null {
  const [start, second, third, end] = fractions(3).map(at).map(inPlan);
  if (bend === 0) {
    const direction = unit(subtract(end, start));
    return direction && { start, direction, length: distance(start, end) };
  }
  const [u, v] = [subtract(second, start), subtract(third, start)];
  const area = cross(u, v).z;
  const chords = leftOf(subtract(times(u, dot(v, v)), times(v, dot(u, u))));
  const centre = addScaled(start, chords, 1 / (2 * area));
  const radius = distance(centre, start);
  const isOnCircle = (t: number): boolean =>
    Math.abs(distance(inPlan(at(t)), centre) - radius) <= NEGLIGIBLE * radius;
  if (!fractions(ROUNDNESS_SAMPLES).every(isOnCircle)) return null;
  return { centre, radius, from: angleOf(subtract(start, centre)), sweep: Math.sign(area) * turn };
}

export function reversed(pieces: Piece[]): Piece[] {
  return pieces.map((piece) => {
    if ('centre' in piece) return { ...piece, from: piece.from + piece.sweep, sweep: -piece.sweep };
    const { start, direction, length } = piece;
    // A line without an end keeps the point that it is measured from.
    const end = length < Infinity ? addScaled(start, direction, length) : start;
    return { start: end, direction: times(direction, -1), length };
  });
}

/** Moved to the left of the direction of travel. An arc vanishes at its centre. */
export function offset(pieces: Piece[], by: number): Piece[] {
  return pieces.flatMap<Piece>((piece) => {
    if ('start' in piece)
      return { ...piece, start: addScaled(piece.start, leftOf(piece.direction), by) };
    const radius = piece.radius - Math.sign(piece.sweep) * by;
    return radius > 0 ? { ...piece, radius } : [];
  });
}

/**
 * Where two curves cross or, since axes are often drawn short, come nearest to it when extended.
 * Null if there is no such place, or more than one.
 */
export function crossingOf(first: Piece[], second: Piece[]): Crossing | null {
  const found = first.flatMap((a) =>
    second.flatMap((b) =>
      meetings(a, b).map((point) => ({
        a,
        point,
        miss: overshoot(a, point) + overshoot(b, point),
      })),
    ),
  );
  const [best, ...others] = found
    .filter(({ miss }) => miss < Infinity)
    .sort((p, q) => p.miss - q.miss);
  if (!best) return null;
  const { a, point } = best;
  const rounding = NEGLIGIBLE * Math.hypot(point.x, point.y, 1);
  const isRival = (other: typeof best): boolean =>
    other.miss <= best.miss + rounding && distance(other.point, point) > rounding;
  if (others.some(isRival)) return null;
  if ('start' in a) return { point, tangent: a.direction };
  return {
    point,
    tangent: times(leftOf(subtract(point, a.centre)), Math.sign(a.sweep) / a.radius),
  };
}

/** How far beyond a piece's ends a point of its line or circle is. */
function overshoot(piece: Piece, point: Vec3): number {
  if ('start' in piece) {
    const along = dot(subtract(point, piece.start), piece.direction);
    return Math.max(0, -along, along - piece.length);
  }
  const { centre, radius, from, sweep } = piece;
  const along = wrapped(Math.sign(sweep) * (angleOf(subtract(point, centre)) - from));
  return radius * Math.max(0, Math.min(along - Math.abs(sweep), FULL_TURN - along));
}

/** Of the whole lines and circles. */
function meetings(a: Piece, b: Piece): Vec3[] {
  if ('centre' in a)
    return 'centre' in b ? circleCircle(a, b) : lineCircle(b.start, b.direction, a);
  if ('centre' in b) return lineCircle(a.start, a.direction, b);
  const sine = cross(a.direction, b.direction).z;
  if (Math.abs(sine) <= NEGLIGIBLE) return [];
  return [addScaled(a.start, a.direction, cross(subtract(b.start, a.start), b.direction).z / sine)];
}

function lineCircle(start: Vec3, direction: Vec3, { centre, radius }: Arc): Vec3[] {
  const foot = addScaled(start, direction, dot(subtract(centre, start), direction));
  const squared = radius ** 2 - distance(foot, centre) ** 2;
  if (squared < -NEGLIGIBLE * radius ** 2) return [];
  return [1, -1].map((side) => addScaled(foot, direction, side * Math.sqrt(Math.max(squared, 0))));
}

function circleCircle(a: Arc, b: Arc): Vec3[] {
  const towards = unit(subtract(b.centre, a.centre));
  if (!towards) return [];
  const apart = distance(a.centre, b.centre);
  const toChord = (apart ** 2 + a.radius ** 2 - b.radius ** 2) / (2 * apart);
  return lineCircle(add(a.centre, times(towards, toChord)), leftOf(towards), a);
}
