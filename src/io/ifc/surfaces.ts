import { mapPoint, inverse } from '../../math/affine.js';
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
import { Basis, projected, weighted } from './b-spline.js';
import { FULL_TURN, readCurve } from './curves.js';
import type { Instance } from './instance.js';
import { readProfile } from './profiles.js';
import { type Curve, fractions, isClosed, parameterOf, rangeOf, SAME_POINT } from './spans.js';
import { Tessellation } from './tessellation.js';
import { ORIGIN, readAxes, rotate, type Transform, Z } from './transforms.js';

export type Uv = [u: number, v: number];

/** Its normal is the derivative by u, crossed with that by v. */
export interface Surface {
  at: (uv: Uv) => Vec3;
  /** The parameters of a point that is on the surface. `near` may shorten the search. */
  locate: (point: Vec3, near?: Uv) => Uv;
  /** For u and v. Zero if the surface does not close that way. */
  periods: Uv;
  /** The values of v at which it ends, in a pole if a face has no edge there. */
  limits?: Uv;
}

/** Of a parameter: small beside any feature, and large beside rounding. */
const STEP = 1e-6;
const NEWTON_ROUNDS = 24;
/** A search starts from the nearest of this many points for each knot interval, each way. */
const SEEDS = 4;

function derivatives({ at }: Pick<Surface, 'at'>, [u, v]: Uv): Vec3[] {
  return [
    subtract(at([u + STEP, v]), at([u - STEP, v])),
    subtract(at([u, v + STEP]), at([u, v - STEP])),
  ].map((difference) => times(difference, 0.5 / STEP));
}

/** Zero at a pole. */
export function normalAt(surface: Surface, uv: Uv): Vec3 {
  const [byU, byV] = derivatives(surface, uv);
  return unit(cross(byU, byV)) ?? ORIGIN;
}

/** One Gauss-Newton step towards the parameters of a point, damped so that it can leave a pole. */
export function stepTowards(surface: Pick<Surface, 'at'>, point: Vec3, uv: Uv): Uv {
  const [a, b] = derivatives(surface, uv);
  const miss = subtract(point, surface.at(uv));
  const damping = STEP * STEP * (dot(a, a) + dot(b, b));
  const [aa, ab, bb] = [dot(a, a) + damping, dot(a, b), dot(b, b) + damping];
  const [p, q, determinant] = [dot(a, miss), dot(b, miss), aa * bb - ab * ab];
  if (!(determinant > 0)) return uv;
  return [uv[0] + (p * bb - q * ab) / determinant, uv[1] + (q * aa - p * ab) / determinant];
}

export const mixUv = (a: Uv, b: Uv, t: number): Uv => [
  a[0] + (b[0] - a[0]) * t,
  a[1] + (b[1] - a[1]) * t,
];

export function readSurface(surface: Instance): Surface {
  switch (surface.type) {
    case 'IFCPLANE':
    case 'IFCCYLINDRICALSURFACE':
    case 'IFCSPHERICALSURFACE':
    case 'IFCTOROIDALSURFACE':
      return placed(elementary(surface), readAxes(surface.child(0)));
    case 'IFCSURFACEOFLINEAREXTRUSION':
      return placed(extruded(surface), readAxes(surface.optional(1)));
    case 'IFCSURFACEOFREVOLUTION':
      return placed(revolved(surface), readAxes(surface.optional(1)));
    case 'IFCBSPLINESURFACEWITHKNOTS':
    case 'IFCRATIONALBSPLINESURFACEWITHKNOTS':
      return spline(surface);
    case 'IFCRECTANGULARTRIMMEDSURFACE':
      return readSurface(surface.child(0));
    default:
      throw surface.unsupported();
  }
}

function placed(surface: Surface, position: Transform): Surface {
  const back = inverse(position);
  return {
    ...surface,
    at: (uv) => mapPoint(position, surface.at(uv)),
    locate: (point) => surface.locate(mapPoint(back, point)),
  };
}

function elementary(surface: Instance): Surface {
  if (surface.type === 'IFCPLANE') {
    return { at: ([u, v]) => vec3(u, v, 0), locate: ({ x, y }) => [x, y], periods: [0, 0] };
  }
  const around = (u: number, r: number, z: number): Vec3 =>
    vec3(r * Math.cos(u), r * Math.sin(u), z);
  const radius = surface.positive(1);
  if (surface.type === 'IFCCYLINDRICALSURFACE') {
    return {
      at: ([u, v]) => around(u, radius, v),
      locate: ({ x, y, z }) => [Math.atan2(y, x), z],
      periods: [FULL_TURN, 0],
    };
  }
  const isTorus = surface.type === 'IFCTOROIDALSURFACE';
  const [major, minor] = isTorus ? [radius, surface.positive(2)] : [0, radius];
  return {
    at: ([u, v]) => around(u, major + minor * Math.cos(v), minor * Math.sin(v)),
    locate: ({ x, y, z }) => [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y) - major)],
    periods: [FULL_TURN, isTorus ? FULL_TURN : 0],
    limits: isTorus ? undefined : [-Math.PI / 2, Math.PI / 2],
  };
}

/** The curve that a swept surface is made from, and its period. */
function generatorOf(surface: Instance): [Curve, number] {
  const profile = surface.child(0);
  if (profile.type === 'IFCARBITRARYOPENPROFILEDEF') {
    const curve = readCurve(profile.child(2));
    return [curve, isClosed(curve) ? rangeOf(curve) : 0];
  }
  const [{ loops }] = readProfile(profile, new Tessellation(Infinity));
  return [loops[0], rangeOf(loops[0])];
}

const wrapped = (t: number, period: number): number =>
  period ? t - period * Math.floor(t / period) : t;

function pointAt(curve: Curve, parameter: number): Vec3 {
  let [left, index] = [parameter, 0];
  while (index < curve.length - 1 && left >= curve[index].range) left -= curve[index++].range;
  return curve[index].at(left / curve[index].range);
}

function extruded(surface: Instance): Surface {
  const [curve, period] = generatorOf(surface);
  const along = surface.direction(2);
  const flatten = (point: Vec3): Vec3 => addScaled(point, along, -dot(point, along));
  const shadow = curve.map((span) => ({ ...span, at: (t: number) => flatten(span.at(t)) }));
  return {
    at: ([u, v]) => addScaled(pointAt(shadow, wrapped(u, period)), along, v),
    locate: (point) => [parameterOf(shadow, flatten(point)), dot(point, along)],
    periods: [period, 0],
  };
}

function revolved(surface: Instance): Surface {
  const [curve, period] = generatorOf(surface);
  const [origin, axis] = [surface.child(2).point(0), surface.child(2).direction(1, Z)];
  const outwards = (point: Vec3): Vec3 => cross(axis, subtract(point, origin));
  const meridian = (point: Vec3): Vec3 =>
    vec3(distance(outwards(point), ORIGIN), dot(subtract(point, origin), axis), 0);
  const outline = curve.map((span) => ({ ...span, at: (t: number) => meridian(span.at(t)) }));
  return {
    at: ([u, v]) =>
      add(origin, rotate(subtract(pointAt(curve, wrapped(v, period)), origin), axis, u)),
    locate: (point) => {
      const v = parameterOf(outline, meridian(point));
      const [from, to] = [outwards(pointAt(curve, v)), outwards(point)];
      return [Math.atan2(dot(cross(from, to), axis), dot(from, to)), v];
    },
    periods: [FULL_TURN, period],
    limits: period ? undefined : [0, rangeOf(curve)],
  };
}

/** Its parameters are scaled to 0..1. */
function spline(surface: Instance): Surface {
  const weights = surface.has(12) ? surface.list(12).map((row) => surface.asNumbers(row)) : [];
  const net = surface
    .list(2)
    .map((row, i) =>
      [row].flat().map((point, j) => weighted(surface.follow(point).asPoint(), weights[i]?.[j])),
    );
  if (net.some((row) => row.length !== net[0].length)) throw surface.fault('has uneven rows');
  const bases = [
    new Basis(surface, { degree: 0, multiplicities: 7, knots: 9 }, net.length),
    new Basis(surface, { degree: 1, multiplicities: 8, knots: 10 }, net[0].length),
  ];
  const breaks = bases.map((basis) => basis.breaks());
  const evaluate = (uv: Uv): Vec3 => {
    const [u, v] = breaks.map((b, k) => b[0] + uv[k] * (b[b.length - 1] - b[0]));
    return projected(bases[0].evaluate((i) => bases[1].evaluate((j) => net[i][j], v), u));
  };
  // None is on a side, which may be a pole, where a search could not tell which way to go.
  const [us, vs] = breaks.map((b) =>
    fractions(SEEDS * b.length)
      .slice(1)
      .map((t, _, { length }) => t - 0.5 / length),
  );
  const seeds = us.flatMap((u) => vs.map((v) => ({ uv: [u, v] as Uv, point: evaluate([u, v]) })));
  const size = seeds.reduce(
    (most, { point }) => Math.max(most, distance(point, seeds[0].point)),
    0,
  );
  const meet = (a: Uv, b: Uv): boolean => distance(evaluate(a), evaluate(b)) <= SAME_POINT * size;
  const periods: Uv = [
    Number(vs.every((v) => meet([0, v], [1, v]))),
    Number(us.every((u) => meet([u, 0], [u, 1]))),
  ];
  const at = ([u, v]: Uv): Vec3 => evaluate([wrapped(u, periods[0]), wrapped(v, periods[1])]);
  const kept = (t: number, k: number): number => (periods[k] ? t : Math.min(Math.max(t, 0), 1));

  const descend = (point: Vec3, start: Uv): Uv => {
    let uv = start;
    for (let round = 0; round < NEWTON_ROUNDS; round++) {
      const [last, next] = [uv, stepTowards({ at }, point, uv)];
      uv = [kept(next[0], 0), kept(next[1], 1)];
      if (Math.hypot(uv[0] - last[0], uv[1] - last[1]) < STEP ** 1.5) break;
    }
    return uv;
  };
  const locate = (point: Vec3, near?: Uv): Uv => {
    const guess = near && descend(point, near);
    if (guess && distance(at(guess), point) <= STEP * size) return guess;
    const nearest = seeds.reduce((best, seed) =>
      distance(seed.point, point) < distance(best.point, point) ? seed : best,
    );
    return descend(point, nearest.uv);
  };
  return { at, locate, periods, limits: periods[1] ? undefined : [0, 1] };
}
