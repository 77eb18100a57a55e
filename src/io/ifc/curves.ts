import { columnsOf, translationOf } from '../../math/affine.js';
import { addScaled, dot, subtract, times } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { idOf } from '../cad/parameters.js';
import { Basis, projected, weighted } from './b-spline.js';
import type { Instance } from './instance.js';
import {
  arc,
  arcThrough,
  type Curve,
  isClosed,
  line,
  measured,
  parameterOf,
  polyline,
  rangeOf,
  reversed,
  SAME_POINT,
  slice,
} from './spans.js';
import { readAxes } from './transforms.js';

/** Where a curve is cut: at a point, or at a parameter in the file's units. */
export type Trim = Vec3 | number;

export const FULL_TURN = 2 * Math.PI;

/** The whole of a bounded or closed curve. */
export function readCurve(curve: Instance): Curve {
  const spans = readSpans(curve);
  if (spans.length === 0) throw curve.fault('has no length');
  return spans;
}

function readSpans(curve: Instance): Curve {
  switch (curve.type) {
    case 'IFCPOLYLINE':
      return polyline(curve.children(0).map((point) => point.asPoint()));
    case 'IFCINDEXEDPOLYCURVE':
      return readIndexed(curve);
    case 'IFCCIRCLE':
    case 'IFCELLIPSE':
      return trimConic(curve, 0, 0, true);
    case 'IFCTRIMMEDCURVE':
      return trim(curve.child(0), readTrim(curve, 1), readTrim(curve, 2), curve.flag(3));
    case 'IFCCOMPOSITECURVE':
    case 'IFC2DCOMPOSITECURVE':
      return curve.children(0).flatMap((segment) => {
        if (!segment.type.endsWith('COMPOSITECURVESEGMENT')) throw segment.unsupported();
        const parent = readCurve(segment.child(2));
        return segment.flag(1) ? parent : reversed(parent);
      });
    case 'IFCBSPLINECURVEWITHKNOTS':
    case 'IFCRATIONALBSPLINECURVEWITHKNOTS':
      return readSpline(curve);
    case 'IFCSURFACECURVE':
    case 'IFCSEAMCURVE':
    case 'IFCINTERSECTIONCURVE':
      return readCurve(curve.child(0));
    default:
      throw curve.unsupported();
  }
}

function readIndexed(curve: Instance): Curve {
  const points = curve.pointList(0);
  if (!curve.has(1)) return polyline(points);
  // Only its type tells an arc from a line through three points.
  const kinds = curve.source.file.statement(curve.id)?.match(/IFC(ARC|LINE)INDEX/gi) ?? [];
  return curve.list(1).flatMap((segment, i) => {
    const corners = curve.asNumbers(segment).map((number) => curve.pick(points, number));
    if (!/ARC/i.test(kinds[i] ?? '')) return polyline(corners);
    if (corners.length !== 3) throw curve.fault('has an arc without three points');
    return arcThrough(corners[0], corners[1], corners[2]);
  });
}

const splineBasis = (curve: Instance): Basis =>
  new Basis(curve, { degree: 0, multiplicities: 5, knots: 6 }, curve.list(1).length);

function readSpline(curve: Instance): Curve {
  const weights = curve.has(8) ? curve.asNumbers(curve.values[8]) : [];
  const controls = curve.children(1).map((point, i) => weighted(point.asPoint(), weights[i]));
  const basis = splineBasis(curve);
  return basis.intervals.map((interval) => {
    const start = basis.knots[interval];
    const range = basis.knots[interval + 1] - start;
    const at = (t: number): Vec3 =>
      projected(basis.evaluate((i) => controls[i], start + t * range, interval));
    return measured(at, range);
  });
}

/** A point is preferred unless the file says otherwise, as it does not depend on the angle unit. */
function readTrim(curve: Instance, index: number): Trim {
  const given = curve.list(index);
  const point = given.find((value) => idOf(value) !== undefined);
  const parameter = given.find((value) => idOf(value) === undefined);
  return point && (parameter === undefined || curve.text(4) !== '.PARAMETER.')
    ? curve.follow(point).asPoint()
    : curve.asNumber(parameter);
}

/** From one cut to the other. A closed curve is followed forwards or backwards, past its start. */
export function trim(curve: Instance, from: Trim, to: Trim, isForwards: boolean): Curve {
  if (/^IFC(SURFACE|SEAM|INTERSECTION)CURVE$/.test(curve.type)) {
    return trim(curve.child(0), from, to, isForwards);
  }
  if (curve.type === 'IFCLINE') return trimLine(curve, from, to);
  if (/^IFC(CIRCLE|ELLIPSE)$/.test(curve.type)) return trimConic(curve, from, to, isForwards);
  if (!isForwards) return reversed(trim(curve, to, from, true));

  const spans = readCurve(curve);
  const origin = curve.type.includes('BSPLINE') ? splineBasis(curve).breaks()[0] : 0;
  const [start, end] = [from, to].map((cut) =>
    typeof cut === 'number' ? cut - origin : parameterOf(spans, cut),
  );
  if (end - start > SAME_POINT * rangeOf(spans)) return slice(spans, start, end);
  if (!isClosed(spans)) return reversed(slice(spans, end, start));
  return [...slice(spans, start, Infinity), ...slice(spans, 0, end)];
}

function trimLine(curve: Instance, from: Trim, to: Trim): Curve {
  const [origin, vector] = [curve.point(0), curve.child(1)];
  const step = times(vector.direction(0), vector.positive(1));
  const [start, end] = [from, to].map((cut) =>
    typeof cut === 'number' ? addScaled(origin, step, cut) : cut,
  );
  return [line(start, end, Math.abs(dot(subtract(end, start), step)) / dot(step, step))];
}

function trimConic(curve: Instance, from: Trim, to: Trim, isForwards: boolean): Curve {
  const { radiansPerUnit } = curve.source;
  const position = readAxes(curve.child(0));
  const [[xAxis, yAxis], centre] = [columnsOf(position), translationOf(position)];
  const x = times(xAxis, curve.positive(1));
  const y = times(yAxis, curve.positive(curve.type === 'IFCELLIPSE' ? 2 : 1));
  const [start, end] = [from, to].map((cut) => {
    if (typeof cut === 'number') return cut * radiansPerUnit;
    const offset = subtract(cut, centre);
    return Math.atan2(dot(offset, y) / dot(y, y), dot(offset, x) / dot(x, x));
  });
  const sign = isForwards ? 1 : -1;
  const turns = (sign * (end - start)) / FULL_TURN;
  const isWhole = Math.abs(turns - Math.round(turns)) < WHOLE_TURN;
  const sweep = FULL_TURN * (isWhole ? 1 : turns - Math.floor(turns));
  return [{ ...arc(centre, x, y, start, sign * sweep), range: sweep / radiansPerUnit }];
}

/** Of a turn: files write 2π, and the size of a degree, to as few as six digits. */
export const WHOLE_TURN = 5e-6;
