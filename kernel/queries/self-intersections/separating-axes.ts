// Float32 filters for two triangles that lie close and nearly in one plane, as a surface's do. Both
// are projected on each axis, so it does not matter how the axes round.
import { AXIS_ROUNDING, UNDERFLOW_PADDING } from '../../math/bounds';
import {
  abs4,
  add4,
  differenceOfProducts,
  dot4,
  greatestLane,
  interleaveBacks,
  interleaveFronts,
  leastLane,
  max4,
  min4,
  mul4,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  sumOfLanes,
} from '../../math/simd';
import { Structs, Values } from '../../memory/pointers';
import { magnitudes, Point } from './stars';

/** The row's lanes 1, 2, 0. */
function rolled(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 1, 2, 0, 3);
}

/** One coordinate of three points, and of the last again. */
function gathered(a: Point, b: Point, c: Point, axis: i32): v128 {
  return v128.shuffle<f32>(
    interleaveFronts(a.splat(axis), b.splat(axis)),
    c.splat(axis),
    0,
    1,
    4,
    4,
  );
}

/** Whether they are surely apart along the line between their centres, as most are. */
export function areApartAlongCentres(
  points: Structs<Point>,
  own: Values<i32>,
  other: Values<i32>,
): bool {
  // The last lanes would be denormal numbers, which are slow.
  const xyz = i32x4(-1, -1, -1, 0);
  const a = v128.and(points.at(own.get(0)).lanes, xyz);
  const b = v128.and(points.at(own.get(1)).lanes, xyz);
  const c = v128.and(points.at(own.get(2)).lanes, xyz);
  const p = v128.and(points.at(other.get(0)).lanes, xyz);
  const q = v128.and(points.at(other.get(1)).lanes, xyz);
  const r = v128.and(points.at(other.get(2)).lanes, xyz);
  const axis = sub4(add4(add4(p, q), r), add4(add4(a, b), c));
  const behind = sumsOf(mul4(a, axis), mul4(b, axis), mul4(c, axis));
  const ahead = sumsOf(mul4(p, axis), mul4(q, axis), mul4(r, axis));
  // No coordinate in tree space is over 1.
  const error = AXIS_ROUNDING * sumOfLanes(abs4(axis)) + UNDERFLOW_PADDING;
  return leastLane(ahead) - greatestLane(behind) > error;
}

/** The sum of the first three lanes of each row, and of the last row again. */
function sumsOf(a: v128, b: v128, c: v128): v128 {
  const fronts = interleaveFronts(a, b);
  const xs = v128.shuffle<f32>(fronts, c, 0, 1, 4, 4);
  const ys = v128.shuffle<f32>(fronts, c, 2, 3, 5, 5);
  return add4(add4(xs, ys), v128.shuffle<f32>(interleaveBacks(a, b), c, 0, 1, 6, 6));
}

/** Likewise along the first one's normal, or that of one of its edges in its plane. */
export function areApartAlongNormals(
  points: Structs<Point>,
  own: Values<i32>,
  other: Values<i32>,
): bool {
  const a = points.at(own.get(0));
  const b = points.at(own.get(1));
  const c = points.at(own.get(2));
  const xs = gathered(a, b, c, 0);
  const ys = gathered(a, b, c, 1);
  const zs = gathered(a, b, c, 2);
  const edgeX = sub4(rolled(xs), xs);
  const edgeY = sub4(rolled(ys), ys);
  const edgeZ = sub4(rolled(zs), zs);
  const normalX = splatX(differenceOfProducts(edgeY, rolled(edgeZ), edgeZ, rolled(edgeY)));
  const normalY = splatX(differenceOfProducts(edgeZ, rolled(edgeX), edgeX, rolled(edgeZ)));
  const normalZ = splatX(differenceOfProducts(edgeX, rolled(edgeY), edgeY, rolled(edgeX)));
  const x = withLast(differenceOfProducts(edgeY, normalZ, edgeZ, normalY), normalX);
  const y = withLast(differenceOfProducts(edgeZ, normalX, edgeX, normalZ), normalY);
  const z = withLast(differenceOfProducts(edgeX, normalY, edgeY, normalX), normalZ);

  const p = points.at(other.get(0));
  const q = points.at(other.get(1));
  const r = points.at(other.get(2));
  const atA = along(a, x, y, z);
  const atB = along(b, x, y, z);
  const atC = along(c, x, y, z);
  const atP = along(p, x, y, z);
  const atQ = along(q, x, y, z);
  const atR = along(r, x, y, z);
  const gap = max4(
    sub4(min4(min4(atP, atQ), atR), max4(max4(atA, atB), atC)),
    sub4(min4(min4(atA, atB), atC), max4(max4(atP, atQ), atR)),
  );
  const most = max4(magnitudes(a, b, c), magnitudes(p, q, r));
  const size = dot4(abs4(x), abs4(y), abs4(z), splatX(most), splatY(most), splatZ(most));
  const error = add4(mul4(size, splat(AXIS_ROUNDING)), splat(UNDERFLOW_PADDING));
  return v128.any_true(f32x4.gt(gap, error));
}

function withLast(row: v128, last: v128): v128 {
  return v128.shuffle<f32>(row, last, 0, 1, 2, 7);
}

function along(point: Point, x: v128, y: v128, z: v128): v128 {
  return dot4(point.splatX, point.splatY, point.splatZ, x, y, z);
}
