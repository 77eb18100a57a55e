import { vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { ExchangeFile } from '../cad/exchange-file.js';
import type { Value } from '../cad/parameters.js';
import { listOf, numberOf, readVector } from './entities.js';
import type { Parametric } from './nearest.js';

/** The highest that Open CASCADE takes. */
const HIGHEST_DEGREE = 25;

/** The B-spline basis along one parameter. */
export class Basis {
  /** After `evaluate`, the functions that are not zero. */
  readonly values: Float64Array;
  readonly breaks: number[];

  constructor(
    readonly degree: number,
    readonly count: number,
    private readonly knots: number[],
  ) {
    this.values = new Float64Array(degree + 1);
    this.breaks = [...new Set(knots.slice(degree, count + 1))];
  }

  /** The Cox-de Boor recurrence. Returns the control point that the first value weighs. */
  evaluate(t: number): number {
    const { degree, knots, values } = this;
    let span = degree;
    for (let end = this.count; end - span > 1;) {
      const middle = (span + end) >> 1;
      if (t < knots[middle] || knots[middle] === knots[this.count]) end = middle;
      else span = middle;
    }
    values[0] = 1;
    for (let order = 1; order <= degree; order++) {
      let carried = 0;
      for (let i = 0; i < order; i++) {
        const low = knots[span + i + 1 - order];
        const high = knots[span + i + 1];
        const share = values[i] / (high - low);
        values[i] = carried + (high - t) * share;
        carried = (t - low) * share;
      }
      values[order] = carried;
    }
    return span - degree;
  }
}

/** `form` is the name of the subtype, which implies the knots if it does not list them. */
function readBasis(
  form: string,
  degree: number,
  count: number,
  multiplicities: Value,
  values: Value,
): Basis | null {
  if (!isDegree(degree, count)) return null;
  const length = count + degree + 1;
  const implied = (knot: (i: number) => number): number[] =>
    Array.from({ length }, (_, i) => knot(i));
  let knots: number[] = [];
  if (form.startsWith('UNIFORM')) knots = implied((i) => i - degree);
  else if (form.startsWith('QUASI'))
    knots = implied((i) => Math.min(Math.max(i, degree), count) - degree);
  else if (form.startsWith('BEZIER'))
    knots = implied((i) => Math.floor((Math.min(Math.max(i, 1), length - 2) - 1) / degree));
  else {
    listOf(values).forEach((value, i) => {
      const repeats = numberOf(listOf(multiplicities)[i]);
      for (let k = 0; k < repeats && knots.length <= length; k++) knots.push(numberOf(value));
    });
  }
  return basisOf(degree, count, knots);
}

const isDegree = (degree: number, count: number): boolean =>
  Number.isInteger(degree) && degree >= 1 && degree <= HIGHEST_DEGREE && count > degree;

/** For `count` control points. Null if the degree or the knots do not fit them. */
export function basisOf(degree: number, count: number, knots: number[]): Basis | null {
  if (!isDegree(degree, count) || knots.length !== count + degree + 1) return null;
  const basis = new Basis(degree, count, knots);
  return basis.breaks.length > 1 ? basis : null;
}

/** Null if the entity is no B-spline of this kind, or a damaged one. */
export function readBSpline(
  file: ExchangeFile,
  types: Map<string, Value[]>,
  kind: 'CURVE' | 'SURFACE',
): Parametric | null {
  const base = `B_SPLINE_${kind}`;
  const form = [
    `${base}_WITH_KNOTS`,
    `UNIFORM_${kind}`,
    `QUASI_UNIFORM_${kind}`,
    `BEZIER_${kind}`,
  ].find((name) => types.has(name));
  if (!form) return null;
  const own = types.get(form) ?? [];
  const all = types.size === 1 ? own.slice(1) : [...(types.get(base) ?? []), ...own];
  const isSurface = kind === 'SURFACE';
  const rowsOf = (value: Value | undefined): Value[][] =>
    listOf(value).map((row) => (isSurface ? listOf(row) : [row]));

  const rows = rowsOf(all[isSurface ? 2 : 1]);
  const width = rows[0]?.length ?? 0;
  const u = isSurface
    ? readBasis(form, numberOf(all[0]), rows.length, all[7], all[9])
    : readBasis(form, numberOf(all[0]), rows.length, all[5], all[6]);
  const v = isSurface ? readBasis(form, numberOf(all[1]), width, all[8], all[10]) : undefined;
  if (!u || v === null || rows.some((row) => row.length !== width)) return null;
  const points = rows.flat().map((point) => readVector(file, point));
  const given = rowsOf(types.get(`RATIONAL_${base}`)?.[0]).flat();
  const weights = points.map((_, i) => numberOf(given[i] ?? 1));
  return rationalBSpline(u, v, points, weights);
}

/** A curve has no `across`. In a surface's points and weights, that is the index that runs fastest. */
export function rationalBSpline(
  u: Basis,
  across: Basis | undefined,
  points: Vec3[],
  weights: number[],
): Parametric {
  const v = across ?? new Basis(0, 1, [0, 1]);
  const width = v.count;
  const at: Parametric['at'] = (s, t) => {
    const first = u.evaluate(s) * width + v.evaluate(t);
    const sum = vec3(0, 0, 0);
    let total = 0;
    for (let i = 0; i <= u.degree; i++) {
      for (let j = 0; j <= v.degree; j++) {
        const index = first + i * width + j;
        const weight = u.values[i] * v.values[j] * weights[index];
        sum.x += weight * points[index].x;
        sum.y += weight * points[index].y;
        sum.z += weight * points[index].z;
        total += weight;
      }
    }
    return vec3(sum.x / total, sum.y / total, sum.z / total);
  };
  return { at, u: u.breaks, v: across?.breaks };
}
